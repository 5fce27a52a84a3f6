package unroll_test

import (
	"context"
	"math/big"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

// load reads a model from its text or from testdata.
func load(t rapid.TB, model string) query.Model {
	if strings.Contains(model, "machine") {
		return checker.Machine(modeltest.Machine(t, model))
	}
	return network(t, modeltest.Network(t, model))
}

func network(t rapid.TB, n *nets.Network) query.Model { return modeltest.Must(checker.Network(n))(t) }

// differ asks for a stream on which two models with the same inputs disagree.
func differ(left, right query.Model) *query.Query {
	wires := automata.SameWires(len(left.Inputs()))
	a, b := automata.Var(0), automata.Var(1)
	return &query.Query{
		Inputs: left.Inputs(),
		Sides:  []query.Side{{Name: "left", Model: left, Wires: wires}, {Name: "right", Model: right, Wires: wires}},
		Goal:   automata.Or(automata.And(a, automata.Not(b)), automata.And(automata.Not(a), b)),
	}
}

func findings(t rapid.TB, engine query.Engine, q *query.Query, bound int) query.Findings {
	t.Helper()
	search := &query.Search{Query: q, Bound: bound}
	if err := engine(context.Background(), search); err != nil {
		t.Fatal(err)
	}
	return search.Findings()
}

// nudged returns a copy with one bias or the precision changed a little, or with no change.
func nudged(r randmodel.Source, n *nets.Network) *nets.Network {
	copied := *n
	copied.Cells = slices.Clone(n.Cells)
	if randmodel.OneIn(r, 4) {
		copied.Rounded, copied.Precision = true, randmodel.Between(r, 2, 6)
	} else {
		sum := &copied.Cells[r.IntN(len(n.Cells))].Sum
		sum.Bias = new(big.Rat).Add(sum.Bias, big.NewRat(int64(randmodel.Between(r, -2, 2)), 2<<r.IntN(5)))
	}
	return &copied
}

// redirected returns a copy in which one rule may go elsewhere.
func redirected(r randmodel.Source, m *turing.Machine) *turing.Machine {
	copied := *m
	copied.States = slices.Clone(m.States)
	state := &copied.States[r.IntN(len(m.States))]
	state.Rules = slices.Clone(state.Rules)
	state.Rules[r.IntN(len(state.Rules))].Goto = r.IntN(len(m.States))
	return &copied
}

// randomQuery compares a model with a near-copy or a stranger. Some queries have their wires crossed,
// and some have a third side and any goal.
func randomQuery(t rapid.TB, r randmodel.Source, inputs int) *query.Query {
	draw := func() (model, near query.Model) {
		if randmodel.OneIn(r, 3) {
			m := randmodel.Machine(r, randmodel.AnyMachineShape(r, inputs))
			return checker.Machine(m), checker.Machine(redirected(r, m))
		}
		n := randmodel.Network(r, randmodel.AnyNetworkShape(r, inputs, 3))
		return network(t, n), network(t, nudged(r, n))
	}
	left, right := draw()
	if randmodel.OneIn(r, 5) {
		right, _ = draw()
	}
	q := differ(left, right)
	if inputs == 2 && randmodel.OneIn(r, 4) {
		q.Sides[1].Wires = []int{1, r.IntN(2)}
	}
	if randmodel.OneIn(r, 6) {
		third, _ := draw()
		q.Sides, q.Goal = append(q.Sides, query.Side{Name: "third", Model: third, Wires: q.Sides[0].Wires}), randmodel.Formula(r, 3, 3)
	}
	return q
}
