package orbit

// A trap is a box that some n steps, in whole rounds, take into itself. A run that enters it is back
// every n steps, so it meets each later image of the box every n steps too. Any n images in a row
// with determined outputs therefore give the attractor, and the box itself can be generous.

import (
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
)

const (
	// leastRadius leaves room for rounding errors while a shape shrinks.
	leastRadius = nets.BoxUnit >> 16
	mostRadius  = nets.BoxUnit >> 6
	trapSteps   = 128 // at effort 0
)

// loadShape makes shape a box. It fails if the network is beyond zonotopes.
func (d *decider) loadShape(box nets.Box) bool {
	if d.shape == nil {
		if d.forms() == nil {
			return false
		}
		d.shape = newZonotope(d.forms())
	}
	d.shape.load(box)
	return true
}

func (d *decider) stepShape(letter automata.Letter) bool {
	return d.budget.Spend(d.boxStepWork()*(4+len(d.shape.sizes))/4) && d.shape.step(letter)
}

// trap tries to prove that guess is a trap within about so many steps, and to record its attractor.
// It returns the method, if it did.
func (d *decider) trap(cycle automata.Word, steps int) string {
	if !d.loadShape(d.guess) {
		return ""
	}
	method, hopeless := InvariantBox, min(d.shape.widest<<6, shapeUnit)
	period, determined := 0, 0
	d.record.reset()
	for time := 1; time <= steps+3*period; time++ {
		if !d.stepShape(cycle[(time-1)%len(cycle)]) || d.shape.widest > hopeless {
			break
		}
		if d.shape.widest == 0 {
			method = ExactRepeat
		}
		determined++
		if d.boxes.Determined(d.shape.hull) {
			d.record.addBox(d.boxes, d.shape.hull)
		} else {
			determined = 0
			d.record.reset()
		}
		if period == 0 && time%len(cycle) == 0 && d.guess.Contains(d.shape.hull) {
			period = time
		}
		if period > 0 && determined >= period {
			d.repeat = repeat{time - period + 1, period}
			return method
		}
	}
	return ""
}

// surround sets guess to now, with a margin in the sigmoid cells.
func (d *decider) surround(radius int64) {
	copy(d.guess, d.now)
	for i, v := range d.now {
		if d.network.Cells[i].Kind == nets.Sigmoid {
			// Even bounds on the grid of a zonotope are loaded exactly, as a latch needs.
			const grid = 2 << toBox
			v = v.Inflate(radius)
			d.guess[i] = nets.Interval{Low: v.Low & -grid, High: (v.High + grid - 1) & -grid}
		}
	}
}

// trapNow looks for a trap around now, given that it lay at a distance from there some rounds ago.
func (d *decider) trapNow(rounds int, distance int64) bool {
	spread := max(distance, d.now.Width())
	if spread > mostRadius/8 {
		return false
	}
	d.surround(8*spread + leastRadius)
	return d.trap(d.lasso.Cycle, trapSteps<<(2*d.budget.effort)+rounds*len(d.lasso.Cycle)) != ""
}
