package tomachine

import (
	"fmt"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/certificate/sweeps"
	"github.com/omeganet/omeganet/nets"
)

// conditionSize counts the rules that test and mark the atoms, and the terms of an expanded table.
func conditionSize(condition *automata.Condition) int {
	size := 0
	for _, atom := range condition.Atoms {
		size += 2*occurrences(atom) + 1
	}
	if condition.Table != nil {
		size += len(condition.Table.Rows) * condition.Sets
	}
	return size
}

// occurrences counts a formula's variables, with repeats.
func occurrences(f automata.Formula) int {
	if f.Op == automata.OpVar {
		return 1
	}
	count := 0
	for _, arg := range f.Args {
		count += occurrences(arg)
	}
	return count
}

// branch is a state that goes to yes if the flag is empty or its tape holds 1, and otherwise to no.
type branch struct{ name, flag, yes, no string }

// evaluator turns atoms into branches by short-circuit evaluation, with one branch for each
// occurrence of an output. It works backwards, so that a branch's targets are known.
type evaluator struct {
	outputs  []sweeps.Cell
	branches []branch
	mark     string // of the current atom
	left     int    // its occurrences that have no branch yet
}

// atoms adds the boundary state, and those that lead from it to the step by way of the marks whose
// atoms hold.
func (t *table) atoms(n *nets.Network, layout *sweeps.Layout) {
	e := evaluator{outputs: layout.Cells[n.Hidden():]}
	next := layout.Read
	if len(layout.Step) > 0 {
		next = layout.Step[0].State
	}
	for i, atom := range slices.Backward(n.Meaningful.Atoms) {
		e.mark, e.left = layout.Marks[i], occurrences(atom)
		e.branches = append(e.branches, branch{name: e.mark, yes: next})
		next = automata.Branch(atom, e.mark, next, e.test)
	}
	for _, b := range slices.Backward(append(e.branches, branch{name: layout.Boundary, yes: next})) {
		t.state(b.name)
		if b.flag == "" {
			t.rule(turing.Rule{Stay: true}, b.yes)
			continue
		}
		fires := turing.Rule{Stay: true}
		t.on(&fires, b.flag).Read = one
		t.rule(fires, b.yes)
		t.rule(turing.Rule{Stay: true}, b.no)
	}
}

// test returns a state that leads to yes if an output fires, and otherwise to no.
func (e *evaluator) test(output int, yes, no string) string {
	e.left--
	name := fmt.Sprint(e.mark, "_test", e.left)
	e.branches = append(e.branches, branch{name, e.outputs[output].Tape, yes, no})
	return name
}
