package report

import (
	"context"
	"fmt"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/cmd/internal/display"
)

// maxTrace is how many bytes a trace may take; exact values can grow at every step.
const maxTrace = 1 << 29

var errLongTrace = fmt.Errorf("the trace is longer than the limit of %d MiB; try fewer --steps", maxTrace>>20)

// RunOptions say how far to run a model, and what to record.
type RunOptions struct {
	Steps int
	// Cells records each cell or tape after the last step, and Trace at every step.
	Cells, Trace bool
	// Source has a trace show the configuration that a compiled model encodes. Set it only if the
	// model's certificate passes.
	Source bool
	// Seed fixes the coins, if there are any.
	Seed uint64
}

// Run records the first steps on a stream that has enough letters. The result is a NetworkRun, a
// RecognizerRun, a MachineRun, an AutomatonRun or a LanguageRun.
func Run(ctx context.Context, model omeganet.Model, stream automata.Lasso, options RunOptions) (Report, error) {
	return viewOf(model).run(ctx, stream, options)
}

// DefaultSteps is a finite word's length, or a few rounds of a lasso's cycle.
func DefaultSteps(stream automata.Lasso) int {
	if len(stream.Cycle) == 0 {
		return len(stream.Prefix)
	}
	return len(stream.Prefix) + max(3*len(stream.Cycle), 20)
}

// maxIdleSteps is how long a machine is followed, unasked, while it stays on one letter of a finite word.
const maxIdleSteps = 1000

// WordSteps returns the steps in which a model reads a finite word, or most if that is less. Spent says that no
// letter is left for another step. A machine may take many steps for a letter, or halt, or stop reading.
func WordSteps(ctx context.Context, model omeganet.Model, word automata.Word, most int) (steps int, spent bool) {
	machine, is := model.(*omeganet.Machine)
	if !is {
		return min(len(word), most), len(word) <= most
	}
	run := machine.Table.Begin()
	for idle := 0; steps < most && run.Read < len(word) && idle < maxIdleSteps; steps++ {
		read := run.Read
		if steps%4096 == 0 && ctx.Err() != nil || run.Step(word[read]) == nil {
			break
		}
		if idle++; run.Read > read {
			idle = 0
		}
	}
	return steps, run.Read == len(word)
}

// TooFewLetters is the error for more steps than a finite word lasts.
func TooFewLetters(word automata.Word, steps int) error {
	return fmt.Errorf("the word has %s, too few for %s", display.Count(len(word), "letter"), display.Count(steps, "step"))
}

// LetterAt returns letter t of a stream, unless it is a finite word that has ended.
func LetterAt(stream automata.Lasso, t int) (letter automata.Letter, ok bool) {
	if len(stream.Cycle) == 0 && t >= len(stream.Prefix) {
		return "", false
	}
	return stream.At(t), true
}
