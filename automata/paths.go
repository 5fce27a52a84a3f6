package automata

import "slices"

// Reaching tells for each node whether it is one of the targets or has a path to one.
func (g *Graph) Reaching(targets []int32) []bool {
	first, sources := g.Predecessors()
	reaches, queue := make([]bool, g.Nodes()), slices.Clone(targets)
	for _, node := range targets {
		reaches[node] = true
	}
	for next := 0; next < len(queue); next++ {
		for _, source := range sources[first[queue[next]]:first[queue[next]+1]] {
			if !reaches[source] {
				reaches[source], queue = true, append(queue, source)
			}
		}
	}
	return reaches
}

// Predecessors returns the source of every edge into node v as sources[first[v]:first[v+1]].
func (g *Graph) Predecessors() (first, sources []int32) {
	first, sources = make([]int32, g.Nodes()+2), make([]int32, len(g.To))
	for _, to := range g.To {
		first[to+2]++
	}
	for node := 2; node < len(first); node++ {
		first[node] += first[node-1]
	}
	for node := range int32(g.Nodes()) {
		for _, to := range g.To[g.First[node]:g.First[node+1]] {
			sources[first[to+1]] = node
			first[to+1]++
		}
	}
	return first[:len(first)-1], sources
}

// source returns the node that an edge leaves.
func (g *Graph) source(edge int32) int32 {
	after, _ := slices.BinarySearch(g.First, edge+1)
	return int32(after - 1)
}

// pathFinder searches breadth first. It holds the scratch space of one goroutine.
type pathFinder struct {
	*Graph
	arrival []int32 // the edge by which each node was reached
	queue   []int32 // empty, with room for every node
}

const (
	unreached = -1
	origin    = -2
)

func (g *Graph) newPathFinder() pathFinder {
	return pathFinder{g, slices.Repeat([]int32{unreached}, g.Nodes()), make([]int32, 0, g.Nodes())}
}

// shortest returns a shortest path of usable edges that ends with a wanted one, or nil.
func (p pathFinder) shortest(from []int32, usable, wanted func(edge int32) bool) []int32 {
	queue := append(p.queue, from...)
	for _, node := range from {
		p.arrival[node] = origin
	}
	defer func() {
		for _, node := range queue {
			p.arrival[node] = unreached
		}
	}()
	for next := 0; next < len(queue); next++ {
		for edge := p.First[queue[next]]; edge < p.First[queue[next]+1]; edge++ {
			if !usable(edge) {
				continue
			}
			if wanted(edge) {
				var path []int32
				for ; edge != origin; edge = p.arrival[p.source(edge)] {
					path = append(path, edge)
				}
				slices.Reverse(path)
				return path
			}
			if to := p.To[edge]; p.arrival[to] == unreached {
				p.arrival[to], queue = edge, append(queue, to)
			}
		}
	}
	return nil
}
