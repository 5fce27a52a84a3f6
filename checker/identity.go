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

// runAlike reports whether the left and right sides are one network, or machines with the same rules
// whose conditions leave no room for a witness on any path through the states.
func runAlike(ctx context.Context, q *query.Query) bool {
	left, right := q.Sides[leftSide], q.Sides[rightSide]
	if !slices.Equal(left.Wires, right.Wires) {
		return false
	}
	switch a := left.Model.(type) {
	case *network:
		b, ok := right.Model.(*network)
		return ok && q.Excludes(automata.Not(disagreement())) && slices.Equal(a.net.CellNames(), b.net.CellNames()) && a.net.String() == b.net.String()
	case *machine:
		b, ok := right.Model.(*machine)
		return ok && len(a.table.States) == len(b.table.States) && a.rules() == b.rules() && noPathIsWitness(ctx, q, a, b)
	}
	return false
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
		factors = append(factors, automata.Factor{Automaton: control, Wires: automata.SameWires(len(control.Inputs))})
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
