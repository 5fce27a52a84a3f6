package coin

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat"
)

// Range is where Tune looks. If both ends have the same amplitude, or the same noise, that one is fixed.
type Range struct{ Least, Most Shaking }

// Bistable returns the range in which a coin rests in its wells between hops, as in the paper's Figure 4. There
// the share of heads swings from below p to above it as the amplitude grows. Much more noise would also give p, but
// only by spreading the point evenly.
func Bistable() Range { return Range{Shaking{2, 0.003}, Shaking{3, 0.02}} }

// at maps any point of the plane into the range, with the noise on a logarithmic scale.
func (r Range) at(x []float64) Shaking {
	part := func(x float64) float64 { return math.Abs(math.Remainder(x, 2)) }
	shaking := r.Least
	shaking.Amplitude += part(x[0]) * (r.Most.Amplitude - r.Least.Amplitude)
	if r.Least.Noise < r.Most.Noise {
		shaking.Noise = min(r.Most.Noise, r.Least.Noise*math.Pow(r.Most.Noise/r.Least.Noise, part(x[1])))
	}
	return shaking
}

// Tuned is a shaking, with the mean share of heads that it gave on the noise that chose it.
type Tuned struct {
	Shaking
	Share       float64
	Evaluations int
}

// Tune brings the mean share of heads in a few runs to the coin's probability, by Nelder and Mead's method on fixed
// noise. It minimises the squared miss plus the variance of that mean, so it prefers shakings that depend little on
// the noise. There are many local minima, so short runs all over the range choose the start. It takes 3·10⁸ steps.
func (c Coin) Tune(ctx context.Context, within Range, seed uint64) (Tuned, error) {
	const (
		runs                       = 2 * lanes
		scouts                     = 48
		scoutingSteps, tuningSteps = 200_000, PaperSteps
		evaluations                = 30
		firstStride                = 0.02
	)
	if err := errors.Join(within.Least.check(1), within.Most.check(1)); err != nil {
		return Tuned{}, err
	}
	if within.Least.Noise == 0 && within.Most.Noise > 0 {
		return Tuned{}, errors.New("a range of noise must begin above 0")
	}
	var tuned Tuned
	var best []float64
	lowest := math.Inf(1)
	loss := func(x []float64, steps int) float64 {
		solved, err := c.solveAll(ctx, within.at(x), steps, runs, seed, tuningStreams)
		if err != nil {
			return math.Inf(1) // the context ended
		}
		var shares []float64
		for _, run := range solved {
			shares = append(shares, run.Share())
		}
		share, variance := stat.MeanVariance(shares, nil)
		miss := (share-c.p)*(share-c.p) + variance/runs
		tuned.Evaluations++
		if miss < lowest {
			lowest, best, tuned.Shaking, tuned.Share = miss, slices.Clone(x), within.at(x), share
		}
		return miss
	}
	for i := range scouts {
		// In a golden-ratio lattice no two points share a coordinate, so none is wasted if the other is fixed.
		loss([]float64{(float64(i) + 0.5) / scouts, math.Mod(float64(i)*math.Phi, 1)}, scoutingSteps)
	}
	if ctx.Err() != nil {
		return tuned, ctx.Err()
	}
	lowest = math.Inf(1)
	problem := optimize.Problem{Func: func(x []float64) float64 { return loss(x, tuningSteps) }}
	_, err := optimize.Minimize(problem, best, &optimize.Settings{FuncEvaluations: evaluations}, &optimize.NelderMead{SimplexSize: firstStride})
	return tuned, errors.Join(ctx.Err(), err)
}
