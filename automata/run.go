package automata

import "context"

// Accepts reports whether some run on the lasso is accepting. It looks for a good cycle in the graph
// of pairs of a state and a position.
func (a *Automaton) Accepts(ctx context.Context, lasso Lasso) (bool, error) {
	runs := Graph{First: []int32{0}, MarkSets: a.MarkSets}
	nodes := newPairSet(lasso.Size())
	for _, start := range a.Start {
		nodes.number(start, 0)
	}
	for next := 0; next < len(nodes.pairs); next++ {
		if next%1024 == 1023 && ctx.Err() != nil {
			return false, ctx.Err()
		}
		state, position := nodes.pairs[next][0], int(nodes.pairs[next][1])
		for edge := a.First[state]; edge < a.First[state+1]; edge++ {
			if a.Letters.Eval(a.Labels[edge], string(lasso.At(position))) {
				runs.To = append(runs.To, nodes.number(a.To[edge], int32(lasso.After(position))))
				runs.Marks = append(runs.Marks, a.Marks[edge])
			}
		}
		runs.First = append(runs.First, int32(len(runs.To)))
	}
	good, err := runs.findComponent(ctx, a.Acceptance.Goal(0, true))
	return good != nil, err
}
