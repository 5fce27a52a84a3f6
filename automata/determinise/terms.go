package determinise

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
)

// term is one way to be accepted: stay inside a component, and meet each clause again and again.
type term struct {
	automata.Component
	clauses []automata.Marks
}

// termFinder lists terms that together cover exactly the accepting cycles of a component. It expands
// the condition only as far as the graph has cycles for it.
type termFinder struct {
	ctx      context.Context
	splitter *automata.Splitter
	found    []term
	room     int // in states; each term takes those of its component once for each clause
	most     int // terms
}

// unavoidable reports whether every cycle of the component has one of the marks.
func (t *termFinder) unavoidable(component automata.Component, marks automata.Marks) bool {
	return len(t.splitter.Split(component, marks)) == 0
}

func (t *termFinder) hasCycle(component automata.Component, goal automata.Goal) (bool, error) {
	cycle, err := t.splitter.Find(t.ctx, []automata.Component{component}, goal)
	return cycle != nil, err
}

// expand adds the terms of a condition whose negations are on its variables.
func (t *termFinder) expand(component automata.Component, condition automata.Formula) error {
	condition = condition.Substitute(func(mark int) automata.Formula {
		if component.Marks.Has(mark) {
			return automata.Var(mark)
		}
		return automata.False()
	})
	goal := automata.GoalOf(condition, automata.Recurs)
	if some, err := t.hasCycle(component, goal); !some {
		return err
	}
	if rejecting, err := t.hasCycle(component, goal.Not()); err != nil {
		return err
	} else if !rejecting {
		return t.add(component, nil)
	}
	conjuncts := condition.Operands(automata.OpAnd)
	var avoid automata.Marks
	var clauses []automata.Marks
	choice := -1
	for i, conjunct := range conjuncts {
		switch clause, others := splitClause(conjunct); {
		case conjunct.Op == automata.OpNot:
			avoid.Add(conjunct.Args[0].Var)
		case len(others) == 0:
			clauses = append(clauses, clause)
		case choice < 0:
			choice = i
		}
	}
	switch {
	case avoid != nil:
		for _, inner := range t.splitter.Split(component, avoid) {
			if err := t.expand(inner, condition); err != nil {
				return err
			}
		}
		return nil
	case choice >= 0:
		return t.choose(component, conjuncts[choice], automata.And(slices.Delete(slices.Clone(conjuncts), choice, choice+1)...))
	}
	return t.add(component, clauses)
}

// splitClause parts a disjunction into the marks that satisfy it by recurring, and its other operands.
func splitClause(f automata.Formula) (clause automata.Marks, others []automata.Formula) {
	for _, operand := range f.Operands(automata.OpOr) {
		if operand.Op == automata.OpVar {
			clause.Add(operand.Var)
		} else {
			others = append(others, operand)
		}
	}
	return clause, others
}

// choose expands each way to satisfy a disjunction together with the rest of the condition.
func (t *termFinder) choose(component automata.Component, disjunction, rest automata.Formula) error {
	clause, ways := splitClause(disjunction)
	if clause != nil {
		if t.unavoidable(component, clause) {
			return t.expand(component, rest)
		}
		var marks []automata.Formula
		for mark := range clause.All() {
			marks = append(marks, automata.Var(mark))
		}
		ways = slices.Insert(ways, 0, automata.Or(marks...))
	}
	for _, way := range ways {
		if err := t.expand(component, automata.And(way, rest)); err != nil {
			return err
		}
	}
	return nil
}

func (t *termFinder) add(component automata.Component, clauses []automata.Marks) error {
	// A clause is needless if no cycle meets all the others without it.
	for i := len(clauses) - 1; i >= 0 && len(clauses) > 1; i-- {
		others := slices.Delete(slices.Clone(clauses), i, i+1)
		meetsOthers := func(inner automata.Component) bool {
			return !slices.ContainsFunc(others, func(clause automata.Marks) bool { return !clause.Meets(inner.Marks) })
		}
		if !slices.ContainsFunc(t.splitter.Split(component, clauses[i]), meetsOthers) {
			clauses = others
		}
	}
	t.found = append(t.found, term{component, clauses})
	t.room -= len(component.Nodes) * max(len(clauses), 1)
	if t.room < 0 || len(t.found) > t.most {
		return automata.ErrTooLarge
	}
	return nil
}
