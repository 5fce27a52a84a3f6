package tapes

import (
	"context"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
)

const (
	// maxWatched is the most tapes that one graph follows. Any symbol may be under the other heads.
	maxWatched = 4
	// maxEdges keeps a graph to some tens of megabytes, and one pass over it to milliseconds.
	maxEdges = 1 << 18

	// maxScannedCells keeps the reading of one tape to milliseconds.
	maxScannedCells = 1 << 20

	workPerEdge  = 32
	workPerCell  = 4
	workPerGraph = 2048
)

// node is an abstract configuration.
type node struct {
	state, position int32
	windows         [maxWatched]window
}

// label is what an edge says about its step.
type label struct {
	state  int32
	events [maxWatched]events
}

// abstraction is a finite graph in which the rest of a run is a path from node 0.
type abstraction struct {
	run     *run
	watches []*watch
	budget  int64 // the work that is left

	graph   automata.Graph // its Marks index labels
	labels  []label
	mayHalt bool

	nodes        []node
	nodeNumbers  map[node]int32
	labelNumbers map[label]int32
	pending      []target
	seen         map[target]bool
	successors   [maxWatched][]window
}

// abstract builds the graph that watches some tapes of a run. It reports false if the budget, the
// limit on edges or the context ends first.
func abstract(ctx context.Context, r *run, watched []int, f focus, budget int64) (*abstraction, bool) {
	a := &abstraction{run: r, budget: budget - workPerGraph, nodeNumbers: map[node]int32{}, labelNumbers: map[label]int32{}, seen: map[target]bool{}}
	start := node{state: r.state, position: r.position}
	for i, index := range watched {
		t := &r.tapes[index]
		a.budget -= workPerCell * int64(t.visited.size())
		if a.budget < 0 || t.visited.size() > maxScannedCells {
			return a, false
		}
		w, window := newWatch(index, len(r.machine.Tapes[index].Symbols), t, f)
		a.watches, start.windows[i] = append(a.watches, w), window
	}
	a.number(start)
	// An edge may teach a watch something that earlier edges should have known. Edges are only ever
	// gained that way, so derive them all again until a pass teaches nothing.
	for stale := true; stale; {
		g := &a.graph
		g.First, g.To, g.Marks = append(g.First[:0], 0), g.To[:0], g.Marks[:0]
		for from := 0; from < len(a.nodes); from++ {
			a.expand(a.nodes[from])
			g.First = append(g.First, int32(len(g.To)))
			if a.exhausted() || ctx.Err() != nil {
				return a, false
			}
		}
		stale = false
		for _, w := range a.watches {
			stale, w.stale = stale || w.stale, false
		}
	}
	return a, true
}

func (a *abstraction) exhausted() bool { return a.budget < 0 || len(a.graph.To) > maxEdges }

func (a *abstraction) number(n node) int32 { return intern(a.nodeNumbers, &a.nodes, n) }

func intern[T comparable](numbers map[T]int32, list *[]T, item T) int32 {
	number, known := numbers[item]
	if !known {
		number = int32(len(*list))
		numbers[item], *list = number, append(*list, item)
	}
	return number
}

// expand adds the edges of every rule that may be the first to fit.
func (a *abstraction) expand(from node) {
	p := &a.run.program
	letter := a.run.lasso.At(int(from.position))
	clear(a.seen)
	a.pending = append(a.pending[:0], p.entries[from.state])
	for len(a.pending) > 0 && !a.exhausted() {
		at := a.pending[len(a.pending)-1]
		a.pending = a.pending[:len(a.pending)-1]
		a.budget -= 2
		if a.seen[at] {
			continue
		}
		if len(a.pending) > 0 { // with nothing pending there is no other way to come here
			a.seen[at] = true
		}
		switch {
		case at == halt:
			a.mayHalt = true
		case at < 0:
			a.take(from, &p.rules[^at])
		default:
			a.branch(&from, &p.tests[at], letter)
		}
	}
}

// branch makes pending each target to which a test may lead. A test of a tape that is not watched goes every way.
func (a *abstraction) branch(from *node, t *test, letter automata.Letter) {
	p := &a.run.program
	if t.source < 0 {
		a.pending = append(a.pending, p.follow(t, t.bit(letter)))
		return
	}
	if i := a.watchOf(t.source); i >= 0 {
		a.pending = append(a.pending, p.follow(t, int32(a.watches[i].scanned(from.windows[i]))))
		return
	}
	a.pending = append(a.pending, p.branches[t.first:t.first+t.count]...)
	if int(t.count) < len(a.run.machine.Tapes[t.source].Symbols) {
		a.pending = append(a.pending, t.otherwise)
	}
}

func (a *abstraction) watchOf(tape int32) int {
	for i, w := range a.watches {
		if w.tape == int(tape) {
			return i
		}
	}
	return -1
}

func (a *abstraction) take(from node, taken *rule) {
	to, does := node{state: taken.next, position: from.position}, label{state: from.state}
	if taken.advances {
		to.position = int32(a.run.lasso.After(int(from.position)))
	}
	for i, w := range a.watches {
		own := effect{write: turing.Keep}
		for _, e := range a.run.effects[taken.first:taken.end] {
			if int(e.tape) == w.tape {
				own = e
			}
		}
		a.successors[i], does.events[i] = w.step(from.windows[i], own, a.successors[i][:0])
	}
	a.addEdges(&to, 0, intern(a.labelNumbers, &a.labels, does))
}

// addEdges adds an edge for each choice of successors on the watches from the given one on.
func (a *abstraction) addEdges(to *node, watch int, label int32) {
	if a.exhausted() {
		return
	}
	if watch == len(a.watches) {
		a.graph.To, a.graph.Marks = append(a.graph.To, a.number(*to)), append(a.graph.Marks, label)
		a.budget -= workPerEdge
		return
	}
	for _, successor := range a.successors[watch] {
		to.windows[watch] = successor
		a.addEdges(to, watch+1, label)
	}
}
