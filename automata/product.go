package automata

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata/bdd"
)

// Factor is an automaton in a product.
type Factor struct {
	*Automaton
	// Wires gives, for each input of the automaton, the input of the product that feeds it.
	Wires []int
}

// Product runs automata side by side, in about that many bytes. Each is first completed with a
// rejecting sink, so the product has a run on every stream. Its Acceptance is left open: accepts[i]
// is the goal that the run of factor i accepts. If that factor is deterministic, the negation of the
// goal says that it rejects the stream.
func Product(ctx context.Context, inputs []string, factors []Factor, memory int) (product *Automaton, accepts []Goal, err error) {
	defer bdd.Catch(&err)
	letters := bdd.New(ctx)
	for _, factor := range factors {
		complete, offset := factor.completed(inputs, letters), 0
		if product == nil {
			product = complete
		} else {
			offset = product.Acceptance.Sets
			if product, err = pairUp(ctx, product, complete, memory); err != nil {
				return nil, nil, err
			}
		}
		accepts = append(accepts, AllOf(Ceases(offset+factor.Acceptance.Sets), factor.Acceptance.Goal(offset, true)))
	}
	return product, accepts, nil
}

// completed returns the factor over the product's inputs, with every missing letter leading to a
// sink. The sink carries a new, last mark.
func (f Factor) completed(inputs []string, letters *bdd.Manager) *Automaton {
	a := f.over(inputs, letters)
	a.Acceptance = Acceptance{Sets: f.Acceptance.Sets + 1}
	missing := make([]bdd.Node, f.Nodes())
	for state := range missing {
		covered := bdd.False
		for _, label := range a.labelsOf(int32(state)) {
			covered = letters.Or(covered, label)
		}
		missing[state] = letters.Not(covered)
	}
	if len(a.Start) > 0 && !slices.ContainsFunc(missing, func(label bdd.Node) bool { return label != bdd.False }) {
		return a
	}
	sink, sunk, labels := int32(f.Nodes()), int32(len(f.MarkSets)), a.Labels
	a.Graph, a.Labels = Graph{First: []int32{0}, MarkSets: append(slices.Clip(f.MarkSets), MarksOf(f.Acceptance.Sets))}, nil
	for state, label := range append(missing, bdd.True) {
		if int32(state) != sink {
			from, to := f.First[state], f.First[state+1]
			a.To, a.Marks, a.Labels = append(a.To, f.To[from:to]...), append(a.Marks, f.Marks[from:to]...), append(a.Labels, labels[from:to]...)
		}
		if label != bdd.False {
			a.To, a.Marks, a.Labels = append(a.To, sink), append(a.Marks, sunk), append(a.Labels, label)
		}
		a.First = append(a.First, int32(len(a.To)))
	}
	if len(a.Start) == 0 {
		a.Start = []int32{sink}
	}
	return a
}

// pairUp builds the reachable product of two automata that share Letters. The marks of b follow those of a.
func pairUp(ctx context.Context, a, b *Automaton, memory int) (*Automaton, error) {
	product := &Automaton{
		Inputs: a.Inputs, Graph: Graph{First: []int32{0}}, Letters: a.Letters,
		Acceptance: Acceptance{Sets: a.Acceptance.Sets + b.Acceptance.Sets},
	}
	states, markSets := newPairSet(max(a.Nodes(), b.Nodes())), newPairSet(0)
	for _, left := range a.Start {
		for _, right := range b.Start {
			product.Start = append(product.Start, states.number(left, right))
		}
	}
	matcher := labelMatcher{letters: a.Letters}
	for next := 0; next < len(states.pairs); next++ {
		if product.Size()+16*len(states.pairs) > memory {
			return nil, ErrTooLarge
		}
		if next%256 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		left, right := states.pairs[next][0], states.pairs[next][1]
		for _, match := range matcher.match(a.labelsOf(left), b.labelsOf(right)) {
			i, j := a.First[left]+match.left, b.First[right]+match.right
			product.To = append(product.To, states.number(a.To[i], b.To[j]))
			product.Marks = append(product.Marks, markSets.number(a.Marks[i], b.Marks[j]))
			product.Labels = append(product.Labels, match.label)
		}
		product.First = append(product.First, int32(len(product.To)))
	}
	for _, pair := range markSets.pairs {
		product.MarkSets = append(product.MarkSets, a.MarkSets[pair[0]].Plus(b.MarkSets[pair[1]].Shifted(a.Acceptance.Sets)))
	}
	return product, nil
}

func (a *Automaton) labelsOf(state int32) []bdd.Node {
	return a.Labels[a.First[state]:a.First[state+1]]
}

// pairSet numbers pairs in the order in which they are first seen. It takes a third of the memory of
// a map, and the product of two large automata is little else.
type pairSet struct {
	pairs [][2]int32
	slots []int32 // open addressing; a pair's number plus one
}

func newPairSet(expected int) *pairSet {
	size := 16
	for size < 2*expected+2 {
		size *= 2
	}
	return &pairSet{make([][2]int32, 0, expected), make([]int32, size)}
}

func (s *pairSet) slot(pair [2]int32) *int32 {
	for at := (uint64(pair[0])*0x9E3779B97F4A7C15 + uint64(pair[1])*0xC2B2AE3D27D4EB4F) >> 32; ; at++ {
		if slot := &s.slots[at&uint64(len(s.slots)-1)]; *slot == 0 || s.pairs[*slot-1] == pair {
			return slot
		}
	}
}

func (s *pairSet) number(left, right int32) int32 {
	slot := s.slot([2]int32{left, right})
	if *slot != 0 {
		return *slot - 1
	}
	s.pairs = append(s.pairs, [2]int32{left, right})
	*slot = int32(len(s.pairs))
	if 2*len(s.pairs) > len(s.slots) {
		s.slots = make([]int32, 2*len(s.slots))
		for i, pair := range s.pairs {
			*s.slot(pair) = int32(i + 1)
		}
	}
	return int32(len(s.pairs) - 1)
}
