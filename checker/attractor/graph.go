package attractor

import (
	"context"
	"errors"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/nets"
)

// The bytes allowed for a first look at the reachable states, and for a full attempt.
const (
	glanceMemory  = 1 << 20
	listingMemory = 1 << 27
)

// graph has a node for each value of all cells, and its color stands for the node's Boolean state.
// A node has one edge for each of the letters, in their order.
type graph struct {
	network *nets.Network
	letters []automata.Letter
	nodes   int
	to      []int32
	// partial says that the last nodes were reached but not expanded, and so have no edges.
	partial bool
	colors  int
	color   func(node int32) int32
	bits    func(color int32) automata.Bits
	// approach returns a start, or nil for the initial state, and a word that leads from it to a node.
	approach func(node int32) (nets.Values, automata.Word)
}

func (g *graph) firstEdge(node int) int { return min(node*len(g.letters), len(g.to)) }

func (g *graph) successors(node int32) []int32 {
	return g.to[g.firstEdge(int(node)):g.firstEdge(int(node)+1)]
}

func (g *graph) letter(from, to int32) automata.Letter {
	return g.letters[slices.Index(g.successors(from), to)]
}

func (g *graph) newSplitter() *automata.Splitter {
	plain := automata.Graph{First: make([]int32, g.nodes+1), To: g.to, Marks: make([]int32, len(g.to)), MarkSets: []automata.Marks{nil}}
	for node := range plain.First {
		plain.First[node] = int32(g.firstEdge(node))
	}
	return plain.NewSplitter()
}

// distinctLetters returns one letter for each way in which the inputs can act on the cells.
func distinctLetters(ctx context.Context, n *nets.Network) ([]automata.Letter, error) {
	_, letters, err := n.LetterClasses(ctx, bdd.New(ctx))
	if errors.Is(err, automata.ErrTooLarge) {
		return nil, obstacle("the inputs act on the cells in too many ways to list")
	}
	return letters, err
}

// explore lists states breadth first from the initial one. Unlike Network.Automaton it keeps what it
// has when the memory is spent, since every cycle of a part is a cycle of the whole.
func explore(ctx context.Context, n *nets.Network, memory int) (*graph, error) {
	letters, err := distinctLetters(ctx, n)
	if err != nil {
		return nil, err
	}
	var (
		g               = &graph{network: n, letters: letters}
		nodeOf, colorOf = map[string]int32{}, map[automata.Bits]int32{}
		parents, colors []int32
		states          []automata.Bits
		waiting         []*nets.Run
		key             []byte
		next            = n.Begin()
	)
	const nodeCost, edgeCost = 64, 16
	reach := func(parent int32) int32 {
		key = next.AppendKey(key[:0])
		node, known := nodeOf[string(key)]
		if known {
			return node
		}
		state := next.Outputs()
		if _, known := colorOf[state]; !known {
			colorOf[state], states = int32(len(states)), append(states, state)
		}
		node = int32(len(parents))
		nodeOf[string(key)] = node
		parents, colors, waiting = append(parents, parent), append(colors, colorOf[state]), append(waiting, next.Clone())
		memory -= nodeCost + 2*len(key) + 4*len(n.Cells)
		return node
	}
	reach(0)
	for node := int32(0); len(waiting) > 0 && memory > 0; node++ {
		for _, letter := range letters {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			next.Set(waiting[0])
			next.Step(letter)
			g.to = append(g.to, reach(node))
		}
		waiting[0], waiting = nil, waiting[1:]
		memory -= edgeCost * len(letters)
	}
	g.nodes, g.colors, g.partial = len(parents), len(states), len(waiting) > 0
	g.color = func(node int32) int32 { return colors[node] }
	g.bits = func(color int32) automata.Bits { return states[color] }
	g.approach = func(node int32) (_ nets.Values, word automata.Word) {
		for ; node != 0; node = parents[node] {
			word = append(word, g.letter(parents[node], node))
		}
		slices.Reverse(word)
		return nil, word
	}
	return g, nil
}

// pathfinder finds shortest paths through the nodes that are open.
type pathfinder struct {
	*graph
	open []bool
	// before is one more than the node from which each was reached, and 0 between searches.
	before, queue []int32
}

func (g *graph) newPathfinder() *pathfinder {
	return &pathfinder{graph: g, open: make([]bool, g.nodes), before: make([]int32, g.nodes)}
}

func setAll(flags []bool, indices []int32, value bool) {
	for _, i := range indices {
		flags[i] = value
	}
}

// extend appends a shortest path of at least one step from the walk's last node to a goal, which
// need not be open. It returns nil if there is none.
func (p *pathfinder) extend(walk []int32, isGoal func(node int32) bool) []int32 {
	from := walk[len(walk)-1]
	p.queue, p.before[from] = append(p.queue[:0], from), from+1
	defer func() {
		for _, node := range p.queue {
			p.before[node] = 0
		}
	}()
	for i := 0; i < len(p.queue); i++ {
		node := p.queue[i]
		for _, next := range p.successors(node) {
			if isGoal(next) {
				known := len(walk)
				for walk = append(walk, next); node != from; node = p.before[node] - 1 {
					walk = append(walk, node)
				}
				slices.Reverse(walk[known:])
				return walk
			}
			if p.open[next] && p.before[next] == 0 {
				p.before[next], p.queue = node+1, append(p.queue, next)
			}
		}
	}
	return nil
}

// closed continues a path to a closed walk, or returns nil if the open nodes do not lead back.
func (p *pathfinder) closed(path []int32) []int32 {
	walk := p.extend(path, func(node int32) bool { return node == path[0] })
	if walk == nil {
		return nil
	}
	return walk[:len(walk)-1]
}
