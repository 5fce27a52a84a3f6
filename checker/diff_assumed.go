package checker

import (
	"context"
	"fmt"
	"math/big"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/diff"
	"github.com/omeganet/omeganet/checker/product"
	"github.com/omeganet/omeganet/nets"
)

// confined returns networks that show the pair's outputs, lag steps late, only while the word can
// still be continued to an assumed stream.
func (d *Diff) confined(ctx context.Context) (pair diff.Pair, lag int, err error) {
	if len(d.confining) == 0 {
		return d.pair, 0, nil
	}
	factors := make([]automata.Factor, len(d.confining))
	for i, side := range d.confining {
		a, err := Deterministic(ctx, side.Model)
		if err != nil {
			return pair, 0, fmt.Errorf("comparing outputs needs an assumption with finitely many states: %w", err)
		}
		factors[i] = automata.Factor{Automaton: a, Wires: side.Wires}
	}
	assumed, err := automata.Intersection(ctx, d.Inputs, factors, product.Memory)
	if err == nil {
		assumed, err = assumed.Trimmed(ctx)
	}
	if err != nil {
		return pair, 0, err
	}
	signals := nets.InputSums(len(d.Inputs))
	if pair.Left, err = gated(d.pair.Left, assumed, signals); err == nil {
		pair.Right, err = gated(d.pair.Right, assumed, signals)
	}
	return pair, 1, err
}

// gated returns a network whose outputs copy those of n while the automaton has a run, and are 0 after that.
func gated(n *nets.Network, assumed *automata.Automaton, signals []nets.Sum) (*nets.Network, error) {
	monitor, err := n.Monitor(assumed, signals)
	if err != nil {
		return nil, err
	}
	alive := nets.Total(monitor.Running(), nets.NewSum(nil, nil, big.NewRat(-1, 1)))
	for cell := n.Hidden(); cell < len(n.Cells); cell++ {
		monitor.Cells = append(monitor.Cells, nets.Cell{Name: n.Cells[cell].Name, Kind: nets.Output, Sum: nets.Total(nets.CellSum(cell), alive)})
	}
	return monitor.Network, nil
}
