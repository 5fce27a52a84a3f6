package diff

import (
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

// shortestParting tries every word with the reference stepper. It returns more than depth if none parts.
func shortestParting(p Pair, left, right nets.Values, depth int) int {
	if p.Left.Outputs(left) != p.Right.Outputs(right) {
		return 0
	}
	shortest := depth + 1
	for _, letter := range automata.Alphabet(len(p.Left.Inputs)) {
		if depth > 0 {
			shortest = min(shortest, 1+shortestParting(p, p.Left.Next(left, letter), p.Right.Next(right, letter), depth-1))
		}
	}
	return shortest
}

func TestEachSearchMatchesBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		inputs := r.IntN(3)
		left := randmodel.Network(r, randmodel.AnyNetworkShape(r, inputs, 4))
		right := left.WithPrecision(randmodel.Between(r, 1, 6))
		if randmodel.OneIn(r, 2) {
			right.Rounded, right.Cells = left.Rounded, slices.Clone(left.Cells)
			sum := &right.Cells[r.IntN(len(right.Cells))].Sum
			sum.Bias = new(big.Rat).Add(sum.Bias, big.NewRat(1, 2<<r.IntN(6)))
		}
		pair, bound := Pair{left, right}, 8/max(inputs, 1)
		want := shortestParting(pair, left.Start(), right.Start(), bound)
		check := func(name string, f Findings) {
			if want <= bound && (!f.Shortest() || len(f.Word) != want) || want > bound && (f.Parted || !f.Proved && f.Cleared < bound) {
				t.Fatalf("%s gives %+v, but the outputs first part at %d, with bound %d", name, f, want, bound)
			}
		}
		for _, only := range Searches() {
			if only != Intervals || !pair.boolean() {
				check(string(only), pair.SearchAlone(t.Context(), only, bound))
			}
		}
		check("the portfolio", pair.Search(t.Context(), bound, nil, func(int) {}))
	})
}
