package abstract

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/checker/diff"
	"github.com/omeganet/omeganet/nets"
)

// SameOutputs tries to prove that two networks have the same Boolean state at every time on every input.
// They have the same inputs, and outputs that correspond by position. If it finds a word after which
// they part, it returns that; it need not be a shortest one. It runs until ctx ends, while there is hope.
func SameOutputs(ctx context.Context, left, right *nets.Network) (proved bool, candidate automata.Word, err error) {
	defer bdd.Catch(&err)
	const apart = 0
	left, right = left.Observable(), right.Observable()
	if left.Begin().Outputs() != right.Begin().Outputs() {
		return false, automata.Word{}, nil
	}
	pair, wires := diff.Pair{Left: left, Right: right}, automata.SameWires(len(left.Inputs))
	s, err := newSystem(ctx, []wired{{left, wires}, {right, wires}}, everyStream(ctx, left.Inputs), func(outputs automata.Bits) automata.Marks {
		if half := len(outputs) / 2; outputs[:half] != outputs[half:] {
			return automata.MarksOf(apart)
		}
		return nil
	})
	if err != nil {
		return false, nil, err
	}
	err = s.solve(ctx, false, []layout{{}, {tied: true}}, func(a *abstraction, g *graph) (bool, error) {
		var suspects []step
		likeliest := none
		for edge, s := range g.steps {
			if g.MarkSets[g.Marks[edge]].Has(apart) {
				if suspects = append(suspects, s); likeliest == none || a.isDoubtful(g.steps[likeliest]) && !a.isDoubtful(s) {
					likeliest = edge
				}
			}
		}
		if proved = likeliest == none; proved {
			return true, nil
		}
		if candidate = pair.Parting(ctx, g.wordThrough(int32(likeliest))); candidate != nil || ctx.Err() != nil {
			return true, ctx.Err()
		}
		if err := a.refine(those(suspects, a.isDoubtful), g.steps); err != nil {
			return false, err
		}
		return false, a.refine(those(g.steps, a.forks), g.steps)
	})
	return proved, candidate, err
}

// wordThrough returns a shortest word that ends with an edge. Nodes are numbered breadth first from a
// single start, so the first edge into each lies on a shortest path.
func (g *graph) wordThrough(last int32) automata.Word {
	arrival := make([]int32, g.Nodes())
	for edge, to := range slices.Backward(g.To) {
		arrival[to] = int32(edge)
	}
	var word automata.Word
	for edge := last; ; {
		word = append(word, automata.Letter(g.Letters.Least(g.Labels[edge], len(g.Inputs))))
		after, _ := slices.BinarySearch(g.First, edge+1)
		if after == 1 {
			slices.Reverse(word)
			return word
		}
		edge = arrival[after-1]
	}
}
