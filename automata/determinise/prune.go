package determinise

import (
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/simulation"
)

// substitutes holds, for one state, the states whose presence makes its run needless.
//
// Think of an accepting run that, whenever it is dropped, carries on as a run that simulates it. Its
// marks only get better, so it is still noticed if it settles in one part and never loses its place there.
type substitutes struct {
	// elsewhere are in other parts, and chosen so that a run cannot change parts forever.
	elsewhere automata.Marks
	// nearby are in the same part, and serve only from a place that is at least as good.
	nearby automata.Marks
}

// substitutesOf sorts a simulation in which no two states simulate each other. Part numbers never
// grow along an edge.
func substitutesOf(a *automata.Automaton, part []int32, parts int, relation simulation.Relation) []substitutes {
	reached := make([]automata.Marks, parts)
	for state, row := range relation {
		for _, to := range a.To[a.First[state]:a.First[state+1]] {
			reached[part[state]].Add(int(part[to]))
		}
		for other := range row.All() {
			reached[part[state]].Add(int(part[other]))
		}
	}
	var moves automata.Graph // between parts, by an edge or by a substitution
	for _, targets := range reached {
		moves.First = append(moves.First, int32(len(moves.To)))
		for target := range targets.All() {
			moves.To = append(moves.To, int32(target))
		}
	}
	moves.First = append(moves.First, int32(len(moves.To)))
	circle := moves.Condense().Part
	found := make([]substitutes, a.Nodes())
	for state, row := range relation {
		for other := range row.All() {
			switch from, to := part[state], part[other]; {
			case other == state:
			case from == to:
				found[state].nearby.Add(other)
			case to < from || circle[from] != circle[to]:
				found[state].elsewhere.Add(other)
			}
		}
	}
	return found
}
