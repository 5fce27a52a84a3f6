package dot

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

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
	// noun is what its nodes are called, if not the graph's nodeNoun.
	noun string
	// beyond leaves the edges that come back from it out of an overview.
	beyond bool
}

func (g *graph) readable() bool {
	return !g.compiled && len(g.nodes) <= readableNodes && len(g.edges) <= readableEdges
}

// overview draws each part as one node.
func (g *graph) overview(ctx context.Context) (*graph, error) {
	g.divide()
	note := g.size() + ", drawn by parts; (n) stands for n " + g.edgeNoun + "s"
	folded, err := g.folded(ctx, func(*part) bool { return false }, func(e edge) bool {
		from := g.nodes[e.from].part
		return from == nil || !from.beyond || from == g.nodes[e.to].part
	})
	if err == nil {
		folded.notes = append(folded.notes, note)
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
	if !g.readable() {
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
	for i := range folded.nodes {
		n := &folded.nodes[i]
		n.frame, n.returning = "", false
		if n.Kind == Part {
			n.title = n.Name
		} else if n.Kind == Cell && chosen(n.part) {
			n.title = cmp.Or(strings.TrimPrefix(n.Name, name+"_"), n.Name)
		}
	}
	folded.caption, folded.framed = []string{"part " + name}, false
	folded.notes = append(folded.notes, "(n) stands for n "+g.edgeNoun+"s")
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
			box.title, box.part, box.frame, box.returning = cmp.Or(n.part.title, n.part.name), n.part, n.part.frame, n.returning
			result.framed = result.framed || box.frame != ""
			boxes[n.part], result.nodes = len(result.nodes), append(result.nodes, box)
		}
		place[i] = boxes[n.part]
		box := &result.nodes[place[i]]
		box.Members, box.start = append(box.Members, n.title), box.start || n.start
	}
	inside, bundles := make([]int, len(result.nodes)), map[[2]int]int{}
	for _, e := range g.edges {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if !wanted(e) {
			continue
		}
		e.from, e.to = place[e.from], place[e.to]
		ends, fromPart, toPart := [2]int{e.from, e.to}, result.nodes[e.from].Kind == Part, result.nodes[e.to].Kind == Part
		switch known, joined := bundles[ends]; {
		case fromPart && e.from == e.to:
			inside[e.from] += e.count
		case joined:
			e.count += result.edges[known].count
			result.edges[known] = bundle(e)
		case fromPart && (toPart || g.nodes[0].Kind == State):
			// A rule means nothing without the state that has it.
			e = bundle(e)
			fallthrough
		default:
			bundles[ends], result.edges = len(result.edges), append(result.edges, e)
		}
	}
	for p, i := range boxes {
		size := display.Count(len(result.nodes[i].Members), cmp.Or(p.noun, g.nodeNoun))
		if inside[i] > 0 {
			size += ", " + display.Count(inside[i], g.edgeNoun)
		}
		result.nodes[i].details = append(slices.Clip(p.details), size)
	}
	return &result, nil
}

// bundle makes an edge show only its count.
func bundle(e edge) edge {
	e.describe = func() ([]string, look) {
		return []string{"(" + strconv.Itoa(e.count) + ")"}, `color="#666666", fontcolor="#444444"`
	}
	return e
}

func (g *graph) successors() [][]int {
	successors := make([][]int, len(g.nodes))
	for _, e := range g.edges {
		successors[e.from] = append(successors[e.from], e.to)
	}
	return successors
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
	const mostStates, mostEdges = 8, 24
	var order []int
	successors, reached := g.successors(), make([]bool, len(g.nodes))
	rest := &part{name: "rest", title: "the rest", details: []string{"edges back from it are not drawn"}, beyond: true}
	for i, n := range g.nodes {
		g.nodes[i].part, reached[i] = rest, n.start
		if n.start {
			order = append(order, i)
		}
	}
	for i, edges := 0, 0; i < min(len(order), mostStates) && edges < mostEdges; i++ {
		g.nodes[order[i]].part = nil
		for _, next := range successors[order[i]] {
			edges++
			if !reached[next] {
				reached[next], order = true, append(order, next)
			}
		}
	}
}
