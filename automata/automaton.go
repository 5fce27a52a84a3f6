package automata

import (
	"context"
	"errors"
	"slices"

	"github.com/omeganet/omeganet/automata/bdd"
)

// ErrTooLarge reports an automaton that does not fit the memory allowed for it, perhaps because it
// is infinite.
var ErrTooLarge = errors.New("too many states to list")

// Automaton is a finite ω-automaton with sets of letters and marks on its edges. It accepts a stream
// if some infinite run on it satisfies Acceptance; a run that finds no edge does not count. Every
// state is reachable.
type Automaton struct {
	Inputs []string
	Start  []int32
	Graph
	// Labels holds each edge's letters, never none, as a diagram in Letters over the inputs.
	// Letters is only read from here on.
	Labels     []bdd.Node
	Letters    *bdd.Manager
	Acceptance Acceptance
}

// Builder adds the states of an automaton in order, each with all its edges.
type Builder struct {
	*Automaton
	markIDs map[string]int32
	// parallel finds the current state's edges by target and marks, once there are too many to scan.
	parallel map[[2]int32]int32
}

// NewBuilder starts an automaton with no states. Making labels in Letters stops when ctx ends, as
// package bdd describes.
func NewBuilder(ctx context.Context, inputs []string, acceptance Acceptance) *Builder {
	return &Builder{
		Automaton: &Automaton{Inputs: inputs, Graph: Graph{First: []int32{0}}, Letters: bdd.New(ctx), Acceptance: acceptance},
		markIDs:   map[string]int32{},
	}
}

// MarkSet returns the index of a set in MarkSets, adding it if it is new. The set must not change later.
func (b *Builder) MarkSet(marks Marks) int32 {
	key := marks.Key()
	id, known := b.markIDs[key]
	if !known {
		id = int32(len(b.MarkSets))
		b.markIDs[key], b.MarkSets = id, append(b.MarkSets, marks)
	}
	return id
}

// AddEdge gives the current state an edge, or more letters to the edge that differs only in those.
func (b *Builder) AddEdge(label bdd.Node, to, markSet int32) {
	const scanned = 16
	if label == bdd.False {
		return
	}
	first, next := b.First[b.Nodes()], int32(len(b.To))
	for edge := first; edge < min(next, first+scanned); edge++ {
		if b.To[edge] == to && b.Marks[edge] == markSet {
			b.Labels[edge] = b.Letters.Or(b.Labels[edge], label)
			return
		}
	}
	if next >= first+scanned {
		if edge, known := b.parallel[[2]int32{to, markSet}]; known {
			b.Labels[edge] = b.Letters.Or(b.Labels[edge], label)
			return
		}
		if b.parallel == nil {
			b.parallel = map[[2]int32]int32{}
		}
		b.parallel[[2]int32{to, markSet}] = next
	}
	b.To, b.Marks, b.Labels = append(b.To, to), append(b.Marks, markSet), append(b.Labels, label)
}

// EndState closes the current state, whose number is Nodes, and begins the next.
func (b *Builder) EndState() {
	b.First = append(b.First, int32(len(b.To)))
	if len(b.parallel) > 0 {
		clear(b.parallel)
	}
}

// reserve makes room for that many more states and edges.
func (a *Automaton) reserve(states, edges int) {
	a.First = slices.Grow(a.First, states)
	a.To, a.Marks, a.Labels = slices.Grow(a.To, edges), slices.Grow(a.Marks, edges), slices.Grow(a.Labels, edges)
}

// Size returns roughly how many bytes the automaton's states and edges take.
func (a *Automaton) Size() int { return 4*len(a.First) + 12*len(a.To) + 64*len(a.MarkSets) }
