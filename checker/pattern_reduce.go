package checker

// A proof gives some time and some period. Exact states reduce them to the earliest and the least. A run that
// has a period from some time on has each shorter eventual period from that time too, so the onset can be
// sought with any period.

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/pattern"
)

// maxFollowedSteps is the longest run that is simulated to find an onset.
const maxFollowedSteps = 1 << 26

// capped returns a number that is not negative, or the limit if that is less.
func capped(number *big.Int, limit int) int {
	if !number.IsInt64() {
		return limit
	}
	return int(min(number.Int64(), int64(limit)))
}

func plus(number *big.Int, steps int) *big.Int {
	return new(big.Int).Add(number, big.NewInt(int64(steps)))
}

// reduce fills in the pattern from a proof. The follower is at time 0.
func (p *Pattern) reduce(proof *membership.Repetition, next follower) {
	p.Periodic, p.Onset, p.Settled, p.PeriodMultiple = true, proof.From, proof.From, proof.Period
	recurring := map[string]bool{}
	for _, state := range p.Decision.Attractor {
		recurring[state] = true
	}
	if len(recurring) == 1 {
		p.setPeriod(p.Decision.Attractor)
	}
	settledEarliest := p.readBack(proof, recurring)
	switch period := capped(p.PeriodMultiple, membership.MaxListedPeriod+1); {
	case period > membership.MaxListedPeriod:
		p.Obstacle = fmt.Sprintf("the period that was proved is past the limit of %d steps for listing one", membership.MaxListedPeriod)
	case !p.Earliest:
		if err := p.findOnset(next, period, recurring); err != nil {
			p.Obstacle = "the run was not followed to its onset: " + err.Error()
		}
		return
	}
	if !settledEarliest {
		// On a failure the bound stands.
		_ = p.simulate(next, p.Settled, recurring, func(int, string) {})
	}
}

// setPeriod takes the states of some period from Onset on.
func (p *Pattern) setPeriod(states []string) {
	p.Period = pattern.LeastPeriod(slices.Concat(states, states))
	p.States, p.PeriodMultiple = slices.Clone(states[:p.Period]), big.NewInt(int64(p.Period))
}

func rotated(states []string, first int) []string {
	return slices.Concat(states[first:], states[:first])
}

// simulate visits the states before a time that is at least Settled, and then makes Settled the earliest.
func (p *Pattern) simulate(next follower, end *big.Int, recurring map[string]bool, visit func(time int, state string)) error {
	steps, settled := capped(end, maxFollowedSteps+1), 0
	if steps > maxFollowedSteps {
		return fmt.Errorf("that could pass the limit of %d steps", maxFollowedSteps)
	}
	for time := range steps {
		state, err := next()
		if err != nil {
			return err
		}
		if visit(time, state); !recurring[state] {
			settled = time + 1
		}
	}
	p.Settled = big.NewInt(int64(settled))
	return nil
}

// findOnset keeps only one period in memory, and changes nothing if it fails.
func (p *Pattern) findOnset(next follower, period int, recurring map[string]bool) error {
	ring, onset := make([]string, period), 0
	err := p.simulate(next, plus(p.Onset, period), recurring, func(time int, state string) {
		if time >= period && ring[time%period] != state {
			onset = time - period + 1
		}
		ring[time%period] = state
	})
	if err == nil {
		p.Onset, p.Earliest = big.NewInt(int64(onset)), true
		p.setPeriod(rotated(ring, onset%period))
	}
	return err
}

// readBack learns what it can from the proof's recent states, and reports whether Settled is the earliest.
func (p *Pattern) readBack(proof *membership.Repetition, recurring map[string]bool) (settledEarliest bool) {
	end := new(big.Int).Add(proof.From, proof.Period)
	reach := func(period int, fits func(back int, state string) bool) (time *big.Int, earliest bool) {
		steps, stopped := lastThatFit(proof.Recent, period, fits)
		if time = steps.Sub(end, steps); time.Cmp(proof.From) > 0 {
			time = proof.From
		}
		return time, stopped
	}
	p.Settled, settledEarliest = reach(1, func(_ int, state string) bool { return recurring[state] })
	if states := lastStates(proof.Recent, capped(proof.Period, membership.MaxListedPeriod+1)); states != nil {
		p.setPeriod(states)
	}
	if p.Period == 0 {
		return settledEarliest
	}
	p.Onset, p.Earliest = reach(p.Period, func(back int, state string) bool { return state == p.States[p.Period-1-back] })
	shift := new(big.Int).Sub(p.Onset, end)
	p.States = rotated(p.States, int(shift.Mod(shift, p.PeriodMultiple).Int64()))
	return settledEarliest
}

// lastStates returns that many states from the end, or nil if there are fewer or they are too many to list.
func lastStates(stretches []membership.Stretch, count int) (states []string) {
	for i := len(stretches) - 1; i >= 0 && count <= membership.MaxListedPeriod; i-- {
		s := stretches[i]
		for back := range capped(s.Steps(), count-len(states)) {
			states = append(states, s.States[len(s.States)-1-back%len(s.States)])
		}
		if len(states) == count {
			slices.Reverse(states)
			return states
		}
	}
	return nil
}

// lastThatFit counts the states at the end that pass a test, and reports whether one before them fails. The
// test is given the distance from the last state, modulo a period. Two periodic sequences that agree for the
// sum of their periods agree throughout (Fine and Wilf, 1965), so no more of a stretch is read.
func lastThatFit(stretches []membership.Stretch, period int, fits func(back int, state string) bool) (count *big.Int, stopped bool) {
	count = new(big.Int)
	for _, s := range slices.Backward(stretches) {
		phase := int(new(big.Int).Mod(count, big.NewInt(int64(period))).Int64())
		for back := range capped(s.Steps(), len(s.States)+period) {
			if !fits((phase+back)%period, s.States[len(s.States)-1-back%len(s.States)]) {
				return plus(count, back), true
			}
		}
		count.Add(count, s.Steps())
	}
	return count, false
}
