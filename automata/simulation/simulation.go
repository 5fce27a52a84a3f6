// Package simulation computes direct simulation between the states of ω-automata, and reduces an
// automaton by it.
//
// State q simulates p if for every edge from p and each of its letters, q has an edge on that letter
// whose marks are at least as good and whose target simulates the first edge's. Then q accepts every
// stream that p does.
//
// The relation is a bit matrix, refined from the full one. A round costs states times edges at first
// and less as the matrix thins. Past MaxPairs or about a second of work the answer is
// automata.ErrTooLarge, and callers go on without.
package simulation

import (
	"context"
	"math/bits"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// MaxPairs bounds the matrix to 32 MB.
const MaxPairs = 1 << 28

const (
	maxWork     = 1 << 29
	diagramCost = 4 // of an operation on diagrams, in operations on masks
)

// Relation holds, for each state, the set of states that simulate it.
type Relation []automata.Marks

// Holds reports whether p is simulated by q.
func (r Relation) Holds(p, q int32) bool { return r[p].Has(int(q)) }

// Order reports whether an edge with the marks answer may stand in for one with the marks challenge.
type Order func(challenge, answer automata.Marks) bool

// OrderOf returns the order in which a run can only gain: marks that the condition wants may be
// added, and marks that it shuns dropped. A table wants and shuns every mark.
func OrderOf(acceptance automata.Acceptance) Order {
	if acceptance.Table != nil {
		return automata.Marks.Equal
	}
	wanted, shunned := acceptance.Formula.Polarities()
	return func(challenge, answer automata.Marks) bool {
		return keeps(wanted, challenge, answer) && keeps(shunned, answer, challenge)
	}
}

// keeps reports whether each of the chosen marks that is in from is also in to.
func keeps(chosen, from, to automata.Marks) bool {
	for i := range min(len(chosen), len(from)) {
		if needed := chosen[i] & from[i]; needed != 0 && (i >= len(to) || needed&^to[i] != 0) {
			return false
		}
	}
	return true
}

// Direct returns the largest direct simulation on an automaton. It is a preorder.
func Direct(ctx context.Context, a *automata.Automaton) (Relation, error) {
	return Between(ctx, a, a, OrderOf(a.Acceptance))
}

// Between returns, for each state of left, the states of right that simulate it. The automata have
// the same inputs.
func Between(ctx context.Context, left, right *automata.Automaton, order Order) (relation Relation, err error) {
	defer bdd.Catch(&err)
	if left.Nodes()*right.Nodes() > MaxPairs || len(left.MarkSets)*len(right.MarkSets) > MaxPairs/64 {
		return nil, automata.ErrTooLarge
	}
	r := newRefiner(ctx, left, right, order)
	// Later states first: a state's row depends on those of its successors.
	for slices.Contains(r.stale, true) {
		for state := left.Nodes() - 1; state >= 0; state-- {
			if !r.stale[state] {
				continue
			}
			r.stale[state] = false
			r.refineBefore(state)
			if r.work > maxWork {
				return nil, automata.ErrTooLarge
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
		}
		r.work += left.Nodes() / 16
	}
	return r.relation, nil
}

// arrival is an edge as its target sees it. Its letters are a mask of classes or a diagram.
type arrival struct {
	letters       uint64
	source, marks int32
}

type refiner struct {
	relation    Relation
	stale       []bool       // the row has shrunk since its predecessors' rows were refined
	left, right [][]arrival  // by target, sorted by marks
	answers     [][]bool     // by the mark sets of left and right
	diagrams    *bdd.Manager // nil if letters are masks
	covered     []uint64     // for each state of right, the letters on which it has an answer
	answering   automata.Marks
	work        int
}

func newRefiner(ctx context.Context, left, right *automata.Automaton, order Order) *refiner {
	r := &refiner{
		relation: make(Relation, left.Nodes()), stale: slices.Repeat([]bool{true}, left.Nodes()),
		diagrams: bdd.New(ctx), covered: make([]uint64, right.Nodes()),
	}
	var all automata.Marks
	for state := range right.Nodes() {
		all.Add(state)
	}
	r.answering = make(automata.Marks, len(all))
	matrix := slices.Repeat(all, left.Nodes())
	for state := range r.relation {
		r.relation[state] = slices.Clip(matrix[state*len(all) : (state+1)*len(all)])
	}
	for _, challenge := range left.MarkSets {
		row := make([]bool, len(right.MarkSets))
		for i, answer := range right.MarkSets {
			row[i] = order(challenge, answer)
		}
		r.answers = append(r.answers, row)
	}
	leftLabels, rightLabels := left.LabelsIn(r.diagrams), right.LabelsIn(r.diagrams)
	encode := r.encoding(slices.Concat(leftLabels, rightLabels))
	r.left, r.right = arrivals(left, leftLabels, encode), arrivals(right, rightLabels, encode)
	return r
}

// encoding turns to masks if the labels tell at most 64 classes of letters apart.
func (r *refiner) encoding(labels []bdd.Node) func(bdd.Node) uint64 {
	slices.Sort(labels)
	labels = slices.Compact(labels)
	partition := r.diagrams.Partition(bdd.True, labels, 64)
	if partition == nil || len(labels) == 0 {
		return func(label bdd.Node) uint64 { return uint64(label) }
	}
	r.diagrams = nil
	masks := make([]uint64, labels[len(labels)-1]+1)
	for i, label := range labels {
		for _, class := range partition.Inside[i] {
			masks[label] |= 1 << class
		}
	}
	return func(label bdd.Node) uint64 { return masks[label] }
}

func arrivals(a *automata.Automaton, labels []bdd.Node, encode func(bdd.Node) uint64) [][]arrival {
	into := make([][]arrival, a.Nodes())
	for state := range int32(a.Nodes()) {
		for edge := a.First[state]; edge < a.First[state+1]; edge++ {
			into[a.To[edge]] = append(into[a.To[edge]], arrival{encode(labels[edge]), state, a.Marks[edge]})
		}
	}
	for _, edges := range into {
		slices.SortFunc(edges, func(a, b arrival) int { return int(a.marks - b.marks) })
	}
	return into
}

// refineBefore keeps, in the row of each predecessor of a state, those that can answer its edge.
func (r *refiner) refineBefore(state int) {
	marks := int32(-1)
	for _, edge := range r.left[state] {
		if edge.marks != marks {
			marks = edge.marks
			r.cover(r.relation[state], r.answers[marks])
		}
		row := r.relation[edge.source]
		r.work += len(row)
		for i, word := range row {
			kept := word & r.answering[i]
			for rest := kept; rest != 0; rest &= rest - 1 {
				covered := r.covered[64*i+bits.TrailingZeros64(rest)]
				if r.union(covered, edge.letters) != covered {
					kept &^= rest & -rest
				}
			}
			if kept != word {
				row[i], r.stale[edge.source] = kept, true
			}
		}
	}
}

// cover finds the states with good enough edges into the targets, and the letters of those edges.
func (r *refiner) cover(targets automata.Marks, goodEnough []bool) {
	for state := range r.answering.All() {
		r.covered[state] = 0
	}
	clear(r.answering)
	for target := range targets.All() {
		for _, edge := range r.right[target] {
			if goodEnough[edge.marks] {
				r.covered[edge.source] = r.union(r.covered[edge.source], edge.letters)
				r.answering[edge.source>>6] |= 1 << (edge.source & 63)
			}
		}
	}
}

func (r *refiner) union(a, b uint64) uint64 {
	if r.diagrams == nil {
		r.work++
		return a | b
	}
	return r.diagramUnion(a, b)
}

//go:noinline
func (r *refiner) diagramUnion(a, b uint64) uint64 {
	r.work += diagramCost
	return uint64(r.diagrams.Or(bdd.Node(a), bdd.Node(b)))
}
