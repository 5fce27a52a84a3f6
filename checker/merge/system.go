package merge

import (
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/nets"
)

// system is several networks side by side, on the same inputs.
type system struct {
	sources []source
	inputs  int
	cells   []cell
	// outputs lists each network's output cells.
	outputs [][]int
	// A cell that reads at most tableBits bits is known by its truth table. passedOver says that a
	// cell would have been, with manyBits.
	tableBits  int
	passedOver bool
}

type cell struct {
	network int
	sigmoid bool
	// The sum of a cell reads input i as variable i, and cell c as variable inputs + c.
	sum   form
	start number
	// The value is always in [low, high].
	low, high number
	readers   []int
	// A sigmoid cell that rounds has a grid of 2^−precision; otherwise grid is 0.
	grid      number
	precision int
}

// add puts a network into the system, with its input i on wires[i].
func (s *system) add(n *nets.Network, wires []int) {
	first := len(s.cells)
	s.sources, s.cells = append(s.sources, source{n, wires}), slices.Grow(s.cells, len(n.Cells))
	var outputs []int
	var grid number
	if n.Rounded {
		grid = numberOf(new(big.Rat).SetInt(new(big.Int).Lsh(big.NewInt(1), uint(n.Precision)))).inverse()
	}
	for i := range n.Cells {
		own := &n.Cells[i]
		terms := make([]term, 0, len(own.Sum.Inputs)+len(own.Sum.Cells))
		for _, t := range own.Sum.Inputs {
			terms = append(terms, term{wires[t.From], numberOf(t.Weight)})
		}
		for _, t := range own.Sum.Cells {
			terms = append(terms, term{s.inputs + first + t.From, numberOf(t.Weight)})
		}
		added := cell{network: len(s.outputs), sum: collected(terms, numberOf(own.Sum.Bias)), start: numberOf(own.Start()), high: whole(1)}
		switch own.Kind {
		case nets.Sigmoid:
			added.sigmoid, added.grid, added.precision = true, grid, n.Precision
		case nets.Output:
			outputs = append(outputs, first+i)
		}
		s.cells = append(s.cells, added)
	}
	for i := range n.Cells {
		for _, t := range n.Cells[i].Sum.Cells {
			s.cells[first+t.From].readers = append(s.cells[first+t.From].readers, first+i)
		}
	}
	s.outputs = append(s.outputs, outputs)
}

// constant is the class of the cells that never leave their start.
const constant = -1

// tie says that a cell always holds start + scale·z, where z is the variable of its class. So every
// z begins at 0, and any ties are true at time 0.
type tie struct {
	class int
	scale number
}

// relation is a claim about a system at every time.
type relation struct {
	ties []tie // by cell
	// binary says, by class, that z is 0 or 1. There are no more classes than cells.
	binary []bool
}

// domainOf returns what is known of z from one cell's being start + scale·z.
func (c *cell) domainOf(scale number) domain {
	d := domain{low: c.low.minus(c.start).over(scale), high: c.high.minus(c.start).over(scale)}
	if scale.sign() < 0 {
		d.low, d.high = d.high, d.low
	}
	if !c.sigmoid {
		d.step = scale.abs().inverse()
	} else if !c.grid.isZero() {
		d.step = c.grid.gcd(c.start).over(scale.abs()) // a start need not be on the grid
	}
	return d
}
