package circuit

import (
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/checker/circuit/aig"
	"github.com/omeganet/omeganet/nets"
)

// Number is a range of latches that holds a multiple of 2^−Bits in [0, 1]. The last Bits latches are
// a binary fraction, least significant first. The first is worth one more unit, and is set only in
// the number 1. So a Boolean is one latch, and negating every latch of x gives the value 1 − x.
type Number struct{ First, Bits int }

// In returns the number's latches in a state.
func (n Number) In(state []aig.Lit) []aig.Lit { return state[n.First : n.First+n.Bits+1] }

// Cell locates a network's cell x among the latches.
type Cell struct {
	// Exact says that Value is x. In a network that rounds, a cell that starts off the grid reads 0 at
	// time 0; the last latch, which is set at that time only, stands in for all such starts.
	Exact bool
	// Otherwise Value is a lower bound on x, and Complement a lower bound on 1 − x. Mirroring a cell
	// only swaps the two, and one kind of rounding serves both.
	Value, Complement Number
}

// intervalBits is the grid of the intervals at a refinement.
func intervalBits(refinement int) int { return 6 + 4*min(max(refinement, 0), MaxRefinement) }

// layOut gives each cell its latches, and returns their start values.
func layOut(n *nets.Network, refinement int) (cells []Cell, start []aig.Lit) {
	readers := make([][]int, len(n.Cells))
	for i := range n.Cells {
		for _, term := range n.Cells[i].Sum.Cells {
			readers[term.From] = append(readers[term.From], i)
		}
	}
	// A sigmoid cell that only ever adds up whole numbers is Boolean.
	sigmoid := func(i int) bool { return n.Cells[i].Kind == nets.Sigmoid }
	fractional := reach(readers, sigmoid, func(i int) bool {
		return !n.Cells[i].Start().IsInt() || n.Cells[i].Sum.Denominator().BitLen() > 1
	})
	inexact := reach(readers, everywhere, func(i int) bool { return fractional[i] && !n.Rounded })
	allot := func(value *big.Rat, bits int) Number {
		units := floor(value, bits)
		full := units.Bit(bits) == 1
		start = append(start, aig.Constant(full))
		for place := range bits {
			start = append(start, aig.Constant(full || units.Bit(place) == 1))
		}
		return Number{len(start) - bits - 1, bits}
	}
	cells = make([]Cell, len(n.Cells))
	for i := range cells {
		bits, value := 0, n.Cells[i].Start()
		if fractional[i] && n.Rounded {
			bits = n.Precision
		} else if fractional[i] {
			bits = intervalBits(refinement)
		}
		if !inexact[i] && offGrid(value, bits) {
			value = new(big.Rat)
		}
		if cells[i] = (Cell{Exact: !inexact[i], Value: allot(value, bits)}); inexact[i] {
			cells[i].Complement = allot(new(big.Rat).Sub(big.NewRat(1, 1), value), bits)
		}
		if len(start) > MaxNodes {
			return nil, start
		}
	}
	return cells, start
}

func everywhere(int) bool { return true }

// reach tells which vertices can be reached from a seed, through allowed vertices only.
func reach(edges [][]int, allowed, seed func(int) bool) []bool {
	reached := make([]bool, len(edges))
	var pending []int
	for vertex := range edges {
		if allowed(vertex) && seed(vertex) {
			pending = append(pending, vertex)
		}
	}
	for len(pending) > 0 {
		vertex := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !reached[vertex] && allowed(vertex) {
			reached[vertex], pending = true, append(pending, edges[vertex]...)
		}
	}
	return reached
}

// floor returns ⌊value·2^bits⌋.
func floor(value *big.Rat, bits int) *big.Int {
	units := new(big.Int).Lsh(value.Num(), uint(bits))
	return units.Div(units, value.Denom())
}

func power(bits int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(bits)) }

func offGrid(value *big.Rat, bits int) bool {
	return new(big.Int).Rem(power(bits), value.Denom()).Sign() != 0
}

// dependencies groups the marks by the outputs that they name, and lists for each group the cells
// that can ever influence those outputs.
func dependencies(n *nets.Network) (groupOf []int, groups [][]int) {
	sources := make([][]int, len(n.Cells))
	for i := range n.Cells {
		for _, term := range n.Cells[i].Sum.Cells {
			sources[i] = append(sources[i], term.From)
		}
	}
	var named [][]int
	hidden := n.Hidden()
	for _, atom := range n.Meaningful.Atoms {
		outputs := atom.Variables()
		group := slices.IndexFunc(named, func(other []int) bool { return slices.Equal(other, outputs) })
		if group < 0 {
			var cone []int
			for i, needed := range reach(sources, everywhere, func(i int) bool { return slices.Contains(outputs, i-hidden) }) {
				if needed {
					cone = append(cone, i)
				}
			}
			group, named, groups = len(named), append(named, outputs), append(groups, cone)
		}
		groupOf = append(groupOf, group)
	}
	return groupOf, groups
}
