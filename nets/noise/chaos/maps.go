package chaos

import (
	"context"
	"math"
	"slices"
)

// Map is one of the paper's two experiments.
type Map struct {
	Name, Title string
	Design      Design
	// ErrorBound is the training error (root mean square) that the experiment needs.
	ErrorBound float64
	// Exponent is the map's accepted Lyapunov exponent, which the paper reaches with noise of 2^BestLevel steps.
	Exponent  float64
	BestLevel int
	// TopLevel is the highest noise level worth a sweep.
	TopLevel int
	// goal is the error at which training stops, and next the map itself.
	goal float64
	next func(older, x float64) float64
}

// MapNamed returns the experiment "logistic" (r = 4) or "henon" (a = 1.4, b = 0.3).
func MapNamed(name string) (m Map, found bool) {
	switch name {
	case "logistic":
		return Map{
			Name: name, Title: "logistic map", Design: Design{Inputs: 1, Hidden: 7, Activation: LogSigmoid, Precision: 18, Clamp: true},
			ErrorBound: 2e-5, Exponent: math.Ln2, BestLevel: 3, TopLevel: 10,
			goal: 1e-7, next: func(_, x float64) float64 { return 4 * x * (1 - x) },
		}, true
	case "henon":
		return Map{
			Name: name, Title: "Hénon map", Design: Design{Inputs: 2, Hidden: 15, Activation: Tanh, Precision: 11},
			ErrorBound: 2e-4, Exponent: 0.419, BestLevel: 2, TopLevel: 7,
			goal: 2e-5, next: func(older, x float64) float64 { return 1 - 1.4*x*x + 0.3*older },
		}, true
	}
	return Map{}, false
}

// Orbit returns values of the map, once it has settled on its attractor.
func (m Map) Orbit(points int) []float64 {
	const settling = 100
	series := []float64{0.1, 0.1234}
	for t := 2; t < settling+points; t++ {
		series = append(series, m.next(series[t-2], series[t-1]))
	}
	return series[settling:]
}

// Train trains a network on so many points of the map's orbit.
func (m Map) Train(ctx context.Context, points int, t Training) (*Trained, error) {
	t.Goal = max(t.Goal, m.goal)
	series := m.Orbit(points)
	network := newNetwork(m.Design, series)
	network.Map = m.Name
	if m.Name == "logistic" {
		network.Low, network.High = 0, 1
	}
	return t.run(ctx, network, series, func(trained *Trained) bool {
		return trained.FinalError() < m.ErrorBound && !trained.trapsAtLow()
	})
}

// trapsAtLow reports whether the clamp would hold an orbit at the low end for good. A training error of either sign
// is natural at the logistic map's fixed point 0, and a negative one makes that point attract.
func (n *Network) trapsAtLow() bool {
	return n.Clamp && n.evaluate(slices.Repeat([]float64{-1}, n.Inputs), nil, nil) <= -1
}
