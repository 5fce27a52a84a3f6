package attractor

import (
	"context"
	"fmt"
	"math/big"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
)

// maxStarts is the most starts that Options.AnyStart tries. With inputs, a start counts once for
// each way in which they can act on the cells.
const maxStarts = 1 << maxStartBits

const maxStartBits = 24

// grid numbers all values of a network's cells. Each cell is a digit, the first the least significant,
// so the outputs are the leading bits.
type grid struct {
	network *nets.Network
	// top is each cell's greatest digit, which stands for 1, and place is what a unit of it counts.
	top, place []int
	size       int
}

func newGrid(n *nets.Network) (*grid, error) {
	g := &grid{network: n, size: 1}
	for _, cell := range n.Cells {
		top := 1
		if cell.Kind == nets.Sigmoid {
			if !n.Rounded {
				return nil, fmt.Errorf("the sigmoid cell %s is exact, so it has infinitely many starts; a line such as `precision: 4` leaves finitely many", cell.Name)
			}
			top <<= min(n.Precision, maxStartBits)
		}
		if top+1 > maxStarts/g.size {
			return nil, fmt.Errorf("the cells can start in more than 2^%d ways, which is the limit", maxStartBits)
		}
		g.top, g.place = append(g.top, top), append(g.place, g.size)
		g.size *= top + 1
	}
	return g, nil
}

func (g *grid) digit(node, cell int) int { return node / g.place[cell] % (g.top[cell] + 1) }

func (g *grid) values(node int) nets.Values {
	values := make(nets.Values, len(g.top))
	for cell, top := range g.top {
		values[cell] = big.NewRat(int64(g.digit(node, cell)), int64(top))
	}
	return values
}

// node numbers values that lie on the grid, as all do after a step.
func (g *grid) node(values nets.Values) int32 {
	node := 0
	for cell, value := range values {
		node += g.place[cell] * int(nets.Scaled(value, big.NewInt(int64(g.top[cell]))).Int64())
	}
	return int32(node)
}

// graph steps every node on every letter.
func (g *grid) graph(ctx context.Context) (*graph, error) {
	n := g.network
	letters, err := distinctLetters(ctx, n)
	if err != nil {
		return nil, err
	}
	if len(letters) > maxStarts/g.size {
		return nil, fmt.Errorf("%d starts, each with %d letters that act differently, are more than 2^%d steps, which is the limit", g.size, len(letters), maxStartBits)
	}
	outputs := n.Count(nets.Output)
	hidden := int32(g.size >> outputs)
	result := &graph{
		network: n, letters: letters, nodes: g.size, to: make([]int32, g.size*len(letters)), colors: 1 << outputs,
		color: func(node int32) int32 { return node / hidden },
		bits: func(color int32) automata.Bits {
			return automata.MakeBits(outputs, func(i int) bool { return color>>i&1 == 1 })
		},
		approach: func(node int32) (nets.Values, automata.Word) { return g.values(int(node)), nil },
	}
	if sums := g.wordSums(); sums != nil {
		return result, sums.stepAll(ctx, letters, result.to)
	}
	for edge := range result.to {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		result.to[edge] = g.node(n.Next(g.values(edge/len(letters)), letters[edge%len(letters)]))
	}
	return result, nil
}

// wordSums has the cells' sums as whole numbers over the digits, each scaled so that no part of it
// can overflow.
type wordSums struct {
	*grid
	// weights is by cell, and then has the bias, the inputs and the cells.
	weights [][]int64
	// unit is the sum that stands for one step of a cell's digit.
	unit []int64
}

// wordSums returns nil if some sum does not fit a word.
func (g *grid) wordSums() *wordSums {
	const maxBits = 61
	n, s := g.network, &wordSums{grid: g}
	finest := int64(1)
	for _, top := range g.top {
		finest = max(finest, int64(top))
	}
	for i, cell := range n.Cells {
		scale := new(big.Int).Mul(cell.Sum.Denominator(), big.NewInt(2*finest))
		weights, bound := make([]int64, 1+len(n.Inputs)+len(n.Cells)), new(big.Int).Set(scale)
		set := func(column int, weight *big.Rat, top int) {
			scaled := nets.Scaled(weight, scale)
			weights[column] = scaled.Int64() / int64(top)
			bound.Add(bound, new(big.Int).Abs(scaled))
		}
		set(0, cell.Sum.Bias, 1)
		for _, term := range cell.Sum.Inputs {
			set(1+term.From, term.Weight, 1)
		}
		for _, term := range cell.Sum.Cells {
			set(1+len(n.Inputs)+term.From, term.Weight, g.top[term.From])
		}
		if bound.BitLen() > maxBits {
			return nil
		}
		unit := scale.Int64() / int64(g.top[i])
		if cell.Kind == nets.Sigmoid {
			weights[0] += unit / 2 // so that rounding is rounding down
		}
		s.weights, s.unit = append(s.weights, weights), append(s.unit, unit)
	}
	return s
}

// addDigits adds what a node's digits give to each sum.
func (s *wordSums) addDigits(sums []int64, node int) {
	for from := range s.top {
		if digit := int64(s.digit(node, from)); digit != 0 {
			for cell, weights := range s.weights {
				sums[cell] += digit * weights[1+len(s.network.Inputs)+from]
			}
		}
	}
}

// stepAll fills in every edge. What the low digits add is tabulated once, and what the high digits add
// once for each block of nodes, so an edge costs one addition for each cell whatever the weights.
func (s *wordSums) stepAll(ctx context.Context, letters []automata.Letter, to []int32) error {
	const maxBlock = 1 << 10
	cells, block := len(s.top), 1
	for _, place := range s.place {
		if place <= maxBlock {
			block = place
		}
	}
	low, high := make([]int64, block*cells), make([]int64, cells)
	for node := range block {
		s.addDigits(low[node*cells:], node)
	}
	sigmoids := s.network.Count(nets.Sigmoid)
	for i, letter := range letters {
		for base := 0; base < s.size; base += block {
			if err := ctx.Err(); err != nil {
				return err
			}
			for cell, weights := range s.weights {
				high[cell] = weights[0]
				for input := range len(letter) {
					if letter.Has(input) {
						high[cell] += weights[1+input]
					}
				}
				if cell >= sigmoids {
					high[cell] -= s.unit[cell] // so that the sign tells whether the cell fires
				}
			}
			s.addDigits(high, base)
			for offset := range block {
				sums, next := low[offset*cells:][:len(high)], int64(0)
				for cell := len(high) - 1; cell >= sigmoids; cell-- {
					next += next + 1 + (high[cell]+sums[cell])>>63
				}
				for cell := sigmoids - 1; cell >= 0; cell-- {
					top := int64(s.top[cell])
					next = next*(top+1) + min(max(high[cell]+sums[cell], 0)/s.unit[cell], top)
				}
				to[(base+offset)*len(letters)+i] = int32(next)
			}
		}
	}
	return nil
}
