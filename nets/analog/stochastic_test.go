package analog_test

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/internal/yamldoc"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
)

var ones = automata.Lasso{Cycle: automata.Word{"1"}}

func document(t testing.TB, text string) yamldoc.Node {
	t.Helper()
	root, err := yamldoc.Parse("test.yaml", text)
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func stochastic(t testing.TB, text string) *analog.Stochastic {
	t.Helper()
	s, err := analog.DecodeStochastic(t.Context(), document(t, text), nil)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return s
}

func withKeys(keys string) string { return "{kind: network, inputs: [u], " + keys + "}" }

// withCoins turns the last two of the three inputs of a random network into coins.
func withCoins(t testing.TB, n fmt.Stringer, names []string, probabilities [2]*big.Rat) *analog.Stochastic {
	t.Helper()
	coins := fmt.Sprintf("[%s]\ncoins: {%s: %s, %s: %s}", names[0], names[1], probabilities[0], names[2], probabilities[1])
	return stochastic(t, strings.Replace(n.String(), "["+strings.Join(names, ", ")+"]", coins, 1))
}

func counted(t testing.TB, s *analog.Stochastic, trial analog.Trial) [][]int {
	t.Helper()
	counts, err := s.Count(t.Context(), trial)
	if err != nil {
		t.Fatal(err)
	}
	return counts
}

// exactChances follows every way that two coins, the last inputs, can fall.
func exactChances(t *testing.T, n *analog.Network, probabilities [2]*big.Rat, trial analog.Trial) [][]big.Rat {
	chances := make([][]big.Rat, trial.Steps+1)
	var visit func(run *analog.Run, time int, chance *big.Rat)
	visit = func(run *analog.Run, time int, chance *big.Rat) {
		if chances[time] == nil {
			chances[time] = make([]big.Rat, len(run.Outputs()))
		}
		for output := range chances[time] {
			if run.Fires(output) {
				chances[time][output].Add(&chances[time][output], chance)
			}
		}
		if time == trial.Steps {
			return
		}
		for _, faces := range []automata.Letter{"00", "01", "10", "11"} {
			next, share := run.Clone(), new(big.Rat).Set(chance)
			for i, p := range probabilities {
				if !faces.Has(i) {
					p = new(big.Rat).Sub(big.NewRat(1, 1), p)
				}
				share.Mul(share, p)
			}
			if err := next.Step(t.Context(), trial.Stream.At(time)+faces); err != nil {
				t.Fatal(err)
			}
			visit(next, time+1, share)
		}
	}
	start, err := n.Begin(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	visit(start, 0, big.NewRat(1, 1))
	return chances
}

func TestFrequenciesMatchExactProbabilities(t *testing.T) {
	uncertain := 0
	for seed := range uint64(60) {
		r := randmodel.Seeded(seed)
		n := analog.Static(randmodel.Network(r, randmodel.AnyNetworkShape(r, 3, 3)))
		trial := analog.Trial{Stream: randmodel.Lasso(r, 1, 4), Steps: 4, Runs: 20_000, Seed: seed}
		if seed%4 == 0 {
			n, trial.Runs = randmodel.Analog(r, n.Rational, randmodel.Periodic(r, "w")), 400
		}
		probabilities := [2]*big.Rat{big.NewRat(int64(r.IntN(8)), 7), big.NewRat(int64(1+r.IntN(3)), 4)}
		written := withCoins(t, n, n.Rational.Inputs, probabilities).String()
		counts := counted(t, stochastic(t, written), trial)
		for time, row := range exactChances(t, n, probabilities, trial) {
			for output := range row {
				p, _ := row[output].Float64()
				mean, slack := p*float64(trial.Runs), 0.0
				if !row[output].IsInt() {
					uncertain, slack = uncertain+1, 2+4.5*math.Sqrt(mean*(1-p))
				}
				if got := counts[time][output]; math.Abs(float64(got)-mean) > slack {
					t.Errorf("seed %d, t=%d, output %d: %d of %d runs, with probability %g\n%s", seed, time, output, got, trial.Runs, p, written)
				}
			}
		}
	}
	if uncertain < 100 {
		t.Errorf("only %d probabilities were strictly between 0 and 1", uncertain)
	}
}

func TestRealProbabilitiesAndWeightsSurviveWriting(t *testing.T) {
	s := stochastic(t, withKeys(`reals: {r: sqrt(2)/2}, coins: {c: r, "d 1": pi/4}, outputs: {y: 2*r*c, z: (c + "d 1" - u)/r}`))
	const runs = 10_000
	last := counted(t, stochastic(t, s.String()), analog.Trial{Stream: ones, Steps: 1, Runs: runs})[1]
	for output, p := range []float64{math.Sqrt2 / 2, math.Sqrt2 / 2 * math.Pi / 4} {
		if got := float64(last[output]) / runs; math.Abs(got-p) > 0.02 {
			t.Errorf("output %d has the frequency %g, want %g", output, got, p)
		}
	}
}

func TestCountsDoNotDependOnCores(t *testing.T) {
	s := stochastic(t, withKeys("coins: {c: 1/3}, sigmoid: {x: x/2 + c/2}, outputs: {y: 3*x}"))
	trial := analog.Trial{Stream: ones, Steps: 7, Runs: 10_001, Seed: 3}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := counted(t, s, trial)
	if runtime.GOMAXPROCS(5); !reflect.DeepEqual(counted(t, s, trial), alone) {
		t.Error("five workers count otherwise than one")
	}
	if trial.Seed++; reflect.DeepEqual(counted(t, s, trial), alone) {
		t.Error("the seed makes no difference")
	}
}

func TestSampleShowsItsCoinsAndIsTheFirstRun(t *testing.T) {
	for _, weight := range []string{"1/2", "r"} {
		for _, steps := range []int{50, 1100} {
			s := stochastic(t, withKeys("reals: {r: sqrt(2)/2}, coins: {c: 1/3}, sigmoid: {x: "+weight+"*x + c/4}, outputs: {y: c, z: 5*x}"))
			sample, err := s.Begin(t.Context(), 9)
			if err != nil {
				t.Fatal(err)
			}
			for time, row := range counted(t, s, analog.Trial{Stream: ones, Steps: steps, Runs: 1, Seed: 9})[1:] {
				values, err := sample.Values(t.Context())
				if err := errors.Join(err, sample.Step(t.Context(), "1")); err != nil {
					t.Fatal(err)
				}
				if want := fmt.Sprint(values[1], fmt.Sprint(row[1])); string(sample.Outputs()) != want || values[1].String() != fmt.Sprint(row[0]) {
					t.Fatalf("t=%d: the coin is %v, and then the outputs are %s but the counts %v", time, values[1], sample.Outputs(), row)
				}
			}
		}
	}
}

func TestWilson(t *testing.T) {
	// Newcombe (1998), Two-sided confidence intervals for the single proportion, Table I.
	for _, c := range []struct {
		count, runs int
		low, high   float64
	}{{81, 263, 0.2553, 0.3662}, {15, 148, 0.0624, 0.1605}, {0, 20, 0, 0.1611}, {1, 29, 0.0061, 0.1718}, {20, 20, 0.8389, 1}} {
		if low, high := analog.Wilson(c.count, c.runs); math.Abs(low-c.low) > 1e-4 || math.Abs(high-c.high) > 1e-4 || low < 0 || high > 1 {
			t.Errorf("%+v: got [%g, %g]", c, low, high)
		}
	}
}

func TestClass(t *testing.T) {
	const declared = "reals: {r: sqrt(2)/2}, evolving: {w: {cycle: [0, 1]}, v: {cycle: [1, 0]}}, coins: {c: 1/3, d: r, sure: 1}, outputs: {y: x}, "
	for keys, want := range map[string]string{
		"sigmoid: {x: 2*x - u}": "regular (deterministic", "sigmoid: {x: 2*r*r*x - d}": "regular (stochastic",
		"threshold: {x: r*x + c}": "regular", "sigmoid: {x: r*x + c}, precision: 4": "regular", "sigmoid: {x: (w + v)*u}": "regular",
		"sigmoid: {x: x/2 + sure/2}": "P (", "sigmoid: {x: x}, initial: {x: 1/2}": "P (",
		"sigmoid: {x: x/2 + c/2}": "BPP/log* (stochastic, with rational weights;", "sigmoid: {x: x/2 + d/2}": "BPP/log* (stochastic, with rational weights and a real",
		"sigmoid: {x: r*x + u}": "P/poly (deterministic", "sigmoid: {x: r*c}": "P/poly (stochastic", "sigmoid: {x: w*c}": "none",
	} {
		class, err := stochastic(t, withKeys(declared+keys)).Class(t.Context())
		if got := class.Name + " (" + class.Reason; err != nil || !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, %v, want %s", keys, got, err, want)
		}
	}
}

func TestBadCoins(t *testing.T) {
	for keys, want := range map[string]string{
		"coins: {c: 4/3}": "outside [0, 1]", "coins: {c: -1e-40}": "outside [0, 1]", "coins: {c: 1 + sqrt(2)*1e-40}": "outside [0, 1]",
		"coins: {c: u}": "unknown real", "coins: [c]": "a mapping", "coins: {c: 1/2, u: 1/2}": `"u"`,
		"coins: {c: 1/2}, initial: {c: 1}": "is a coin", "coins: {c: 1/2}, sigmoid: {x: c*x}": "linear",
	} {
		if _, err := analog.DecodeStochastic(t.Context(), document(t, withKeys(keys+", outputs: {y: c}")), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", keys, err, want)
		}
	}
}

func TestOtherReadersRefuseCoins(t *testing.T) {
	text := withKeys("coins: {c: 1/2}, outputs: {y: c}")
	if _, err := nets.Parse("test.yaml", text); !errors.Is(err, nets.ErrStochastic) {
		t.Errorf("nets.Parse: %v", err)
	}
	if _, err := analog.Decode(t.Context(), document(t, text), nil); !errors.Is(err, nets.ErrStochastic) {
		t.Errorf("analog.Decode: %v", err)
	}
}

func BenchmarkCount(b *testing.B) {
	s := stochastic(b, withKeys("coins: {c: 1/3}, sigmoid: {x: x/2 + c/2}, outputs: {y: 3*x}"))
	for b.Loop() {
		counted(b, s, analog.Trial{Stream: ones, Steps: 20, Runs: 10_000})
	}
}
