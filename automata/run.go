package automata

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata/bdd"
)

// Accepts reports whether some run on the lasso is accepting. It looks for a good cycle in the graph
// of pairs of a state and a position.
func (a *Automaton) Accepts(ctx context.Context, lasso Lasso) (bool, error) {
	runs := Graph{First: []int32{0}, MarkSets: a.MarkSets}
	nodes := NewPairSet(0, lasso.Size())
	for _, start := range a.Start {
		nodes.Number(start, 0)
	}
	for next := 0; next < len(nodes.Pairs); next++ {
		if next%1024 == 1023 && ctx.Err() != nil {
			return false, ctx.Err()
		}
		state, position := nodes.Pairs[next][0], int(nodes.Pairs[next][1])
		for edge := a.First[state]; edge < a.First[state+1]; edge++ {
			if a.Letters.Eval(a.Labels[edge], string(lasso.At(position))) {
				runs.To = append(runs.To, nodes.Number(a.To[edge], int32(lasso.After(position))))
				runs.Marks = append(runs.Marks, a.Marks[edge])
			}
		}
		runs.First = append(runs.First, int32(len(runs.To)))
	}
	good, err := runs.findComponent(ctx, a.Acceptance.Goal(0, true))
	return good != nil, err
}

// Successors returns the states that some edge on a letter leads to, in increasing order.
func (a *Automaton) Successors(states []int32, letter Letter) []int32 {
	var next []int32
	for _, state := range states {
		for edge := a.First[state]; edge < a.First[state+1]; edge++ {
			if a.Letters.Eval(a.Labels[edge], string(letter)) {
				next = append(next, a.To[edge])
			}
		}
	}
	slices.Sort(next)
	return slices.Compact(next)
}

// Recurring returns the edges that the run of a deterministic automaton repeats forever, in the order
// of one period. If the run finds no edge, it returns nil and the number of steps taken.
func (a *Automaton) Recurring(ctx context.Context, lasso Lasso) (edges []int32, steps int64, err error) {
	if len(a.Start) == 0 {
		return nil, 0, nil
	}
	state := a.Start[0]
	read := func(word Word) bool {
		for _, letter := range word {
			at := slices.IndexFunc(a.labelsOf(state), func(label bdd.Node) bool { return a.Letters.Eval(label, string(letter)) })
			if at < 0 {
				return false
			}
			edge := a.First[state] + int32(at)
			edges, state, steps = append(edges, edge), a.To[edge], steps+1
		}
		return true
	}
	alive, anchor := read(lasso.Prefix), state
	for rounds := 1; alive; rounds++ { // Brent's method
		if rounds&(rounds-1) == 0 {
			anchor, edges = state, edges[:0]
			if ctx.Err() != nil {
				return nil, steps, ctx.Err()
			}
		}
		alive = read(lasso.Cycle)
		if alive && state == anchor {
			return edges, steps, nil
		}
	}
	return nil, steps, nil
}
