package rnn

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/nets"
)

// randomLayer has coarse weights half the time, so that sums often land just on a threshold.
func randomLayer(random *rand.Rand, activation Activation) *Layer {
	unit := []int64{2, 1000}[random.IntN(2)]
	vector := func(size int) (values []*big.Rat) {
		for range size {
			values = append(values, big.NewRat(random.Int64N(2*unit+1)-unit, unit))
		}
		return values
	}
	matrix := func(height, width int) (rows [][]*big.Rat) {
		for range height {
			rows = append(rows, vector(width))
		}
		return rows
	}
	cells, inputs, outputs := 1+random.IntN(4), 1+random.IntN(3), 1+random.IntN(3)
	return &Layer{
		Activation: activation, Recurrent: matrix(cells, cells), Input: matrix(cells, inputs), Readout: matrix(outputs, cells),
		Bias: vector(cells), ReadoutBias: vector(outputs), FiresAt: vector(1)[0],
		Initial: mapped(vector(cells), func(z *big.Rat) *big.Rat { return activate(activation, z) }),
	}
}

func activate(activation Activation, z *big.Rat) *big.Rat {
	low, high := big.NewRat(0, 1), big.NewRat(1, 1)
	if activation == Hardtanh {
		low.Neg(high)
	}
	switch {
	case z.Cmp(low) < 0:
		return low
	case z.Cmp(high) > 0 || activation == Step:
		return high
	}
	return z
}

func dot(start *big.Rat, weights, values []*big.Rat) *big.Rat {
	total := new(big.Rat).Set(start)
	for i := range weights {
		total.Add(total, new(big.Rat).Mul(weights[i], values[i]))
	}
	return total
}

// disagreement runs the layer's recurrence as its user would, beside the network, on a random word.
func disagreement(random *rand.Rand, l *Layer, network *nets.Network) error {
	run, h := network.Begin(), l.Initial
	due := automata.MakeBits(len(l.Readout), func(int) bool { return false })
	for step := range 12 {
		if run.Outputs() != due {
			return fmt.Errorf("the outputs at step %d are %s, want %s", step, run.Outputs(), due)
		}
		for i, want := range h {
			got := run.Value(i)
			if l.Activation == Hardtanh {
				got = dot(big.NewRat(-1, 1), []*big.Rat{big.NewRat(2, 1)}, []*big.Rat{got})
			}
			if got.Cmp(want) != 0 {
				return fmt.Errorf("cell %d at step %d is %s, want %s", i, step, got, want)
			}
		}
		due = automata.MakeBits(len(l.Readout), func(i int) bool { return dot(l.ReadoutBias[i], l.Readout[i], h).Cmp(l.FiresAt) >= 0 })
		var u, next []*big.Rat
		for range l.Input[0] {
			u = append(u, big.NewRat(random.Int64N(2), 1))
		}
		for i := range h {
			next = append(next, activate(l.Activation, dot(dot(l.Bias[i], l.Input[i], u), l.Recurrent[i], h)))
		}
		h = next
		run.Step(automata.MakeBits(len(u), func(i int) bool { return u[i].Sign() != 0 }))
	}
	return nil
}

func TestNetworkFollowsTheRecurrence(t *testing.T) {
	for seed := range 900 {
		random := rand.New(rand.NewPCG(1, uint64(seed)))
		layer := randomLayer(random, Clamp+Activation(seed%3))
		written := modeltest.Must(layer.Network(t.Context()))(t).String()
		if err := disagreement(random, layer, modeltest.Must(nets.Parse("written", written))(t)); err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, written)
		}
	}
}

func TestComparisonNoticesEachMutation(t *testing.T) {
	nudge := func(value *big.Rat) { value.Sub(value, big.NewRat(1, 4)) }
	for name, mutate := range map[string]func(*Layer){
		"recurrent":    func(l *Layer) { nudge(l.Recurrent[0][0]) },
		"input":        func(l *Layer) { nudge(l.Input[0][0]) },
		"bias":         func(l *Layer) { nudge(l.Bias[0]) },
		"readout":      func(l *Layer) { nudge(l.Readout[0][0]) },
		"readout bias": func(l *Layer) { nudge(l.ReadoutBias[0]) },
		"order":        func(l *Layer) { slices.Reverse(l.Recurrent) },
		"initial":      func(l *Layer) { l.Initial = nil },
		"strictness":   func(l *Layer) { l.FiresAt.Add(l.FiresAt, big.NewRat(1, 1<<60)) },
	} {
		for activation := Clamp; activation <= Step; activation++ {
			noticed := false
			for seed := uint64(0); seed < 100 && !noticed; seed++ {
				layer, mutant := randomLayer(rand.New(rand.NewPCG(2, seed)), activation), randomLayer(rand.New(rand.NewPCG(2, seed)), activation)
				mutate(mutant)
				noticed = disagreement(rand.New(rand.NewPCG(3, seed)), layer, modeltest.Must(mutant.Network(t.Context()))(t)) != nil
			}
			if !noticed {
				t.Errorf("%s: a change of the %s passes", activation, name)
			}
		}
	}
}

// With no input and no bias a hardtanh layer stays at 0, however its weights are rounded. Its network does not.
func TestRoundingTheLayerIsNotRoundingTheNetwork(t *testing.T) {
	row := slices.Repeat([]*big.Rat{big.NewRat(1, 10)}, 4)
	layer := &Layer{Activation: Hardtanh, Recurrent: slices.Repeat([][]*big.Rat{row}, 4), Readout: [][]*big.Rat{row}}
	first := modeltest.Must(layer.WithWeightBits(8).Network(t.Context()))(t)
	second := modeltest.Must(layer.Network(t.Context()))(t).WithWeightBits(8)
	got := fmt.Sprint(first.Cells[0].Sum.Cells[0].Weight, first.Next(first.Start(), "")[0], second.Next(second.Start(), "")[0], row[0])
	if want := "13/128 1/2 129/256 1/10"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWithWeightBitsRoundsEveryWeight(t *testing.T) {
	layer := randomLayer(rand.New(rand.NewPCG(4, 0)), Hardtanh)
	all := func(l *Layer) []*big.Rat {
		return slices.Concat(slices.Concat(l.Recurrent, l.Input, l.Readout, [][]*big.Rat{l.Bias, l.ReadoutBias})...)
	}
	for _, weight := range all(layer) {
		weight.SetFrac64(-3, 8)
	}
	for i, weight := range all(layer.WithWeightBits(2)) {
		if weight.RatString() != "-1/4" {
			t.Errorf("weight %d is %s, want -1/4", i, weight)
		}
	}
}

func TestLayerRefusals(t *testing.T) {
	for want, spoil := range map[string]func(*Layer){
		"no activation":                 func(l *Layer) { l.Activation = 0 },
		"needs recurrent and readout":   func(l *Layer) { l.Readout = nil },
		"number of biases":              func(l *Layer) { l.Bias = append(l.Bias, l.Bias[0]) },
		"recurrent weights in a row":    func(l *Layer) { l.Recurrent[0] = nil },
		"a clamp cell lies in [0, 1]":   func(l *Layer) { l.Initial[0] = big.NewRat(-1, 2) },
		"hardtanh cell lies in [-1, 1]": func(l *Layer) { l.Activation, l.Initial[0] = Hardtanh, big.NewRat(-3, 2) },
		"a step cell is 0 or 1":         func(l *Layer) { l.Activation, l.Initial[0] = Step, big.NewRat(1, 2) },
		`unknown output "z"`:            func(l *Layer) { l.Meaningful = "Inf(z)" },
	} {
		layer := randomLayer(rand.New(rand.NewPCG(5, 0)), Clamp)
		spoil(layer)
		if _, err := layer.Network(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, _, reading := filesOf("1", "", "1", "").Read(ctx)
	_, converting := randomLayer(rand.New(rand.NewPCG(6, 0)), Step).Network(ctx)
	if !errors.Is(reading, context.Canceled) || !errors.Is(converting, context.Canceled) {
		t.Errorf("got %v and %v", reading, converting)
	}
}

func TestParseActivation(t *testing.T) {
	for name, want := range map[string]string{
		"Hard_Tanh": "hardtanh <nil>", "clamp": "clamp <nil>", "STEP": "step <nil>",
		"tanh": "curved", "sigmoid": "curved", "ReLU": "unbounded", "leaky_relu": "unbounded", "relu6": "stops at 6", "hard_sigmoid": "slope",
		"hardtan": `did you mean "hardtanh"`,
	} {
		if got := fmt.Sprint(ParseActivation(name)); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
