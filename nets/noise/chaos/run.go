package chaos

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
)

// Orbit is a run of a network on its own output.
type Orbit struct {
	Values []float64
	// Escaped says that the run ended early, since it left the training range by more than a quarter of its width.
	Escaped bool
	// Exponent is the mean logarithmic growth of a tangent vector under the network's Jacobian.
	Exponent float64
}

// Run is Algorithm 1. From the start, which has a value for each input, it takes a step for each noise value ξ in
// [−1, 1]: the next value is the network's prediction plus ξ·amplitude/2 units of the last place, rounded to the
// network's precision.
func (n *Network) Run(ctx context.Context, start, noise []float64, amplitude float64) (Orbit, error) {
	unit := math.Ldexp(1, -n.Precision)
	window, slopes, tangent := make([]float64, n.Inputs), make([]float64, n.Inputs), make([]float64, n.Inputs)
	for i := range window {
		window[i] = n.scale(math.Round(start[i]/unit) * unit)
	}
	newest := n.Inputs - 1
	tangent[newest] = 1
	orbit := Orbit{Values: make([]float64, 0, len(noise))}
	for t, push := range noise {
		if t%4096 == 0 && ctx.Err() != nil {
			return Orbit{}, ctx.Err()
		}
		x := n.unscale(n.evaluate(window, nil, slopes)) + push*amplitude*unit/2
		if n.Clamp {
			x = min(max(x, n.Low), n.High)
		}
		x = math.Round(x/unit) * unit
		copy(window, window[1:])
		window[newest] = n.scale(x)
		if !(math.Abs(window[newest]) <= 1.5) {
			orbit.Escaped = true
			break
		}
		orbit.Values = append(orbit.Values, x)
		stretched := floats.Dot(slopes, tangent)
		copy(tangent, tangent[1:])
		tangent[newest] = stretched
		growth := floats.Norm(tangent, 2)
		floats.Scale(1/growth, tangent)
		orbit.Exponent += math.Log(growth) / float64(len(noise))
	}
	return orbit, nil
}
