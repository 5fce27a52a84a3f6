package randmodel

import (
	"math/big"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
)

// NetworkShape says what kind of network to draw.
type NetworkShape struct {
	Inputs, Sigmoid, Threshold, Outputs int
	// FanIn is how many cells each sum reads; 0 is all.
	FanIn int
	// Weights are multiples of 1/Denominator, with numerators within ±Spread.
	Denominator, Spread int
	// Precision, if not 0, makes the network round.
	Precision int
	// Initial gives some cells a start other than 0.
	Initial bool
	// Feedback lets cells read outputs.
	Feedback bool
}

// AnyNetworkShape draws the shape of a small network with at most that many hidden cells.
func AnyNetworkShape(r Source, inputs, maxHidden int) NetworkShape {
	hidden := Between(r, 1, maxHidden)
	shape := NetworkShape{
		Inputs: inputs, Outputs: Between(r, 1, 2), FanIn: Between(r, 1, 3),
		Denominator: []int{2, 4, 3, 8, 6, 10}[r.IntN(6)], Initial: OneIn(r, 3), Feedback: OneIn(r, 3),
	}
	shape.Spread = Between(r, shape.Denominator/2, 2*shape.Denominator)
	shape.Threshold = []int{0, 0, hidden / 2, hidden}[r.IntN(4)]
	shape.Sigmoid = hidden - shape.Threshold
	if OneIn(r, 4) {
		shape.Precision = Between(r, 1, 5)
	}
	return shape
}

// Network draws a network with a language. Each bias puts the cell's average sum near the point at
// which the cell responds, so that few cells are constant.
func Network(r Source, shape NetworkShape) *nets.Network {
	n := &nets.Network{Inputs: Names("u", shape.Inputs), Rounded: shape.Precision > 0, Precision: shape.Precision}
	readable := shape.Sigmoid + shape.Threshold
	if shape.Feedback {
		readable += shape.Outputs
	}
	for kind, count := range []int{shape.Sigmoid, shape.Threshold, shape.Outputs} {
		for _, name := range Names([]string{"x", "h", "y"}[kind], count) {
			cell := nets.Cell{Name: name, Kind: nets.Kind(kind), Sum: shape.sum(r, nets.Kind(kind), readable)}
			if shape.Initial && OneIn(r, 2) {
				cell.Initial = big.NewRat(1, 1)
				if cell.Kind == nets.Sigmoid {
					cell.Initial = big.NewRat(int64(r.IntN(7)), 6)
				}
			}
			n.Cells = append(n.Cells, cell)
		}
	}
	meaningful := condition(r, shape.Outputs, func() automata.Bits { return Bits(r, shape.Outputs) }, automata.Minterm)
	n.Meaningful = &meaningful
	return n
}

func (shape NetworkShape) sum(r Source, kind nets.Kind, readable int) nets.Sum {
	total := 0
	term := func(from int) nets.Term {
		numerator := Between(r, -shape.Spread, shape.Spread)
		total += numerator
		return nets.Term{From: from, Weight: big.NewRat(int64(numerator), int64(shape.Denominator))}
	}
	var inputs, cells []nets.Term
	for range min(shape.Inputs, 2) {
		if !OneIn(r, 3) {
			inputs = append(inputs, term(r.IntN(shape.Inputs)))
		}
	}
	for cell := range readable {
		if shape.FanIn == 0 {
			cells = append(cells, term(cell))
		} else if cell < shape.FanIn {
			cells = append(cells, term(r.IntN(readable)))
		}
	}
	middle := shape.Denominator
	if kind == nets.Sigmoid {
		middle /= 2
	}
	return nets.NewSum(inputs, cells, big.NewRat(int64(middle-total/2+Between(r, -1, 1)), int64(shape.Denominator)))
}
