package orbit

// A network can contract although the sizes of its weights do not, as in a damped rotation. Boxes
// then grow at every step, because each is a box around a sheared one (Moore's wrapping effect).
// Here the sheared shape itself is carried along, as a centre and the images of the box's edges,
// until it is back inside the box. That is valid while every cell stays saturated, or stays linear,
// on the whole shape, for then a step is affine. It costs a box step for each edge.

import (
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
)

const (
	// leastRadius leaves room for rounding errors to grow while the shape shrinks.
	leastRadius = nets.BoxUnit >> 20
	mostRadius  = nets.BoxUnit >> 7
	shearSteps  = 128
	// maxFrame is the most intervals in a frame: 4 megabytes.
	maxFrame = 1 << 18
)

// frame is the set of states centre + Σ δ·(end − centre), with a δ in [−1, 1] for each end. The
// centre and the ends are known only to lie in their boxes.
type frame struct {
	stepper *nets.BoxStepper // does not round
	// noise bounds what the network's rounding adds to a linear cell.
	noise        int64
	centre, hull nets.Box
	ends         nets.Box // one box after another
}

// shear looks for an invariant box around now, given that it lies near the anchor.
func (d *decider) shear(rounds int, distance int64) bool {
	width := d.now.Width()
	if max(distance, width) > mostRadius/8 {
		return false
	}
	radius := 8*max(distance, width) + leastRadius
	if d.frame == nil {
		d.frame = &frame{stepper: d.boxes, centre: slices.Clone(d.now), hull: slices.Clone(d.now)}
		if d.network.Rounded {
			d.frame.stepper, d.frame.noise = d.unrounded().Clone(), max(nets.BoxUnit>>d.network.Precision, 1)
		}
	}
	f, cells := d.frame, int64(len(d.now))
	if cells*d.boxStepWork() > d.budget.left || !f.surround(d.now, radius) {
		return false
	}
	copy(d.guess, f.hull)
	work := (2 + int64(len(f.ends))/cells) * (d.boxStepWork() + cells)
	d.record.reset()
	for steps := 0; steps < shearSteps; steps += rounds * len(d.lasso.Cycle) {
		for range rounds {
			for _, letter := range d.lasso.Cycle {
				if !d.budget.spend(work) || !f.step(letter) {
					return false
				}
				d.record.addBox(f.stepper, f.hull)
			}
		}
		if d.guess.Contains(f.hull) {
			return true
		}
	}
	return false
}

func saturated(v nets.Interval) bool { return v.High == 0 || v.Low == nets.BoxUnit }

// surround makes the frame a box around a narrower one, with no extent in its saturated cells.
func (f *frame) surround(box nets.Box, radius int64) bool {
	for i, v := range box {
		f.centre[i] = nets.Interval{Low: v.Low, High: v.Low}
	}
	copy(f.hull, f.centre)
	f.ends = f.ends[:0]
	for i, v := range box {
		if saturated(v) {
			continue
		}
		if v.Low < radius || v.Low+radius > nets.BoxUnit || len(f.ends) > maxFrame {
			return false
		}
		f.hull[i] = f.centre[i].Inflate(radius)
		f.ends = append(f.ends, f.centre...)
		f.ends[len(f.ends)-len(box)+i] = nets.Interval{Low: v.Low + radius, High: v.Low + radius}
	}
	return true
}

// step moves the frame on, or fails if the step may not be affine on it. A Boolean cell that is in
// doubt spans [0, 1], so it fails too.
func (f *frame) step(letter automata.Letter) bool {
	f.stepper.Step(f.hull, letter)
	f.stepper.Step(f.centre, letter)
	for i, v := range f.hull {
		if saturated(v) {
			continue
		}
		if v.Low <= f.noise || v.High >= nets.BoxUnit-f.noise {
			return false
		}
		f.centre[i] = f.centre[i].Inflate(f.noise)
	}
	copy(f.hull, f.centre)
	for end := range slices.Chunk(f.ends, len(f.centre)) {
		f.stepper.Step(end, letter)
		for i, v := range f.centre {
			f.hull[i] = f.hull[i].Inflate(max(end[i].High-v.Low, v.High-end[i].Low))
		}
	}
	return true
}
