package checker

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/product"
	"github.com/omeganet/omeganet/checker/query"
)

// maxFreeSets bounds the sets that are left free in one automaton. Each doubles its edges.
const maxFreeSets = 12

// guises returns a side, and then each model that is known to have its language.
func guises(side query.Side) []query.Side {
	switch model := side.Model.(type) {
	case *certified:
		return append([]query.Side{{Model: model.Model, Wires: side.Wires}}, guises(query.Side{Model: model.source, Wires: side.Wires})...)
	case *combination:
		if model.joint != nil {
			return []query.Side{side, model.joint.within(side)}
		}
	}
	return []query.Side{side}
}

// within returns the term as a side of the query in which its language is that side.
func (t term) within(side query.Side) query.Side {
	wires := make([]int, len(t.Wires))
	for i, wire := range t.Wires {
		wires[i] = side.Wires[wire]
	}
	return query.Side{Name: t.Name, Model: t.Model, Wires: wires}
}

// builtAlike reports whether a comparison with a combination has no witness because its two models,
// in some guise, have the same sets or the same run.
func builtAlike(ctx context.Context, q *query.Query, left, right Model) bool {
	lefts := guises(query.Side{Model: left, Wires: q.Sides[leftSide].Wires})
	rights := guises(query.Side{Model: right, Wires: q.Sides[rightSide].Wires})
	if !anySide(slices.Concat(lefts, rights), isCombination) {
		return false
	}
	for _, a := range lefts {
		for _, b := range rights {
			pair := &query.Query{Inputs: q.Inputs, Sides: slices.Concat([]query.Side{a, b}, q.Sides[rightSide+1:]), Goal: q.Goal}
			if runAlike(ctx, pair) || isCombination(a.Model) && isCombination(b.Model) && isFalse(ctx, spread(pair).goal) {
				return true
			}
		}
	}
	return false
}

func isFalse(ctx context.Context, f automata.Formula) bool {
	value, isConstant := constant(ctx, f)
	return isConstant && !value
}

// spreadQuery is a query in which each combination has given way to its sets, and sides that are
// written and wired alike are one. A scripted set is a side without a Model.
type spreadQuery struct {
	inputs []string
	sides  []query.Side
	goal   automata.Formula
}

func spread(q *query.Query) spreadQuery {
	s, numbers := spreadQuery{inputs: q.Inputs}, map[string]int{}
	variable := func(side query.Side, key string) automata.Formula {
		switch model := side.Model.(type) {
		case *network:
			key = model.net.String()
		case *machine:
			key = model.table.String()
		}
		key += fmt.Sprint(side.Wires)
		if _, known := numbers[key]; !known {
			numbers[key], s.sides = len(s.sides), append(s.sides, side)
		}
		return automata.Var(numbers[key])
	}
	accepts := make([]automata.Formula, len(q.Sides))
	for i, side := range q.Sides {
		c, ok := side.Model.(*combination)
		if !ok {
			accepts[i] = variable(side, fmt.Sprint("side ", i))
			continue
		}
		sets := make([]automata.Formula, len(c.terms))
		for j, t := range c.terms {
			sets[j] = variable(t.within(side), t.key)
		}
		accepts[i] = c.formula.Substitute(func(j int) automata.Formula { return sets[j] })
	}
	s.goal = q.Goal.Substitute(func(i int) automata.Formula { return accepts[i] })
	return s
}

// automaton returns a deterministic automaton for the goal. A side that may have infinitely many states
// is left free: it gets one more input, and accepts if that is 1 infinitely often.
func (s spreadQuery) automaton(ctx context.Context) (*automata.Automaton, error) {
	pulses, err := automata.FormulaCondition(automata.Var(0), []automata.Formula{automata.Var(0)}).OnOutputs(ctx, []string{""}, product.Memory)
	if err != nil {
		return nil, err
	}
	inputs, factors := slices.Clip(s.inputs), make([]automata.Factor, len(s.sides))
	for i, side := range s.sides {
		if !isFinite(side.Model) {
			factors[i], inputs = automata.Factor{Automaton: pulses, Wires: []int{len(inputs)}}, append(inputs, side.Name)
			continue
		}
		factors[i].Wires = side.Wires
		if factors[i].Automaton, err = side.Model.(product.Source).Automaton(ctx, product.Memory/8); err != nil {
			return nil, err
		}
	}
	if len(inputs) > len(s.inputs)+maxFreeSets {
		return nil, automata.ErrTooLarge
	}
	return combine(ctx, inputs, factors, s.goal, product.Memory/8)
}

// observer reads the stream, and beside it a pulse for each row that it passes in a free set.
func (c *combination) observer(ctx context.Context) (*automata.Automaton, error) {
	only := query.Side{Model: c, Wires: automata.SameWires(len(c.Inputs()))}
	return spread(&query.Query{Inputs: c.Inputs(), Sides: []query.Side{only}, Goal: automata.Var(0)}).automaton(ctx)
}

// withFreeSets is an engine for combinations that are not ω-regular. It proves what holds whichever
// streams their other sets contain, at the cost of one product of the finite-state sets.
func withFreeSets(ctx context.Context, search *query.Search) error {
	if !anySide(search.Sides, func(model Model) bool { return isCombination(model) && !isFinite(model) }) {
		return errors.ErrUnsupported
	}
	a, err := spread(search.Query).automaton(ctx)
	if err != nil {
		return err
	}
	lasso, err := a.FindLasso(ctx, a.Acceptance.Goal(0, true))
	if err != nil {
		return err
	}
	if lasso == nil {
		search.Prove(fromSets)
		return nil
	}
	candidate := lasso.Project(automata.SameWires(len(search.Inputs))).Shortest()
	if ruling := search.NewJudge().Rule(ctx, candidate, 2); ruling.Outcome == query.Witness {
		search.Report(ctx, fromSets, candidate, ruling)
	}
	return nil
}
