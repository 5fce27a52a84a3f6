// Package wellformed tells whether every number in a formula, a condition or a rule stands for something. A
// certificate checker asks this first, so that its later steps may index and recurse without care.
//
// A formula that shares subformulas can take long to walk. So the answer may be no because the context has ended.
package wellformed

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
)

// maxDepth bounds the nesting of a formula, and so the stack of whatever walks it.
const maxDepth = 100_000

// Index reports whether index picks one of count things.
func Index(index, count int) bool { return 0 <= index && index < count }

// Formula reports whether f is a formula over that many variables.
func Formula(ctx context.Context, f automata.Formula, variables int) bool {
	return formulaWithin(ctx, f, variables, maxDepth)
}

func formulaWithin(ctx context.Context, f automata.Formula, variables, depth int) bool {
	if f.Op == automata.OpVar {
		return Index(f.Var, variables) && len(f.Args) == 0
	}
	if depth == 0 || f.Op > automata.OpVar || f.Op == automata.OpNot && len(f.Args) != 1 || ctx.Err() != nil {
		return false
	}
	return !slices.ContainsFunc(f.Args, func(arg automata.Formula) bool { return !formulaWithin(ctx, arg, variables, depth-1) })
}

// Condition reports whether there is a condition, with one atom over that many variables for each of its marks.
func Condition(ctx context.Context, condition *automata.Condition, variables int) bool {
	if condition == nil || condition.Sets != len(condition.Atoms) || !Formula(ctx, condition.Formula, condition.Sets) {
		return false
	}
	if slices.ContainsFunc(condition.Atoms, func(atom automata.Formula) bool { return !Formula(ctx, atom, variables) }) {
		return false
	}
	return condition.Table == nil || tableWithin(condition.Table, condition.Sets)
}

func tableWithin(table *automata.Table, marks int) bool {
	for _, row := range table.Rows {
		for mark := range row.All() {
			if mark >= marks {
				return false
			}
		}
		if !table.Lists(row) {
			return false
		}
	}
	return true
}

// Rule reports whether a rule keeps to the machine's inputs, states and symbols, with its tapes in increasing order.
func Rule(ctx context.Context, rule *turing.Rule, m *turing.Machine) bool {
	previous := -1
	for _, a := range rule.Actions {
		if a.Tape <= previous || a.Tape >= len(m.Tapes) || a.Move < turing.Left || a.Move > turing.Right {
			return false
		}
		previous = a.Tape
		symbols := len(m.Tapes[a.Tape].Symbols)
		if a.Read != turing.Any && !Index(int(a.Read), symbols) || a.Write != turing.Keep && !Index(int(a.Write), symbols) {
			return false
		}
	}
	return Index(rule.Goto, len(m.States)) && Formula(ctx, rule.When, len(m.Inputs))
}
