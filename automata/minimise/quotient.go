package minimise

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
)

// redirected returns the automaton in which every edge into a state leads to its leader instead. The
// states that stay reachable are numbered breadth first.
func redirected(ctx context.Context, a *automata.Automaton, leader []int32) (*automata.Automaton, error) {
	b := automata.NewBuilder(ctx, a.Inputs, a.Acceptance)
	b.Letters, b.MarkSets = a.Letters, a.MarkSets
	number := slices.Repeat([]int32{-1}, a.Nodes())
	var kept []int32
	reach := func(state int32) int32 {
		state = leader[state]
		if number[state] < 0 {
			number[state], kept = int32(len(kept)), append(kept, state)
		}
		return number[state]
	}
	for _, start := range a.Start {
		if number[leader[start]] < 0 {
			b.Start = append(b.Start, reach(start))
		}
	}
	for next := 0; next < len(kept); next++ {
		if next%1024 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		for edge := a.First[kept[next]]; edge < a.First[kept[next]+1]; edge++ {
			b.AddEdge(a.Labels[edge], reach(a.To[edge]), a.Marks[edge])
		}
		b.EndState()
	}
	return b.Automaton, nil
}

// leaders returns for each state the first in the order that has the same block.
func leaders(block, order []int32) []int32 {
	first, leader := slices.Repeat([]int32{-1}, len(block)), make([]int32, len(block))
	for _, state := range order {
		if first[block[state]] < 0 {
			first[block[state]] = state
		}
		leader[state] = first[block[state]]
	}
	return leader
}

// merged returns the quotient by bisimulation.
func merged(ctx context.Context, a *automata.Automaton) (*automata.Automaton, error) {
	block, err := bisimilar(ctx, a)
	if err != nil {
		return nil, err
	}
	return redirected(ctx, a, leaders(block, everyState(a)))
}
