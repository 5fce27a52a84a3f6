// Package pairs draws pairs of models for the tests of engines, and compares them by brute force.
package pairs

import (
	"context"
	"iter"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

// Draw returns two small models over the same inputs. Unrelated models nearly always differ at once,
// so most pairs are a model and a copy with one small change.
func Draw(r randmodel.Source, inputs int) (left, right checker.Model) {
	n := randmodel.Network(r, randmodel.AnyNetworkShape(r, inputs, 4))
	m := randmodel.Machine(r, randmodel.AnyMachineShape(r, inputs))
	switch r.IntN(6) {
	case 0:
		return Language(n), checker.Machine(m)
	case 1, 2:
		return checker.Machine(m), checker.Machine(Redirected(r, m))
	case 3:
		return Language(n), Language(n.WithPrecision(randmodel.Between(r, 1, 4)))
	}
	return Language(n), Language(Nudged(r, n))
}

// Language returns the language of a network that has one.
func Language(n *nets.Network) checker.Model {
	model, err := checker.Network(n)
	if err != nil {
		panic(err)
	}
	return model
}

// Nudged returns a copy with one bias changed a little.
func Nudged(r randmodel.Source, n *nets.Network) *nets.Network {
	changed := *n
	changed.Cells = slices.Clone(n.Cells)
	sum := &changed.Cells[r.IntN(len(n.Cells))].Sum
	sum.Bias = new(big.Rat).Add(sum.Bias, big.NewRat(int64(2*r.IntN(2)-1), 2<<r.IntN(5)))
	return &changed
}

// Redirected returns a copy in which one rule may go to another state.
func Redirected(r randmodel.Source, m *turing.Machine) *turing.Machine {
	changed := *m
	changed.States = slices.Clone(m.States)
	state := &changed.States[r.IntN(len(m.States))]
	state.Rules = slices.Clone(state.Rules)
	state.Rules[r.IntN(len(state.Rules))].Goto = r.IntN(len(m.States))
	return &changed
}

// Lassos yields every word of at most that size, cut in every way, the smallest first.
func Lassos(width, bound int) iter.Seq[automata.Lasso] {
	return func(yield func(automata.Lasso) bool) {
		for size := 1; size <= bound; size++ {
			for _, bits := range automata.Alphabet(width * size) {
				word := make(automata.Word, size)
				for i := range word {
					word[i] = bits[i*width : (i+1)*width]
				}
				for prefix := range size {
					if !yield(automata.Lasso{Prefix: word[:prefix], Cycle: word[prefix:]}) {
						return
					}
				}
			}
		}
	}
}

// SmallestDifference decides all Lassos on both models. It returns the size of the first on which they
// differ, or 0; decided is false if some lasso up to there had no verdict.
func SmallestDifference(ctx context.Context, left, right checker.Model, bound int) (size int, decided bool) {
	a, b := left.NewDecider(), right.NewDecider()
	for lasso := range Lassos(len(left.Inputs()), bound) {
		first, second := membership.Escalate(ctx, a, lasso, 0, 1).Verdict, membership.Escalate(ctx, b, lasso, 0, 1).Verdict
		if first == membership.Unknown || second == membership.Unknown {
			return 0, false
		}
		if first != second {
			return lasso.Size(), true
		}
	}
	return 0, true
}

// Difference returns the query for a stream on which two models over the same inputs differ.
func Difference(left, right checker.Model) *query.Query {
	wires := automata.SameWires(len(left.Inputs()))
	return &query.Query{
		Inputs: left.Inputs(),
		Sides:  []query.Side{{Name: "left", Model: left, Wires: wires}, {Name: "right", Model: right, Wires: wires}},
		Goal:   automata.Xor(automata.Var(0), automata.Var(1)),
	}
}
