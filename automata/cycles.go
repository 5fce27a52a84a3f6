package automata

import (
	"context"
	"math"
	"slices"
)

// FindCycle returns the edges of a cycle, anywhere in the graph, whose marks satisfy the goal, or nil
// if there is none.
//
// This is SCC refinement (Baier, Blahoudek, Duret-Lutz, Klein, Müller and Strejček, "Generic emptiness
// check for fun and profit", 2019). A maximal cycle that fails the goal can hold a good one only
// without some mark, so drop that mark's edges and split again. Büchi, parity, Rabin and Streett goals
// and Muller tables take polynomial time; the general problem is NP-complete.
func (g *Graph) FindCycle(ctx context.Context, goal Goal) (edges []int32, err error) {
	component, err := g.findComponent(ctx, goal)
	if component == nil {
		return nil, err
	}
	return g.Edges(*component), nil
}

// findComponent puts off the first split of a large graph, which is often one cycle and would be split
// again at once. If a few splits do not settle the question, it starts over from the maximal cycles.
func (g *Graph) findComponent(ctx context.Context, goal Goal) (*Component, error) {
	all := g.everything()
	if !g.mayHold(ctx, all, nil, goal) {
		return nil, ctx.Err()
	}
	splitter := g.NewSplitter()
	// A goal that fails on all the marks is not met without a split, so all need not be a cycle.
	if split := g.Nodes() / nodesPerStep; split >= fewestSteps && !goal.Holds(all.Marks) {
		r := refinement{ctx, splitter, 5*split - 1}
		if found := r.within(all, nil, goal); found != nil {
			return found, nil
		} else if r.steps >= 0 {
			return nil, ctx.Err()
		}
	}
	return splitter.Find(ctx, splitter.Split(all, nil), goal)
}

// ComponentsFor returns the maximal cycles that hold a cycle which satisfies the goal.
func (g *Graph) ComponentsFor(ctx context.Context, goal Goal) (found []Component, err error) {
	splitter := g.NewSplitter()
	for _, component := range splitter.Whole() {
		cycle, err := splitter.Find(ctx, []Component{component}, goal)
		if err != nil {
			return nil, err
		}
		if cycle != nil {
			found = append(found, component)
		}
	}
	return found, nil
}

// Find returns a cycle within one of the components that satisfies the goal, or nil. It tries the
// last component first, which in the order of Whole is the nearest to the start.
func (s *Splitter) Find(ctx context.Context, components []Component, goal Goal) (*Component, error) {
	if found := (&refinement{ctx, s, math.MaxInt}).among(components, nil, goal); found != nil {
		return found, nil
	}
	return nil, ctx.Err()
}

// refinement looks for a cycle that has every required mark and satisfies a goal.
type refinement struct {
	ctx context.Context
	*Splitter
	steps int // how many more it may take; below 0 it has given up
}

// A step of refinement costs about as much as a split of nodesPerStep nodes. A component is large if a
// split costs fewestSteps.
const nodesPerStep, fewestSteps = 32, 16

// mayHold searches a large component with all its nodes merged into one, which has a loop for each set
// of marks. Every cycle maps to one there with the same marks, so if none is good, no split is needed.
// The search gives up at about the cost of one split.
func (g *Graph) mayHold(ctx context.Context, within Component, required Marks, goal Goal) bool {
	steps := len(within.Nodes) / (nodesPerStep + len(g.MarkSets)/4)
	if steps < fewestSteps {
		return true
	}
	merged := Graph{MarkSets: g.MarkSets}
	for id, marks := range g.MarkSets {
		if marks.SubsetOf(within.Marks) && !marks.Meets(within.Avoided) {
			merged.Marks = append(merged.Marks, int32(id))
		}
	}
	merged.First, merged.To = []int32{0, int32(len(merged.Marks))}, make([]int32, len(merged.Marks))
	r := refinement{ctx, merged.NewSplitter(), steps}
	return r.among(r.Whole(), required, goal) != nil || r.steps < 0
}

func (r *refinement) among(components []Component, required Marks, goal Goal) *Component {
	for _, component := range slices.Backward(components) {
		if found := r.within(component, required, goal); found != nil {
			return found
		}
	}
	return nil
}

// without looks in the parts of a component that avoid some marks.
func (r *refinement) without(component Component, avoid, required Marks, goal Goal) *Component {
	if avoid.Meets(required) {
		return nil
	}
	rest := Component{component.Nodes, component.Marks, component.Avoided.Plus(avoid)}
	if !r.graph.mayHold(r.ctx, rest, required, goal) {
		return nil
	}
	r.steps -= len(rest.Nodes) / nodesPerStep
	if r.steps < 0 {
		return nil
	}
	return r.among(r.Split(rest, nil), required, goal)
}

// within returns the component if it is good. Otherwise it takes in the marks that the goal forces to recur
// or to cease, and branches on the smallest failing conjunct only when there are none.
func (r *refinement) within(component Component, required Marks, goal Goal) *Component {
	r.steps--
	if r.steps < 0 || r.ctx.Err() != nil || !required.SubsetOf(component.Marks) {
		return nil
	}
	if goal.Holds(component.Marks) {
		return &component
	}
	conjuncts := []Goal{goal.between(required, component.Marks)}
	if conjuncts[0].kind == allOf {
		conjuncts = conjuncts[0].args
	}
	var avoid, demanded Marks
	for _, conjunct := range conjuncts {
		switch conjunct.kind {
		case ceases:
			avoid.Add(conjunct.mark)
		case recurs:
			demanded.Add(conjunct.mark)
		}
	}
	if demanded != nil {
		return r.within(component, required.Plus(demanded), AllOf(conjuncts...))
	}
	if avoid != nil {
		return r.without(component, avoid, required, AllOf(conjuncts...))
	}
	chosen := -1
	for i, conjunct := range conjuncts {
		if !conjunct.Holds(component.Marks) && (chosen < 0 || len(conjunct.args) < len(conjuncts[chosen].args)) {
			chosen = i
		}
	}
	return r.branch(component, required, conjuncts[chosen], AllOf(slices.Delete(slices.Clone(conjuncts), chosen, chosen+1)...))
}

// branch tries each way to mend a disjunction or table that fails on the component. Once dropping a
// mark has been tried, later ways require that mark, so that no set of marks is tried twice.
func (r *refinement) branch(component Component, required Marks, failing, rest Goal) *Component {
	var ways []Goal
	switch failing.kind {
	case anyOf:
		ways = failing.args
	case listed:
		for _, row := range failing.rowsBetween(required, component.Marks) {
			var exactly []Goal
			for mark := range failing.own(component.Marks).All() {
				if row.Has(mark) {
					exactly = append(exactly, Recurs(failing.mark+mark))
				} else {
					exactly = append(exactly, Ceases(failing.mark+mark))
				}
			}
			ways = append(ways, AllOf(exactly...))
		}
	case unlisted:
		for mark := range failing.own(component.Marks).All() {
			ways = append(ways, Ceases(failing.mark+mark))
		}
		rest = AllOf(rest, failing)
	}
	for _, way := range ways {
		if found := r.within(component, required, AllOf(way, rest)); found != nil || r.steps < 0 {
			return found
		}
		if way.kind == ceases {
			required = required.Plus(MarksOf(way.mark))
		}
	}
	return nil
}
