package orbit

// Many lassos share a cycle, up to rotation. Each cycle gets one trap, as large as can be proved,
// which decides a lasso as soon as its state is inside. The trap is a function of the network, the
// cycle and whether the effort is 0, and has a budget of its own, so keeping it changes no decision.

import (
	"context"
	"slices"
	"sync"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/nets"
)

const (
	// Larger networks and longer cycles than these get no basin.
	maxBasinCells = 64
	maxBasinCycle = 64
	// maxSharedCycle is the length past which lassos seldom share a cycle, so a cheap proof is not worth keeping.
	maxSharedCycle = 14
	// maxBasinBytes is the size at which a prover drops its basins.
	maxBasinBytes = 32 << 20
	// sharpWidth is the width up to which a box is as good as a zonotope.
	sharpWidth = nets.BoxUnit >> 24
	// entrySteps is how long a run is given to enter a basin at effort 0, besides a round.
	entrySteps = 512
)

// basin is a trap at the start of a cycle, and the decision on every run that enters it.
type basin struct {
	// box is nil if no trap was found.
	box nets.Box
	// everywhere says that the box holds all states.
	everywhere bool
	decision   membership.Decision
	// repeat counts from a time at which the run is in the box.
	repeat repeat
}

// basins maps the letters of a cycle, in its least rotation, to its basin.
type basins struct {
	mutex sync.RWMutex
	known map[string]*basin
	bytes int
}

func (b *basins) get(key []byte) *basin {
	b.mutex.RLock()
	defer b.mutex.RUnlock()
	return b.known[string(key)]
}

func (b *basins) put(key []byte, found *basin) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.known == nil || b.bytes > maxBasinBytes {
		b.known, b.bytes = map[string]*basin{}, 0
	}
	b.known[string(key)] = found
	b.bytes += 200 + len(key) + 16*len(found.box)
	for _, state := range found.decision.Attractor {
		b.bytes += 16 + len(state)
	}
}

// leastRotation returns where the first rotation in dictionary order starts, among the letters of a
// width in text, which holds a cycle twice over.
func leastRotation(text []byte, width int) int {
	half, least := len(text)/2, 0
	for start := width; start < half; start += width {
		if text[start] <= text[least] && string(text[start:start+half]) < string(text[least:least+half]) {
			least = start
		}
	}
	return least
}

// basinOfCycle returns the basin, and the position in the lasso's cycle at which it applies. If
// patient, a failure is followed by a longer search, which still ends too soon to need a context.
func (d *decider) basinOfCycle(patient bool) (found *basin, phase int) {
	cycle := d.lasso.Cycle
	d.text = d.text[:0]
	for _, letter := range cycle {
		d.text = append(append(d.text, letter...), ' ')
	}
	half, width := len(d.text), len(cycle[0])+1
	d.text = append(d.text, d.text...)
	start := leastRotation(d.text, width)
	key, phase := d.text[start:start+half], start/width
	found = d.keptBasin(key, phase, 1)
	if patient && found.box == nil {
		found = d.keptBasin(append(key, '+'), phase, 2)
	}
	return found, phase
}

// keptBasin returns the basin under a key, which it first finds if need be, for the cycle rotated to a phase.
func (d *decider) keptBasin(key []byte, phase int, effort membership.Effort) *basin {
	found := d.basins.get(key)
	if found == nil {
		found = d.findBasin(slices.Concat(d.lasso.Cycle[phase:], d.lasso.Cycle[:phase]), effort)
		d.basins.put(key, found)
	}
	return found
}

// findBasin tries the box of all states, and then ever smaller boxes around where a run settles.
func (d *decider) findBasin(cycle automata.Word, effort membership.Effort) *basin {
	defer func(lasso automata.Lasso) { d.lasso = lasso }(d.lasso)
	d.lasso = automata.Lasso{Cycle: cycle}
	d.budget.reset(context.Background(), effort)
	for i := range d.guess {
		d.guess[i] = nets.Interval{High: nets.BoxUnit}
	}
	if len(cycle) <= maxSharedCycle && d.forgets(cycle) {
		return &basin{slices.Clone(d.guess), true, d.record.decision(InvariantBox), d.repeat}
	}
	d.budget.reset(context.Background(), effort)
	method := d.trap(cycle, max(16, len(cycle)))
	everywhere := method != ""
	copy(d.now, d.trail.boxes)
	for radius, steps := nets.BoxUnit/16, 8<<(2*effort); method == ""; radius, steps = radius/8, steps*3 {
		if radius < leastRadius {
			return &basin{}
		}
		rounds := d.settle(radius / 8)
		if rounds == 0 {
			return &basin{}
		}
		d.surround(radius)
		method = d.trap(cycle, steps+rounds*len(cycle))
	}
	return &basin{slices.Clone(d.guess), everywhere, d.record.decision(method), d.repeat}
}

// settle moves now along an approximate run until it comes back within a distance, and returns after
// how many rounds it did, or 0. That proves nothing; it only places a guess.
func (d *decider) settle(distance int64) int {
	for stride := 1; stride <= entrySteps; stride *= 2 {
		copy(d.anchor, d.now)
		for rounds := 1; rounds <= stride; rounds++ {
			for _, letter := range d.lasso.Cycle {
				for i := range d.now {
					d.now[i].High = d.now[i].Low
				}
				if !d.step(d.now, letter) {
					return 0
				}
			}
			if separation(d.anchor, d.now) < distance {
				return rounds
			}
		}
	}
	return 0
}

// decideByBasin returns the decision of the cycle's basin, if the run is seen to enter it.
func (d *decider) decideByBasin(ctx context.Context, effort membership.Effort) (membership.Decision, bool) {
	if !d.finite && len(d.lasso.Cycle) > maxSharedCycle && d.forgetting() != nil {
		d.budget.reset(ctx, effort)
		if d.forgets(d.lasso.Cycle) {
			d.repeat.from += len(d.lasso.Prefix)
			return d.record.decision(InvariantBox), true
		}
		return membership.Decision{}, false // a sum is near its threshold, and boxes have more places than a zonotope
	}
	if d.finite || len(d.now) > maxBasinCells || len(d.lasso.Cycle) > maxBasinCycle || d.forms() == nil {
		return membership.Decision{}, false
	}
	found, phase := d.basinOfCycle(effort > 0)
	entry, entered := len(d.lasso.Prefix)+phase, found.box != nil
	d.budget.reset(ctx, effort)
	if entered && !found.everywhere {
		entry, entered = d.enters(found.box, phase)
	}
	if !entered {
		return membership.Decision{}, false
	}
	d.repeat = repeat{entry + found.repeat.from, found.repeat.period}
	decision := found.decision
	decision.Attractor = slices.Clone(decision.Attractor)
	return decision, true
}

// enters returns when the run is seen inside a box at a phase of the cycle, if it is. It follows the run
// with a box until that loses its edge, and then with a zonotope.
func (d *decider) enters(box nets.Box, phase int) (time int, entered bool) {
	cycle, first := d.lasso.Cycle, len(d.lasso.Prefix)+phase
	if !d.reach(0, first) {
		return 0, false
	}
	if box.Contains(d.now) {
		return first, true
	}
	if !d.reach(first, d.lasso.Size()) {
		return 0, false
	}
	sharp, at := true, 0
	for steps := range entrySteps<<(2*d.budget.effort) + len(cycle) {
		if at == phase && box.Contains(d.now) {
			return d.lasso.Size() + steps, true
		}
		if sharp && d.now.Width() > sharpWidth {
			sharp = !d.loadShape(d.now)
		}
		if sharp {
			if !d.step(d.now, cycle[at]) {
				return 0, false
			}
		} else if !d.stepShape(cycle[at]) || d.shape.widest > shapeUnit/4 {
			return 0, false
		} else {
			copy(d.now, d.shape.hull)
		}
		at++
		if at == len(cycle) {
			at = 0
		}
	}
	return 0, false
}
