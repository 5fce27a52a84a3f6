// Package lyapunov estimates the largest Lyapunov exponent of a series by the method of Rosenstein, Collins and
// De Luca (Physica D 65, 1993): pair points of a delay embedding with their nearest neighbours, and fit a line to the
// mean logarithm of the pairs' distance as time goes on.
//
// That method gives a slope for any series, so the slope is reported only if the series ends in no cycle, comes back
// near its earlier states, and has a straight rising stretch in its curve. The verdict is evidence and no proof.
// Every number returned is finite, and the same series always gives the same result.
//
// Time is about n log n and memory linear in the n points.
package lyapunov

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
)

// The limits on a series and its embedding.
const (
	MinPoints    = 100
	MaxDimension = 16
)

// Verdict is what a series looks like.
type Verdict string

// The verdicts.
const (
	Chaotic   Verdict = "chaotic"
	Periodic  Verdict = "periodic"
	NoScaling Verdict = "no-scaling"
)

// Embedding makes a state of Dimension values that are Lag steps apart. Neighbours are more than Theiler steps apart
// in time. A field that is 0 is chosen from the series.
type Embedding struct{ Dimension, Lag, Theiler int }

// Sample is the value of a curve at a number of steps.
type Sample struct {
	Step  int
	Value float64
}

// Fit is a line through the divergence curve from step From to step To.
type Fit struct {
	From, To         int
	Slope, Intercept float64
}

// Result is a verdict with its evidence.
type Result struct {
	Verdict Verdict
	// Fit is set if the verdict is Chaotic. Its slope is the exponent, in nats per step.
	Fit Fit
	// Cycle is set if the verdict is Periodic.
	Cycle Cycle
	// Reason says why the verdict is NoScaling.
	Reason string
	// Embedding, Divergence and Unrelated are set unless the verdict is Periodic.
	Embedding Embedding
	// Divergence is the mean log distance of neighbours, and Unrelated that of states taken at random.
	Divergence      []Sample
	Unrelated       float64
	Autocorrelation []Sample
}

// Estimate judges a series, which must be finite, not constant, and at least MinPoints long.
func Estimate(ctx context.Context, series []float64, embedding Embedding) (Result, error) {
	values, logUnit, err := normalise(series)
	if err != nil {
		return Result{}, err
	}
	if cycle, found := FindCycle(series); found {
		stride := 1 + cycle.Period/25
		return Result{Verdict: Periodic, Cycle: cycle, Autocorrelation: autocorrelation(values, stride)}, nil
	}
	space, err := embed(ctx, values, embedding)
	if err != nil {
		return Result{}, err
	}
	pairs, err := space.neighbours(ctx, max(5000, min(len(values)/10, 50_000)), false)
	if err != nil {
		return Result{}, err
	}
	result := Result{Verdict: NoScaling, Embedding: space.Embedding, Unrelated: space.unrelated(0, space.states) + logUnit}
	result.Autocorrelation = autocorrelation(values, space.stride())
	for step := 0; step <= space.horizon && len(pairs) > 0; step += space.stride() {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		level, apart := space.meanLogDistance(pairs, step)
		if !apart {
			break
		}
		result.Divergence = append(result.Divergence, Sample{step, level + logUnit})
		if len(result.Divergence) > 15 && result.Divergence[len(result.Divergence)*3/4].Value > result.Unrelated-0.5 {
			break
		}
	}
	if space.drifts(pairs) {
		result.Reason = "the series drifts and does not come back near its earlier states"
	} else if result.Fit, result.Reason = scalingRange(result.Divergence, result.Unrelated); result.Reason == "" {
		result.Verdict = Chaotic
	}
	return result, nil
}

// Plain is the method with no safeguard, as it is often run: the slope over steps 0 to last, whatever the curve looks
// like. A neighbour may be at distance 0, and such distances are left out of the mean. If a step has no others, ok
// is false.
func Plain(ctx context.Context, series []float64, embedding Embedding, last int) (slope float64, ok bool, err error) {
	values, _, err := normalise(series)
	if err != nil {
		return 0, false, err
	}
	space, err := embed(ctx, values, embedding)
	if err != nil {
		return 0, false, err
	}
	if last < 1 || last > space.horizon {
		return 0, false, fmt.Errorf("the fit must end at a step from 1 to %d", space.horizon)
	}
	pairs, err := space.neighbours(ctx, 5000, true)
	if err != nil {
		return 0, false, err
	}
	curve := make([]Sample, last+1)
	for step := range curve {
		curve[step].Step = step
		if curve[step].Value, ok = space.meanLogDistance(pairs, step); !ok {
			return 0, false, nil
		}
	}
	return fitLine(curve).Slope, true, nil
}

// Check returns the error that Estimate gives for a series that is too short, constant or not finite.
func Check(series []float64) error {
	if at := slices.IndexFunc(series, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }); at >= 0 {
		return fmt.Errorf("value %d of the series is %v", at+1, series[at])
	}
	if len(series) < MinPoints {
		return fmt.Errorf("the series is too short: it needs at least %d values and has %d", MinPoints, len(series))
	}
	if !slices.ContainsFunc(series, func(x float64) bool { return x != series[0] }) {
		return errors.New("the series is constant: every value is " + fmt.Sprint(series[0]))
	}
	return nil
}

// normalise scales a series into [−1, 1] by a power of two, which is exact, so that squares cannot overflow.
func normalise(series []float64) (values []float64, logUnit float64, err error) {
	if err := Check(series); err != nil {
		return nil, 0, err
	}
	_, exponent := math.Frexp(max(slices.Max(series), -slices.Min(series)))
	values = make([]float64, len(series))
	for i, x := range series {
		values[i] = math.Ldexp(x, -exponent)
	}
	return values, float64(exponent) * math.Ln2, nil
}
