package attractor

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
)

// simpleCycles yields each simple cycle once, from its least node. As in Johnson's algorithm (1975), a
// strongly connected part gives the cycles through that node, and is then split without it.
func (g *graph) simpleCycles(ctx context.Context, yield func(walk []int32) error) error {
	splitter, paths := g.newSplitter(), g.newPathfinder()
	for parts := splitter.Whole(); len(parts) > 0; {
		nodes := parts[len(parts)-1].Nodes
		root := slices.Min(nodes)
		setAll(paths.open, nodes, true)
		if err := paths.cyclesThrough(ctx, root, yield); err != nil {
			return err
		}
		setAll(paths.open, nodes, false)
		rest := slices.DeleteFunc(nodes, func(node int32) bool { return node == root })
		parts = append(parts[:len(parts)-1], splitter.Split(automata.Component{Nodes: rest}, nil)...)
	}
	return nil
}

// cyclesThrough yields the simple cycles through a root among the open nodes. Each is the shortest way
// back after some detour from an earlier one (Yen 1971), so short cycles tend to come first, and each
// costs at most one search for every edge that leaves it.
func (p *pathfinder) cyclesThrough(ctx context.Context, root int32, yield func(walk []int32) error) error {
	// A lead stands for the cycles that follow its path for at least the first shared nodes, and then
	// part from it. The path ends with the root again, except in the first lead.
	type lead struct {
		path   []int32
		shared int
	}
	var turns []int32
	for leads := []lead{{[]int32{root, -1}, 1}}; len(leads) > 0; leads = leads[1:] {
		path, shared := leads[0].path, leads[0].shared
		setAll(p.open, path[:shared], false)
		for length := shared; length < len(path); length++ {
			p.open[path[length-1]] = false
			turns = append(turns[:0], p.successors(path[length-1])...)
			slices.Sort(turns)
			for _, turn := range slices.Compact(turns) {
				if turn == path[length] || turn != root && !p.open[turn] {
					continue
				}
				if err := ctx.Err(); err != nil {
					return err
				}
				cycle := slices.Clip(path[:length])
				if turn != root {
					if cycle = p.closed(append(cycle, turn)); cycle == nil {
						continue
					}
					leads = append(leads, lead{append(cycle, root), length + 1})
				}
				if err := yield(cycle); err != nil {
					return err
				}
			}
		}
		setAll(p.open, path[:len(path)-1], true)
	}
	return nil
}
