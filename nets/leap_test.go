package nets_test

import (
	"context"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

// longDyadic draws a value of 2,600 bits, with runs of equal bits that put it next to a round number.
func longDyadic(r randmodel.Source) *big.Rat {
	const places = 2600
	numerator := new(big.Int)
	for bit := places - 1; bit >= 0; {
		value := uint(r.IntN(2))
		for length := []int{1, 2, 3, 20, 509, 700}[r.IntN(6)]; length > 0 && bit >= 0; length, bit = length-1, bit-1 {
			numerator.SetBit(numerator, bit, value)
		}
	}
	return nets.Dyadic(numerator, places)
}

// checkLeaps compares the outputs at every step, and all values after each stretch of steps.
func checkLeaps(t rapid.TB, n *nets.Network, lasso automata.Lasso, stretches ...int) {
	run, filtered, time := n.Begin(), n.BeginFiltered(), 0
	for _, stretch := range stretches {
		for end := time + stretch; time < end; time++ {
			run.Step(lasso.At(time))
			if err := filtered.Step(context.Background(), lasso.At(time)); err != nil || filtered.Outputs() != run.Outputs() {
				t.Fatalf("at time %d got %s and %v, want %s\n%v", time, filtered.Outputs(), err, run.Outputs(), n)
			}
		}
		if exact := modeltest.Must(filtered.Exact(context.Background()))(t); !exact.Equal(run) {
			t.Fatalf("at time %d the values are not those of the plain run\n%v", time, n)
		}
	}
}

func TestLeapsEndInTheStateOfThePlainRun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		shape := randmodel.AnyNetworkShape(r, r.IntN(3), []int{4, 4, 40}[r.IntN(3)])
		shape.Denominator, shape.Precision = 1<<r.IntN(3), 0
		shape.Spread = shape.Denominator * randmodel.Between(r, 1, 3)
		n := randmodel.Network(r, shape)
		for i := range n.Cells {
			if cell := &n.Cells[i]; cell.Kind == nets.Sigmoid {
				cell.Initial = longDyadic(r)
			} else if randmodel.OneIn(r, 3) {
				cell.Sum = cell.Sum.Times(big.NewRat(4, 3))
			}
		}
		checkLeaps(t, n, randmodel.Lasso(r, len(n.Inputs), 20), 1+r.IntN(4), 1+r.IntN(20), 100)
	})
}

func TestLeapsReadEveryDigitOfALongValue(t *testing.T) {
	n := modeltest.Network(t, `{kind: network, inputs: [u], sigmoid: {
		tent: rising - over, end: end/8, rising: 2*tent, over: 2*tent - 1, stack: stack/4 + u/2 + end/4},
		outputs: {high: 2*tent, thirds: 5*stack/3}}`)
	for seed := range uint64(8) {
		r := randmodel.Seeded(seed)
		n.Cells[0].Initial, n.Cells[1].Initial = longDyadic(r), longDyadic(r)
		checkLeaps(t, n, randmodel.Lasso(r, 1, 20), 3000, 3000)
	}
}

// In each network the heads alone would give a wrong response, and the cell history would keep it.
func TestALeapEndsWhereTheTailsDecide(t *testing.T) {
	r := randmodel.Seeded(1)
	for _, cells := range []string{
		"a: a, b: b, probe: a - b", "a: a, b: b, probe: b - a", "a: a, b: b, probe: a - b + 1", "a: a, b: b, probe: b - a + 1",
		"a: 2*a, b: b, probe: 1024*a - 1",
	} {
		n := modeltest.Network(t, "{kind: network, inputs: [], sigmoid: {"+cells+", history: history/2 + probe/2}, outputs: {}}")
		for i := range 2 {
			start := new(big.Rat).Add(longDyadic(r), big.NewRat(1, 1))
			n.Cells[i].Initial = start.Mul(start, nets.Dyadic(big.NewInt(1), 516)) // just past the shortest head
		}
		checkLeaps(t, n, automata.Lasso{Cycle: automata.Word{""}}, 3000)
	}
}
