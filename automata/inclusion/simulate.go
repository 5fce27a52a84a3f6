package inclusion

import (
	"context"
	"reflect"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/determinise"
	"github.com/omeganet/omeganet/automata/simulation"
)

// Simulation is quadratic, so it is tried only on a left side that stays this small in normal form.
const (
	simulatedStates = 1 << 13
	simulatedBytes  = 8 << 20
)

// newPrunedSearch starts a search that stops wherever a run of the right side simulates the left side's.
// Both are put in the same normal form, so an automaton simulates itself.
func newPrunedSearch(ctx context.Context, left *automata.Automaton, right *determinise.Lazy, memory int) (*search, error) {
	if left.Nodes() > simulatedStates {
		return nil, automata.ErrTooLarge
	}
	left, _, err := determinise.Prepare(ctx, left, min(memory, simulatedBytes))
	if err != nil {
		return nil, err
	}
	sameCondition, noWorse := reflect.DeepEqual(left.Acceptance, right.Source.Acceptance), simulation.OrderOf(left.Acceptance)
	relation, err := simulation.Between(ctx, withPassingMarks(left, nil), withPassingMarks(right.Source, automata.MarksOf(0)),
		func(challenge, answer automata.Marks) bool {
			return answer.Has(0) || challenge.Count() == 0 || sameCondition && noWorse(challenge, answer)
		})
	if err != nil {
		return nil, err
	}
	s, err := newSearch(ctx, left, right, memory)
	if err == nil {
		s.simulators = relation
	}
	return s, err
}

// withPassingMarks puts the marks on every edge that lies on no cycle, which changes no language.
func withPassingMarks(a *automata.Automaton, marks automata.Marks) *automata.Automaton {
	marked, part := *a, a.Condense().Part
	marked.Marks, marked.MarkSets = slices.Clone(a.Marks), append(slices.Clip(a.MarkSets), marks)
	for state := range part {
		for edge := a.First[state]; edge < a.First[state+1]; edge++ {
			if part[a.To[edge]] != part[state] {
				marked.Marks[edge] = int32(len(a.MarkSets))
			}
		}
	}
	return &marked
}
