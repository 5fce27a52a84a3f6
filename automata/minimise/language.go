package minimise

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// comparer compares the languages of states of deterministic automata, within a budget.
type comparer struct {
	ctx context.Context
	// work is how many more pairs of edges may be looked at.
	work int
}

// pairUp runs two automata with the same letters, marks and condition side by side from some pairs of
// states, which come first in the result. The marks of b follow those of a. It returns nil when the
// budget is spent or ctx ends.
func (c *comparer) pairUp(a, b *automata.Automaton, starts [][2]int32) *automata.Graph {
	g := &automata.Graph{First: []int32{0}}
	states, markSets := automata.NewPairSet(a.Nodes(), b.Nodes()), automata.NewPairSet(len(a.MarkSets), len(b.MarkSets))
	for _, pair := range starts {
		states.Number(pair[0], pair[1])
	}
	for next := 0; next < len(states.Pairs); next++ {
		left, right := states.Pairs[next][0], states.Pairs[next][1]
		c.work -= int(a.First[left+1]-a.First[left]) * int(b.First[right+1]-b.First[right])
		if c.work < 0 || c.ctx.Err() != nil {
			return nil
		}
		for i := a.First[left]; i < a.First[left+1]; i++ {
			for j := b.First[right]; j < b.First[right+1]; j++ {
				if a.Letters.And(a.Labels[i], b.Labels[j]) != bdd.False {
					g.To = append(g.To, states.Number(a.To[i], b.To[j]))
					g.Marks = append(g.Marks, markSets.Number(a.Marks[i], b.Marks[j]))
				}
			}
		}
		g.First = append(g.First, int32(len(g.To)))
	}
	for _, pair := range markSets.Pairs {
		g.MarkSets = append(g.MarkSets, a.MarkSets[pair[0]].Plus(b.MarkSets[pair[1]].Shifted(a.Acceptance.Sets)))
	}
	return g
}

// only is the goal that of two automata with this condition, just the first or just the second accepts.
func only(acceptance automata.Acceptance, first bool) automata.Goal {
	return automata.AllOf(acceptance.Goal(0, first), acceptance.Goal(acceptance.Sets, !first))
}

// classes numbers the states of a trimmed automaton by their language, or returns nil when the budget
// is spent. Only states that can read the same finite words are compared, so neither run of a pair
// ends before the other.
func (c *comparer) classes(a *automata.Automaton) ([]int32, error) {
	if c.work < len(a.To) {
		return nil, nil
	}
	block, err := bisimilar(c.ctx, withMarks(a, make([]int32, len(a.To)), nil, a.Acceptance))
	if err != nil {
		return nil, err
	}
	members, degrees, cost := make([][]int32, a.Nodes()), make([]int, a.Nodes()), 0
	for state, b := range block {
		members[b], degrees[b] = append(members[b], int32(state)), degrees[b]+int(a.First[state+1]-a.First[state])
	}
	var starts [][2]int32
	for b, states := range members {
		if len(states) < 2 {
			continue
		}
		cost += degrees[b] * degrees[b]
		if cost > c.work {
			return nil, nil
		}
		for _, left := range states {
			for _, right := range states {
				starts = append(starts, [2]int32{left, right})
			}
		}
	}
	p := c.pairUp(a, a, starts)
	if p == nil {
		return nil, c.ctx.Err()
	}
	components, err := p.ComponentsFor(c.ctx, only(a.Acceptance, true))
	if err != nil {
		return nil, err
	}
	var apart []int32
	for _, component := range components {
		apart = append(apart, component.Nodes[0])
	}
	exceeds, class := p.Reaching(apart), everyState(a)
	for _, states := range members {
		if len(states) < 2 {
			continue
		}
		n := len(states)
		for i, state := range states {
			for j := range i {
				if !exceeds[i*n+j] && !exceeds[j*n+i] {
					class[state] = states[j]
					break
				}
			}
		}
		exceeds = exceeds[n*n:]
	}
	return class, nil
}

// byLanguage merges states of a trimmed deterministic automaton that have the same language. That is
// always safe toward a later component (Schewe 2010). Within one it may not be, so it is tried and checked.
func (c *comparer) byLanguage(a *automata.Automaton) (*automata.Automaton, error) {
	class, err := c.classes(a)
	if class == nil {
		return a, err
	}
	condensation := a.Condense()
	last, leader := leaders(class, condensation.Order), everyState(a)
	for state, part := range condensation.Part {
		if condensation.Part[last[state]] < part {
			leader[state] = last[state]
		}
	}
	best, err := redirected(c.ctx, a, leader)
	if err != nil || slices.Equal(leader, last) {
		return best, err
	}
	if least, err := c.checked(a, last); least != nil || err != nil {
		return least, err
	}
	for from := range int32(a.Nodes()) {
		for to := int32(0); int(to) < a.Nodes() && leader[from] == from && c.work > 0; to++ {
			c.work--
			if to == from || class[to] != class[from] || leader[to] != to {
				continue
			}
			tried := slices.Clone(leader)
			for state := range tried {
				if tried[state] == from {
					tried[state] = to
				}
			}
			if smaller, err := c.checked(a, tried); err != nil {
				return nil, err
			} else if smaller != nil {
				best, leader = smaller, tried
			}
		}
	}
	return best, nil
}

// checked redirects states to leaders with the same language. It returns nil unless the result is
// shown to have the language of a.
func (c *comparer) checked(a *automata.Automaton, leader []int32) (*automata.Automaton, error) {
	c.work -= a.Nodes()
	b, err := redirected(c.ctx, a, leader)
	if err != nil {
		return nil, err
	}
	p := c.pairUp(a, b, [][2]int32{{a.Start[0], b.Start[0]}})
	if p == nil {
		return nil, c.ctx.Err()
	}
	cycle, err := p.FindCycle(c.ctx, automata.AnyOf(only(a.Acceptance, true), only(a.Acceptance, false)))
	if cycle != nil || err != nil {
		return nil, err
	}
	return b, nil
}
