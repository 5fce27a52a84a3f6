package automata

import (
	"context"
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

func (g *Graph) findComponent(ctx context.Context, goal Goal) (*Component, error) {
	splitter := g.NewSplitter()
	return splitter.Find(ctx, splitter.Whole(), goal)
}

// Find returns a cycle within one of the components that satisfies the goal, or nil. It tries the
// last component first, which in the order of Whole is the nearest to the start.
func (s *Splitter) Find(ctx context.Context, components []Component, goal Goal) (*Component, error) {
	if found := (refinement{ctx, s}).among(components, nil, goal); found != nil {
		return found, nil
	}
	return nil, ctx.Err()
}

// refinement looks for a cycle that has every required mark and satisfies a goal.
type refinement struct {
	ctx context.Context
	*Splitter
}

func (r refinement) among(components []Component, required Marks, goal Goal) *Component {
	for _, component := range slices.Backward(components) {
		if found := r.within(component, required, goal); found != nil {
			return found
		}
	}
	return nil
}

func (r refinement) without(component Component, avoid, required Marks, goal Goal) *Component {
	if avoid.Meets(required) {
		return nil
	}
	return r.among(r.Split(component, avoid), required, goal)
}

func (r refinement) within(component Component, required Marks, goal Goal) *Component {
	if r.ctx.Err() != nil || !required.SubsetOf(component.Marks) {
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
func (r refinement) branch(component Component, required Marks, failing, rest Goal) *Component {
	var ways []Goal
	switch failing.kind {
	case anyOf:
		ways = failing.args
	case listed:
		for _, row := range failing.rowsBetween(required, component.Marks) {
			var exactly []Goal
			for mark := range failing.own(component.Marks).All() {
				if exactly = append(exactly, Ceases(failing.mark+mark)); row.Has(mark) {
					exactly[len(exactly)-1] = Recurs(failing.mark + mark)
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
		if found := r.within(component, required, AllOf(way, rest)); found != nil {
			return found
		}
		if way.kind == ceases {
			required = required.Plus(MarksOf(way.mark))
		}
	}
	return nil
}
