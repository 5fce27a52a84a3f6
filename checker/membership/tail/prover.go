package tail

import (
	"math/big"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
)

// regime says which piece of its activation gave a cell its value.
type regime = byte

const (
	low    regime = iota // the value is 0
	high                 // the value is 1
	linear               // the value is the sum
)

// Prover holds what all deciders of one network share. It is not changed once built.
type Prover struct {
	network *nets.Network
	// cells are those on which an output depends, in the network's order. No others are ever run.
	cells   []cell
	outputs int
	// inputReaders lists the weights on each input.
	inputReaders [][]link
	// resting is the pattern that follows when all inputs and cells are 0.
	resting []regime
	// restless lists the cells that are linear in resting.
	restless []int
	// weightBits is the length of the longest denominator.
	weightBits int
}

// cell is a neuron whose sum has been multiplied by unit, which makes its weights whole.
type cell struct {
	*nets.Cell
	unit, bias *big.Int
	readers    []link
}

// link is a weight in the sum of a cell.
type link struct {
	reader int
	weight *big.Int
}

// New prepares a network, in time linear in its size.
func New(n *nets.Network) *Prover {
	n = n.Observable()
	p := &Prover{network: n, outputs: n.Count(nets.Output), inputReaders: make([][]link, len(n.Inputs))}
	for i := range n.Cells {
		unit := n.Cells[i].Sum.Denominator()
		p.cells = append(p.cells, cell{Cell: &n.Cells[i], unit: unit, bias: nets.Scaled(n.Cells[i].Sum.Bias, unit)})
		p.weightBits = max(p.weightBits, unit.BitLen())
	}
	for i := range p.cells {
		c := &p.cells[i]
		for _, term := range c.Sum.Inputs {
			p.inputReaders[term.From] = append(p.inputReaders[term.From], link{i, nets.Scaled(term.Weight, c.unit)})
		}
		for _, term := range c.Sum.Cells {
			source := &p.cells[term.From]
			source.readers = append(source.readers, link{i, nets.Scaled(term.Weight, c.unit)})
		}
		p.resting = append(p.resting, c.regimeBetween(c.bias, c.bias))
		if p.resting[i] == linear {
			p.restless = append(p.restless, i)
		}
	}
	return p
}

// regimeBetween returns low or high if all sums from least to most give that, and otherwise linear.
func (c *cell) regimeBetween(least, most *big.Int) regime {
	switch {
	case least.Cmp(c.unit) >= 0:
		return high
	case most.Sign() <= 0, c.Kind != nets.Sigmoid && most.Cmp(c.unit) < 0:
		return low
	}
	return linear
}

// booleanState returns the outputs of a pattern.
func (p *Prover) booleanState(of *pattern) automata.Bits {
	outputs := of.regimes[len(of.regimes)-p.outputs:]
	return automata.MakeBits(p.outputs, func(i int) bool { return outputs[i] == high })
}
