package wagner

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
)

// Parity is a parity condition on the edges of an automaton. The least priority that recurs decides.
type Parity struct {
	// Priorities holds each edge's, which is below Count, or NoPriority.
	Priorities []int32
	Count      int
	// EvenAccepts tells whether even priorities accept, or odd ones.
	EvenAccepts bool
	// Weak tells that cycles which meet have the same verdict.
	Weak bool
}

// NoPriority is the priority of an edge that is on no cycle, where any would do.
const NoPriority = -1

// Prioritise returns the parity condition with the fewest priorities that gives every cycle of an
// automaton its present verdict, or nil if there is none. The automaton need not be deterministic. The
// priority of an edge is how deep it lies in the decomposition (Carton and Maceiras 1999), so it does
// not depend on how the condition was written. Past work visits to states it returns automata.ErrTooLarge.
func Prioritise(ctx context.Context, a *automata.Automaton, work int) (*Parity, error) {
	l := layering{
		decomposition: newDecomposition(ctx, &a.Graph, a.Acceptance, work),
		layers:        slices.Repeat([]int32{NoPriority}, len(a.To)),
		owner:         make([]int32, a.Nodes()),
	}
	var deepest [2]int // by the verdict of the maximal cycle
	accepting := make([]bool, a.Nodes())
	for i, c := range l.splitter.Whole() {
		if i%1024 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		accepts := l.Accepts(c.Marks)
		sets := l.descend(c, accepts, 0)
		if sets == 0 || l.err != nil {
			return nil, l.err
		}
		deepest[index(accepts)] = max(deepest[index(accepts)], sets)
		for _, state := range c.Nodes {
			accepting[state] = accepts
		}
	}
	p := &Parity{Priorities: l.layers, EvenAccepts: deepest[1] >= deepest[0], Weak: max(deepest[0], deepest[1]) <= 1}
	p.Count = max(deepest[index(p.EvenAccepts)], deepest[index(!p.EvenAccepts)]+1)
	for state, accepts := range accepting {
		for edge := a.First[state]; edge < a.First[state+1]; edge++ {
			if accepts != p.EvenAccepts && p.Priorities[edge] != NoPriority {
				p.Priorities[edge]++
			}
		}
	}
	return p, nil
}

type layering struct {
	*decomposition
	layers []int32 // by edge
	owner  []int32 // by state; scratch space that is all 0 between uses
}

func (l layering) own(c automata.Component, owner int32) {
	for _, state := range c.Nodes {
		l.owner[state] = owner
	}
}

// descend puts the edges of a cycle in a layer, and those of its maximal cycles of the other verdict
// in the next. It returns the number of layers, or 0 if two such cycles meet, as under parity none can.
func (l layering) descend(c automata.Component, accepts bool, layer int32) int {
	g := l.graph
	l.own(c, 1)
	for _, state := range c.Nodes {
		for edge := g.First[state]; edge < g.First[state+1]; edge++ {
			if l.owner[g.To[edge]] != 0 && !g.MarkSets[g.Marks[edge]].Meets(c.Avoided) {
				l.layers[edge] = layer
			}
		}
	}
	l.own(c, 0)
	if l.mostSets(c.Marks, accepts, 0) <= 1 {
		return 1
	}
	var maximal []automata.Component
	for _, candidate := range l.opposites(c, accepts) {
		shared := slices.IndexFunc(candidate.Nodes, func(state int32) bool { return l.owner[state] != 0 })
		if shared < 0 {
			maximal = append(maximal, candidate)
			l.own(candidate, int32(len(maximal)))
		} else if !candidate.Marks.SubsetOf(maximal[l.owner[candidate.Nodes[shared]]-1].Marks) {
			return 0
		}
	}
	l.own(c, 0)
	deepest := 0
	for _, inner := range maximal {
		sets := l.descend(inner, !accepts, layer+1)
		if sets == 0 {
			return 0
		}
		deepest = max(deepest, sets)
	}
	return deepest + 1
}
