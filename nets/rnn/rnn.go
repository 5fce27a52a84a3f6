// Package rnn turns a recurrent layer, as NumPy, PyTorch and Keras users have it, into a network.
//
// The layer starts from a state h, and on each letter u computes
//
//	h ← activation(Recurrent·h + Input·u + Bias)
//	y = [Readout·h + ReadoutBias ≥ FiresAt]
//
// The conversion is exact. A network's cells all update at once, so it has the h of letter t at time t+1, and its y at
// time t+2. At time 1 the outputs are the readout of the first h, and at time 0 they are 0.
//
// Time and memory are linear in the number of weights.
package rnn

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/yamldoc"
	"github.com/omeganet/omeganet/nets"
)

// Layer is a recurrent layer with a Boolean readout. Each row of a matrix holds the weights into one cell or output.
// No entry is nil, but all fields other than Recurrent and Readout may be: they are then zero, or get default names.
type Layer struct {
	Activation                 Activation
	Recurrent, Input, Readout  [][]*big.Rat
	Bias, ReadoutBias, Initial []*big.Rat
	FiresAt                    *big.Rat

	InputNames, CellNames, OutputNames []string
	// Meaningful is a formula over the outputs, such as Inf(y). Without it the network has no language.
	Meaningful string
}

// WithWeightBits returns a copy whose weights and biases are rounded to multiples of 2^−bits, halves upward. For
// Hardtanh that differs from rounding the network, each of whose biases takes in a whole row of weights.
func (l *Layer) WithWeightBits(bits int) *Layer {
	vector := func(values []*big.Rat) []*big.Rat {
		return mapped(values, func(value *big.Rat) *big.Rat { return nets.Round(value, bits) })
	}
	rounded := *l
	rounded.Recurrent, rounded.Input, rounded.Readout = mapped(l.Recurrent, vector), mapped(l.Input, vector), mapped(l.Readout, vector)
	rounded.Bias, rounded.ReadoutBias = vector(l.Bias), vector(l.ReadoutBias)
	return &rounded
}

// mapped keeps nil as it is.
func mapped[T any](values []T, change func(T) T) []T {
	values = slices.Clone(values)
	for i := range values {
		values[i] = change(values[i])
	}
	return values
}

// Network returns the network that computes what the layer does. With Hardtanh its cells hold x = (h + 1)/2, and
// otherwise h itself.
func (l *Layer) Network(ctx context.Context) (*nets.Network, error) {
	if err := l.checkSizes(); err != nil {
		return nil, err
	}
	inputs, cells, outputs, err := l.names()
	if err != nil {
		return nil, err
	}
	network := &nets.Network{Inputs: inputs}
	for i, name := range slices.Concat(cells, outputs) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var cell nets.Cell
		if i >= len(cells) {
			cell = l.output(i - len(cells))
		} else if cell, err = l.hidden(i); err != nil {
			return nil, err
		}
		cell.Name = name
		network.Cells = append(network.Cells, cell)
	}
	if l.Meaningful != "" {
		known := yamldoc.Names{Noun: "output"}
		for _, name := range outputs {
			known.Intern(name)
		}
		condition, err := automata.ParseCondition(l.Meaningful, known.Resolve)
		if err != nil {
			return nil, fmt.Errorf("meaningful: %w", err)
		}
		network.Meaningful = &condition
	}
	return network, nil
}

func (l *Layer) hidden(i int) (nets.Cell, error) {
	start, bias := entry(l.Initial, i), entry(l.Bias, i)
	if values := l.Activation.excludes(start); values != "" {
		return nets.Cell{}, fmt.Errorf("entry %d of the initial state is %s, and a %s cell %s", i+1, start.RatString(), l.Activation, values)
	}
	var inputs []*big.Rat
	if l.Input != nil {
		inputs = l.Input[i]
	}
	cell := nets.Cell{Kind: nets.Sigmoid, Initial: start}
	switch l.Activation {
	case Step: // a threshold cell fires from 1
		cell.Kind, bias = nets.Threshold, plusOne(bias)
	case Hardtanh: // hardtanh(z) = 2·clamp((z + 1)/2) − 1, and z = W·(2x − 1) + U·u + b
		bias = halved(plusOne(minusAll(bias, l.Recurrent[i])))
		inputs, cell.Initial = mapped(inputs, halved), halved(plusOne(start))
	}
	cell.Sum = nets.NewSum(terms(inputs), terms(l.Recurrent[i]), bias)
	return cell, nil
}

func (l *Layer) output(i int) nets.Cell {
	weights, bias := l.Readout[i], plusOne(entry(l.ReadoutBias, i))
	if l.FiresAt != nil {
		bias.Sub(bias, l.FiresAt)
	}
	if l.Activation == Hardtanh {
		bias = minusAll(bias, weights)
		weights = mapped(weights, func(weight *big.Rat) *big.Rat { return new(big.Rat).Add(weight, weight) })
	}
	return nets.Cell{Kind: nets.Output, Sum: nets.NewSum(nil, terms(weights), bias)}
}

func entry(vector []*big.Rat, i int) *big.Rat {
	if vector == nil {
		return new(big.Rat)
	}
	return vector[i]
}

func plusOne(value *big.Rat) *big.Rat { return new(big.Rat).Add(value, big.NewRat(1, 1)) }

func halved(value *big.Rat) *big.Rat { return new(big.Rat).Mul(value, big.NewRat(1, 2)) }

// minusAll subtracts over a common denominator, which decimals soon reach, and so reduces only once.
func minusAll(value *big.Rat, others []*big.Rat) *big.Rat {
	numerator, denominator := new(big.Int).Set(value.Num()), new(big.Int).Set(value.Denom())
	var factor, rest, product big.Int
	for _, other := range others {
		factor.QuoRem(denominator, other.Denom(), &rest)
		if rest.Sign() != 0 {
			common := nets.LCM(denominator, other.Denom())
			numerator.Mul(numerator, factor.Quo(common, denominator))
			denominator = common
			factor.Quo(denominator, other.Denom())
		}
		numerator.Sub(numerator, product.Mul(&factor, other.Num()))
	}
	return new(big.Rat).SetFrac(numerator, denominator)
}

func terms(weights []*big.Rat) []nets.Term {
	terms := make([]nets.Term, len(weights))
	for from, weight := range weights {
		terms[from] = nets.Term{From: from, Weight: weight}
	}
	return terms
}

func (l *Layer) inputCount() int {
	if len(l.Input) == 0 {
		return 0
	}
	return len(l.Input[0])
}

func (l *Layer) checkSizes() error {
	cells, outputs := len(l.Recurrent), len(l.Readout)
	if l.Activation < Clamp || l.Activation > Step {
		return errors.New("the layer has no activation")
	}
	if cells == 0 || outputs == 0 {
		return errors.New("the layer needs recurrent and readout weights")
	}
	var err error
	expect := func(what string, given bool, size, wanted int) {
		if err == nil && given && size != wanted {
			err = fmt.Errorf("the number of %s is %d, and must be %d", what, size, wanted)
		}
	}
	expectWidth := func(what string, matrix [][]*big.Rat, wanted int) {
		for _, row := range matrix {
			expect(what+" weights in a row", true, len(row), wanted)
		}
	}
	expectWidth("recurrent", l.Recurrent, cells)
	expectWidth("input", l.Input, l.inputCount())
	expectWidth("readout", l.Readout, cells)
	expect("rows of input weights", l.Input != nil, len(l.Input), cells)
	expect("biases", l.Bias != nil, len(l.Bias), cells)
	expect("readout biases", l.ReadoutBias != nil, len(l.ReadoutBias), outputs)
	expect("initial values", l.Initial != nil, len(l.Initial), cells)
	expect("input names", l.InputNames != nil, len(l.InputNames), l.inputCount())
	expect("cell names", l.CellNames != nil, len(l.CellNames), cells)
	expect("output names", l.OutputNames != nil, len(l.OutputNames), outputs)
	return err
}

// names returns the given names, and for the rest u, h (x with Hardtanh) and y, numbered from 0 if there are several.
func (l *Layer) names() (inputs, cells, outputs []string, err error) {
	taken := map[string]bool{}
	for _, name := range slices.Concat(l.InputNames, l.CellNames, l.OutputNames) {
		if err := yamldoc.CheckName(name); err != nil {
			return nil, nil, nil, err
		}
		if taken[name] {
			return nil, nil, nil, fmt.Errorf("the name %q is used twice among the inputs, cells and outputs; rename one, as with --input-names or --output-names", name)
		}
		taken[name] = true
	}
	orDefault := func(names []string, stem string, count int) []string {
		for ; len(names) < count; stem += "_" {
			names = []string{stem}
			if count > 1 {
				names = make([]string, count)
				for i := range names {
					names[i] = fmt.Sprint(stem, i)
				}
			}
			if slices.ContainsFunc(names, func(name string) bool { return taken[name] }) {
				names = nil
			}
		}
		return names
	}
	stem := "h"
	if l.Activation == Hardtanh {
		stem = "x"
	}
	return orDefault(l.InputNames, "u", l.inputCount()), orDefault(l.CellNames, stem, len(l.Recurrent)), orDefault(l.OutputNames, "y", len(l.Readout)), nil
}
