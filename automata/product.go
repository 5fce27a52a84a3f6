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

// SameWires returns the wires that feed each of that many inputs from the input of the same number.
func SameWires(inputs int) []int {
	wires := make([]int, inputs)
	for i := range wires {
		wires[i] = i
	}
	return wires
}

// AsFactor returns the automaton as a factor of a product whose inputs begin with its own.
func (a *Automaton) AsFactor() Factor { return Factor{a, SameWires(len(a.Inputs))} }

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

// over returns the factor with the product's inputs, and its labels in letters.
func (f Factor) over(inputs []string, letters *bdd.Manager) *Automaton {
	a, carry := *f.Automaton, letters.Importer(f.Letters, f.Wires)
	a.Inputs, a.Letters, a.Labels = inputs, letters, slices.Clone(f.Labels)
	for edge, label := range a.Labels {
		a.Labels[edge] = carry(label)
	}
	return &a
}

// completed returns the factor over the product's inputs, with every missing letter leading to a
// sink. The sink carries a new, last mark.
func (f Factor) completed(inputs []string, letters *bdd.Manager) *Automaton {
	a := f.over(inputs, letters)
	a.Acceptance = Acceptance{Sets: f.Acceptance.Sets + 1}
	missing := make([]bdd.Node, f.Nodes())
	for state := range missing {
		if a.repeatsLabels(int32(state)) {
			missing[state] = missing[state-1]
			continue
		}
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
	a.reserve(f.Nodes()+1, len(f.To)+f.Nodes()+1)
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
	if len(a.Start)*len(b.Start) > memory/bytesPerPair {
		return nil, ErrTooLarge
	}
	product.reserve(max(a.Nodes(), b.Nodes()), max(len(a.To), len(b.To)))
	states, markSets := NewPairSet(a.Nodes(), b.Nodes()), NewPairSet(len(a.MarkSets), len(b.MarkSets))
	for _, left := range a.Start {
		for _, right := range b.Start {
			product.Start = append(product.Start, states.Number(left, right))
		}
	}
	matcher := labelMatcher{letters: a.Letters}
	var targets [][2]int32
	for product.Nodes() < len(states.Pairs) {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		batch := states.Pairs[product.Nodes():min(product.Nodes()+batchSize, len(states.Pairs))]
		a.preload(batch, 0)
		b.preload(batch, 1)
		room := (memory - product.Size() - bytesPerPair*len(states.Pairs) - 64*len(markSets.Pairs)) / (bytesPerPair + 32)
		targets = targets[:0]
		for _, pair := range batch {
			matches, fit := matcher.match(a.labelsOf(pair[0]), b.labelsOf(pair[1]), room-len(targets))
			if !fit {
				return nil, ErrTooLarge
			}
			for _, match := range matches {
				i, j := a.First[pair[0]]+match.left, b.First[pair[1]]+match.right
				targets = append(targets, [2]int32{a.To[i], b.To[j]})
				product.Marks = append(product.Marks, markSets.Number(a.Marks[i], b.Marks[j]))
				product.Labels = append(product.Labels, match.label)
			}
			product.First = append(product.First, int32(len(product.Labels)))
			if len(targets) > 16*batchSize {
				break
			}
		}
		product.To = states.appendNumbers(product.To, targets)
	}
	for _, pair := range markSets.Pairs {
		product.MarkSets = append(product.MarkSets, a.MarkSets[pair[0]].Plus(b.MarkSets[pair[1]].Shifted(a.Acceptance.Sets)))
	}
	return product, nil
}

// A large product spends its time waiting for memory. So it takes states in batches, and reads what a
// batch will need in a loop without branches, where the waits overlap.
const batchSize = 256

// preload brings the edges of one side of each pair into the cache. Its result keeps the reads alive.
//
//go:noinline
func (a *Automaton) preload(pairs [][2]int32, side int) (sum int32) {
	for _, pair := range pairs {
		if edge := int(a.First[pair[side]]); edge < len(a.To) {
			sum += a.To[edge] + a.Marks[edge] + int32(a.Labels[edge])
		}
	}
	return sum
}

func (a *Automaton) labelsOf(state int32) []bdd.Node {
	return a.Labels[a.First[state]:a.First[state+1]]
}
