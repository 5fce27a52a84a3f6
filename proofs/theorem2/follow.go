package theorem2

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/pi2"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/nets/analog"
)

// Test is the comparison of one listed prefix with the stream.
type Test struct {
	pi2.Entry
	// Tick is when the step that compares them ends.
	Tick    int
	Matches bool
}

// Tests returns the tests that either recognizer makes for one set through a tick. It runs pi2.Machine, which the
// network keeps time with. The stream must have a letter for each tick before that.
func (r *Recognizer) Tests(ctx context.Context, set int, stream automata.Lasso, ticks int) ([]Test, error) {
	width := len(r.Language.Inputs)
	steps, _ := r.layout.Steps(ticks)
	code, err := r.Codes[set].Bits(ctx, steps/pi2.LetterBits(width))
	if err != nil {
		return nil, err
	}
	var readAt []int // the tick at which each letter has been read
	err = r.follow(ctx, code, stream, func(run *turing.Run, tick int) bool {
		if run.Read > len(readAt) {
			readAt = append(readAt, tick)
		}
		return tick < r.layout.Boundary(steps)
	})
	var tests []Test
	for entry := range pi2.Decode(width, code[:max(len(readAt)-pi2.Lag, 0)]) {
		tests = append(tests, Test{entry, readAt[pi2.Lag+entry.End-1], pi2.Begins(stream, entry.Prefix)})
	}
	return tests, err
}

// SpentAt returns the tick at which a cut's output spent first fires on a stream, or −1 if there is no set.
func (r *Recognizer) SpentAt(ctx context.Context, weightBits int, stream automata.Lasso) (int, error) {
	var ticks []int
	for set := range r.Codes {
		code, err := r.Surviving(ctx, set, weightBits)
		if err != nil {
			return 0, err
		}
		err = r.follow(ctx, code, stream, func(run *turing.Run, tick int) bool {
			if run.State == pi2.Spent {
				ticks = append(ticks, tick+1)
			}
			return run.State != pi2.Spent
		})
		if err != nil {
			return 0, err
		}
	}
	if len(ticks) == 0 {
		return -1, nil
	}
	return slices.Min(ticks), nil
}

// follow shows each configuration of the machine, with the tick at which a copy holds it, until visit returns false.
func (r *Recognizer) follow(ctx context.Context, code []bool, stream automata.Lasso, visit func(run *turing.Run, tick int) bool) error {
	run := pi2.Machine(len(r.Language.Inputs)).Begin()
	for steps := 0; ctx.Err() == nil && visit(run, r.layout.Boundary(steps)); steps++ {
		run.Step(pi2.Beside(stream.At(run.Read), code, run.Read))
	}
	return ctx.Err()
}

// Outputs runs a network, and returns its Boolean states at ticks 0 to ticks.
func Outputs(ctx context.Context, n *analog.Network, stream automata.Lasso, ticks int) ([]automata.Bits, error) {
	run, err := n.Begin(ctx)
	var states []automata.Bits
	for tick := 0; err == nil; tick++ {
		states = append(states, run.Outputs())
		if tick == ticks {
			return states, nil
		}
		err = run.Step(ctx, stream.At(tick))
	}
	return nil, err
}

// Pulses returns the ticks at which an output rises, given the Boolean states from tick 0.
func Pulses(states []automata.Bits, output int) (ticks []int) {
	for tick, state := range states {
		if state.Has(output) && (tick == 0 || !states[tick-1].Has(output)) {
			ticks = append(ticks, tick)
		}
	}
	return ticks
}
