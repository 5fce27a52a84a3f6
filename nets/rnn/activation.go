package rnn

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/omeganet/omeganet/internal/suggest"
)

// Activation turns a cell's sum z into its value.
type Activation uint8

// The activations that a network has exactly. There is no default.
const (
	Clamp    Activation = iota + 1 // z, clamped to [0, 1]
	Hardtanh                       // z, clamped to [−1, 1]
	Step                           // 1 if z ≥ 0, and otherwise 0
)

func activationNames() []string { return []string{"clamp", "hardtanh", "step"} }

func (a Activation) String() string {
	if a < Clamp || a > Step {
		return "unset"
	}
	return activationNames()[a-Clamp]
}

// ParseActivation reads a name, and says why other well-known activations cannot be had.
func ParseActivation(name string) (Activation, error) {
	plain := strings.NewReplacer("_", "", "-", "", " ", "").Replace(strings.ToLower(name))
	if index := slices.Index(activationNames(), plain); index >= 0 {
		return Clamp + Activation(index), nil
	}
	var reason string
	switch plain {
	case "tanh", "softsign":
		reason = "it is curved, and treating it as a clamp changes the outputs. Train or fine-tune with hardtanh"
	case "sigmoid", "logistic", "expit":
		reason = "it is curved, and treating it as a clamp changes the outputs. A network's `sigmoid` cell is a clamp to [0, 1]; if you mean that, say clamp"
	case "relu", "leakyrelu", "prelu", "elu", "selu", "gelu", "silu", "swish", "mish", "softplus", "linear", "identity", "none":
		reason = "it is unbounded, and treating it as a clamp changes the outputs once a cell passes 1. Train or fine-tune with clamp or hardtanh"
	case "relu6":
		reason = "it stops at 6, and treating it as a clamp changes the outputs. Divide the input weights, bias and initial state by 6, multiply the readout weights by 6, and say clamp"
	case "hardsigmoid":
		reason = "libraries give it different slopes, and treating it as a clamp changes the outputs. Multiply the recurrent and input weights and the bias by its slope, add 1/2 to the bias, and say clamp"
	default:
		return 0, suggest.Unknown("activation", name, activationNames())
	}
	return 0, fmt.Errorf("%s cannot be imported: %s", name, reason)
}

// excludes says what values a cell can have, if this is not one of them.
func (a Activation) excludes(value *big.Rat) string {
	large := value.Num().CmpAbs(value.Denom()) > 0
	switch {
	case a == Hardtanh && large:
		return "lies in [-1, 1]"
	case a == Clamp && (large || value.Sign() < 0):
		return "lies in [0, 1]"
	case a == Step && (large || value.Sign() < 0 || !value.IsInt()):
		return "is 0 or 1"
	}
	return ""
}
