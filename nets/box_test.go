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

// spinning is a damped rotation by about 45°, whose boxes grow by a third at each step.
const spinning = `{kind: network, inputs: [u], sigmoid: {a: 0.67*a - 0.68*b + u/10 + 0.45 + high/50, b: 0.68*a + 0.67*b - 0.17},
	threshold: {high: 1.9*b}, outputs: {y: 2*a}}`

// countedContext counts the looks at it: a filtered run takes one for each step, and one more to step exactly.
type countedContext struct {
	context.Context
	looks int
}

func (c *countedContext) Err() error {
	c.looks++
	return nil
}

func TestADampedRotationNeedsNoExactSteps(t *testing.T) {
	const steps = 3000
	n, lasso := modeltest.Network(t, spinning), randmodel.Lasso(randmodel.Seeded(1), 1, 100)
	checkLeaps(t, n, lasso, steps)
	ctx, filtered := &countedContext{Context: t.Context()}, n.BeginFiltered()
	for time := range steps {
		if err := filtered.Step(ctx, lasso.At(time)); err != nil {
			t.Fatal(err)
		}
	}
	if ctx.looks > steps+10 {
		t.Errorf("about %d steps were exact", ctx.looks-steps)
	}
}

// The norms lie on both sides of 1, so a ball that was wrongly trusted would lose the run.
func TestBallsHoldTheRun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		cells := randmodel.Between(r, 2, 6)
		n := randmodel.Network(r, randmodel.NetworkShape{
			Inputs: 1, Sigmoid: cells, Threshold: r.IntN(2), Outputs: 2, Denominator: 30, Spread: randmodel.Between(r, 12, 28), Initial: true,
		})
		lasso, run, filtered := randmodel.Lasso(r, 1, 40), n.Begin(), n.BeginFiltered()
		for time := range 400 {
			run.Step(lasso.At(time))
			if err := filtered.Step(context.Background(), lasso.At(time)); err != nil || !filtered.Encloses(run) {
				t.Fatalf("at time %d the run escapes, or %v\n%v", time, err, n)
			}
		}
	})
}

func TestTheNormIsTestedExactly(t *testing.T) {
	for weights, want := range map[string]bool{
		"a: 0.6*a - 0.7999*b, b: 0.7999*a + 0.6*b": true,
		"a: 0.6*a - 0.8*b, b: 0.8*a + 0.6*b":       false,
		"a: 0.7*a + 0.7*b, b: 0.7*a + 0.7*b":       false,
		"a: 0.7*b + 0.7*c, b: 0, c: 0.9*a":         true,
		"a: 0.7*b + 0.72*c, b: 0, c: 0.9*a":        false,
	} {
		n := modeltest.Network(t, "{kind: network, inputs: [], outputs: {}, sigmoid: {"+weights+"}}")
		if got := n.ShrinksBalls(t.Context()); got != want {
			t.Errorf("%s: got %v", weights, got)
		}
	}
}

// A stepper keeps sums from one step to the next, so it is given unrelated boxes in a row.
func TestABooleanBoxIsTheLeastAroundTheSuccessors(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		n := randmodel.Network(r, randmodel.NetworkShape{Inputs: 1, Threshold: 3, Outputs: 1, Denominator: 3, Spread: 5, Feedback: true})
		stepper := n.NewBoxStepper()
		for range 6 {
			vague, box := make([]byte, 5), make(nets.Box, 4)
			for i := range vague {
				if vague[i] = "01?"[r.IntN(3)]; i < len(box) {
					box[i] = map[byte]nets.Interval{'1': {Low: nets.BoxUnit, High: nets.BoxUnit}, '?': {High: nets.BoxUnit}}[vague[i]]
				}
			}
			want := slices.Repeat(nets.Box{{Low: nets.BoxUnit}}, 4)
			for _, bits := range automata.Alphabet(5) {
				if !slices.EqualFunc(vague, []byte(bits), func(a, b byte) bool { return a == b || a == nets.Doubt }) {
					continue
				}
				values := make(nets.Values, 4)
				for i := range values {
					values[i] = big.NewRat(int64(bits[i]&1), 1)
				}
				for i, value := range n.Next(values, bits[4:]) {
					bound := int64(value.Sign()) * nets.BoxUnit
					want[i] = nets.Interval{Low: min(want[i].Low, bound), High: max(want[i].High, bound)}
				}
			}
			if stepper.Step(box, automata.Letter(vague[4:])); !slices.Equal(box, want) {
				t.Fatalf("%s went to %v, want %v\n%v", vague, box, want, n)
			}
			stepper = stepper.Clone()
		}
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
