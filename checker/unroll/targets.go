package unroll

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/circuit"
	"github.com/omeganet/omeganet/checker/circuit/aig"
	"github.com/omeganet/omeganet/checker/query"
)

const (
	simulatedBatches = 4 // of 64 random words
	simulatedSteps   = 96
	maxVisible       = 1 << 10 // signals of outputs and events on one side
	maxPartings      = 1 << 12
)

// signals lists what can be watched in a step: for each output and event, that it surely holds and
// that it surely fails, and after those the same for each latch. Signal i^1 is the opposite of i.
func signals(frame circuit.Frame, state []aig.Lit) []aig.Lit {
	var lits []aig.Lit
	for _, truth := range slices.Concat(frame.Outputs, events(frame)) {
		lits = append(lits, truth.Sure, truth.Possible.Not())
	}
	for _, latch := range state {
		lits = append(lits, latch, latch.Not())
	}
	return lits
}

// signal is one of the signals of a side.
type signal struct{ side, index int }

// target is one or two signals that no word so far has made true at once.
type target struct {
	signals []signal
	// major says that the signals are outputs or events, not latches.
	major   bool
	reached bool
}

// targets watches simulated runs for targets.
type targets struct {
	sides   []query.Side
	systems []*circuit.System // nil for a side that has no circuit
	watched [][]aig.Lit       // the signals of each system's own graph
	open    []*target
	width   int
	random  *rand.Rand
}

// findTargets returns what random words never did: give a signal a value, or part an output or mark
// of one side from one of another.
func findTargets(ctx context.Context, h *hunter) *targets {
	t := &targets{sides: h.Sides, watched: make([][]aig.Lit, len(h.Sides)), width: len(h.Inputs), random: h.random}
	var visible []signal
	var minor []*target
	for side := range h.Sides {
		system := circuitOf(h.Sides[side], 1)
		if system == nil {
			system = circuitOf(h.Sides[side], 0)
		}
		if t.systems = append(t.systems, system); system == nil {
			continue
		}
		t.watched[side] = signals(system.Frame, system.State)
		firstLatch := len(t.watched[side]) - 2*len(system.State)
		for _, index := range tellingLatches(system) {
			minor = append(minor, &target{signals: []signal{{side, firstLatch + index}}})
		}
		for index, lit := range t.watched[side][:firstLatch] {
			if index < maxVisible && lit != aig.False && lit != aig.True && !slices.Contains(t.watched[side][:index], lit) {
				t.open = append(t.open, &target{signals: []signal{{side, index}}, major: true})
				visible = append(visible, signal{side, index})
			}
		}
	}
	singles := slices.Clone(t.open)
	for i, left := range visible {
		for _, right := range visible[i+1:] {
			if left.side != right.side && pace(t.systems[left.side])+pace(t.systems[right.side]) == 2 && len(t.open) < maxPartings {
				t.open = append(t.open, &target{signals: []signal{left, right}, major: true})
			}
		}
	}
	t.open = append(t.open, minor...)
	for range simulatedBatches {
		t.observe(ctx, nil, simulatedSteps)
	}
	// A pair is worth a query only if each of its signals has been seen alone.
	unseen := map[signal]bool{}
	for _, single := range singles {
		unseen[single.signals[0]] = !single.reached
	}
	t.open = slices.DeleteFunc(slices.Clone(t.open), func(goal *target) bool {
		return goal.reached || len(goal.signals) == 2 && (unseen[goal.signals[0]] || unseen[goal.signals[1]])
	})
	return t
}

// tellingLatches returns the latch signals that are worth a query, counted from the first. Of a
// number those are its leading bits; of a lower bound, only their being set says anything.
func tellingLatches(system *circuit.System) (indexes []int) {
	if system.Cells == nil {
		for index := range 2 * len(system.State) {
			indexes = append(indexes, index)
		}
	}
	for _, cell := range system.Cells {
		top := cell.Value.First + cell.Value.Bits
		opposite := 2*top + 1
		if !cell.Exact {
			opposite = 2 * (cell.Complement.First + cell.Complement.Bits)
		}
		if indexes = append(indexes, 2*top, opposite); cell.Value.Bits > 1 {
			indexes = append(indexes, 2*(top-1))
		}
	}
	return indexes
}

// observe runs 64 streams that begin with a word and go on at random, and marks the targets that they
// reach. A system that may not read is fed letter by letter all the same, so for it this is a guess.
func (t *targets) observe(ctx context.Context, word automata.Word, steps int) {
	runs := make([]*circuit.Simulation, len(t.systems))
	for side, system := range t.systems {
		if system != nil && (len(word) == 0 || pace(system) == 1) {
			runs[side] = system.Simulate()
		}
	}
	open, letter := slices.Clone(t.open), make([]uint64, t.width)
	var seen []uint64
	for step := 0; step < steps && ctx.Err() == nil; step++ {
		for input := range letter {
			if step >= len(word) {
				// A quarter of the lanes have few ones, and a quarter have many.
				letter[input] = t.random.Uint64()&(t.random.Uint64()|^uint64(0xFFFF)) | t.random.Uint64()&0xFFFF0000
			} else if letter[input] = 0; word[step].Has(input) {
				letter[input] = ^uint64(0)
			}
		}
		for side, run := range runs {
			if seen = seen[:0]; run != nil {
				for _, wire := range t.sides[side].Wires {
					seen = append(seen, letter[wire])
				}
				run.Step(seen)
			}
		}
		open = slices.DeleteFunc(open, func(goal *target) bool {
			lanes := ^uint64(0)
			for _, signal := range goal.signals {
				if runs[signal.side] == nil {
					return true
				}
				lanes &= runs[signal.side].Values.Of(t.watched[signal.side][signal.index])
			}
			goal.reached = goal.reached || lanes != 0
			return goal.reached
		})
	}
}

// hits returns, for each number of letters read, up to length, whether the target holds then. It
// unrolls the runs that it needs, and returns nil if ctx ends.
func (goal *target) hits(ctx context.Context, runs []*run, length int) []aig.Lit {
	lead := runs[goal.signals[0].side]
	g, hits := lead.graph, make([]aig.Lit, length+1)
	for t := range length*pace(lead.system) + 1 {
		holds := aig.True
		for _, signal := range goal.signals {
			r := runs[signal.side]
			if len(r.frames) == t {
				if r.step(); ctx.Err() != nil {
					return nil
				}
			}
			if latch := signal.index/2 - len(r.frames[t].Outputs) - len(r.frames[t].Marks) - 1; latch >= 0 {
				holds = g.And(holds, r.states[t][latch].NotIf(signal.index%2 == 1))
			} else {
				holds = g.And(holds, signals(r.frames[t], nil)[signal.index])
			}
		}
		for read, here := range lead.places[t][:length+1] {
			hits[read] = g.Or(hits[read], g.And(here, holds))
		}
	}
	return hits
}
