package alternating

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
)

// kind says how the branches that stay in a component are judged.
type kind uint8

const (
	// single is one state. The branches in it are one path, whose marks can be shown as they are.
	single kind = iota
	// breakpoint has a condition that is a conjunction of clauses, each a disjunction of Inf.
	breakpoint
	general
)

// component is a strongly connected part that has a rejecting cycle.
type component struct {
	kind kind
	// condition agrees with the automaton's on the cycles here. Its negations are on variables only.
	condition automata.Formula
}

// componentsOf returns each state's component, or nil where a branch may stay as long as it likes.
func componentsOf(ctx context.Context, branches *automata.Automaton) ([]*component, error) {
	components, splitter := make([]*component, branches.Nodes()), branches.NewSplitter()
	condition, accepts := branches.Acceptance.AsFormula().NegationsInward(), branches.Acceptance.Goal(0, true)
	rejects := accepts.Not()
	for _, part := range splitter.Whole() {
		rejecting, err := splitter.Find(ctx, []automata.Component{part}, rejects)
		if err != nil {
			return nil, err
		}
		if rejecting == nil {
			continue
		}
		accepting, err := splitter.Find(ctx, []automata.Component{part}, accepts)
		if err != nil {
			return nil, err
		}
		c := &component{kind: general, condition: automata.False()}
		for _, state := range part.Nodes {
			components[state] = c
		}
		if accepting != nil {
			everywhere := part.Marks
			for _, state := range part.Nodes {
				for edge := branches.First[state]; edge < branches.First[state+1]; edge++ {
					if components[branches.To[edge]] == c {
						everywhere = everywhere.Minus(everywhere.Minus(branches.MarkSets[branches.Marks[edge]]))
					}
				}
			}
			c.condition = settled(condition, part.Marks, everywhere)
		}
		if len(part.Nodes) == 1 {
			c.kind = single
		} else if !slices.ContainsFunc(c.clauses(), func(clause automata.Formula) bool { return !isClause(clause) }) {
			c.kind = breakpoint
		}
	}
	return components, nil
}

// settled simplifies a condition for cycles whose edges carry only some marks, and all carry others.
func settled(condition automata.Formula, somewhere, everywhere automata.Marks) automata.Formula {
	return condition.Substitute(func(mark int) automata.Formula {
		switch {
		case everywhere.Has(mark):
			return automata.True()
		case somewhere.Has(mark):
			return automata.Var(mark)
		}
		return automata.False()
	})
}

func (c *component) clauses() []automata.Formula { return c.condition.Operands(automata.OpAnd) }

func isClause(f automata.Formula) bool {
	return !slices.ContainsFunc(f.Operands(automata.OpOr), func(arg automata.Formula) bool { return arg.Op != automata.OpVar })
}
