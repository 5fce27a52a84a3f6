// Package nets defines the recurrent networks of Cabessa and Villa, their files, and their runs.
//
// All cells update at once, each from a linear sum over the inputs and cells of the step before.
// Weights and values are exact rationals. No *big.Rat in a Network, a Sum or Values is ever changed in
// place, nor its Num or Denom: one may stand for many equal weights, in many networks. To change a
// weight, make a new one, as Sum.Map does.
//
// Values steps by the definition. A Run does the same faster, a BoxStepper steps sets of states, and a
// Filtered combines those two to give exact outputs on long words.
package nets

import (
	"errors"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/automata"
)

// MaxPrecision is the most bits that a network may round to.
const MaxPrecision = 4096

// ErrNoLanguage reports a question about the language of a network that has none.
var ErrNoLanguage = errors.New("the network has no language, because it does not say which attractors are meaningful; add a line such as `meaningful: Inf(y)`, where y is one of its outputs. `run`, `diff` and `check` need none")

// Kind says how a cell turns its sum into its next value.
type Kind uint8

// The kinds of cell.
const (
	Sigmoid   Kind = iota // the sum, clamped to [0, 1]
	Threshold             // 1 if the sum is at least 1, or else 0
	Output                // as Threshold, and part of the Boolean state
)

// Network is a recurrent network with static rational weights. It is not changed once built.
type Network struct {
	Inputs []string
	// Cells are sorted by Kind. The outputs, in order, make up the Boolean state.
	Cells []Cell
	// Meaningful has one variable for each output. It is nil if the network has no language.
	Meaningful *automata.Condition
	// Rounded makes every step end by rounding the sigmoid cells to multiples of 2^−Precision,
	// halves upward. Initial values are not rounded.
	Rounded   bool
	Precision int
}

// Cell is one neuron.
type Cell struct {
	Name string
	Kind Kind
	Sum  Sum
	// Initial is the value at time 0: in [0, 1], and 0 or 1 unless the cell is a sigmoid. Nil is 0.
	Initial *big.Rat
}

// Start returns the cell's value at time 0.
func (c *Cell) Start() *big.Rat {
	if c.Initial == nil {
		return new(big.Rat)
	}
	return c.Initial
}

// Hidden returns the number of cells that are not outputs, which is the index of the first output.
func (n *Network) Hidden() int { return len(n.Cells) - n.Count(Output) }

// Count returns the number of cells of a kind.
func (n *Network) Count(kind Kind) int {
	count := 0
	for i := range n.Cells {
		if n.Cells[i].Kind == kind {
			count++
		}
	}
	return count
}

// CellNames returns the names of all cells, in order.
func (n *Network) CellNames() []string {
	names := make([]string, len(n.Cells))
	for i := range n.Cells {
		names[i] = n.Cells[i].Name
	}
	return names
}

// OutputNames returns the names of the outputs, in order.
func (n *Network) OutputNames() []string { return n.CellNames()[n.Hidden():] }

// Finite reports whether the network is sure to have finitely many states: it rounds, or its sigmoid
// cells have whole weights and starts, and so are Boolean like the rest.
func (n *Network) Finite() bool {
	return n.Rounded || !slices.ContainsFunc(n.Cells, func(cell Cell) bool {
		return cell.Kind == Sigmoid && (!cell.Start().IsInt() || cell.Sum.Denominator().BitLen() > 1)
	})
}

// Strict reports whether the network is the paper's model exactly: no hidden threshold cell, no
// rounding, a start at zero, and no cell that reads an output.
func (n *Network) Strict() bool {
	for i := range n.Cells {
		cell := &n.Cells[i]
		if cell.Kind == Threshold || cell.Start().Sign() != 0 {
			return false
		}
		for _, term := range cell.Sum.Cells {
			if n.Cells[term.From].Kind == Output {
				return false
			}
		}
	}
	return !n.Rounded
}
