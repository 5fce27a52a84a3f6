package lyapunov

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

type planeMap func(x, y float64) (float64, float64)

func logistic(r float64) planeMap {
	return func(x, _ float64) (float64, float64) { return r * x * (1 - x), 0 }
}

func henon(x, y float64) (float64, float64) { return 1 - 1.4*x*x + y, 0.3 * x }

func orbit(step planeMap, n int) []float64 {
	x, y, series := 0.1234, 0.05, make([]float64, n+1000)
	for i := range series {
		x, y = step(x, y)
		series[i] = x
	}
	return series[1000:]
}

func tabulate(n int, value func(t float64) float64) []float64 {
	series := make([]float64, n)
	for i := range series {
		series[i] = value(float64(i))
	}
	return series
}

// lorenz is sampled every 0.01 time units, in which its exponent is 0.906.
func lorenz(n int) []float64 {
	x, y, z := 1.0, 1.0, 20.0
	return tabulate(n+1000, func(float64) float64 {
		for range 100 {
			x, y, z = x+1e-4*10*(y-x), y+1e-4*(x*(28-z)-y), z+1e-4*(x*y-8*z/3)
		}
		return x
	})[1000:]
}

func rounded(series []float64, levels float64) []float64 {
	return tabulate(len(series), func(t float64) float64 { return math.Round(series[int(t)]*levels) / levels })
}

func estimate(t testing.TB, series []float64) Result {
	result, err := Estimate(t.Context(), series, Embedding{})
	if err != nil {
		t.Fatal(err)
	}
	for _, sample := range append(result.Divergence, result.Autocorrelation...) {
		if math.IsNaN(sample.Value) || math.IsInf(sample.Value, 0) {
			t.Fatalf("a curve holds %v", sample)
		}
	}
	return result
}

func expectExponent(t *testing.T, name string, series []float64, want, tolerance float64) {
	result := estimate(t, series)
	t.Logf("%s: %.4f for %.4f, %+v, steps %d to %d %s", name, result.Fit.Slope, want, result.Embedding, result.Fit.From, result.Fit.To, result.Reason)
	if result.Verdict != Chaotic || math.Abs(result.Fit.Slope/want-1) > tolerance {
		t.Errorf("%s: %s with exponent %.4f, want %.4f", name, result.Verdict, result.Fit.Slope, want)
	}
}

func TestKnownExponents(t *testing.T) {
	for _, n := range []int{1000, 20_000} {
		expectExponent(t, "logistic", orbit(logistic(4), n), math.Ln2, 0.03)
		expectExponent(t, "Hénon", orbit(henon, n), 0.419, 0.08)
	}
	expectExponent(t, "logistic in two bands", orbit(logistic(3.6), 20_000), 0.183, 0.08)
	expectExponent(t, "logistic in 8 bits", rounded(orbit(logistic(4), 20_000), 256), math.Ln2, 0.12)
	expectExponent(t, "Hénon in 3 decimals", rounded(orbit(henon, 20_000), 1000), 0.419, 0.08)
	expectExponent(t, "Lorenz", lorenz(50_000), 0.00906, 0.15)
	huge := orbit(logistic(4), 5000)
	expectExponent(t, "huge logistic", tabulate(5000, func(t float64) float64 { return huge[int(t)] * 1e308 }), math.Ln2, 0.03)
}

// The method's constants were fixed on other maps than these.
func TestOtherMaps(t *testing.T) {
	for name, step := range map[string]planeMap{
		"tent":   func(x, _ float64) (float64, float64) { return 1.9 * min(x, 1-x), 0 },
		"Ricker": func(x, _ float64) (float64, float64) { return 20 * x * math.Exp(-x), 0 },
		"cubic":  func(x, _ float64) (float64, float64) { return 3 * x * (1 - x*x), 0 },
		"sine":   func(x, _ float64) (float64, float64) { return 0.99 * math.Sin(math.Pi*x), 0 },
		"Lozi":   func(x, y float64) (float64, float64) { return 1 - 1.7*math.Abs(x) + 0.5*y, x },
		"Ikeda": func(x, y float64) (float64, float64) {
			sin, cos := math.Sincos(0.4 - 6/(1+x*x+y*y))
			return 1 + 0.9*(x*cos-y*sin), 0.9 * (x*sin + y*cos)
		},
	} {
		expectExponent(t, name, orbit(step, 20_000), trueExponent(step), 0.08)
	}
}

// trueExponent follows a second orbit at a tiny fixed distance.
func trueExponent(step planeMap) (mean float64) {
	const steps, distance = 200_000, 1e-9
	x, y, dx, dy := 0.1234, 0.05, distance, 0.0
	for range steps {
		u, v := step(x+dx, y+dy)
		x, y = step(x, y)
		growth := math.Hypot(u-x, v-y) / distance
		mean, dx, dy = mean+math.Log(growth)/steps, (u-x)/growth, (v-y)/growth
	}
	return mean
}

func TestNothingElseIsChaotic(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		n, pace, noise := []int{100, 300, 2000, 10_000}[seed%4], 0.01+random.Float64()*random.Float64(), math.Pow(10, -4*random.Float64())
		var walk, speed, position, red, swing, previous float64
		for name, value := range map[string]func(float64) float64{
			"white noise":     func(float64) float64 { return random.NormFloat64() },
			"coin flips":      func(float64) float64 { return float64(random.IntN(2)) },
			"sine":            func(t float64) float64 { return math.Sin(pace * t) },
			"rounded sine":    func(t float64) float64 { return math.Round(100 * math.Sin(pace*t)) },
			"noisy sine":      func(t float64) float64 { return math.Sin(pace*t) + noise*random.NormFloat64() },
			"two tones":       func(t float64) float64 { return math.Sin(pace*t) + math.Sin(pace*t*math.Phi) },
			"chirp":           func(t float64) float64 { return math.Sin(pace * t * (1 + t/float64(n))) },
			"noisy cycle":     func(t float64) float64 { return math.Mod(t*t, 7) + noise*random.NormFloat64() },
			"trend":           func(t float64) float64 { return t },
			"noisy trend":     func(t float64) float64 { return t + random.NormFloat64()/noise },
			"growth":          func(t float64) float64 { return math.Exp(50 * t / float64(n)) },
			"growing swing":   func(t float64) float64 { return math.Exp(30*t/float64(n)) * math.Sin(pace*t) },
			"random walk":     func(float64) float64 { walk += random.NormFloat64(); return walk },
			"integrated walk": func(float64) float64 { speed += random.NormFloat64(); position += speed; return position },
			"red noise":       func(float64) float64 { red = 0.95*red + random.NormFloat64(); return red },
			"resonant noise": func(float64) float64 {
				swing, previous = 1.98*math.Cos(pace)*swing-0.9801*previous+random.NormFloat64(), swing
				return swing
			},
		} {
			random = rand.New(rand.NewPCG(seed, 1)) // so that the order of the map does not matter
			if result := estimate(t, tabulate(n, value)); result.Verdict == Chaotic || name == "white noise" && result.Verdict != NoScaling {
				t.Errorf("%s, seed %d: %s %+v %+v", name, seed, result.Verdict, result.Fit, result.Embedding)
			}
		}
	}
}

func TestCycles(t *testing.T) {
	chaos := orbit(logistic(4), 3000)
	for name, c := range map[string]struct {
		series []float64
		want   Cycle
	}{
		"logistic":    {orbit(logistic(3.5), 500), Cycle{4, 0}},
		"sine":        {tabulate(5000, func(t float64) float64 { return math.Sin(2 * math.Pi * t / 50) }), Cycle{50, 0}},
		"after chaos": {append(chaos[:3000:3000], chaos[2700:]...), Cycle{300, 2700}},
		"at rest":     {append(chaos[:200:200], make([]float64, 100)...), Cycle{1, 200}},
	} {
		if result := estimate(t, c.series); result.Verdict != Periodic || result.Cycle != c.want {
			t.Errorf("%s: %s %+v, want %+v", name, result.Verdict, result.Cycle, c.want)
		}
	}
	for _, levels := range []float64{1, 4, 16} {
		if cycle, found := FindCycle(rounded(chaos, levels)); found {
			t.Errorf("chaos in %v levels has the cycle %+v", levels, cycle)
		}
	}
}

func TestTreeAgreesWithFullSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		levels, allowEqual := 2<<random.IntN(10), random.IntN(2) == 0
		values := tabulate(200, func(float64) float64 { return float64(random.IntN(levels)) })
		s := newSpace(values, Embedding{1 + random.IntN(4), 1 + random.IntN(3), random.IntN(20)}, 0)
		pairs, _ := s.neighbours(context.Background(), 200, allowEqual)
		if len(pairs) != s.states {
			t.Fatalf("%d of %d states have neighbours", len(pairs), s.states)
		}
		for _, p := range pairs {
			least := math.Inf(1)
			for other := range s.states {
				if d := s.squaredDistance(p.first, other); max(other-p.first, p.first-other) > s.Theiler && (d > 0 || allowEqual) {
					least = min(least, d)
				}
			}
			if got := s.squaredDistance(p.first, p.second); got != least {
				t.Fatalf("pair %v is at %v, and the nearest at %v", p, got, least)
			}
		}
	})
}

func TestRefusals(t *testing.T) {
	for want, series := range map[string][]float64{
		"too short": {1, 2, 3}, "constant": make([]float64, 200), "value 201 of the series is NaN": append(orbit(henon, 200), math.NaN()),
	} {
		if _, err := Estimate(t.Context(), series, Embedding{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Estimate(ctx, orbit(henon, 5000), Embedding{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
}

func BenchmarkEstimate(b *testing.B) {
	for _, n := range []int{20_000, 1_000_000} {
		series := orbit(henon, n)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				estimate(b, series)
			}
		})
	}
}

func ExampleEstimate() {
	series := []float64{0.3}
	for x := series[0]; len(series) < 5000; series = append(series, x) {
		x = 4 * x * (1 - x)
	}
	result, _ := Estimate(context.Background(), series, Embedding{})
	fmt.Printf("%s %.1f\n", result.Verdict, result.Fit.Slope)
	// Output: chaotic 0.7
}
