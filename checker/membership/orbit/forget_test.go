package orbit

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

// The exact run starts anywhere, and may round. At every time its sums are within the stated errors.
func TestTheErrorsOfAForgettingRunAreBounds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		cells := randmodel.Between(r, 1, 6)
		n := randmodel.Network(r, randmodel.NetworkShape{
			Inputs: 2, Sigmoid: cells, Threshold: r.IntN(2), Outputs: 2, FanIn: r.IntN(3), Denominator: []int{16, 30}[r.IntN(2)],
			Spread: 15 / min(cells, 3), Precision: []int{0, 0, 14, 70}[r.IntN(4)], Initial: true,
		})
		f := newForgetting(newForms(n), 2)
		if f == nil {
			return
		}
		run, state, sums := n.Begin(), slices.Repeat([]int64{shapeUnit / 2}, f.sigmoids), make([]int64, len(f.offsets))
		for time, letter := range randmodel.Word(r, 2, forgettingSteps+8) {
			f.step(state, sums, letter)
			for output, bound := range f.errors[min(time, forgettingSteps-1)] {
				sum := n.Cells[f.hidden+output].Sum
				miss := new(big.Rat).Sub(sum.Bias, big.NewRat(sums[f.hidden+output], shapeUnit))
				for _, term := range sum.Cells {
					miss.Add(miss, new(big.Rat).Mul(term.Weight, run.Value(term.From)))
				}
				for _, term := range sum.Inputs {
					if letter.Has(term.From) {
						miss.Add(miss, term.Weight)
					}
				}
				if miss.Abs(miss).Cmp(big.NewRat(bound, shapeUnit)) > 0 {
					t.Fatalf("in step %d a sum is off by %s, more than %d units\n%v", time, miss.FloatString(12), bound, n)
				}
			}
			run.Step(letter)
		}
	})
}

func TestForgettingFindsTheAttractorOfALongCycle(t *testing.T) {
	r := randmodel.Seeded(1)
	for range 40 {
		n := randmodel.Network(r, randmodel.NetworkShape{Inputs: 1, Sigmoid: 5, Outputs: 3, Denominator: 101, Spread: 20})
		lasso := automata.Lasso{Prefix: randmodel.Word(r, 1, 5), Cycle: randmodel.Word(r, 1, randmodel.Between(r, 1, 200))}
		run, late := n.Begin(), []string{}
		for time := range 200 + lasso.Size() {
			if run.Step(lasso.At(time)); time >= 200 {
				late = append(late, string(run.Outputs()))
			}
		}
		slices.Sort(late)
		d := New(n).NewDecider().(*decider)
		if d.budget.reset(t.Context(), 0); !d.forgets(lasso.Cycle) {
			t.Fatalf("%v was not decided\n%v", lasso, n)
		}
		if got, want := d.record.decision(InvariantBox).Attractor, slices.Compact(late); !slices.Equal(got, want) {
			t.Fatalf("on %v got %v, want %v\n%v", lasso, got, want, n)
		}
	}
}

func TestForgettingLeavesALimitOnTheThresholdAlone(t *testing.T) {
	leaky := modeltest.Network(t, "nets/leaky.yaml")
	d := New(leaky).NewDecider().(*decider)
	if d.budget.reset(t.Context(), 0); d.forgetting() == nil || d.forgets(automata.Word{"0", "1"}) {
		t.Errorf("the sum of %s tends to 1 on (01), yet a bound on it was taken to tell the side", leaky.Cells[leaky.Count(nets.Sigmoid)].Name)
	}
}
