package sweeps

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/nets"
)

// Decoder reads a network's values off the runs of one machine.
type Decoder struct {
	layout   *Layout
	machine  *turing.Machine
	boundary int
	tapes    map[string]int
}

// Decoder looks the layout's names up in a machine.
func (l *Layout) Decoder(m *turing.Machine) (*Decoder, error) {
	d := &Decoder{l, m, slices.Index(m.StateNames(), l.Boundary), map[string]int{}}
	if d.boundary < 0 {
		return nil, fmt.Errorf("the machine has no state %q", l.Boundary)
	}
	for i, tape := range m.Tapes {
		d.tapes[tape.Name] = i
	}
	return d, nil
}

// AtBoundary reports whether the run is between two steps of the network.
func (d *Decoder) AtBoundary(run *turing.Run) bool { return run.State == d.boundary }

// Values returns the network's values at time run.Read. The run must be at a boundary.
func (d *Decoder) Values(run *turing.Run) (nets.Values, error) {
	if !d.AtBoundary(run) {
		return nil, fmt.Errorf("the machine is in state %q, in the middle of a step", d.machine.States[run.State].Name)
	}
	scale, err := d.Number(run, d.layout.Scale)
	if err != nil {
		return nil, err
	}
	if scale.Sign() == 0 {
		return nil, fmt.Errorf("the scale on tape %q is 0", d.layout.Scale)
	}
	values := make(nets.Values, len(d.layout.Cells))
	for i, cell := range d.layout.Cells {
		number, err := d.Number(run, cell.Tape)
		if err != nil {
			return nil, err
		}
		unit := big.NewInt(1)
		if cell.Scaled {
			unit = scale
		}
		if number.Cmp(unit) > 0 {
			return nil, fmt.Errorf("tape %q holds a value above 1", cell.Tape)
		}
		values[i] = new(big.Rat).SetFrac(number, unit)
	}
	return values, nil
}

// Number returns the number on a tape, which every tape has between two sweeps.
func (d *Decoder) Number(run *turing.Run, tape string) (*big.Int, error) {
	index, known := d.tapes[tape]
	if !known {
		return nil, fmt.Errorf("the machine has no tape %q", tape)
	}
	content, number := &run.Tapes[index], new(big.Int)
	first, last := content.Span()
	if first == last && content.At(first) == turing.Blank {
		return number, nil
	}
	if first != content.Head {
		return nil, fmt.Errorf("the head of tape %q is not on the lowest digit", tape)
	}
	for position := last; position >= first; position-- {
		switch symbol := d.machine.Tapes[index].Symbols[content.At(position)]; symbol {
		case One:
			number.SetBit(number, position-first, 1)
		case Zero:
		default:
			return nil, fmt.Errorf("tape %q has %q in place of a digit", tape, symbol)
		}
	}
	return number, nil
}
