package answer

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/certificate/stacks"
	"github.com/omeganet/omeganet/cmd/internal/report"
)

// track is a run with what a page needs to show any step of it.
type track struct {
	Kind    string   `json:"kind"`
	Inputs  []string `json:"inputs"`
	Outputs []string `json:"outputs,omitempty"`
	// Letters are the stream's, as far as the run could read; Endless says that more follow.
	Letters automata.Word `json:"letters"`
	Endless bool          `json:"endless"`
	// Spelt has the letters by their names in the alphabet, or else in bits.
	Spelt  []string `json:"spelt"`
	Random bool     `json:"random"`
	// Last is the last step, which comes early if the run halts.
	Last int `json:"last"`
	// Run is what `run --trace --json` prints.
	Run json.RawMessage `json:"run"`
	// Stacks is nil unless the model is a network whose certificate ties it to a machine.
	Stacks []tapeStacks `json:"stacks"`
	// boundaries are the times at which a compiled model holds its source's steps 0, 1, 2, ….
	boundaries []int
}

// tapeStacks says which cells hold the two halves of a tape, and with which digit for each symbol.
type tapeStacks struct {
	Left   stacks.Register `json:"left"`
	Right  stacks.Register `json:"right"`
	Base   int             `json:"base"`
	Digits map[string]int  `json:"digits"`
}

// record runs a model. Options.Source says that its certificate passes.
func (q *question) record(ctx context.Context, model omeganet.Model, stream automata.Lasso, options report.RunOptions) (*track, error) {
	t := &track{Inputs: append([]string{}, model.Inputs()...), Letters: automata.Word{}, Spelt: []string{}, Endless: len(stream.Cycle) > 0, Last: options.Steps}
	switch model := model.(type) {
	case *omeganet.Network:
		t.Outputs = model.Net.OutputNames()
	case *omeganet.Analog:
		t.Outputs, options.Source = model.Net.Rational.OutputNames(), false // or a recognizer would list its tests, not its cells
	case *omeganet.Stochastic:
		t.Outputs, t.Random = model.Net.Outline().OutputNames(), true
	}
	if certificate, ok := model.Certificate().(*omeganet.StackCertificate); ok && options.Source {
		t.Stacks = stacksOf(certificate.Layout)
	}
	for position := range options.Steps + 1 {
		if letter, ok := report.LetterAt(stream, position); ok {
			t.Letters = append(t.Letters, letter)
			t.Spelt = append(t.Spelt, q.alphabet.Format(automata.Lasso{Prefix: automata.Word{letter}}, t.Inputs))
		}
	}
	options.Trace = true
	run, err := report.Run(ctx, model, stream, options)
	if err != nil {
		return nil, err
	}
	t.survey(run)
	var text bytes.Buffer
	out := bufio.NewWriter(&text)
	err = report.WriteJSON(out, run)
	out.Flush()
	t.Run = text.Bytes()
	return t, err
}

// survey fills in what depends on the kind of run.
func (t *track) survey(run report.Report) {
	switch run := run.(type) {
	case report.NetworkRun:
		t.Kind = "network"
		for _, moment := range run.Trace {
			if moment.Source != nil {
				t.boundaries = append(t.boundaries, moment.Time)
			}
		}
	case report.MachineRun:
		t.Kind, t.Last = "machine", len(run.Trace)-1
		for _, moment := range run.Trace {
			if moment.Source != nil {
				t.boundaries = append(t.boundaries, moment.Time)
			}
		}
	case report.AutomatonRun:
		t.Kind, t.Last = "automaton", max(len(run.States)-1, 0)
	case report.LanguageRun:
		t.Kind = "language"
	}
}

func stacksOf(layout *stacks.Layout) []tapeStacks {
	tapes := []tapeStacks{}
	for _, tape := range layout.Tapes {
		digits := map[string]int{}
		for k, symbol := range tape.Symbols {
			digits[symbol.Name] = 2 * k
		}
		tapes = append(tapes, tapeStacks{tape.Left, tape.Right, tape.Base, digits})
	}
	return tapes
}
