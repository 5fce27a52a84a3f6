package dot

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/internal/suggest"
)

// The most nodes and edges of a graph that is drawn in full unasked.
const (
	readableNodes = 32
	readableEdges = 120
)

// part is some nodes that an overview draws as one.
type part struct {
	// name is what Options.Part calls it.
	name    string
	title   string
	details []string
	frame   string
	// within is the name of a larger part that holds this one, or empty.
	within string
}

func (g *graph) readable() bool {
	return g.divide == nil || len(g.nodes) <= readableNodes && len(g.edges) <= readableEdges
}

// overview draws each part as one node.
func (g *graph) overview(ctx context.Context) (*graph, error) {
	g.divide()
	folded, err := g.folded(ctx, func(*part) bool { return false }, func(edge) bool { return true })
	if err == nil {
		folded.notes = append(folded.notes, g.size()+", drawn by parts; a number in brackets counts "+g.edgeNoun+"s")
	}
	return folded, err
}

func (g *graph) size() string {
	nodes, edges := 0, 0
	for _, n := range g.nodes {
		if n.Kind == Kind(g.nodeNoun) {
			nodes++
		}
	}
	for _, e := range g.edges {
		edges += e.count
	}
	return display.Count(nodes, g.nodeNoun) + " and " + display.Count(edges, g.edgeNoun)
}

// around draws the nodes of one part, and the edges that touch them.
func (g *graph) around(ctx context.Context, name string) (*graph, error) {
	if g.divide != nil {
		g.divide()
	}
	var names []string
	for _, n := range g.nodes {
		if n.part != nil {
			names = append(names, n.part.name, n.part.within)
		}
	}
	names = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(names))), func(name string) bool { return name == "" })
	if len(names) == 0 {
		return nil, errors.New("the model has no parts, and is drawn whole without --part")
	}
	if !slices.Contains(names, name) {
		return nil, suggest.Unknown("part", name, names)
	}
	chosen := func(p *part) bool { return p != nil && (p.name == name || p.within == name) }
	folded, err := g.folded(ctx, chosen, func(e edge) bool { return chosen(g.nodes[e.from].part) || chosen(g.nodes[e.to].part) })
	if err != nil {
		return nil, err
	}
	folded.dropUnjoined(chosen)
	folded.caption, folded.upright = []string{"part " + name}, false
	folded.notes = append(folded.notes, "a number in brackets counts "+g.edgeNoun+"s with another part")
	return folded, nil
}

// folded returns the graph with one node for each part that is not open, and only the wanted edges.
func (g *graph) folded(ctx context.Context, open func(*part) bool, wanted func(edge) bool) (*graph, error) {
	result := *g
	result.nodes, result.edges = nil, nil
	place, boxes, numbers := make([]int, len(g.nodes)), map[*part]int{}, map[*part]int{nil: -1}
	for i, n := range g.nodes {
		if _, known := numbers[n.part]; !known {
			numbers[n.part] = len(numbers) - 1
		}
		if n.part == nil || open(n.part) {
			place[i], result.nodes = len(result.nodes), append(result.nodes, n)
			continue
		}
		if _, known := boxes[n.part]; !known {
			box := newNode(Part, numbers[n.part], n.part.name, partLook)
			box.title, box.part, box.frame = n.part.title, n.part, n.part.frame
			boxes[n.part], result.nodes = len(result.nodes), append(result.nodes, box)
		}
		place[i] = boxes[n.part]
		box := &result.nodes[place[i]]
		box.Members, box.start = append(box.Members, n.Name), box.start || n.start
	}
	inside, bundles := make([]int, len(result.nodes)), map[[2]int]*int{}
	for _, e := range g.edges {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if !wanted(e) {
			continue
		}
		e.from, e.to = place[e.from], place[e.to]
		switch ends := [2]int{e.from, e.to}; {
		case result.nodes[e.from].Kind != Part && result.nodes[e.to].Kind != Part:
			result.edges = append(result.edges, e)
		case e.from == e.to:
			inside[e.from] += e.count
		case bundles[ends] != nil:
			*bundles[ends] += e.count
		default:
			bundles[ends] = new(e.count)
			result.edges = append(result.edges, bundle(ends, bundles[ends]))
		}
	}
	for p, i := range boxes {
		size := display.Count(len(result.nodes[i].Members), g.nodeNoun)
		if inside[i] > 0 {
			size += ", " + display.Count(inside[i], g.edgeNoun)
		}
		result.nodes[i].details = append(slices.Clip(p.details), size)
	}
	return &result, nil
}

// bundle is the edge for all that lead from one node to another, of which one is a part.
func bundle(ends [2]int, count *int) edge {
	return edge{from: ends[0], to: ends[1], describe: func() ([]string, look) {
		return []string{"(" + strconv.Itoa(*count) + ")"}, `color="#666666", fontcolor="#444444"`
	}}
}

// dropUnjoined drops the nodes that have no edge, unless they are in a chosen part.
func (g *graph) dropUnjoined(chosen func(*part) bool) {
	joined, place := make([]bool, len(g.nodes)), make([]int, len(g.nodes))
	for _, e := range g.edges {
		joined[e.from], joined[e.to] = true, true
	}
	var kept []node
	for i, n := range g.nodes {
		if joined[i] || chosen(n.part) {
			place[i], kept = len(kept), append(kept, n)
		}
	}
	for i, e := range g.edges {
		g.edges[i].from, g.edges[i].to = place[e.from], place[e.to]
	}
	g.nodes = kept
}

// divideByDistance leaves the states nearest to the start as they are, and puts all others in one part.
func (g *graph) divideByDistance() {
	const mostStates, mostEdges = 12, 40
	var order []int
	successors, reached := make([][]int, len(g.nodes)), make([]bool, len(g.nodes))
	for _, e := range g.edges {
		successors[e.from] = append(successors[e.from], e.to)
	}
	rest := &part{name: "rest", title: "the rest"}
	for i, n := range g.nodes {
		if g.nodes[i].part, reached[i] = rest, n.start; n.start {
			order = append(order, i)
		}
	}
	for i, edges := 0, 0; i < min(len(order), mostStates) && edges < mostEdges; i++ {
		g.nodes[order[i]].part = nil
		for _, next := range successors[order[i]] {
			if edges++; !reached[next] {
				reached[next], order = true, append(order, next)
			}
		}
	}
}
