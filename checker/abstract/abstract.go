// Package abstract answers a query on all streams by a finite over-approximation of its networks.
//
// It applies when some side is a network with sigmoid cells, exact or rounded, and every side that is not
// a network can list its states. It succeeds when the networks forget their past or keep it in Boolean or
// saturated cells, and no verdict hangs on a sum that comes ever closer to 1 from both sides. The cost
// grows with the number of recent histories that leave an output in doubt, not with the number of states.
//
// The invariant is that every run of all sides together follows a path of the abstraction that has the
// same marks. Refinement only chooses which abstraction to build, so no proof depends on it.
package abstract

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/checker/product"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/nets"
)

// Method names this engine in results.
const Method = "abstraction"

const (
	// finiteMemory is for listing a side that is not a network.
	finiteMemory = 1 << 23
	// A ruling is charged as this much work, and an undecided one as much more.
	rulingCost, undecidedCost = 1 << 13, 1 << 20
)

// Search is the engine.
func Search(ctx context.Context, search *query.Search) (err error) {
	defer bdd.Catch(&err)
	s, goal, err := systemOf(ctx, search)
	if err != nil {
		return err
	}
	judge, tried := search.NewJudge(), map[string]bool{}
	isWitness := func(lasso automata.Lasso, spent *budget) bool {
		lasso = lasso.Shortest()
		key := lasso.String()
		if tried[key] {
			return false
		}
		tried[key] = true
		ruling := judge.Rule(ctx, lasso, 1)
		if spent.work += rulingCost; ruling.Outcome == query.Undecided {
			spent.work += undecidedCost
		}
		return ruling.Outcome == query.Witness && search.Report(ctx, Method, lasso, ruling)
	}
	return s.solve(ctx, search.Bound > 0, []layout{{}, {tied: true}, {tied: true, opening: 200}}, func(a *abstraction, g *graph) (bool, error) {
		splitter := g.NewSplitter()
		cycle, err := splitter.Find(ctx, splitter.Whole(), goal)
		if err != nil {
			return false, err
		}
		if cycle == nil {
			search.Prove(Method)
			return true, nil
		}
		var inside []step
		for _, edge := range g.Edges(*cycle) {
			inside = append(inside, g.steps[edge])
		}
		doubtful := those(inside, a.isDoubtful)
		for _, lasso := range a.candidates(g, *cycle, doubtful) {
			if isWitness(lasso, a.spent) {
				return true, nil
			}
		}
		return false, a.refineCycle(g, inside, doubtful)
	})
}

// candidates returns lassos that may satisfy the goal: the cycle's own, first without its prefix, and
// some doubtful histories repeated forever. The last bring a sum near 1 again and again, and there are
// more of them as the graph grows, at a fixed share of its cost.
func (a *abstraction) candidates(g *graph, cycle automata.Component, doubtful []step) []automata.Lasso {
	own := g.LassoThrough(cycle, cycle.Marks)
	lassos := []automata.Lasso{{Cycle: own.Cycle}, own}
	count := min(len(doubtful), 2+len(g.To)*edgeCost/rulingCost)
	for i := range count {
		lassos = append(lassos, automata.Lasso{Cycle: a.spell(doubtful[len(doubtful)-1-i*(len(doubtful)/count)])})
	}
	return lassos
}

// refineCycle sharpens the doubtful ones among the steps inside a spurious cycle. The cycle may instead be
// out of reach, behind a switch that was left open elsewhere, so the nearest of those are sharpened too.
func (a *abstraction) refineCycle(g *graph, inside, doubtful []step) error {
	forks := those(g.steps, a.forks)
	if len(doubtful) > 0 {
		forks = forks[:min(len(forks), len(doubtful))]
	}
	if err := a.refine(doubtful, inside); err != nil || len(forks) == 0 {
		return err
	}
	return a.refine(forks, g.steps)
}

// systemOf joins the sides of a query, and restates its goal over their marks.
func systemOf(ctx context.Context, q *query.Search) (*system, automata.Goal, error) {
	var networks []wired
	var networkSides, finiteSides []int
	hasSigmoid := false
	for i, side := range q.Sides {
		if source, ok := side.Model.(query.NetworkSource); ok {
			n := source.Network()
			hasSigmoid = hasSigmoid || n.Count(nets.Sigmoid) > 0
			read := automata.Formula{Op: automata.OpOr, Args: n.Meaningful.Atoms}
			outputs := slices.Compact(slices.Sorted(slices.Values(read.Variables())))
			networks, networkSides = append(networks, wired{n.Cone(outputs), side.Wires}), append(networkSides, i)
		} else {
			finiteSides = append(finiteSides, i)
		}
	}
	if !hasSigmoid {
		return nil, automata.Goal{}, errors.ErrUnsupported
	}
	accepts := make([]automata.Goal, len(q.Sides))
	finite, err := listFinite(ctx, q, finiteSides, accepts)
	if err != nil {
		return nil, automata.Goal{}, err
	}
	offsets := []int{finite.Acceptance.Sets}
	for i, n := range networks {
		accepts[networkSides[i]] = n.Meaningful.Goal(offsets[i], true)
		offsets = append(offsets, offsets[i]+n.Meaningful.Sets)
	}
	s, err := newSystem(ctx, networks, finite, func(outputs automata.Bits) (marks automata.Marks) {
		for i, n := range networks {
			own := n.Count(nets.Output)
			marks.AddAll(n.Meaningful.Marks(outputs[:own]).Shifted(offsets[i]))
			outputs = outputs[own:]
		}
		return marks
	})
	return s, automata.GoalOf(q.Goal, func(side int) automata.Goal { return accepts[side] }), err
}

// listFinite returns the product of some sides, and fills in the goals that say that they accept.
func listFinite(ctx context.Context, q *query.Search, sides []int, accepts []automata.Goal) (*automata.Automaton, error) {
	if len(sides) == 0 {
		return everyStream(ctx, q.Inputs), nil
	}
	var factors []automata.Factor
	for _, i := range sides {
		source, ok := q.Sides[i].Model.(product.Source)
		if !ok {
			return nil, errors.ErrUnsupported
		}
		automaton, err := source.Automaton(ctx, min(finiteMemory, product.Allowance(source, q)))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", q.Sides[i].Name, err)
		}
		factors = append(factors, automata.Factor{Automaton: automaton, Wires: q.Sides[i].Wires})
	}
	finite, goals, err := automata.Product(ctx, q.Inputs, factors, finiteMemory)
	for i, goal := range goals {
		accepts[sides[i]] = goal
	}
	return finite, err
}
