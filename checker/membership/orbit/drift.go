package orbit

// A network that rounds can drift: some rounds add the same amount to the state, a great many times.
// Such a stretch is checked at its two ends and crossed in one leap.
//
// Let the states s + k·m, for k from 0 to K, be on the grid. A cell's sum is σ + k·δ on them. If its
// new value is the same at both ends, it is so throughout, since activations are monotone. If it is
// strictly between 0 and 1 at both, and differs by K·m′ with m′ on the grid, then σ and σ + K·(δ − m′)
// round alike, and so does all between. Either way the new states are again evenly spaced on the grid.

import (
	"slices"

	"github.com/omeganet/omeganet/nets"
)

// driftRounds is the most rounds in the period of a drift.
const driftRounds = 12

// followDrift applies to a finite network that rounds. It finds a repeat by Brent's method, with
// leaps for steps, and reports whether it recorded the attractor.
func (d *decider) followDrift() bool {
	if !d.reach(0, d.lasso.Size()) {
		return false
	}
	landmark := slices.Clone(d.now)
	for stride := 1; ; stride *= 2 {
		copy(landmark, d.now)
		d.record.reset()
		d.timing.setLandmark()
		for range stride {
			if !d.leap() {
				return false
			}
			if slices.Equal(landmark, d.now) {
				d.timing.meetLandmark()
				return true
			}
		}
	}
}

// leap moves now on by a number of rounds that depends on now alone, and records all outputs on the
// way. It fails only for lack of budget.
func (d *decider) leap() bool {
	copy(d.anchor, d.now)
	passes := int64(1)
	for rounds := 1; rounds <= driftRounds; rounds++ {
		for _, letter := range d.lasso.Cycle {
			if !d.step(d.now, letter) {
				return false
			}
			d.record.addBox(d.boxes, d.now)
			d.timing.see(d.record.last.bits)
		}
		if slices.Equal(d.anchor, d.now) {
			break
		}
		times := int64(1)
		for d.drifts(rounds, 2*times) {
			times *= 2
		}
		if times > 1 {
			for i := range d.now {
				value := d.now[i].Low + times*(d.now[i].Low-d.anchor[i].Low)
				d.now[i] = nets.Interval{Low: value, High: value}
			}
			passes += times
			break
		}
	}
	d.timing.endLeap(passes)
	return !d.budget.Stopped()
}

// drifts reports whether the rounds that led from anchor to now go on to add the same amount, with
// the same outputs, so many more times. The two states differ.
func (d *decider) drifts(rounds int, times int64) bool {
	near, far, grid := d.guess, d.image, nets.BoxUnit>>d.network.Precision
	copy(near, d.anchor)
	for i, v := range near {
		change := d.now[i].Low - v.Low
		value := v.Low + times*change
		if abs(change) > nets.BoxUnit/times || value < 0 || value > nets.BoxUnit {
			return false
		}
		far[i] = nets.Interval{Low: value, High: value}
	}
	inside := func(v nets.Interval) bool { return 0 < v.Low && v.Low < nets.BoxUnit }
	for range rounds {
		for _, letter := range d.lasso.Cycle {
			if !d.step(near, letter) || !d.step(far, letter) {
				return false
			}
			for i, v := range near {
				if v != far[i] && !(inside(v) && inside(far[i]) && (far[i].Low-v.Low)%(times*grid) == 0) {
					return false
				}
			}
		}
	}
	for i, v := range d.now {
		if far[i].Low != v.Low+times*(v.Low-d.anchor[i].Low) {
			return false
		}
	}
	return true
}
