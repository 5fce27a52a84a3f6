package nets_test

import (
	"context"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

func holds(box nets.Box, values nets.Values) bool {
	return slices.EqualFunc(box, values, func(v nets.Interval, value *big.Rat) bool {
		return big.NewRat(v.Low, nets.BoxUnit).Cmp(value) <= 0 && value.Cmp(big.NewRat(v.High, nets.BoxUnit)) <= 0
	})
}

func TestBoxesHoldTheRunAndAreExactWhereItIs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		n := awkwardNetwork(r)
		stepper, run := n.NewBoxStepper().Clone(), n.Begin()
		carried := run.AppendBox(nil)
		for time, letter := range randmodel.Word(r, len(n.Inputs), 16) {
			fresh := run.AppendBox(nil)
			wasPoint := fresh.IsPoint()
			run.Step(letter)
			stepper.Step(fresh, letter)
			stepper.Step(carried, letter)
			least, values := run.AppendBox(nil), run.Values()
			if !holds(least, values) || least.Width() > 1 || !fresh.Contains(least) || !carried.Contains(least) {
				t.Fatalf("at time %d, %v escapes %v, %v or %v\n%v", time, values, least, fresh, carried, n)
			}
			if wasPoint && (!n.Rounded || n.Precision < nets.BoxBits) && !slices.Equal(fresh, least) {
				t.Fatalf("at time %d a point went to %v, want %v\n%v", time, fresh, least, n)
			}
		}
	})
}

func TestAWideBoxHoldsTheSuccessorsOfItsCorners(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		n := awkwardNetwork(r)
		box, corner := make(nets.Box, len(n.Cells)), make(nets.Values, len(n.Cells))
		for i, cell := range n.Cells {
			draw := func() int64 { return int64(r.IntN(2)) * nets.BoxUnit }
			if cell.Kind == nets.Sigmoid {
				draw = func() int64 { return nets.BoxUnit / 1000 * int64(r.IntN(1001)) }
			}
			inside, other := draw(), draw()
			box[i], corner[i] = nets.Interval{Low: inside, High: inside}, big.NewRat(inside, nets.BoxUnit)
			box[i:].Widen(nets.Box{{Low: other, High: other}}, 0)
		}
		letter := randmodel.Bits(r, len(n.Inputs))
		vague := []byte(letter)
		if len(vague) > 0 && randmodel.OneIn(r, 2) {
			vague[0] = nets.Doubt
		}
		n.NewBoxStepper().Step(box, automata.Letter(vague))
		if next := n.Next(corner, letter); !holds(box, next) {
			t.Fatalf("%v escapes %v\n%v", next, box, n)
		}
	})
}

func TestABoxDeterminesASumOfExactlyOne(t *testing.T) {
	n := modeltest.Network(t, `{kind: network, inputs: [a, b], sigmoid: {x: x/3 + 1/7},
		outputs: {thirds: a/3 + 2*b/3, above: a/3 + 2*b/3 + 1e-300*x, below: a/3 + 2*b/3 - 1e-300*x, huge: 1e300*a - 1e300*b + x}}`)
	stepper, box := n.NewBoxStepper(), n.Begin().AppendBox(nil)
	stepper.Step(box, "00")
	stepper.Step(box, "11")
	if got := string(stepper.AppendOutputs(nil, box)); got != "1100" {
		t.Errorf("got %s, want 1100", got)
	}
	stepper.Step(box, "1?")
	if got := string(stepper.AppendOutputs(nil, box)); got != "??0?" || stepper.Determined(box) {
		t.Errorf("got %s, want ??0?", got)
	}
}

func TestAFilteredRunGivesTheExactOutputs(t *testing.T) {
	check := func(t rapid.TB, n *nets.Network, lasso automata.Lasso) {
		run, filtered := n.Begin(), n.BeginFiltered()
		for time := range 200 {
			run.Step(lasso.At(time))
			if err := filtered.Step(context.Background(), lasso.At(time)); err != nil || filtered.Outputs() != run.Outputs() {
				t.Fatalf("at time %d got %s and %v, want %s\n%v", time, filtered.Outputs(), err, run.Outputs(), n)
			}
		}
		if !modeltest.Must(filtered.Exact(context.Background()))(t).Equal(run) {
			t.Fatalf("the exact run did not catch up\n%v", n)
		}
	}
	leaky := modeltest.Network(t, "nets/leaky.yaml")
	check(t, leaky, modeltest.Lasso(t, "(01)", leaky.Inputs))
	check(t, leaky, modeltest.Lasso(t, "11(01)", leaky.Inputs))
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		n := randmodel.Network(r, randmodel.AnyNetworkShape(r, r.IntN(3), 6))
		check(t, n, randmodel.Lasso(r, len(n.Inputs), 40))
	})
}

func contractingNetwork() (*nets.Network, automata.Lasso) {
	r := randmodel.Seeded(1)
	n := randmodel.Network(r, randmodel.NetworkShape{Inputs: 1, Sigmoid: 16, Outputs: 2, Denominator: 100, Spread: 9})
	return n, automata.Lasso{Cycle: randmodel.Word(r, 1, 1000)}
}

func BenchmarkFilteredStep(b *testing.B) {
	n, lasso := contractingNetwork()
	filtered := n.BeginFiltered()
	for time := 0; b.Loop(); time++ {
		if err := filtered.Step(b.Context(), lasso.At(time)); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkThousandExactSteps(b *testing.B) {
	n, lasso := contractingNetwork()
	for b.Loop() {
		run := n.Begin()
		for _, letter := range lasso.Cycle {
			run.Step(letter)
		}
	}
}
