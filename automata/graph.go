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
}

type visit struct{ node, edge, low int32 }

const finished = math.MaxInt32

// NewSplitter returns a Splitter for the graph.
func (g *Graph) NewSplitter() *Splitter {
	return &Splitter{graph: g, rank: slices.Repeat([]int32{finished}, g.Nodes())}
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
	avoided := within.Avoided.Plus(avoid)
	for _, node := range within.Nodes {
		s.rank[node] = 0
	}
	g := s.graph
	s.stack, s.calls = slices.Grow(s.stack, len(within.Nodes)), slices.Grow(s.calls, len(within.Nodes))
	var found []Component
	members := make([]int32, 0, len(within.Nodes))
	for _, root := range within.Nodes {
		if s.rank[root] == 0 {
			s.enter(root)
		}
		for len(s.calls) > 0 {
			call := &s.calls[len(s.calls)-1]
			if edge := call.edge; edge < g.First[call.node+1] {
				call.edge++
				if rank := s.rank[g.To[edge]]; rank >= call.low || g.MarkSets[g.Marks[edge]].Meets(avoided) {
					continue
				} else if rank == 0 {
					s.enter(g.To[edge])
				} else {
					call.low = rank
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
			if component, cyclic := s.finish(slices.Clip(members[start:]), avoided); cyclic {
				found = append(found, component)
			}
		}
	}
	return found
}

func (s *Splitter) enter(node int32) {
	s.stack = append(s.stack, node)
	s.rank[node] = int32(len(s.stack))
	s.calls = append(s.calls, visit{node, s.graph.First[node], s.rank[node]})
}

// finish gathers a component's marks. An edge that is not avoided leads either into the component
// or to a finished node.
func (s *Splitter) finish(nodes []int32, avoided Marks) (component Component, cyclic bool) {
	g := s.graph
	component = Component{Nodes: nodes, Avoided: avoided}
	// A large component mostly shows every mark that it could have within its first few nodes.
	var most Marks
	large := len(nodes) > len(g.MarkSets)
	for i := 0; large && i < len(g.MarkSets); i++ {
		if !g.MarkSets[i].Meets(avoided) {
			most.AddAll(g.MarkSets[i])
		}
	}
	for _, node := range nodes {
		if large && cyclic && most.SubsetOf(component.Marks) {
			break
		}
		for edge := g.First[node]; edge < g.First[node+1]; edge++ {
			if marks := g.MarkSets[g.Marks[edge]]; s.rank[g.To[edge]] != finished && !marks.Meets(avoided) {
				component.Marks.AddAll(marks)
				cyclic = true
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
