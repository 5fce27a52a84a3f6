package chaos

import (
	"context"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/omeganet/omeganet/nets/noise/lyapunov"
)

// Level is the k of noise that is uniform over 2^k units of the last place, or Silent.
type Level int

// Silent is the level of no noise at all.
const Silent Level = math.MinInt32

func (k Level) amplitude() float64 { return math.Ldexp(1, int(k)) }

// Estimates are the exponents of some runs.
type Estimates []float64

// Mean is NaN if there are no estimates.
func (e Estimates) Mean() float64 { return stat.Mean(e, nil) }

// Deviation is the sample standard deviation, or NaN if there are fewer than two estimates.
func (e Estimates) Deviation() float64 {
	if len(e) < 2 {
		return math.NaN()
	}
	return stat.StdDev(e, nil)
}

// Row is the runs at one level. Those that escaped or ended in a cycle are counted and give no estimate.
type Row struct {
	Level Level
	// Automatic is from lyapunov.Estimate, Plain from lyapunov.Plain over steps 0 to 5, and Jacobian from the network.
	Automatic, Plain, Jacobian Estimates
	// Periods has the period of each run that ended in a cycle, in rising order.
	Periods []int
	// NoScaling counts the runs that have no automatic estimate only.
	Escaped, NoScaling int
}

// Sweep runs the network on every sequence of noise at every level, on all cores. A sequence must be at least
// lyapunov.MinPoints long.
func (n *Network) Sweep(ctx context.Context, levels []Level, noise Noise) ([]Row, error) {
	runs := make([]Row, len(levels)*len(noise))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range runs {
		group.Go(func() (err error) {
			run := i % len(noise)
			// Starts are spread out, since runs from adjacent ones would at first be the same orbit.
			places := len(n.Starts) - n.Inputs + 1
			runs[i], err = n.measure(ctx, n.Starts[run*places/len(noise):], noise[run], levels[i/len(noise)])
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	rows := make([]Row, len(levels))
	for i, run := range runs {
		row := &rows[i/len(noise)]
		*row = Row{
			Level: levels[i/len(noise)], Automatic: append(row.Automatic, run.Automatic...),
			Plain: append(row.Plain, run.Plain...), Jacobian: append(row.Jacobian, run.Jacobian...),
			Periods: append(row.Periods, run.Periods...), Escaped: row.Escaped + run.Escaped, NoScaling: row.NoScaling + run.NoScaling,
		}
		slices.Sort(row.Periods)
	}
	return rows, nil
}

// measure returns the row of a single run.
func (n *Network) measure(ctx context.Context, start, noise []float64, level Level) (row Row, err error) {
	orbit, err := n.Run(ctx, start, noise, level.amplitude())
	if err != nil || orbit.Escaped {
		return Row{Escaped: 1}, err
	}
	if cycle, found := lyapunov.FindCycle(orbit.Values); found {
		return Row{Periods: []int{cycle.Period}}, nil
	}
	if !math.IsNaN(orbit.Exponent) && !math.IsInf(orbit.Exponent, 0) {
		row.Jacobian = Estimates{orbit.Exponent}
	}
	embedding := lyapunov.Embedding{Dimension: max(2, n.Inputs), Lag: 1, Theiler: 10}
	result, err := lyapunov.Estimate(ctx, orbit.Values, embedding)
	if err != nil {
		return Row{}, err
	}
	if result.Verdict == lyapunov.Chaotic {
		row.Automatic = Estimates{result.Fit.Slope}
	} else {
		row.NoScaling = 1
	}
	slope, ok, err := lyapunov.Plain(ctx, orbit.Values, embedding, 5)
	if ok {
		row.Plain = Estimates{slope}
	}
	return row, err
}

// Significance is the chance, at most, that Compare tells two sweeps apart whose noise is alike.
const Significance = 0.01

// Comparison is Welch's t-test on two sweeps over the same levels.
type Comparison struct {
	// ByLevel is each level's two-sided p-value, or NaN where a sweep has fewer than two estimates.
	ByLevel []float64
	// Overall is the least of them times their number (Bonferroni), or NaN if there are none.
	Overall float64
}

// Differ reports whether the sweeps differ by more than chance.
func (c Comparison) Differ() bool { return c.Overall < Significance }

// Compare tests whether two sweeps have the same mean automatic estimates.
func Compare(left, right []Row) (c Comparison) {
	var tested []float64
	for i := range left {
		p := welch(left[i].Automatic, right[i].Automatic)
		c.ByLevel = append(c.ByLevel, p)
		if !math.IsNaN(p) {
			tested = append(tested, p)
		}
	}
	c.Overall = math.NaN()
	if len(tested) > 0 {
		c.Overall = min(1, slices.Min(tested)*float64(len(tested)))
	}
	return c
}

func welch(a, b Estimates) float64 {
	sizeA, sizeB := float64(len(a)), float64(len(b))
	varianceA, varianceB := a.Deviation()*a.Deviation()/sizeA, b.Deviation()*b.Deviation()/sizeB
	variance := varianceA + varianceB
	if !(variance > 0) {
		return math.NaN()
	}
	freedom := variance * variance / (varianceA*varianceA/(sizeA-1) + varianceB*varianceB/(sizeB-1))
	return 2 * distuv.StudentsT{Sigma: 1, Nu: freedom}.CDF(-math.Abs(a.Mean()-b.Mean())/math.Sqrt(variance))
}
