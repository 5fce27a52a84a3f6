package unroll

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/circuit"
	"github.com/omeganet/omeganet/checker/circuit/aig"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/checker/sat"
)

// setting says how finely and how far to unroll.
type setting struct {
	refinement int
	// horizon is how many letters to read after the whole lasso has been read once.
	horizon int
}

// unroller builds the closure queries of one query.
type unroller struct {
	*query.Query
	systems map[int][]*circuit.System // by refinement; nil if some side has no circuit
	twins   [][]int                   // see findTwins
}

func newUnroller(q *query.Query) *unroller {
	return &unroller{Query: q, systems: map[int][]*circuit.System{}}
}

// circuits returns the circuit of every side, or nil.
func (u *unroller) circuits(refinement int) []*circuit.System {
	systems, known := u.systems[refinement]
	if known {
		return systems
	}
	for i, side := range u.Sides {
		if coarsest := u.systems[0]; coarsest != nil && coarsest[i].Exact {
			systems = append(systems, coarsest[i])
		} else if systems = append(systems, circuitOf(side, refinement)); systems[i] == nil {
			systems = nil
			break
		}
	}
	u.systems[refinement] = systems
	return systems
}

// closure is what an unrolling tells of the goal on a stream.
type closure struct {
	stream
	// goal depends on the letters alone. Where it is not possible, the lasso is proved harmless.
	goal circuit.Truth
	// candidate also depends on a free variable for each mark that may or may not recur. Twins share
	// theirs, so it rules out more: a lasso is harmless if no values of those make it true.
	candidate aig.Lit
	guesses   []aig.Lit
}

// close unrolls every side over the stream. It returns nil if a side has no circuit, if the unrolling
// could pass room nodes, or if ctx ends.
func (u *unroller) close(ctx context.Context, s stream, at setting, room int) *closure {
	systems, letters := u.circuits(at.refinement), s.size()+at.horizon
	for _, system := range systems {
		room -= (system.Graph.Len() + (pace(system)-1)*s.bits()) * pace(system) * letters
		if table := system.Acceptance.Table; table != nil {
			room -= len(table.Rows) * system.Acceptance.Sets
		}
	}
	if systems == nil || room < 0 {
		return nil
	}
	if u.twins == nil {
		twins := findTwins(ctx, u.Sides, systems, len(u.Inputs))
		if ctx.Err() != nil {
			return nil // a search that was cut short may have missed some, so it is not kept
		}
		u.twins = twins
	}
	g, recurs := s.graph, map[int]circuit.Truth{}
	for side, system := range systems {
		r := s.begin(system, u.Sides[side].Wires)
		for range letters * pace(system) {
			if r.step(); ctx.Err() != nil || g.Len() > sat.MaxNodes {
				return nil
			}
		}
		for mark, truth := range r.recurring(ctx) {
			if twin, seen := recurs[u.twins[side][mark]]; seen {
				truth = circuit.Truth{Sure: g.Or(truth.Sure, twin.Sure), Possible: g.And(truth.Possible, twin.Possible)}
			}
			recurs[u.twins[side][mark]] = truth
		}
	}
	c, guessed := &closure{stream: s}, map[int]circuit.Truth{}
	for _, class := range slices.Concat(u.twins...) {
		if _, seen := guessed[class]; !seen {
			guess := g.Var()
			c.guesses = append(c.guesses, guess)
			guessed[class] = circuit.Exactly(g.Or(recurs[class].Sure, g.And(recurs[class].Possible, guess)))
		}
	}
	c.goal, c.candidate = u.goal(g, systems, recurs), u.goal(g, systems, guessed).Sure
	return c
}

// goal evaluates the query's goal, given which classes of twins recur.
func (u *unroller) goal(g *aig.Graph, systems []*circuit.System, recurs map[int]circuit.Truth) circuit.Truth {
	accepts := make([]circuit.Truth, len(systems))
	for side, system := range systems {
		halts := automata.Var(system.Acceptance.Sets)
		accepts[side] = circuit.Evaluate(g, automata.And(automata.Not(halts), system.Acceptance.AsFormula()),
			func(mark int) circuit.Truth { return recurs[u.twins[side][mark]] })
	}
	return circuit.Evaluate(g, u.Goal, func(side int) circuit.Truth { return accepts[side] })
}

// events returns the marks of a frame, and after them halting, which recurs if it ever occurs.
func events(frame circuit.Frame) []circuit.Truth {
	return append(slices.Clip(frame.Marks), frame.Halted)
}

// recurring tells which events recur on the infinite run.
//
// If the last state lies inside an earlier one, with the input head at the same position, then the
// steps between the two enclose the true run forever. An event recurs if it is sure in one of those
// steps, and does not if it is possible in none. Where no state closes, anything may recur. Each
// earlier time gives true facts, so stopping early for ctx only loses some.
func (r *run) recurring(ctx context.Context) []circuit.Truth {
	g, last := r.graph, len(r.frames)
	general := events(r.system.Frame)
	recurs, seen := make([]circuit.Truth, len(general)), make([]circuit.Truth, len(general))
	for i, event := range general {
		recurs[i] = circuit.Truth{Sure: aig.Constant(event.Sure == aig.True), Possible: aig.Constant(event.Possible != aig.False)}
	}
	for t := last - 1; t >= 0 && ctx.Err() == nil; t-- {
		for i, event := range events(r.frames[t]) {
			seen[i] = circuit.Truth{Sure: g.Or(seen[i].Sure, event.Sure), Possible: g.Or(seen[i].Possible, event.Possible)}
		}
		samePlace := aig.False
		for position, here := range r.places[t] {
			samePlace = g.Or(samePlace, g.And(here, r.places[last][position]))
		}
		if samePlace == aig.False {
			continue
		}
		whole, marks := r.system.Contains(g, r.states[t], r.states[last])
		for i, inside := range append(marks, whole) {
			closed := g.And(samePlace, inside)
			recurs[i].Sure = g.Or(recurs[i].Sure, g.And(closed, seen[i].Sure))
			recurs[i].Possible = g.And(recurs[i].Possible, g.Or(closed.Not(), seen[i].Possible))
		}
	}
	return recurs
}
