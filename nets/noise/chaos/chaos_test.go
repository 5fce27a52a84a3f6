package chaos

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"
)

func train(t testing.TB, name string) (Map, *Trained) {
	m, _ := MapNamed(name)
	trained, err := m.Train(t.Context(), DefaultPoints, Training{Seed: 5, Epochs: DefaultEpochs})
	if err != nil {
		t.Fatal(err)
	}
	return m, trained
}

func sweep(t testing.TB, n *Network, noise Noise, levels ...Level) []Row {
	rows, err := n.Sweep(t.Context(), levels, noise)
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestThePapersExperiments(t *testing.T) {
	for _, name := range []string{"logistic", "henon"} {
		m, trained := train(t, name)
		if unseen := trained.PredictionError(m.Orbit(3000)); max(trained.FinalError(), unseen) >= m.ErrorBound {
			t.Errorf("%s: errors %g in training and %g beyond", name, trained.FinalError(), unseen)
		}
		rows := sweep(t, trained.Network, PseudoNoise(1, 10, 5000), Silent, Level(m.BestLevel), 8)
		silent, best, loud := rows[0], rows[1], rows[2]
		if len(silent.Periods) != 10 || len(silent.Automatic)+len(best.Periods) > 0 {
			t.Errorf("%s: %+v with no noise and %+v with it", name, silent, best)
		}
		for _, estimates := range []Estimates{best.Automatic, best.Plain, best.Jacobian} {
			if !(math.Abs(estimates.Mean()/m.Exponent-1) < 0.03) {
				t.Errorf("%s: exponents %v", name, estimates)
			}
		}
		if want := map[string]int{"henon": 10}[name]; loud.Escaped != want || len(loud.Plain) != 10-want {
			t.Errorf("%s: %+v under loud noise", name, loud)
		}
	}
}

// From this seed the first attempt has a small error, but of the wrong sign at 0.
func TestNoiseFreesTheLogisticOrbitFromZero(t *testing.T) {
	m, _ := MapNamed("logistic")
	trained, err := m.Train(t.Context(), DefaultPoints, Training{Seed: 9, Epochs: DefaultEpochs})
	if err != nil {
		t.Fatal(err)
	}
	if row := sweep(t, trained.Network, PseudoNoise(9, 10, 5000), 2)[0]; len(row.Periods) > 0 {
		t.Errorf("runs end in cycles of periods %v", row.Periods)
	}
}

func small(t *testing.T) *Network {
	m, _ := MapNamed("logistic")
	trained, err := m.Train(t.Context(), 200, Training{Seed: 1, Epochs: 200})
	if err != nil {
		t.Fatal(err)
	}
	return trained.Network
}

func TestSourcesDifferOnlyIfTheyDo(t *testing.T) {
	n := small(t)
	pseudo, faint := sweep(t, n, PseudoNoise(1, 10, 5000), 10), PseudoNoise(2, 10, 5000)
	if c := Compare(pseudo, sweep(t, n, faint, 10)); c.Differ() || math.IsNaN(c.Overall) {
		t.Errorf("two seeds give %+v", c)
	}
	for _, sequence := range faint {
		for i, x := range sequence {
			sequence[i] = x / 16
		}
	}
	if c := Compare(pseudo, sweep(t, n, faint, 10)); !c.Differ() {
		t.Errorf("full and faint noise give %+v", c)
	}
	// Here t = √2 with 2 degrees of freedom, so that p = 1 − t/√(2 + t²).
	if p := welch(Estimates{0, 2}, Estimates{2, 4}); math.Abs(p-(1-math.Sqrt2/2)) > 1e-9 {
		t.Errorf("p = %v", p)
	}
}

func TestCoresDoNotMatter(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := sweep(t, small(t), PseudoNoise(1, 4, 1000), Silent, 3)
	runtime.GOMAXPROCS(4)
	if four := sweep(t, small(t), PseudoNoise(1, 4, 1000), Silent, 3); !reflect.DeepEqual(one, four) {
		t.Errorf("%v on one core and %v on four", one, four)
	}
}

func TestDerivatives(t *testing.T) {
	for _, activation := range []Activation{Tanh, LogSigmoid} {
		n := Network{Design: Design{Inputs: 3, Hidden: 4, Activation: activation}}
		n.randomise(rand.New(rand.NewPCG(1, 2)))
		inputs, byInput, byWeight := []float64{0.3, -0.5, 0.1}, make([]float64, 3), make([]float64, len(n.Weights))
		value := n.evaluate(inputs, byWeight, byInput)
		for _, c := range [][2][]float64{{inputs, byInput}, {n.Weights, byWeight}} {
			for i, derivative := range c[1] {
				c[0][i] += 1e-7
				if quotient := (n.evaluate(inputs, nil, nil) - value) / 1e-7; math.Abs(quotient-derivative) > 1e-5 {
					t.Errorf("%v: derivative %d is %v, and the quotient %v", activation, i, derivative, quotient)
				}
				c[0][i] -= 1e-7
			}
		}
	}
}

func TestFiles(t *testing.T) {
	n := small(t)
	if back, err := Parse("f", n.String()); !reflect.DeepEqual(n, back) {
		t.Errorf("read back %v, %v", back, err)
	}
	for _, c := range [][3]string{
		{"format: 1", "format: 2", "format 2"}, {"inputs: 1", "inputs: 2", "a hidden cell is 4 numbers"},
		{"kind: predictor", "kind: network", "no trained network"}, {"range: [0, 1]", "range: [1, 1]", "the range"},
		{"starts: [", "starts: [NaN, ", "finite"},
	} {
		if _, err := Parse("f", strings.Replace(n.String(), c[0], c[1], 1)); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: got %v", c[1], err)
		}
	}
}

func TestNoiseFromNumbers(t *testing.T) {
	if noise, _ := ScaleNoise([]float64{10, 30, 20, 15}, 2, 2); !reflect.DeepEqual(noise, Noise{{-1, 1}, {0, -0.5}}) {
		t.Errorf("got %v", noise)
	}
	if _, err := ReadNoise(strings.NewReader("abc"), 2, 2); err == nil || !strings.Contains(err.Error(), "need 8 random bytes, and there are 3") {
		t.Errorf("got %v", err)
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	m, _ := MapNamed("henon")
	_, trainError := m.Train(ctx, DefaultPoints, Training{Epochs: DefaultEpochs})
	_, sweepError := small(t).Sweep(ctx, []Level{0}, PseudoNoise(1, 2, 1000))
	if !errors.Is(trainError, context.Canceled) || !errors.Is(sweepError, context.Canceled) {
		t.Errorf("got %v and %v", trainError, sweepError)
	}
}

func BenchmarkTrainAndSweep(b *testing.B) {
	for b.Loop() {
		_, trained := train(b, "henon")
		sweep(b, trained.Network, PseudoNoise(1, 10, 5000), Silent, 0, 1, 2, 3, 4)
	}
}

func ExampleNetwork_Sweep() {
	logistic, _ := MapNamed("logistic")
	trained, _ := logistic.Train(context.Background(), DefaultPoints, Training{Seed: 1, Epochs: DefaultEpochs})
	rows, _ := trained.Sweep(context.Background(), []Level{Silent, 3}, PseudoNoise(1, 10, 5000))
	fmt.Printf("%d cycles with no noise; exponent %.2f with it\n", len(rows[0].Periods), rows[1].Automatic.Mean())
	// Output: 10 cycles with no noise; exponent 0.69 with it
}
