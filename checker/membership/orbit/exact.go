package orbit

// The exact run applies where boxes cannot hold a state exactly, as with 1/3 or 200 bits. It finds
// a repeat by Brent's method (1980), in the memory of two states and at most three times the steps
// to the first repeat.

import (
	"github.com/omeganet/omeganet/automata"
)

// leastBits is how long exact values may grow at effort 0 before a repeat is given up on.
const leastBits = 128

// followExactly returns the method by which it proved the recorded attractor, if it did. If boxes
// from time 0 blurred, it tries them afresh around an exact state that comes near the anchor: the run
// may have left the region in which errors grow.
func (d *decider) followExactly(blurred bool) string {
	if d.run == nil {
		d.run, d.runAnchor = d.start.Clone(), d.start.Clone()
	}
	d.run.Set(d.start)
	if !d.read(d.lasso.Prefix, false) {
		return ""
	}
	mostBits := d.run.Bits() + leastBits<<(2*d.budget.effort)
	near, time := nearEnough, len(d.lasso.Prefix)
	for stride := 1; ; stride *= 2 {
		d.runAnchor.Set(d.run)
		if blurred {
			d.anchor = d.run.AppendBox(d.anchor[:0])
		}
		for rounds := 1; rounds <= stride; rounds++ {
			if !d.read(d.lasso.Cycle, false) {
				return ""
			}
			time += len(d.lasso.Cycle)
			if d.run.Equal(d.runAnchor) {
				period := rounds * len(d.lasso.Cycle)
				d.repeat = repeat{time - period, period}
				return d.recordPeriod(rounds)
			}
			if !blurred {
				if d.run.Bits() > mostBits {
					return ""
				}
				continue
			}
			d.now = d.run.AppendBox(d.now[:0])
			if distance := separation(d.anchor, d.now); distance < near {
				near = distance / 8
				if d.inflate(rounds, distance+1) || d.trapNow(rounds, distance) {
					d.repeat.from += time
					return InvariantBox
				}
			}
		}
	}
}

func (d *decider) recordPeriod(rounds int) string {
	d.record.reset()
	for range rounds {
		if !d.read(d.lasso.Cycle, true) {
			return ""
		}
	}
	return ExactRepeat
}

func (d *decider) read(word automata.Word, recorded bool) bool {
	for _, letter := range word {
		if !d.budget.Spend(d.exactStepWork(d.run.Bits())) {
			return false
		}
		d.run.Step(letter)
		if recorded {
			d.record.add([]byte(d.run.Outputs()))
		}
	}
	return true
}
