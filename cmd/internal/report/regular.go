package report

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/cmd/internal/display"
)

// regularView shows an automaton as it was written, and a formula or an expression by its translation.
type regularView struct{ *omeganet.Regular }

func (v regularView) size() string { return "an ω-regular language" }

type automatonInfo struct {
	Kind          string   `json:"kind"`
	Notation      string   `json:"notation"`
	Inputs        []string `json:"inputs"`
	States        int      `json:"states"`
	Tapes         int      `json:"tapes"`
	Deterministic bool     `json:"deterministic"`
	Acceptance    string   `json:"acceptance"`
}

func (v regularView) info(ctx context.Context, _ Standing) (Listing, error) {
	a, err := v.Automaton(ctx)
	if err != nil {
		return nil, err
	}
	deterministic, err := a.Deterministic(ctx)
	return automatonInfo{"automaton", v.Notation, display.OrEmpty(a.Inputs), a.Declared, 0, deterministic && !a.Alternating, a.Accept}, err
}

func (r automatonInfo) Print(out *display.Printer) { r.Fields().Print(out) }

func (r automatonInfo) Fields() (fields display.Fields) {
	fields.Add("kind", "%s (written as %s)", r.Kind, r.Notation)
	fields.Add("inputs", "%s", display.Printable(display.Listed(r.Inputs)))
	fields.Add("states", "%d", r.States)
	fields.Add("deterministic", "%s", display.YesOrNo(r.Deterministic))
	fields.Add("accept", "%s", display.Abridged(r.Acceptance))
	return fields
}

// run follows all runs at once. Where there are several, a step shows the set of their states.
func (v regularView) run(ctx context.Context, stream automata.Lasso, options RunOptions) (Report, error) {
	a, err := v.Automaton(ctx)
	if err != nil {
		return nil, err
	}
	result := AutomatonRun{States: []string{}, inputs: a.Inputs, stream: stream}
	states := slices.Sorted(slices.Values(a.Start))
	for t := 0; len(states) > 0 && ctx.Err() == nil; t++ {
		names := make([]string, len(states))
		for i, state := range states {
			names[i] = a.Name(state)
		}
		if len(names) > 1 {
			names = []string{"{" + strings.Join(names, ", ") + "}"}
		}
		result.States = append(result.States, names[0])
		if t == options.Steps {
			return result, nil
		}
		states = a.Successors(states, stream.At(t))
	}
	result.Halted = true
	return result, ctx.Err()
}

// AutomatonRun is all the runs of an automaton at once. It is Halted if none goes on.
type AutomatonRun struct {
	States []string `json:"states"`
	Halted bool     `json:"halted"`
	inputs []string
	stream automata.Lasso
}

func (r AutomatonRun) Print(out *display.Printer) {
	out.Table([]string{"t", display.Printable(strings.Join(r.inputs, ",")), "state"}, len(r.States), func(t int) []string {
		letter, _ := LetterAt(r.stream, t)
		return []string{strconv.Itoa(t), string(letter), display.Printable(r.States[t])}
	})
	if r.Halted {
		out.Printf("no run goes on from here\n")
	}
}
