package automata

import (
	"context"
	"slices"
)

// Trimmed returns the automaton without the states from which no stream is accepted. Every finite
// run of the result can be continued to an accepting one.
func (a *Automaton) Trimmed(ctx context.Context) (*Automaton, error) {
	components, err := a.ComponentsFor(ctx, a.Acceptance.Goal(0, true))
	if err != nil {
		return nil, err
	}
	var good []int32
	for _, component := range components {
		good = append(good, component.Nodes[0])
	}
	useful := a.Reaching(good)
	number, count := make([]int32, a.Nodes()), int32(0)
	for state := range number {
		if number[state] = count; useful[state] {
			count++
		}
	}
	trimmed := &Automaton{Inputs: a.Inputs, Graph: Graph{First: []int32{0}, MarkSets: a.MarkSets}, Letters: a.Letters, Acceptance: a.Acceptance}
	for _, start := range a.Start {
		if useful[start] {
			trimmed.Start = append(trimmed.Start, number[start])
		}
	}
	for state := range number {
		if !useful[state] {
			continue
		}
		for edge := a.First[state]; edge < a.First[state+1]; edge++ {
			if to := a.To[edge]; useful[to] {
				trimmed.To, trimmed.Marks, trimmed.Labels = append(trimmed.To, number[to]), append(trimmed.Marks, a.Marks[edge]), append(trimmed.Labels, a.Labels[edge])
			}
		}
		trimmed.First = append(trimmed.First, int32(len(trimmed.To)))
	}
	return trimmed, nil
}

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
