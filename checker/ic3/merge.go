package ic3

import (
	"slices"

	"github.com/omeganet/omeganet/checker/circuit"
	"github.com/omeganet/omeganet/checker/circuit/aig"
	"github.com/omeganet/omeganet/checker/sat"
)

// pairWork is the most work for one pair of latches. A pair that needs more is taken to differ.
const pairWork = second / 10

// partition is refined here by simulation, and then by the solver.
type partition struct{ circuit.Partition }

// guessPartition parts the latches that differ in simulation.
func (m *model) guessPartition(work *meter) *partition {
	p := &partition{circuit.NewPartition(len(m.latches))}
	states := m.simulate(work, nil).states
	p.Split(func(latch int) (hash uint64) {
		for _, state := range states {
			hash = (hash ^ hash>>29 ^ state[latch]) * 0x9E3779B97F4A7C15
		}
		return hash
	})
	return p
}

// merged returns a compact model that watches the same values on all inputs, with one latch for each
// class of latches that are always equal. All latches start equal, and classes are split until a fresh
// solver finds that a step from any state that respects them does so again. The model is retimed first
// if that makes far more latches equal.
//
// If there is a shared part, cut is the same model with free inputs in its place. It has more runs, so its
// proofs hold and its traces may not.
func (m *model) merged(work *meter) (whole, cut *model, err error) {
	m = m.relevant()
	p := m.guessPartition(work)
	if early := m.retimed(); early != nil {
		if guess := early.guessPartition(work); 4*len(guess.First) < 3*len(p.First) {
			m, p = early, guess
		}
	}
	for work.err() == nil {
		var next []aig.Lit
		quotient := newModel(len(m.inputs), len(p.First), func(g *aig.Graph, state, inputs []aig.Lit) (_, watched []aig.Lit) {
			next, watched = m.step(g, p.Expand(state), inputs)
			return mapped(p.First, func(latch int) aig.Lit { return next[latch] }), watched
		})
		work.spend(2 * quotient.graph.Len())
		if !p.refine(work, quotient, next) {
			quotient.step = quotient.copyStep
			return quotient.relevant().compact(), quotient.freed(p.shared(quotient)), nil
		}
	}
	return nil, nil, work.err()
}

// shared lists the latches of the quotient that stand for several, and depend only on others that do.
func (p *partition) shared(quotient *model) (shared []int) {
	sizes := make([]int, len(p.First)+1)
	for _, class := range p.Class {
		sizes[class]++
	}
	var private []int
	for i, latch := range quotient.latches {
		if sizes[i+1] == 1 {
			private = append(private, latch.Node())
		}
	}
	readers, tainted := quotient.readers(), make([]bool, quotient.graph.Len())
	for len(private) > 0 {
		node := private[len(private)-1]
		if private = private[:len(private)-1]; !tainted[node] {
			tainted[node], private = true, append(private, readers[node]...)
		}
	}
	for i, latch := range quotient.latches {
		if !tainted[latch.Node()] {
			shared = append(shared, i)
		}
	}
	return shared
}

// freed returns a compact model that has a new input in place of each of those latches, or nil if there are none.
func (m *model) freed(latches []int) *model {
	if len(latches) == 0 {
		return nil
	}
	return newModel(len(m.inputs)+len(latches), len(m.latches), func(g *aig.Graph, state, inputs []aig.Lit) (next, watched []aig.Lit) {
		state = slices.Clone(state)
		for i, latch := range latches {
			state[latch] = inputs[len(m.inputs)+i]
		}
		return m.step(g, state, inputs[:len(m.inputs)])
	}).relevant().compact()
}

// refine splits off the latches whose next value is not proved to be that of their class in the
// quotient, and reports whether there were any.
func (p *partition) refine(work *meter, quotient *model, next []aig.Lit) bool {
	g, expected, changed := quotient.graph, p.Expand(quotient.next), false
	solver := sat.New(g)
	for latch := range next {
		leader := aig.False
		if class := p.Class[latch]; class > 0 {
			leader = next[p.First[class-1]]
		}
		if next[latch] == expected[latch] || next[latch] == leader {
			continue
		}
		switch work.share(pairWork).solve(solver, g.Len(), g.Xor(next[latch], leader)) {
		case sat.Satisfiable:
			values := quotient.evaluate(solver.Value)
			p.Split(func(other int) uint64 { return values.Of(next[other]) })
			changed = true
		case sat.Unfinished:
			if work.err() != nil {
				return true
			}
			p.Split(func(other int) uint64 { return everyLane(next[other] == next[latch]) })
			changed = true
		}
	}
	return changed
}
