package attractor

import (
	"cmp"
	"context"
	"encoding/binary"
	"slices"

	"github.com/omeganet/omeganet/nets"
)

// basin is the nodes that lead to one attractor, in a graph where each has one successor.
type basin struct {
	// anchor lies on one of the attractor's cycles.
	anchor, size int32
}

// basins follows each node once. It numbers the basins from 1 in the labels, which are by node. If
// bySet is true, cycles with the same colors share a basin.
func (g *graph) basins(ctx context.Context, bySet bool) (basins []basin, labels []int32, err error) {
	const onPath, nodesPerCheck = -1, 1 << 12
	labels = make([]int32, g.nodes)
	ofColor, ofSet := make([]int32, g.colors), map[string]int32{}
	var path, colors []int32
	labelOf := func(cycle []int32) int32 {
		label := int32(len(basins) + 1)
		if bySet && g.colors < g.nodes {
			colors = colors[:0]
			for _, node := range cycle {
				colors = append(colors, g.color(node))
			}
			slices.Sort(colors)
			if colors = slices.Compact(colors); len(colors) == 1 {
				label = cmp.Or(ofColor[colors[0]], label)
				ofColor[colors[0]] = label
			} else {
				key, _ := binary.Append(nil, binary.LittleEndian, colors) // fails only on types of no fixed size
				label = cmp.Or(ofSet[string(key)], label)
				ofSet[string(key)] = label
			}
		}
		if int(label) > len(basins) {
			basins = append(basins, basin{anchor: slices.Min(cycle)})
		}
		return label
	}
	for start := range int32(g.nodes) {
		if start%nodesPerCheck == 0 && ctx.Err() != nil {
			return nil, nil, ctx.Err()
		}
		node := start
		for path = path[:0]; labels[node] == 0; node = g.to[node] {
			labels[node], path = onPath, append(path, node)
		}
		label := labels[node]
		if label == onPath {
			label = labelOf(path[slices.Index(path, node):])
		}
		for _, node := range path {
			labels[node] = label
		}
		basins[label-1].size += int32(len(path))
	}
	return basins, labels, nil
}

// fromBasins lists the attractors of a network without inputs, the largest basins first.
func (l *list) fromBasins(ctx context.Context, g *graph) error {
	basins, _, err := g.basins(ctx, !l.cycles)
	if err != nil {
		return err
	}
	slices.SortFunc(basins, func(a, b basin) int { return int(cmp.Or(b.size-a.size, a.anchor-b.anchor)) })
	for _, b := range basins {
		walk := []int32{b.anchor}
		for node := g.to[b.anchor]; node != b.anchor; node = g.to[node] {
			walk = append(walk, node)
		}
		if err := l.addWalk(ctx, g, walk, int(b.size)); err != nil {
			return err
		}
	}
	return nil
}

// measureOnlyBasin gives a basin to the one attractor that a network without inputs reaches, unless
// the starts are too many or time runs out.
func (l *list) measureOnlyBasin(ctx context.Context, n *nets.Network) {
	space, err := newGrid(n)
	if err != nil {
		return
	}
	g, err := space.graph(ctx)
	if err != nil {
		return
	}
	if basins, labels, err := g.basins(ctx, !l.cycles); err == nil {
		label := labels[space.node(n.Next(n.Start(), ""))]
		l.Starts, l.Attractors[0].Basin = space.size, int(basins[label-1].size)
	}
}
