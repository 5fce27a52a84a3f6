package lyapunov

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// space is an embedded series. State i is values[i], values[i+Lag], and so on. Each of the first `states` states
// can be followed for `horizon` steps.
type space struct {
	Embedding
	values          []float64
	states, horizon int
}

// pair is two states, by their times.
type pair struct{ first, second int }

// curveSamples is the most steps at which the divergence is measured.
const curveSamples = 200

func (s space) stride() int { return (s.horizon + curveSamples - 1) / curveSamples }

func embed(ctx context.Context, values []float64, e Embedding) (space, error) {
	n := len(values)
	if e.Dimension < 0 || e.Dimension > MaxDimension || min(e.Lag, e.Theiler) < 0 || max(e.Lag, e.Theiler) > n {
		return space{}, fmt.Errorf("an embedding has a dimension from 1 to %d, and a lag and a Theiler window shorter than the series", MaxDimension)
	}
	if e.Lag == 0 {
		e.Lag = chooseLag(values)
	}
	// A sine's period is about seven such lags.
	e.Theiler = cmp.Or(e.Theiler, max(10, min(8*e.Lag, n/10)))
	if e.Dimension == 0 {
		var err error
		if e.Dimension, err = chooseDimension(ctx, values, e); err != nil {
			return space{}, err
		}
	}
	s := newSpace(values, e, min(n/5, max(curveSamples, 100*e.Lag)))
	if !s.roomy() {
		return space{}, fmt.Errorf("the series is too short for dimension %d, lag %d and Theiler window %d: it has %d values", e.Dimension, e.Lag, e.Theiler, n)
	}
	return s, nil
}

func newSpace(values []float64, e Embedding, horizon int) space {
	return space{e, values, len(values) - (e.Dimension-1)*e.Lag - horizon, horizon}
}

// roomy reports whether every state has others outside its Theiler window.
func (s space) roomy() bool { return s.states > 2*s.Theiler+20 }

// chooseLag takes the lag at which the autocorrelation falls to 1 − 1/e, as Rosenstein et al. do, or 1 if it never does.
func chooseLag(values []float64) int {
	deviations := centred(values)
	for lag := 1; lag <= len(values)/50; lag += 1 + lag/8 {
		if correlation(deviations, lag) < 1-1/math.E {
			return lag
		}
	}
	return 1
}

// chooseDimension takes the least dimension from 2 with hardly any false neighbours, those that one more coordinate
// would tear apart (Kennel, Brown and Abarbanel, Phys. Rev. A 45, 1992). Noise has many in every dimension, and gets 2.
func chooseDimension(ctx context.Context, values []float64, e Embedding) (int, error) {
	values = values[:min(len(values), 4000*e.Lag, 100_000)]
	spread := stat.StdDev(values, nil)
	best, fewest := 2, 0.1
	for e.Dimension = 2; e.Dimension <= 6 && fewest > 0.01; e.Dimension++ {
		s := newSpace(values, e, e.Lag)
		if !s.roomy() {
			break
		}
		pairs, err := s.neighbours(ctx, 500, false)
		if err != nil {
			return 0, err
		}
		torn, next := 0, e.Dimension*e.Lag
		for _, p := range pairs {
			gap := math.Abs(values[p.first+next] - values[p.second+next])
			if gap > min(10*math.Sqrt(s.squaredDistance(p.first, p.second)), 2*spread) {
				torn++
			}
		}
		if share := float64(torn) / float64(max(len(pairs), 1)); share < fewest {
			best, fewest = e.Dimension, share
		}
	}
	return best, nil
}

func (s *space) squaredDistance(i, j int) (sum float64) {
	for range s.Dimension {
		gap := s.values[i] - s.values[j]
		sum += gap * gap
		i, j = i+s.Lag, j+s.Lag
	}
	return sum
}

// meanLogDistance follows the pairs for some steps. It leaves out those that then coincide, and reports whether any
// are apart.
func (s *space) meanLogDistance(pairs []pair, step int) (mean float64, apart bool) {
	// One logarithm serves a whole product, which is flushed before it can leave the range of a float.
	const tiny = 1e-150
	sum, product, count := 0.0, 1.0, 0
	for _, p := range pairs {
		if squared := s.squaredDistance(p.first+step, p.second+step); squared > tiny {
			count++
			product *= squared
			if product < tiny || product > 1/tiny {
				sum, product = sum+math.Log(product), 1
			}
		}
	}
	if count == 0 {
		return 0, false
	}
	return (sum + math.Log(product)) / float64(2*count), true
}

// unrelated is the mean log distance of states taken at random between two times: the level at which divergence ends.
func (s *space) unrelated(from, to int) float64 {
	random := rand.New(rand.NewPCG(1, 1))
	pairs := make([]pair, 4000)
	for i := range pairs {
		pairs[i] = pair{from + random.IntN(to-from), from + random.IntN(to-from)}
	}
	level, _ := s.meanLogDistance(pairs, 0)
	return level
}

func centred(values []float64) []float64 {
	deviations := append([]float64(nil), values...)
	floats.AddConst(-stat.Mean(values, nil), deviations)
	floats.Scale(1/floats.Norm(deviations, 2), deviations)
	return deviations
}

// correlation takes deviations from the mean whose squares sum to 1.
func correlation(deviations []float64, lag int) float64 {
	return floats.Dot(deviations[lag:], deviations[:len(deviations)-lag])
}

// autocorrelation is measured at lag 0 and up to 50 more.
func autocorrelation(values []float64, stride int) (curve []Sample) {
	deviations := centred(values)
	for lag := 0; lag <= min(50*stride, len(values)/2); lag += stride {
		curve = append(curve, Sample{lag, correlation(deviations, lag)})
	}
	return curve
}
