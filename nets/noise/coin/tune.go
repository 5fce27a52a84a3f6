package coin

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/optimize"
)

// Range is where Tune looks. If both ends have the same amplitude, or the same noise, that one is fixed.
type Range struct{ Least, Most Shaking }

// Bistable returns the range in which a coin rests in its wells between hops, as in the paper's Figure 4. Much more
// noise would also give the probability, but only by spreading the point evenly.
func Bistable() Range { return Range{Shaking{2, 0.005}, Shaking{6, 0.25}} }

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

// Tune minimises the mean squared difference between a run's share of heads and the coin's probability, by Nelder
// and Mead's method on fixed noise. The share swings with the amplitude, so short runs on a grid choose the start.
// It takes about 3·10⁸ steps.
func (c Coin) Tune(ctx context.Context, within Range, seed uint64) (Tuned, error) {
	const (
		runs                       = 2 * lanes
		amplitudes, noises         = 12, 4
		scoutingSteps, tuningSteps = 200_000, PaperSteps
		evaluations                = 30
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
		var share, squares float64
		for _, run := range solved {
			share, squares = share+run.Share(), squares+(run.Share()-c.p)*(run.Share()-c.p)
		}
		if tuned.Evaluations++; squares < lowest {
			lowest, best, tuned.Shaking, tuned.Share = squares, []float64{x[0], x[1]}, within.at(x), share/runs
		}
		return squares
	}
	for i := range amplitudes * noises {
		loss([]float64{(float64(i/noises) + 0.5) / amplitudes, (float64(i%noises) + 0.5) / noises}, scoutingSteps)
	}
	if ctx.Err() != nil {
		return tuned, ctx.Err()
	}
	lowest = math.Inf(1)
	problem := optimize.Problem{Func: func(x []float64) float64 { return loss(x, tuningSteps) }}
	_, err := optimize.Minimize(problem, best, &optimize.Settings{FuncEvaluations: evaluations}, &optimize.NelderMead{SimplexSize: 0.5 / amplitudes})
	return tuned, errors.Join(ctx.Err(), err)
}
