package nets

import (
	"context"

	"github.com/omeganet/omeganet/automata"
)

// Filtered gives a network's exact outputs on a long word. Once the exact values outgrow a word it
// steps a box instead, and brings the exact run up to date only when an output is in doubt.
//
// Where boxes stay narrow, as they do if the sizes of the weights or their spectral norm contract, and no sum
// comes very near its threshold, time is linear in the word. Otherwise it is about that of a Run, or far less
// where long dyadic values are read a few digits at a time, as stacks are. Memory is one bit for each input and
// step since the exact run was last needed.
type Filtered struct {
	exact   leaper
	stepper *BoxStepper // made when first needed
	// The exact run has yet to read letters from..to of backlog. While there are any, box is the
	// present state and its outputs are determined.
	backlog  automata.Marks
	from, to int
	box      Box
	// ball is made when a box first grows wide, and has no cells unless the network shrinks balls.
	ball   *ball
	inBall bool
	pause  backoff // of boxes, after a doubt
}

// BeginFiltered returns the filtered run at time 0.
func (n *Network) BeginFiltered() *Filtered { return &Filtered{exact: leaper{run: n.Begin()}} }

// Step reads one letter. It fails only if ctx ends, and the Filtered is then of no further use.
func (f *Filtered) Step(ctx context.Context, letter automata.Letter) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if f.to == 0 {
		if !f.pause.over() || f.exact.run.Bits() <= BoxBits {
			f.exact.Step(letter)
			return nil
		}
		if f.stepper == nil {
			f.stepper = f.exact.run.network.NewBoxStepper()
		}
		f.box, f.inBall = f.exact.join().AppendBox(f.box[:0]), false
	}
	for input := range len(letter) {
		if letter.Has(input) {
			f.backlog.Add(f.to*len(letter) + input)
		}
	}
	f.to++
	f.stepBox(ctx, letter)
	if f.stepper.Determined(f.box) {
		return nil
	}
	f.pause.lengthen()
	_, err := f.Exact(ctx)
	return err
}

func (f *Filtered) stepBox(ctx context.Context, letter automata.Letter) {
	if f.inBall {
		f.inBall = f.ball.step(f.stepper, f.box, letter)
		return
	}
	f.stepper.Step(f.box, letter)
	if f.ball != nil && f.ball.sigmoids == 0 || f.box.Width() < wrappedWidth {
		return
	}
	if f.ball == nil {
		f.ball = new(ball)
		if f.exact.run.network.shrinksBalls(ctx) {
			f.ball.sigmoids = f.exact.run.network.Count(Sigmoid)
		}
	}
	f.inBall = f.ball.sigmoids > 0
	if f.inBall {
		f.ball.surround(f.box)
	}
}

// Exact brings the exact run up to date and returns it, to be read before the next Step.
func (f *Filtered) Exact(ctx context.Context) (*Run, error) {
	width := len(f.exact.run.network.Inputs)
	for ; f.from < f.to; f.from++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		f.exact.Step(automata.MakeBits(width, func(input int) bool { return f.backlog.Has(f.from*width + input) }))
	}
	f.backlog, f.from, f.to = f.backlog[:0], 0, 0
	return f.exact.join(), nil
}

// Fires reports whether an output is 1. Outputs count from 0.
func (f *Filtered) Fires(output int) bool {
	if f.to == 0 {
		return f.exact.run.Fires(output)
	}
	return f.box[f.exact.run.hidden+output].Low != 0
}

// Outputs returns the Boolean state.
func (f *Filtered) Outputs() automata.Bits {
	return automata.MakeBits(len(f.exact.run.rows)-f.exact.run.hidden, f.Fires)
}
