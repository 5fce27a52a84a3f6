package lyapunov

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

const (
	// headroom is how far below its ceiling, in nats, the curve is still free of saturation.
	headroom = 2
	// leastRise is the growth, in nats, that a straight stretch must show.
	leastRise = 1
	// mostBend bounds the ratio of the slopes in the two halves of a straight stretch. Over steps t to 3t, any power
	// of t, such as a random walk gives, has a ratio of 1.7.
	mostBend = 1.4
)

// scalingRange fits the later half of the curve's rise, where the pairs have turned into the most unstable direction
// and outgrown the noise. If that is not exponential growth it gives the reason.
func scalingRange(curve []Sample, unrelated float64) (fit Fit, reason string) {
	// Motion in bands, or round a noisy cycle, levels off short of the distance of unrelated states.
	top := math.Inf(-1)
	for _, sample := range curve {
		top = max(top, sample.Value)
	}
	ceiling := min(top, unrelated)
	last := slices.IndexFunc(curve, func(s Sample) bool { return s.Value > ceiling-headroom }) - 1
	switch {
	case last < 3 && top < unrelated-1:
		return Fit{}, "neighbours stay close, as in regular motion with or without noise"
	case last < 3:
		return Fit{}, "neighbours are far apart within a few steps, as in noise, or in data too short or coarse to tell"
	}
	first := max(1, last/3)
	middle := first + last
	early, late := fitLine(curve[first:middle/2+1]).Slope, fitLine(curve[(middle+1)/2:last+1]).Slope
	if curve[last].Value-curve[first].Value < leastRise || early > mostBend*late || late > mostBend*early {
		return Fit{}, "neighbours part, but not at a steady exponential rate"
	}
	return fitLine(curve[max(1, min(last-4, (last+1)/2)) : last+1]), ""
}

func fitLine(curve []Sample) Fit {
	steps, values := make([]float64, len(curve)), make([]float64, len(curve))
	for i, sample := range curve {
		steps[i], values[i] = float64(sample.Step), sample.Value
	}
	intercept, slope := stat.LinearRegression(steps, values, nil, false)
	return Fit{From: curve[0].Step, To: curve[len(curve)-1].Step, Slope: slope, Intercept: intercept}
}

// drifts reports whether most neighbours are near in time too (on an attractor a tenth are), or the two halves of
// the series differ greatly in size. Without this test exponential growth would pass for chaos.
func (s space) drifts(pairs []pair) bool {
	near := 0
	for _, p := range pairs {
		if max(p.first-p.second, p.second-p.first) < s.Theiler+s.states/20 {
			near++
		}
	}
	return 2*near > len(pairs) || math.Abs(s.unrelated(0, s.states/2)-s.unrelated(s.states/2, s.states)) > headroom
}
