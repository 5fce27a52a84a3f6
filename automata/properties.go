package automata

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata/bdd"
)

// Deterministic reports whether there is at most one start, and no letter has two edges from one state.
func (a *Automaton) Deterministic(ctx context.Context) (deterministic bool, err error) {
	defer bdd.Catch(&err)
	letters := bdd.New(ctx)
	carry := a.LabelCopier(letters)
	for state := range int32(a.Nodes()) {
		if a.repeatsLabels(state) {
			continue
		}
		covered := bdd.False
		for _, label := range a.labelsOf(state) {
			if letters.And(covered, carry(label)) != bdd.False {
				return false, nil
			}
			covered = letters.Or(covered, carry(label))
		}
	}
	return len(a.Start) <= 1, nil
}

// repeatsLabels reports whether a state has the labels of the one before it, as most states of a large automaton do.
func (a *Automaton) repeatsLabels(state int32) bool {
	return state > 0 && slices.Equal(a.labelsOf(state), a.labelsOf(state-1))
}
