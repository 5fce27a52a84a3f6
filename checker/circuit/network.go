package circuit

import (
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/circuit/aig"
	"github.com/omeganet/omeganet/nets"
)

// network is the Dynamics of a network.
type network struct {
	cells     []Cell
	hidden    int
	latches   int
	unrounded []*big.Rat // the start of each exact cell that starts off its grid, or nil
	updates   []update
	atoms     []automata.Formula
	groupOf   []int   // the group of each mark
	groups    [][]int // the cells on which a group of marks depends
}

// OfNetwork returns the circuit of a network, or ErrTooLarge. It is exact if the network rounds or
// all its cells are Boolean. Otherwise a sigmoid cell is an interval, rounded outward to
// 6 + 4·refinement bits, and a Boolean cell that depends on one may be undetermined.
func OfNetwork(n *nets.Network, refinement int) (*System, error) {
	cells, start := layOut(n, refinement)
	if len(start) > MaxNodes {
		return nil, ErrTooLarge
	}
	d := &network{cells: cells, hidden: n.Hidden(), latches: len(start), unrounded: make([]*big.Rat, len(cells))}
	system := System{Dynamics: d, Start: start, Exact: true, Cells: cells}
	for i, cell := range cells {
		system.Exact = system.Exact && cell.Exact
		if cell.Exact && offGrid(n.Cells[i].Start(), cell.Value.Bits) {
			d.unrounded[i], d.latches = n.Cells[i].Start(), len(start)+1
		}
	}
	if d.latches > len(start) {
		system.Start = append(start, aig.True)
	}
	if err := d.plan(n, refinement); err != nil {
		return nil, err
	}
	if n.Meaningful != nil {
		system.Acceptance, d.atoms = &n.Meaningful.Acceptance, n.Meaningful.Atoms
		d.groupOf, d.groups = dependencies(n)
	}
	return system.flatten(len(n.Inputs))
}

// plan prepares the update of every Number. It builds each on trial, to stop as soon as the gates pass
// the limit; room keeps any one trial from being huge.
func (d *network) plan(n *nets.Network, refinement int) error {
	room, trial := MaxNodes/2, aig.New()
	signals, unused := trial.Vars(d.latches+len(n.Inputs)), make([]aig.Lit, d.latches)
	for i, cell := range d.cells {
		sums, targets := []nets.Sum{n.Cells[i].Sum}, []Number{cell.Value}
		if !cell.Exact {
			complement := nets.Total(sums[0].Times(big.NewRat(-1, 1)), nets.Sum{Bias: big.NewRat(1, 1)})
			sums, targets = append(sums, complement), append(targets, cell.Complement)
		}
		for side, target := range targets {
			bound := d.bound(sums[side])
			if !cell.Exact {
				bound.coarsen(intervalBits(refinement) + 4)
			} else if n.Rounded && n.Cells[i].Kind == nets.Sigmoid {
				bound.bias.Add(bound.bias, new(big.Rat).SetFrac(big.NewInt(1), power(target.Bits+1)))
			}
			next, err := bound.update(target, side == 1, &room)
			if err != nil {
				return err
			}
			if next.build(trial, signals, unused); trial.Len() > MaxNodes {
				return ErrTooLarge
			}
			d.updates = append(d.updates, next)
		}
	}
	return nil
}

func (d *network) Step(g *aig.Graph, state, letter []aig.Lit) Frame {
	frame := Frame{Next: make([]aig.Lit, d.latches), Reads: aig.True}
	signals := slices.Concat(state, letter)
	for i := range d.updates {
		d.updates[i].build(g, signals, frame.Next)
	}
	for _, cell := range d.cells[d.hidden:] {
		output := Exactly(state[cell.Value.First])
		if !cell.Exact {
			output.Possible = state[cell.Complement.First].Not()
		}
		frame.Outputs = append(frame.Outputs, output)
	}
	for _, atom := range d.atoms {
		frame.Marks = append(frame.Marks, Evaluate(g, atom, func(i int) Truth { return frame.Outputs[i] }))
	}
	return frame
}

func (d *network) Contains(g *aig.Graph, earlier, later []aig.Lit) (whole aig.Lit, marks []aig.Lit) {
	inside := make([]aig.Lit, len(d.cells))
	for i, cell := range d.cells {
		if !cell.Exact {
			inside[i] = g.And(g.AtLeast(cell.Value.In(later), cell.Value.In(earlier)),
				g.AtLeast(cell.Complement.In(later), cell.Complement.In(earlier)))
			continue
		}
		inside[i] = g.Equal(cell.Value.In(later), cell.Value.In(earlier))
		if d.unrounded[i] != nil {
			inside[i] = g.And(inside[i], g.Equal(later[d.latches-1:], earlier[d.latches-1:]))
		}
	}
	groups := make([]aig.Lit, len(d.groups))
	for group, cone := range d.groups {
		groups[group] = aig.True
		for _, cell := range cone {
			groups[group] = g.And(groups[group], inside[cell])
		}
	}
	for _, group := range d.groupOf {
		marks = append(marks, groups[group])
	}
	return g.All(inside...), marks
}
