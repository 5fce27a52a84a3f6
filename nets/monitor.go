package nets

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// maxMonitorWeights bounds the size of a Monitor.
const maxMonitorWeights = 1 << 22

// ErrMonitorTooLarge reports an automaton that is too large to run inside a network.
var ErrMonitorTooLarge = fmt.Errorf("running the automaton in threshold cells takes more than the limit of %d weights", maxMonitorWeights)

// Monitor is a network that also runs a deterministic automaton, in threshold cells. Each edge has a
// cell for each conjunction of its label, so from time 1 on, just one cell fires while the run lasts:
// that of the letter last read.
type Monitor struct {
	// Network has the original's hidden cells, then its outputs as threshold cells, then the new
	// cells. It has no outputs yet, and no language.
	*Network
	// Taken lists the cells of each edge.
	Taken [][]int
	// atStart is 1 at time 0 only, and never if the automaton has no start.
	atStart Sum
}

// Monitor returns the network with an automaton whose input i is the Boolean signal signals[i]: a
// Sum that is always 0 or 1, such as an input.
func (n *Network) Monitor(a *automata.Automaton, signals []Sum) (*Monitor, error) {
	m := &Monitor{&Network{Inputs: n.Inputs, Cells: slices.Clone(n.Cells), Rounded: n.Rounded, Precision: n.Precision}, make([][]int, len(a.To)), Total()}
	for i := n.Hidden(); i < len(m.Cells); i++ {
		m.Cells[i].Kind = Threshold
	}
	if len(a.Start) > 0 {
		m.atStart = NewSum(nil, []Term{{len(m.Cells), big.NewRat(-1, 1)}}, one)
		m.Cells = append(m.Cells, Cell{Name: "started", Kind: Threshold, Sum: NewSum(nil, nil, one)})
	}
	arrivals := make([][]Term, a.Nodes())
	weights := 0
	for edge, label := range a.Labels {
		for cube := range a.Letters.Cubes(label) {
			weights += len(cube) + 1
			if weights > maxMonitorWeights {
				return nil, ErrMonitorTooLarge
			}
			m.Taken[edge], arrivals[a.To[edge]] = append(m.Taken[edge], len(m.Cells)), append(arrivals[a.To[edge]], Term{len(m.Cells), one})
			m.Cells = append(m.Cells, Cell{Name: fmt.Sprint("edge", edge, "_", len(m.Taken[edge])), Kind: Threshold, Sum: shortfall(cube, signals)})
		}
	}
	for state, arrival := range arrivals {
		inState := NewSum(nil, arrival, nil)
		if slices.Contains(a.Start, int32(state)) {
			inState = Total(inState, m.atStart)
		}
		for _, cell := range slices.Concat(m.Taken[a.First[state]:a.First[state+1]]...) {
			weights += len(arrival)
			if weights > maxMonitorWeights {
				return nil, ErrMonitorTooLarge
			}
			m.Cells[cell].Sum = Total(m.Cells[cell].Sum, inState)
		}
	}
	return m, nil
}

// shortfall is 0 if all literals of the cube hold, and at most −1 if not.
func shortfall(cube []bdd.Literal, signals []Sum) Sum {
	minusOne := big.NewRat(-1, 1)
	var parts []Sum
	for _, literal := range cube {
		if signal := signals[literal.Variable]; literal.Positive {
			parts = append(parts, signal, NewSum(nil, nil, minusOne))
		} else {
			parts = append(parts, signal.Times(minusOne))
		}
	}
	return Total(parts...)
}

// AnyOf returns the sum that is 1 if the run has just taken a chosen edge, and otherwise 0.
func (m *Monitor) AnyOf(chosen func(edge int) bool) Sum {
	var terms []Term
	for edge, cells := range m.Taken {
		for i := 0; i < len(cells) && chosen(edge); i++ {
			terms = append(terms, Term{cells[i], one})
		}
	}
	return NewSum(nil, terms, nil)
}

// Running returns the sum that is 1 as long as the automaton has had an edge for every letter.
func (m *Monitor) Running() Sum {
	return Total(m.AnyOf(func(int) bool { return true }), m.atStart)
}

// InputSums returns, for each of that many inputs, the sum that is that input.
func InputSums(inputs int) []Sum {
	sums := make([]Sum, inputs)
	for input := range sums {
		sums[input] = NewSum([]Term{{input, one}}, nil, nil)
	}
	return sums
}

// CellSum returns the sum that is one cell.
func CellSum(cell int) Sum { return NewSum(nil, []Term{{cell, one}}, nil) }
