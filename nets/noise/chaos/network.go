// Package chaos trains a small network to imitate a chaotic series, and runs it on its own output at limited precision
// with added noise: Algorithm 1 and Figures 5 and 6 of Redd, Senger and Obafemi-Ajayi (2021).
//
// The arithmetic is floating point, and the results are measurements. With pseudo-random noise the same seed gives the
// same result on any number of cores.
package chaos

import (
	"math"
	"slices"
)

// Activation is the function of the hidden cells.
type Activation uint8

// The activations.
const (
	Tanh Activation = iota
	LogSigmoid
)

// ActivationNames lists the activations in the order of their values.
func ActivationNames() []string { return []string{"tanh", "logsigmoid"} }

func (a Activation) String() string { return ActivationNames()[a] }

func (a Activation) apply(sum float64) (value, slope float64) {
	if a == Tanh {
		value = math.Tanh(sum)
		return value, 1 - value*value
	}
	value = 1 / (1 + math.Exp(-sum))
	return value, value * (1 - value)
}

// The limits on a design.
const (
	MaxInputs    = 8
	MaxHidden    = 64
	MaxPrecision = 900
)

// Design is what a network is apart from its weights.
type Design struct {
	// Inputs is the number of past values that the network reads.
	Inputs, Hidden int
	Activation     Activation
	// Precision is the number of bits kept after the binary point. It is negative for steps above 1.
	Precision int
	// Clamp keeps the state within the range of the training series.
	Clamp bool
}

// Network predicts the next value of a series with one hidden layer and a linear output.
type Network struct {
	Design
	// Map names the paper's map that it learnt, if any.
	Map string
	// Low and High are the values that the weights see as −1 and 1.
	Low, High float64
	// Weights has, for each hidden cell, its input weights (oldest value first), its bias and its output weight. The
	// output's bias comes last.
	Weights []float64
	// Starts is a stretch of the training series. Runs begin at different places in it.
	Starts []float64
}

func (n *Network) cellSize() int { return n.Inputs + 2 }

func (n *Network) halfRange() float64 { return n.High/2 - n.Low/2 }

func (n *Network) scale(x float64) float64 { return (x-n.Low)/n.halfRange() - 1 }

func (n *Network) unscale(x float64) float64 { return n.Low + (x+1)*n.halfRange() }

// evaluate works on scaled values. It fills in the derivatives by the weights and by the inputs, where those are not nil.
func (n *Network) evaluate(inputs, byWeight, byInput []float64) float64 {
	clear(byInput)
	last := len(n.Weights) - 1
	output := n.Weights[last]
	for at := 0; at < last; at += n.cellSize() {
		cell := n.Weights[at : at+n.cellSize()]
		sum, outward := cell[n.Inputs], cell[n.Inputs+1]
		for i, x := range inputs {
			sum += cell[i] * x
		}
		value, slope := n.Activation.apply(sum)
		output += outward * value
		for i := range byInput {
			byInput[i] += outward * slope * cell[i]
		}
		if byWeight != nil {
			for i, x := range inputs {
				byWeight[at+i] = outward * slope * x
			}
			byWeight[at+n.Inputs], byWeight[at+n.Inputs+1], byWeight[last] = outward*slope, value, 1
		}
	}
	return output
}

// PrecisionFor is the precision that cuts the range of a series into about 2¹⁶ steps.
func PrecisionFor(series []float64) int {
	_, exponent := math.Frexp(slices.Max(series)/2 - slices.Min(series)/2)
	return min(max(15-exponent, -MaxPrecision), MaxPrecision)
}
