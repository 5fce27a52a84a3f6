// Package alternating removes universal branching from ω-automata with any acceptance condition.
//
// A run is a tree, and it accepts if all its branches do. Each branch ends up in one strongly
// connected component, so the components decide which construction applies. For n states:
//
//   - no edge branches, and there is one start of k states: a product, n^k;
//   - every component is one state, whatever its condition: sets of states, 2^n;
//   - the others are weak, Büchi or generalised Büchi with k sets: a breakpoint as well, k·3^n;
//   - otherwise: determinisation, 2^O(m log m) for parity, where m is n times the memory that
//     choosing edges needs.
package alternating

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/automata/minimise"
)

// Automaton is an alternating automaton. A run picks one of the starts, and at each state one edge
// that has the letter; it goes on from all the states of what it picked.
type Automaton struct {
	Inputs []string
	Start  [][]int32
	// Edges is by state. States need not be reachable.
	Edges      [][]Edge
	Letters    *bdd.Manager
	Acceptance automata.Acceptance
}

// Edge leads to one or more states at once.
type Edge struct {
	Label bdd.Node
	To    []int32
	Marks automata.Marks
}

// Remove returns an ordinary automaton for the same language. Past about that many bytes it returns
// automata.ErrTooLarge.
func Remove(ctx context.Context, a *Automaton, memory int) (result *automata.Automaton, err error) {
	defer bdd.Catch(&err)
	if a, err = a.unfold(ctx, make([]*component, len(a.Edges)), memory); err != nil {
		return nil, err
	}
	branches := a.branches(ctx)
	if !slices.ContainsFunc(slices.Concat(a.Edges...), func(edge Edge) bool { return len(edge.To) > 1 }) {
		if len(branches.Start) == len(a.Start) {
			return branches, nil
		}
		if len(a.Start) == 1 {
			return fromEveryStart(ctx, branches, memory)
		}
	}
	components, err := componentsOf(ctx, branches)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(components, func(c *component) bool { return c != nil && c.kind == general }) {
		result, err = byDeterminising(ctx, a, components, memory)
	} else {
		result, err = bySubsets(ctx, a, components, memory)
	}
	if err != nil {
		return nil, err
	}
	return minimise.Automaton(ctx, result)
}

// branches returns the automaton whose runs are the branches of a.
func (a *Automaton) branches(ctx context.Context) *automata.Automaton {
	b := automata.NewBuilder(ctx, a.Inputs, a.Acceptance)
	b.Letters, b.Start = a.Letters, slices.Concat(a.Start...)
	for _, edges := range a.Edges {
		for _, edge := range edges {
			for _, to := range edge.To {
				b.AddEdge(edge.Label, to, b.MarkSet(edge.Marks))
			}
		}
		b.EndState()
	}
	return b.Automaton
}

// fromEveryStart returns the automaton for the streams that a accepts from each of its starts.
func fromEveryStart(ctx context.Context, a *automata.Automaton, memory int) (*automata.Automaton, error) {
	factors := make([]automata.Factor, len(a.Start))
	for i := range factors {
		one := *a
		one.Start = a.Start[i : i+1]
		factors[i] = one.AsFactor()
	}
	return automata.Intersection(ctx, a.Inputs, factors, memory)
}
