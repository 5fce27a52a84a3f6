package automata

import (
	"context"

	"github.com/omeganet/omeganet/automata/bdd"
)

// Deterministic reports whether there is at most one start, and no letter has two edges from one state.
func (a *Automaton) Deterministic(ctx context.Context) (deterministic bool, err error) {
	defer bdd.Catch(&err)
	letters := bdd.New(ctx)
	carry := letters.Importer(a.Letters, SameWires(len(a.Inputs)))
	for state := range int32(a.Nodes()) {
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

// SameWires returns the wires that feed each of that many inputs from the input of the same number.
func SameWires(inputs int) []int {
	wires := make([]int, inputs)
	for i := range wires {
		wires[i] = i
	}
	return wires
}
