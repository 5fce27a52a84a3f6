// Package analog holds the networks whose weights may be real, or change with time: with package nets,
// the six models of Table I of Cabessa and Villa.
//
// A Network is no nets.Network, so no engine for static rational weights can take one by accident. There
// are three ways across: Reduce is exact, Enclose bounds every cell, and Cut approximates. A Run gives
// exact outputs, or says at which step it cannot.
//
// A Stochastic network has coins as well. There is no way across from one: it can only be sampled.
package analog

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/scan"
	"github.com/omeganet/omeganet/internal/script"
	"github.com/omeganet/omeganet/internal/yamldoc"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/reals"
)

// Network is a recurrent network with named weights. It is not changed once built.
type Network struct {
	// Rational has the inputs, the cells and the language, and the part of each sum that has no named weight.
	Rational *nets.Network
	Weights  []Weight
	// Products are the rest of the sums. None divides by a weight that is Evolving.
	Products []nets.Product
}

// Code is an infinite stream of bits that stands for a set. It is safe for concurrent use.
type Code interface {
	// Bits returns the first n bits, which the caller does not change.
	Bits(ctx context.Context, n int) ([]bool, error)
	// Encode writes the keys of the set.
	Encode(w *yamldoc.Writer)
}

// Weight is a named weight. The step from time t to t+1 uses its value at t.
type Weight struct {
	Name string
	// Evolving is false of a real, which is its Code if it has one, and otherwise Value. An evolving
	// weight has a Code, a Script or a Cycle.
	Evolving bool
	Value    reals.Number
	// Code is the real Σ (2·bit(i) + 1)·4^−(i+1), or the evolving weight that is bit(t) at time t.
	Code Code
	// Script is weight(t).
	Script *script.Function
	// Prefix and Cycle list the values from time 0; the cycle repeats forever.
	Prefix, Cycle []reals.Number
}

// Static returns a network with static rational weights as a Network.
func Static(n *nets.Network) *Network { return &Network{Rational: n} }

// WithMeaningful returns the same network with another language, or with none.
func (n *Network) WithMeaningful(condition *automata.Condition) *Network {
	judged := *n
	judged.Rational = n.Rational.WithoutLanguage()
	judged.Rational.Meaningful = condition
	return &judged
}

// Strict is nets.Network.Strict, with regard to the products too.
func (n *Network) Strict() bool {
	hidden := n.Rational.Hidden()
	return n.Rational.Strict() && !slices.ContainsFunc(n.Products, func(product nets.Product) bool {
		return slices.ContainsFunc(product.Sum.Cells, func(term nets.Term) bool { return term.From >= hidden })
	})
}

// real returns the value of a weight that is not Evolving.
func (w *Weight) real() reals.Number {
	if w.Code != nil {
		return reals.Stream(scan.Name(w.Name), w.Code.Bits)
	}
	return w.Value
}
