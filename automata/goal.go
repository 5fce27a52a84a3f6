package automata

import "slices"

// Goal is a property of the marks that recur, with negation pushed to the leaves. It combines the
// acceptance conditions of several automata without expanding their Muller tables. The zero value
// always holds.
type Goal struct {
	kind goalKind
	mark int    // the mark of a recurs or ceases; the first mark of a table
	args []Goal // of an allOf or anyOf
	rows *Acceptance
}

// goalKind comes in pairs that negate each other.
type goalKind uint8

const (
	allOf goalKind = iota
	anyOf
	recurs
	ceases
	listed
	unlisted
)

// Recurs is the goal Inf(mark).
func Recurs(mark int) Goal { return Goal{kind: recurs, mark: mark} }

// Ceases is the goal Fin(mark).
func Ceases(mark int) Goal { return Goal{kind: ceases, mark: mark} }

// AllOf conjoins goals.
func AllOf(goals ...Goal) Goal { return combine(allOf, goals) }

// AnyOf disjoins goals.
func AnyOf(goals ...Goal) Goal { return combine(anyOf, goals) }

func combine(kind goalKind, goals []Goal) Goal {
	var kept []Goal
	for _, goal := range goals {
		switch {
		case goal.kind == kind:
			kept = append(kept, goal.args...)
		case goal.kind == kind^1 && len(goal.args) == 0:
			return goal
		default:
			kept = append(kept, goal)
		}
	}
	if len(kept) == 1 {
		return kept[0]
	}
	return Goal{kind: kind, args: kept}
}

func constantGoal(holds bool) Goal {
	if holds {
		return AllOf()
	}
	return AnyOf()
}

// Not negates a goal.
func (g Goal) Not() Goal {
	g.kind, g.args = g.kind^1, slices.Clone(g.args)
	for i := range g.args {
		g.args[i] = g.args[i].Not()
	}
	return g
}

// GoalOf returns the goal that a formula states when variable i stands for leaf(i).
func GoalOf(f Formula, leaf func(i int) Goal) Goal {
	return Fold(f, Algebra[Goal]{leaf, Goal.Not, AllOf, AnyOf})
}

// Goal returns the goal that the condition accepts, or that it does not, in a graph where its marks
// are numbered from offset.
func (a Acceptance) Goal(offset int, accept bool) Goal {
	goal := Goal{kind: listed, mark: offset, rows: &a}
	if a.Table == nil {
		goal = GoalOf(a.Formula, func(mark int) Goal { return Recurs(offset + mark) })
	}
	if !accept {
		return goal.Not()
	}
	return goal
}

// Holds judges a set of recurring marks.
func (g Goal) Holds(recurring Marks) bool {
	switch g.kind {
	case recurs, ceases:
		return recurring.Has(g.mark) == (g.kind == recurs)
	case listed, unlisted:
		return g.rows.Table.Lists(g.own(recurring)) == (g.kind == listed)
	}
	decisive := g.kind == anyOf
	for i := range g.args {
		if g.args[i].Holds(recurring) == decisive {
			return decisive
		}
	}
	return !decisive
}

// own returns the marks that belong to a table, in the table's numbering.
func (g Goal) own(marks Marks) Marks {
	var own Marks
	for mark := range marks.All() {
		if g.mark <= mark && mark < g.mark+g.rows.Sets {
			own.Add(mark - g.mark)
		}
	}
	return own
}

// between simplifies the goal for sets that hold all of least and lie within most.
func (g Goal) between(least, most Marks) Goal {
	switch g.kind {
	case recurs, ceases:
		if least.Has(g.mark) || !most.Has(g.mark) {
			return constantGoal(least.Has(g.mark) == (g.kind == recurs))
		}
		return g
	case listed, unlisted:
		if len(g.rowsBetween(least, most)) == 0 {
			return constantGoal(g.kind == unlisted)
		}
		return g
	}
	args := make([]Goal, len(g.args))
	for i, arg := range g.args {
		args[i] = arg.between(least, most)
	}
	return combine(g.kind, args)
}

func (g Goal) rowsBetween(least, most Marks) []Marks {
	least, most = g.own(least), g.own(most)
	var rows []Marks
	for _, row := range g.rows.Table.Rows {
		if least.SubsetOf(row) && row.SubsetOf(most) {
			rows = append(rows, row)
		}
	}
	return rows
}

// needs returns a part of a set on which the goal holds, such that it holds on everything between
// the part and the set.
func (g Goal) needs(recurring Marks) Marks {
	var needed Marks
	switch g.kind {
	case recurs:
		needed.Add(g.mark)
	case listed, unlisted:
		needed = g.own(recurring).Shifted(g.mark)
	case allOf:
		for _, arg := range g.args {
			needed.AddAll(arg.needs(recurring))
		}
	case anyOf:
		needed = recurring
		for _, arg := range g.args {
			if !arg.Holds(recurring) {
				continue
			}
			if fewer := arg.needs(recurring); fewer.Count() < needed.Count() {
				needed = fewer
			}
		}
	}
	return needed
}
