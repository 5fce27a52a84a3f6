package checker

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/product"
	"github.com/omeganet/omeganet/checker/query"
)

// identical is the method of a proof that rests on both sides having the same run.
const identical = "identity"

// runAlike reports whether the left and right sides are networks with the same cells, or machines with
// the same rules, whose conditions leave no room for a witness.
func runAlike(ctx context.Context, q *query.Query) bool {
	left, right := q.Sides[leftSide], q.Sides[rightSide]
	if !slices.Equal(left.Wires, right.Wires) {
		return false
	}
	switch a := left.Model.(type) {
	case *network:
		b, ok := right.Model.(*network)
		return ok && slices.Equal(a.net.CellNames(), b.net.CellNames()) && a.net.WithoutLanguage().String() == b.net.WithoutLanguage().String() &&
			noAtomsAreWitness(ctx, q, a.net.OutputNames(), *a.net.Meaningful, *b.net.Meaningful)
	case *analogNetwork:
		b, ok := right.Model.(*analogNetwork)
		return ok && sameCells(a.net, b.net) &&
			noAtomsAreWitness(ctx, q, a.net.Rational.OutputNames(), *a.net.Rational.Meaningful, *b.net.Rational.Meaningful)
	case *machine:
		b, ok := right.Model.(*machine)
		return ok && len(a.table.States) == len(b.table.States) && a.rules() == b.rules() &&
			(noAtomsAreWitness(ctx, q, a.table.StateNames(), a.table.Accept, b.table.Accept) || noPathIsWitness(ctx, q, a, b))
	}
	return false
}

// noAtomsAreWitness reports whether two conditions on one run, over these names, make the goal false
// whichever of their atoms recur, and when a halt has both sides reject.
func noAtomsAreWitness(ctx context.Context, q *query.Query, names []string, left, right automata.Condition) bool {
	if !q.Excludes(automata.Not(automata.Or(automata.Var(leftSide), automata.Var(rightSide)))) {
		return false
	}
	if left.Format(names) == right.Format(names) {
		return q.Excludes(automata.Not(disagreement()))
	}
	// The other sides only confine the streams, so taking them to accept loses no witness.
	accepts, recurs := make([]automata.Formula, len(q.Sides)), map[string]automata.Formula{"true": automata.True()}
	for side, condition := range []automata.Condition{leftSide: left, rightSide: right} {
		marks := make([]automata.Formula, len(condition.Atoms))
		for mark, atom := range condition.Atoms {
			text := atom.Format(names)
			if _, known := recurs[text]; !known {
				recurs[text] = automata.Var(len(recurs))
			}
			marks[mark] = recurs[text]
		}
		accepts[side] = condition.AsFormula().Substitute(func(mark int) automata.Formula { return marks[mark] })
	}
	return isFalse(ctx, q.Goal.Substitute(func(side int) automata.Formula { return accepts[side] }))
}

// rules returns the machine's file without its condition.
func (m *machine) rules() string {
	bare := *m.table
	bare.Accept = automata.Condition{}
	return bare.String()
}

func noPathIsWitness(ctx context.Context, q *query.Query, machines ...*machine) bool {
	var factors []automata.Factor
	for _, m := range machines {
		control, err := m.table.Control(ctx)
		if err != nil {
			return false
		}
		factors = append(factors, control.AsFactor())
	}
	paths, accepts, err := automata.Product(ctx, factors[0].Inputs, factors, product.Memory)
	if err != nil {
		return false
	}
	// The other sides only confine the streams, so taking them to accept loses no witness.
	accepts = append(accepts, make([]automata.Goal, len(q.Sides))...)
	cycle, err := paths.FindCycle(ctx, automata.GoalOf(q.Goal, func(side int) automata.Goal { return accepts[side] }))
	return cycle == nil && err == nil
}
