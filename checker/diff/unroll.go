package diff

import (
	"context"
	"time"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/circuit"
	"github.com/omeganet/omeganet/checker/circuit/aig"
	"github.com/omeganet/omeganet/checker/sat"
)

const (
	satMethod = string(SAT)
	// falseAlarms is how many words may fail to part the networks before the circuits are refined.
	falseAlarms = 8
)

// unroll asks the solver, length by length, for a word after which the circuits' outputs may differ.
// It is the best search for many inputs. Circuits of exact sigmoid cells are intervals, so their
// words may be false alarms; those are blocked, and after a few the intervals get more bits.
func (s *search) unroll(ctx context.Context) {
	for refinement := 0; refinement <= circuit.MaxRefinement; refinement++ {
		left, err := circuit.OfNetwork(s.Left, refinement)
		if err != nil {
			return
		}
		right, err := circuit.OfNetwork(s.Right, refinement)
		if err != nil || !s.unrollCircuits(ctx, left, right, refinement == circuit.MaxRefinement) {
			return
		}
	}
}

// unrollCircuits reports whether finer circuits are worth a try.
func (s *search) unrollCircuits(ctx context.Context, left, right *circuit.System, finest bool) (refine bool) {
	g, width := aig.New(), len(s.Left.Inputs)
	solver, alarms := sat.New(g), 0
	blocked := solver.NewGuard()
	var bits []aig.Lit
	for length, states := 0, [2][]aig.Lit{left.Start, right.Start}; !s.beyond(length) && g.Len() < sat.MaxNodes && ctx.Err() == nil; length++ {
		letter := g.Vars(width)
		a, b := left.Step(g, states[0], letter), right.Step(g, states[1], letter)
		mayPart := aig.False
		for i, output := range a.Outputs {
			mayPart = g.Any(mayPart, g.And(output.Possible, b.Outputs[i].Sure.Not()), g.And(b.Outputs[i].Possible, output.Sure.Not()))
		}
		began := time.Now()
		for turn := 0; length > s.cleared(); turn++ {
			switch result, _ := solver.SolveAbout(ctx, 8<<min(turn, 10), blocked.Lit(), mayPart); {
			case ctx.Err() != nil:
				return false
			case length <= s.cleared():
				giveWay(ctx, began)
			case result == sat.Unsatisfiable:
				s.clear(satMethod, length)
			case result == sat.Satisfiable:
				word, other := make(automata.Word, length), make([]aig.Lit, len(bits))
				for t := range word {
					word[t] = automata.MakeBits(width, func(i int) bool { return solver.Value(bits[t*width+i]) })
				}
				for i, bit := range bits {
					other[i] = bit.NotIf(solver.Value(bit))
				}
				if s.propose(ctx, satMethod, word) || ctx.Err() != nil {
					return false
				}
				if alarms++; alarms > falseAlarms && !finest {
					return true
				}
				// The clause must not outlive this length: longer words may begin with the same letters.
				solver.Add(blocked, other...)
			}
		}
		solver.Retire(blocked)
		blocked = solver.NewGuard()
		bits, states = append(bits, letter...), [2][]aig.Lit{a.Next, b.Next}
	}
	return false
}
