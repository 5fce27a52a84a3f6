package nets

import (
	"context"

	"github.com/omeganet/omeganet/automata"
)

// Filtered gives a network's exact outputs on a long word. Once the exact values outgrow a word it
// steps a box instead, and brings the exact run up to date only when an output is in doubt.
//
// Where boxes stay narrow, as they do if the sizes of the weights contract, and no sum comes very
// near its threshold, time is linear in the word. Otherwise it is about that of a Run. Memory is one
// bit for each input and step since the exact run was last needed.
type Filtered struct {
	exact   *Run
	stepper *BoxStepper // made when first needed
	// The exact run has yet to read letters from..to of backlog. While there are any, box is the
	// present state and its outputs are determined.
	backlog  automata.Marks
	from, to int
	box      Box
	// Each doubt doubles patience, and that many exact steps follow it; wait counts them down. So a
	// network that boxes cannot follow wastes few steps on them.
	patience, wait int
}

// BeginFiltered returns the filtered run at time 0.
func (n *Network) BeginFiltered() *Filtered { return &Filtered{exact: n.Begin(), patience: 1} }

// Step reads one letter. It fails only if ctx ends while the exact run catches up, and the Filtered
// is then of no further use.
func (f *Filtered) Step(ctx context.Context, letter automata.Letter) error {
	if f.to == 0 {
		if f.wait > 0 || f.exact.Bits() <= BoxBits {
			f.wait = max(f.wait-1, 0)
			f.exact.Step(letter)
			return nil
		}
		if f.stepper == nil {
			f.stepper = f.exact.network.NewBoxStepper()
		}
		f.box = f.exact.AppendBox(f.box[:0])
	}
	for input := range len(letter) {
		if letter.Has(input) {
			f.backlog.Add(f.to*len(letter) + input)
		}
	}
	f.to++
	if f.stepper.Step(f.box, letter); f.stepper.Determined(f.box) {
		return nil
	}
	f.wait, f.patience = f.patience, 2*f.patience
	_, err := f.Exact(ctx)
	return err
}

// Exact brings the exact run up to date and returns it, to be read before the next Step.
func (f *Filtered) Exact(ctx context.Context) (*Run, error) {
	width := len(f.exact.network.Inputs)
	for ; f.from < f.to; f.from++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		f.exact.Step(automata.MakeBits(width, func(input int) bool { return f.backlog.Has(f.from*width + input) }))
	}
	f.backlog, f.from, f.to = f.backlog[:0], 0, 0
	return f.exact, nil
}

// Fires reports whether an output is 1. Outputs count from 0.
func (f *Filtered) Fires(output int) bool {
	if f.to == 0 {
		return f.exact.Fires(output)
	}
	return f.box[f.exact.hidden+output].Low != 0
}

// Outputs returns the Boolean state.
func (f *Filtered) Outputs() automata.Bits {
	return automata.MakeBits(len(f.exact.rows)-f.exact.hidden, f.Fires)
}
