package orbit

// The search with boxes applies to every network, and costs a few rounds in machine words where it
// succeeds. It proves an attractor from a box that holds the state, and that some rounds take into
// itself with every output determined on the way. A box of one point is an exact repeat.

import (
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
)

const (
	// nearEnough is the distance between two states below which a box around them is worth a try.
	nearEnough = nets.BoxUnit / 16
	// blurredWidth is the width past which a box has lost track of a hidden cell.
	blurredWidth = nets.BoxUnit / 256
	// wrappedWidth is the width that a box reaches only if its rounding errors are being amplified.
	wrappedWidth = 64
	// settlingSteps is how long a box is given to pass a change on through the network.
	settlingSteps = 24
)

// search is how a search with boxes ended.
type search struct {
	// method is not empty if the search succeeded. The record then holds the attractor.
	method string
	// rounds is the likeliest period of now, or 0 if now holds no state between rounds.
	rounds int
	// steps is how far now is past the prefix.
	steps int
	// stuck says that the box repeats with the output cell doubted undetermined.
	stuck   bool
	doubted int
	// blurred says that the box has lost track of a hidden cell.
	blurred bool
}

func (d *decider) step(box nets.Box, letter automata.Letter) bool {
	if !d.budget.Spend(d.boxStepWork()) {
		return false
	}
	d.boxes.Step(box, letter)
	return true
}

// round takes a box through the cycle. If the budget runs out, the box is left as it was.
func (d *decider) round(box nets.Box) bool {
	copy(d.image, box)
	for _, letter := range d.lasso.Cycle {
		if !d.step(d.image, letter) {
			return false
		}
	}
	copy(box, d.image)
	return true
}

// searchFromStart follows the run with a box from time 0.
func (d *decider) searchFromStart() search {
	prefix := len(d.lasso.Prefix)
	if !d.reach(0, prefix) {
		return search{}
	}
	copy(d.anchor, d.now)
	if !d.reach(prefix, d.lasso.Size()) {
		return search{}
	}
	s := d.searchBoxes()
	d.repeat.from += prefix + s.steps
	return s
}

// searchBoxes starts with now one round after anchor, and moves the anchor as in Brent's cycle
// finding (1980). It goes on for a while after the box has blurred, since the outputs may not
// depend on the cells that were lost.
func (d *decider) searchBoxes() search {
	s := search{rounds: 1}
	hidden, near, linger := len(d.now)-d.outputs, nearEnough, 4*settlingSteps
	for rounds, stride := 1, 1; ; rounds++ {
		s.steps += len(d.lasso.Cycle)
		switch distance := separation(d.anchor, d.now); {
		case distance == 0:
			s.rounds = rounds
			if d.traverse(d.now, rounds, true) {
				s.method = InvariantBox
				if d.now.IsPoint() {
					s.method = ExactRepeat
				}
			} else if doubt := slices.IndexFunc(d.image[hidden:], isRange); doubt >= 0 {
				s.stuck, s.doubted = true, hidden+doubt
				s.blurred = s.blurred || d.image[:hidden].Width() > blurredWidth
			}
			return s
		case distance < near:
			s.rounds, near = rounds, distance/8
			if d.inflate(rounds, distance) || d.now.Width() >= wrappedWidth && d.trapNow(rounds, distance) {
				s.method = InvariantBox
				return s
			}
		}
		s.blurred = s.blurred || d.now[:hidden].Width() > blurredWidth
		if s.blurred {
			linger -= len(d.lasso.Cycle)
			if linger < 0 {
				return s
			}
		}
		if rounds == stride {
			copy(d.anchor, d.now)
			rounds, stride = 0, 2*stride
		}
		if !d.round(d.now) {
			return s
		}
	}
}

func isRange(v nets.Interval) bool { return !v.IsPoint() }

// separation is the furthest that any bound differs between two boxes.
func separation(a, b nets.Box) int64 {
	var furthest int64
	for i, v := range a {
		low, high := v.Low-b[i].Low, v.High-b[i].High
		furthest = max(furthest, low, -low, high, -high)
	}
	return furthest
}

// traverse sets image to where some rounds take a box, and records just the outputs on the way. If
// strict, it fails at the first that is in doubt.
func (d *decider) traverse(box nets.Box, rounds int, strict bool) bool {
	copy(d.image, box)
	d.record.reset()
	d.repeat = repeat{1, rounds * len(d.lasso.Cycle)}
	for range rounds {
		for _, letter := range d.lasso.Cycle {
			if !d.step(d.image, letter) || strict && !d.boxes.Determined(d.image) {
				return false
			}
			d.record.addBox(d.boxes, d.image)
		}
	}
	return true
}

// inflate looks for an invariant box around now. It leaves alone the cells that have not moved,
// since one that holds its value, such as a latch, would never shrink back.
func (d *decider) inflate(rounds int, distance int64) bool {
	for i, v := range d.now {
		d.guess[i] = v
		if v != d.anchor[i] {
			d.guess[i] = v.Inflate(distance)
		}
	}
	for range 2 + settlingSteps/(rounds*len(d.lasso.Cycle)) {
		if !d.traverse(d.guess, rounds, true) {
			return false
		}
		if d.guess.Contains(d.image) {
			return true
		}
		d.guess.Widen(d.image, distance/2+1)
	}
	return false
}

// coarsen widens now until it is invariant, whatever that leaves in doubt, and records the outputs.
// It fails only for lack of budget.
func (d *decider) coarsen(rounds int) bool {
	for margin := int64(1); ; margin = min(margin*8, nets.BoxUnit) {
		if !d.traverse(d.now, rounds, false) {
			return false
		}
		if d.now.Contains(d.image) {
			break
		}
		d.now.Widen(d.image, margin)
	}
	// The image of an invariant box is invariant too, and may be narrower.
	steps := 0
	for ; steps < settlingSteps && !slices.Equal(d.now, d.image); steps += rounds * len(d.lasso.Cycle) {
		copy(d.now, d.image)
		if !d.traverse(d.now, rounds, false) {
			return false
		}
	}
	d.repeat.from += steps
	return true
}
