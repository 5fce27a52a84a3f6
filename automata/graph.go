package automata

import (
	"math"
	"slices"
)

// Graph is a directed graph with marks on its edges, in flat arrays. The edges of node v are those
// numbered from First[v] up to First[v+1].
//
// Throughout this package a cycle is any strongly connected set of edges, simple or not: exactly
// the sets that a run can repeat forever.
type Graph struct {
	First    []int32
	To       []int32
	Marks    []int32 // an index into MarkSets
	MarkSets []Marks
}

// Nodes returns the number of nodes.
func (g *Graph) Nodes() int { return max(len(g.First)-1, 0) }

// Component is a cycle that is maximal among those that avoid some marks.
type Component struct {
	Nodes []int32
	// Marks are those on its edges.
	Marks Marks
	// Avoided tells its edges: all that join two of its nodes and carry none of these marks.
	Avoided Marks
}

// Splitter finds components. It holds the scratch space of one goroutine.
type Splitter struct {
	graph *Graph
	// rank is 0 for a node that waits to be visited, finished for one that is outside the current
	// split or already in a component, and in between its place on the stack plus one.
	rank  []int32
	stack []int32
	calls []visit
	// pending holds the successors that were waiting when a node in calls was entered.
	pending []int32
	avoided Marks
	sets    []setStatus // by mark set
	// splits and components count those begun, to date what sets holds.
	splits, components int
}

// visit is a node whose successors from pending[base] on are still to be seen.
type visit struct{ node, base, low int32 }

type setStatus struct {
	split     int   // in which barrier was worked out
	barrier   int32 // finished if the set is avoided, and otherwise 0
	component int   // the last that has no more need to look at the set
}

const finished = math.MaxInt32

// NewSplitter returns a Splitter for the graph.
func (g *Graph) NewSplitter() *Splitter {
	return &Splitter{graph: g, rank: slices.Repeat([]int32{finished}, g.Nodes()), sets: make([]setStatus, len(g.MarkSets))}
}

// Whole returns the maximal cycles of the graph. One that can reach another comes after it.
func (s *Splitter) Whole() []Component { return s.Split(s.graph.everything(), nil) }

// everything returns all the nodes and marks, which need not be a cycle.
func (g *Graph) everything() Component {
	all := Component{Nodes: make([]int32, g.Nodes())}
	for i := range all.Nodes {
		all.Nodes[i] = int32(i)
	}
	for _, marks := range g.MarkSets {
		all.Marks.AddAll(marks)
	}
	return all
}

// Split returns the maximal cycles within a component that avoid some more marks, by Tarjan's
// algorithm (1972), in time linear in the component.
func (s *Splitter) Split(within Component, avoid Marks) []Component {
	s.avoided = within.Avoided.Plus(avoid)
	s.splits++
	for _, node := range within.Nodes {
		s.rank[node] = 0
	}
	size := len(within.Nodes)
	s.stack, s.calls, s.pending = slices.Grow(s.stack, size), slices.Grow(s.calls, size), slices.Grow(s.pending, 2*size)
	var found []Component
	members := make([]int32, 0, size)
	for _, root := range within.Nodes {
		if s.rank[root] == 0 {
			s.enter(root)
		}
		for len(s.calls) > 0 {
			call := &s.calls[len(s.calls)-1]
			if last := len(s.pending) - 1; last >= int(call.base) {
				next := s.pending[last]
				s.pending = s.pending[:last]
				if s.rank[next] == 0 {
					s.enter(next) // one that has been entered since is finished, or has passed its low on to this call
				}
				continue
			}
			s.calls = s.calls[:len(s.calls)-1]
			if call.low < s.rank[call.node] {
				caller := &s.calls[len(s.calls)-1]
				caller.low = min(caller.low, call.low)
				continue
			}
			start := len(members)
			members = append(members, s.stack[call.low-1:]...)
			s.stack = s.stack[:call.low-1]
			if component, cyclic := s.finish(slices.Clip(members[start:])); cyclic {
				found = append(found, component)
			}
		}
	}
	return found
}

func (s *Splitter) status(markSet int32) *setStatus {
	status := &s.sets[markSet]
	if status.split != s.splits {
		s.update(markSet)
	}
	return status
}

func (s *Splitter) update(markSet int32) {
	s.sets[markSet] = setStatus{split: s.splits}
	if s.graph.MarkSets[markSet].Meets(s.avoided) {
		s.sets[markSet].barrier = finished
	}
}

// enter reads a node's edges once, and with no branch on what it reads: a large graph is slow for its
// cache misses, and so they overlap.
func (s *Splitter) enter(node int32) {
	g, ranks := s.graph, s.rank
	s.stack = append(s.stack, node)
	ranks[node] = int32(len(s.stack))
	targets, marks := g.To[g.First[node]:g.First[node+1]], g.Marks[g.First[node]:g.First[node+1]]
	base, below := len(s.pending), uint32(len(s.stack)-1)
	pending, end := slices.Grow(s.pending, len(targets))[:base+len(targets)], base
	for i := len(targets) - 1; i >= 0; i-- {
		place := uint32((ranks[targets[i]] | s.status(marks[i]).barrier) - 1) // only a waiting node sets the top bit
		below, pending[end] = min(below, place), targets[i]
		end += int(place >> 31)
	}
	s.pending, s.calls = pending[:end], append(s.calls, visit{node, int32(base), int32(below) + 1})
}

// finish gathers a component's marks. An edge that is not avoided leads either into the component
// or to a finished node.
func (s *Splitter) finish(nodes []int32) (component Component, cyclic bool) {
	g := s.graph
	s.components++
	component = Component{Nodes: nodes, Avoided: s.avoided}
	for _, node := range nodes {
		for edge := g.First[node]; edge < g.First[node+1]; edge++ {
			switch status := &s.sets[g.Marks[edge]]; { // enter has brought it up to date
			case status.component == s.components:
			case status.barrier != 0:
				status.component = s.components
			case s.rank[g.To[edge]] != finished:
				component.Marks.AddAll(g.MarkSets[g.Marks[edge]])
				status.component, cyclic = s.components, true
			}
		}
	}
	for _, node := range nodes {
		s.rank[node] = finished
	}
	return component, cyclic
}

// Edges returns the edges of a component.
func (g *Graph) Edges(component Component) []int32 {
	staysInside := g.staysInside(component, g.membership(component))
	var edges []int32
	for _, node := range component.Nodes {
		for edge := g.First[node]; edge < g.First[node+1]; edge++ {
			if staysInside(edge) {
				edges = append(edges, edge)
			}
		}
	}
	return edges
}

func (g *Graph) membership(component Component) []bool {
	inside := make([]bool, g.Nodes())
	for _, node := range component.Nodes {
		inside[node] = true
	}
	return inside
}

// staysInside returns the test of whether an edge that leaves a node of the component belongs to it.
func (g *Graph) staysInside(component Component, inside []bool) func(edge int32) bool {
	return func(edge int32) bool {
		return inside[g.To[edge]] && !g.MarkSets[g.Marks[edge]].Meets(component.Avoided)
	}
}
