package coin

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// The paper's simulation.
const (
	TimeStep       = 1e-3
	PaperSteps     = 1_000_000
	PaperSamples   = 1 << 18
	stepsPerPeriod = 10_000 // ω = 2π/10
)

// The limits of a run. Within them a step is shorter than the distance between the wells.
const (
	MostAmplitude = 100.0
	MostNoise     = 100.0
	MostSteps     = 1_000_000_000
)

// Shaking is the A and D of Eq. (2).
type Shaking struct{ Amplitude, Noise float64 }

func (s Shaking) check(steps int) error {
	if !(s.Amplitude >= 0 && s.Amplitude <= MostAmplitude && s.Noise >= 0 && s.Noise <= MostNoise) {
		return fmt.Errorf("the amplitude must be from 0 to %v, and the noise from 0 to %v", MostAmplitude, MostNoise)
	}
	if steps < 1 || steps > MostSteps {
		return fmt.Errorf("a run takes from 1 to %d steps, not %d", MostSteps, steps)
	}
	return nil
}

// Run is one solution of Eq. (2), which starts at tails.
type Run struct {
	Steps int
	// Heads counts the steps that ended between the barriers.
	Heads int
	// Hops counts the moves from near the bottom of one well to near that of the other.
	Hops int
}

// Share returns the part of the time that the coin showed heads.
func (r Run) Share() float64 { return float64(r.Heads) / float64(r.Steps) }

// Sample is the numerator of Eq. (3): it looks at that many random steps of the runs, and counts the heads.
func Sample(runs []Run, samples int, seed uint64) (ones int) {
	random := rand.New(rand.NewPCG(seed, samplingStream))
	for range samples {
		// Only the count matters, so let the steps that show heads be numbered first.
		if run := &runs[random.IntN(len(runs))]; random.IntN(run.Steps) < run.Heads {
			ones++
		}
	}
	return ones
}

// The streams of one seed.
const (
	samplingStream = iota << 32
	tuningStreams
	freshStreams
)

// Shake returns independent runs, on noise that Tune does not use.
func (c Coin) Shake(ctx context.Context, shaking Shaking, steps, runs int, seed uint64) ([]Run, error) {
	return c.solveAll(ctx, shaking, steps, runs, seed, freshStreams)
}

func (c Coin) solveAll(ctx context.Context, shaking Shaking, steps, count int, seed, firstStream uint64) ([]Run, error) {
	if err := shaking.check(steps); err != nil {
		return nil, err
	}
	if count < 1 {
		return nil, fmt.Errorf("cannot make %d runs", count)
	}
	runs := make([]Run, count)
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for first := 0; first < count; first += lanes {
		workers.Go(func() error {
			group := c.newGroup(shaking, min(lanes, count-first), seed, firstStream+uint64(first))
			for group.steps < steps && ctx.Err() == nil {
				group.advance(min(stepsPerPeriod, steps-group.steps))
			}
			for i, point := range group.points {
				runs[first+i] = Run{steps, point.heads, point.hops}
			}
			return ctx.Err()
		})
	}
	return runs, workers.Wait()
}

// Path returns x, in [−½, 3/2), after every stride-th step of the first run of Shake.
func (c Coin) Path(ctx context.Context, shaking Shaking, points, stride int, seed uint64) ([]float64, error) {
	if err := shaking.check(points * stride); err != nil {
		return nil, err
	}
	var path []float64
	for group := c.newGroup(shaking, 1, seed, freshStreams); len(path) < points && ctx.Err() == nil; {
		group.advance(stride)
		path = append(path, position(group.points[0].offset))
	}
	return path, ctx.Err()
}

// lanes is how many runs one core interleaves, since each step waits on the square root and division of the last.
const lanes = 4

// group is some runs that are at the same step.
type group struct {
	coin   Coin
	tilt   [stepsPerPeriod]float64
	kicks  [2]float64
	steps  int
	points []point
}

type point struct {
	// offset is from heads, and lastBottom is 0 for heads or 1 for tails.
	offset, lastBottom float64
	heads, hops        int
	source             rand.PCG
	signs              uint64
}

func (c Coin) newGroup(shaking Shaking, count int, seed, firstStream uint64) *group {
	kick := math.Sqrt(shaking.Noise * TimeStep)
	g := &group{coin: c, kicks: [2]float64{-kick, kick}}
	for i := range g.tilt {
		g.tilt[i] = shaking.Amplitude * math.Sin(2*math.Pi*float64(i)/stepsPerPeriod) * TimeStep
	}
	for i := range uint64(count) {
		g.points = append(g.points, point{offset: -1, lastBottom: 1, source: *rand.NewPCG(seed, firstStream+i)})
	}
	return g
}

// advance takes Euler steps with ξ = ±1, as the paper does.
func (g *group) advance(steps int) {
	const nearBottom = 0.04
	for end := g.steps + steps; g.steps < end; g.steps++ {
		tilt := g.tilt[g.steps%stepsPerPeriod]
		for i := range g.points {
			p := &g.points[i]
			p.signs >>= 1
			if g.steps%64 == 0 {
				p.signs = p.source.Uint64()
			}
			p.offset += tilt + g.kicks[p.signs&1] - g.coin.slope(p.offset)*TimeStep
			// Arithmetic stands in for branches, which would be guessed wrong at the bottom of a well.
			p.offset -= 2 * math.RoundToEven(p.offset/2)
			distance := math.Abs(p.offset)
			p.heads += int(math.Float64bits(distance-g.coin.p) >> 63)
			if math.Abs(distance-p.lastBottom) > 1-nearBottom {
				p.hops, p.lastBottom = p.hops+1, 1-p.lastBottom
			}
		}
	}
}
