package nets

import (
	"context"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// Automaton returns the deterministic automaton of the network's reachable states, and the Boolean
// state of each, if they fit in that many bytes; otherwise the error is automata.ErrTooLarge. An
// edge carries the marks of the state that it enters. Without a language it has no marks and
// accepts every stream.
func (n *Network) Automaton(ctx context.Context, memory int) (a *automata.Automaton, outputs []automata.Bits, err error) {
	defer bdd.Catch(&err)
	var meaningful automata.Condition
	if n.Meaningful != nil {
		meaningful = *n.Meaningful
	}
	explorer := automata.NewExplorer[*Run](ctx, n.Inputs, meaningful.Acceptance, memory)
	classes, samples, err := n.LetterClasses(ctx, explorer.Letters)
	if err != nil {
		return nil, nil, err
	}
	var markSets []int32 // by state
	markSetOf := map[automata.Bits]int32{}
	next := n.Begin()
	keep := func() *Run {
		state := next.Outputs()
		if _, known := markSetOf[state]; !known {
			markSetOf[state] = explorer.MarkSet(meaningful.Marks(state))
		}
		outputs, markSets = append(outputs, state), append(markSets, markSetOf[state])
		return next.Clone()
	}
	key := next.AppendKey(nil)
	explorer.Start = []int32{explorer.Reach(key, keep)}
	a, err = explorer.Run(func(run *Run) error {
		defer explorer.Release(8 * len(n.Cells)) // the run's own memory
		for i, class := range classes {
			next.Set(run)
			next.Step(samples[i])
			key = next.AppendKey(key[:0])
			known := len(outputs)
			to := explorer.Reach(key, keep)
			explorer.AddEdge(class, to, markSets[to])
			if err := explorer.Spend(4 + len(n.Cells)/2 + (len(outputs)-known)*8*len(n.Cells)); err != nil {
				return err
			}
		}
		return nil
	})
	return a, outputs, err
}
