package dot

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// look is the DOT attributes that give a node or an edge its appearance.
type look string

const (
	plainEdge look = ""
	// unlabelled is no edge's look, but has an entry in the key.
	unlabelled look = "unlabelled"
	inputLook  look = `shape=cds, fillcolor="#eeeeee", margin="0.16,0.12"`
	hiddenFill look = `fillcolor="#dcebf7"`
	markedFill look = `fillcolor="#fde9c4"`
	partLook   look = `shape=box, style="rounded,filled", fillcolor="#e2f1e6", margin="0.16,0.09"`
)

// The sizes of type, in points.
const (
	nameSize   = 16
	labelSize  = 13
	detailSize = 11
)

// crowdedEdges is the most edges of a picture that labels them all.
const crowdedEdges = 20

type node struct {
	// Node has no Kind if the node is only a connective.
	Node
	title   string
	details []string
	look    look
	start   bool
	// part is nil if the node is drawn in every overview.
	part *part
	// frame is the title of a box around the nodes that share it, or empty.
	frame string
	// rank is "min" or "max" to keep the node at one end of the picture, or empty.
	rank string
	// returning makes its edges run from right to left, so that a long ring lies in two rows.
	returning bool
}

func newNode(kind Kind, number int, name string, look look) node {
	return node{Node: Node{ID: string(kind) + strconv.Itoa(number), Kind: kind, Name: name}, title: name, look: look}
}

type edge struct {
	from, to int
	// count is the number of connections, rules or transitions that the edge stands for.
	count int
	// describe is called only if the edge is drawn.
	describe func() (lines []string, look look)
}

type graph struct {
	nodes []node
	edges []edge
	// nodeNoun and edgeNoun are what the model calls its nodes and edges.
	nodeNoun, edgeNoun string
	// caption states the condition, and notes explain the picture in smaller type.
	caption, notes []string
	// key explains the looks that are in use, in order.
	key []meaning
	// unitLabels are the labels that a crowded picture leaves out, since the arrowhead tells them apart.
	unitLabels []string
	// compiled models are drawn by parts however small they are.
	compiled bool
	// framed says that some node has a frame.
	framed bool
	// divide gives nodes their parts.
	divide func()
}

type meaning struct {
	look look
	text string
}

// tangled graphs are laid out by springs, since columns would take minutes. Springs ignore frames.
func (g *graph) tangled() bool { return len(g.edges) > readableEdges && !g.framed }

func (g *graph) drawing(ctx context.Context) (Drawing, error) {
	var text strings.Builder
	fmt.Fprintf(&text, "digraph model {\n\tgraph [rankdir=LR, fontname=Arial, fontsize=%d, nodesep=0.3, ranksep=0.4, pad=0.2]\n", nameSize)
	fmt.Fprintf(&text, "\tnode [fontname=Arial, fontsize=%d, style=filled, fillcolor=white, penwidth=1.3, margin=\"0.1,0.05\"]\n", nameSize)
	fmt.Fprintf(&text, "\tedge [fontname=Arial, fontsize=%d, color=\"#333333\", penwidth=1.2, arrowsize=0.8]\n", labelSize)
	if g.tangled() {
		text.WriteString("\tgraph [layout=neato, overlap=porthoyx, sep=\"+14\", outputorder=edgesfirst]\n\tedge [len=2.5]\n")
	}
	drawing, used := Drawing{Nodes: []Node{}}, map[look]bool{}
	for _, n := range g.nodes {
		if err := ctx.Err(); err != nil {
			return Drawing{}, err
		}
		used[n.look] = true
		if n.Kind != "" {
			drawing.Nodes = append(drawing.Nodes, n.Node)
		}
		fmt.Fprintf(&text, "\t%s [id=%[1]s, label=%s, %s]\n", n.ID, label([]string{abridged(n.title, longestName)}, n.details), n.look)
		if n.start {
			fmt.Fprintf(&text, "\tto_%s [shape=point, style=invis, width=0.01]\n\tto_%[1]s -> %[1]s [len=0.7]\n", n.ID)
		}
	}
	g.writeGroups(&text)
	for _, e := range g.edges {
		if err := ctx.Err(); err != nil {
			return Drawing{}, err
		}
		lines, look := e.describe()
		used[look] = true
		if len(g.edges) > crowdedEdges && len(lines) == 1 && slices.Contains(g.unitLabels, lines[0]) {
			lines, used[unlabelled] = nil, true
		}
		g.writeEdge(&text, e, fewLines(lines), look)
	}
	// The label comes last, or every frame would inherit it.
	caption, notes := wrapped(g.caption, captionWidth), wrapped(slices.Concat(g.notes, g.keyLines(used)), noteWidth)
	fmt.Fprintf(&text, "\tlabel=%s\n}\n", label(append([]string{" "}, caption...), notes))
	drawing.DOT = text.String()
	return drawing, nil
}

func (g *graph) writeEdge(text *strings.Builder, e edge, lines []string, style look) {
	from, to, longest := g.nodes[e.from].ID, g.nodes[e.to].ID, 0
	var attributes []string
	for i, line := range lines {
		lines[i], longest = " "+line+" ", max(longest, utf8.RuneCountInString(line))
	}
	if lines != nil {
		attributes = append(attributes, "label="+label(lines, nil))
	}
	if style != plainEdge {
		attributes = append(attributes, string(style))
	}
	if g.nodes[e.from].returning {
		from, to, attributes = to, from, append(attributes, "dir=back")
	}
	fmt.Fprintf(text, "\t%s -> %s [%s]\n", from, to, strings.Join(attributes, ", "))
	// Graphviz leaves no room beside the label of a loop, so an unseen node widens the column.
	const narrowLoop, inchesPerCharacter = 8, 0.078
	if from == to && longest > narrowLoop && !g.tangled() {
		fmt.Fprintf(text, "\t{rank=same; %s; room_%[1]s [shape=box, style=invis, fixedsize=true, height=0.01, width=%.2f]}\n", from, inchesPerCharacter*float64(longest))
	}
}

// writeGroups writes the frames and the ranks.
func (g *graph) writeGroups(text *strings.Builder) {
	var frames []string
	framed, ranked := map[string][]string{}, map[string][]string{}
	for _, n := range g.nodes {
		if n.frame != "" && framed[n.frame] == nil {
			frames = append(frames, n.frame)
		}
		framed[n.frame] = append(framed[n.frame], n.ID)
		ranked[n.rank] = append(ranked[n.rank], n.ID)
	}
	for i, frame := range frames {
		fmt.Fprintf(text, "\tsubgraph cluster%d {label=%s; style=rounded; color=\"#888888\"; %s}\n", i, label([]string{abridged(frame, longestLine)}, nil), strings.Join(framed[frame], " "))
	}
	for _, rank := range []string{"min", "max"} {
		if ids := ranked[rank]; ids != nil {
			fmt.Fprintf(text, "\t{rank=%s; %s}\n", rank, strings.Join(ids, " "))
		}
	}
}

func (g *graph) keyLines(used map[look]bool) []string {
	var entries []string
	for _, entry := range g.key {
		if used[entry.look] {
			entries = append(entries, entry.text)
		}
	}
	if entries == nil {
		return nil
	}
	return []string{strings.Join(entries, "  ·  ")}
}
