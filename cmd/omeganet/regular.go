package main

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/named"
	"github.com/omeganet/omeganet/checker"
)

// regularView shows an automaton as it was written, and a formula or an expression by its translation.
type regularView struct{ *omeganet.Regular }

func (v regularView) automaton(ctx context.Context) (*named.Automaton, error) {
	if v.Written != nil {
		return v.Written, nil
	}
	language, _ := v.Language() // it always has one
	a, err := checker.SmallAutomaton(ctx, language)
	if err != nil {
		return nil, err
	}
	return &named.Automaton{Automaton: a, Name: func(state int32) string { return strconv.Itoa(int(state)) }, Declared: a.Nodes(), Accept: a.Acceptance.Describe()}, nil
}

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

func (v regularView) info(ctx context.Context, _ string) (report, error) {
	a, err := v.automaton(ctx)
	if err != nil {
		return nil, err
	}
	deterministic, err := a.Deterministic(ctx)
	return automatonInfo{"automaton", v.Notation, orEmpty(a.Inputs), a.Declared, 0, deterministic && !a.Alternating, a.Accept}, err
}

func (r automatonInfo) print(a *app) {
	a.field("kind", "%s (written as %s)", r.Kind, r.Notation)
	a.field("inputs", "%s", printable(listed(r.Inputs)))
	a.field("states", "%d", r.States)
	a.field("deterministic", "%s", yesOrNo(r.Deterministic))
	a.field("accept", "%s", abridged(r.Acceptance))
}

// run follows all runs at once. Where there are several, a step shows the set of their states.
func (v regularView) run(ctx context.Context, stream automata.Lasso, options runOptions) (report, error) {
	a, err := v.automaton(ctx)
	if err != nil {
		return nil, err
	}
	result := automatonRun{States: []string{}, inputs: a.Inputs, stream: stream}
	states := slices.Sorted(slices.Values(a.Start))
	for t := 0; len(states) > 0 && ctx.Err() == nil; t++ {
		names := make([]string, len(states))
		for i, state := range states {
			names[i] = a.Name(state)
		}
		if len(names) > 1 {
			names = []string{"{" + strings.Join(names, ", ") + "}"}
		}
		if result.States = append(result.States, names[0]); t == options.steps {
			return result, nil
		}
		states = a.Successors(states, stream.At(t))
	}
	result.Halted = true
	return result, ctx.Err()
}

type automatonRun struct {
	States []string `json:"states"`
	Halted bool     `json:"halted"`
	inputs []string
	stream automata.Lasso
}

func (r automatonRun) print(a *app) {
	a.table([]string{"t", printable(strings.Join(r.inputs, ",")), "state"}, len(r.States), func(t int) []string {
		letter, _ := letterAt(r.stream, t)
		return []string{strconv.Itoa(t), string(letter), printable(r.States[t])}
	})
	if r.Halted {
		a.printf("no run goes on from here\n")
	}
}
