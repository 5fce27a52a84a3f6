package simulation

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// Reduce merges the states that simulate each other, and takes from each edge the letters on which
// its state has a strictly better one (Bustan and Grumberg 2003). It returns an automaton for the same
// language, and a direct simulation on it in which no two states simulate each other.
//
// A merged state keeps the edges of its member that is last in topological order, so the edges inside
// a component of the result come from inside one component of a.
func Reduce(ctx context.Context, a *automata.Automaton) (reduced *automata.Automaton, relation Relation, err error) {
	defer bdd.Catch(&err)
	full, err := Direct(ctx, a)
	if err != nil {
		return nil, nil, err
	}
	leader := leaders(a, full)
	b := automata.NewBuilder(ctx, a.Inputs, a.Acceptance)
	b.MarkSets = a.MarkSets
	labels, order := a.LabelsIn(b.Letters), OrderOf(a.Acceptance)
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
		outdone := func(other int32) bool { return full.Holds(start, other) && !full.Holds(other, start) }
		if number[leader[start]] < 0 && !slices.ContainsFunc(a.Start, outdone) {
			b.Start = append(b.Start, reach(start))
		}
	}
	atMost := func(edge, other int32) bool {
		return full.Holds(a.To[edge], a.To[other]) &&
			(a.Marks[edge] == a.Marks[other] || order(a.MarkSets[a.Marks[edge]], a.MarkSets[a.Marks[other]]))
	}
	for next := 0; next < len(kept); next++ {
		first, end := a.First[kept[next]], a.First[kept[next]+1]
		for edge := first; edge < end; edge++ {
			label := labels[edge]
			for other := first; other < end && label != bdd.False; other++ {
				if other != edge && atMost(edge, other) && (other < edge || !atMost(other, edge)) {
					label = b.Letters.Without(label, labels[other])
				}
			}
			if label != bdd.False {
				b.AddEdge(label, reach(a.To[edge]), a.Marks[edge])
			}
		}
		b.EndState()
		if ctx.Err() != nil {
			return nil, nil, ctx.Err()
		}
	}
	return b.Automaton, full.Renumbered(number, len(kept)), nil
}

// leaders picks one state from each class of states that simulate each other.
func leaders(a *automata.Automaton, relation Relation) []int32 {
	leader := slices.Repeat([]int32{-1}, a.Nodes())
	for _, state := range a.Condense().Order {
		if leader[state] >= 0 {
			continue
		}
		for other := range relation[state].All() {
			if relation.Holds(int32(other), state) {
				leader[other] = state
			}
		}
	}
	return leader
}

// Renumbered returns a relation within one automaton with state p called number[p], or left out if
// that is negative. The new numbers are those below states.
func (r Relation) Renumbered(number []int32, states int) Relation {
	renumbered := make(Relation, states)
	for state, row := range r {
		if number[state] < 0 {
			continue
		}
		for other := range row.All() {
			if number[other] >= 0 {
				renumbered[number[state]].Add(int(number[other]))
			}
		}
	}
	return renumbered
}
