package omeganet

import (
	"context"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/hoa"
	"github.com/omeganet/omeganet/automata/named"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/internal/yamldoc"
	"github.com/omeganet/omeganet/nets"
)

// Regular is a Model of an ω-regular language: an automaton, a formula or an expression.
type Regular struct {
	// Notation is how it was written: "hoa", "automaton", "ltl" or "re".
	Notation string
	// Written is the automaton of its file; nil for a formula or an expression.
	Written  *named.Automaton
	language checker.Model
	// text is what Parse would read it from, or empty for a `kind: automaton`.
	text string
}

func readHOA(ctx context.Context, file, text string, index int) (Model, error) {
	written, err := hoa.Parse(ctx, file, text, index)
	if err != nil {
		return nil, err
	}
	return regularOf(ctx, "hoa", written)
}

func decodeAutomaton(ctx context.Context, root yamldoc.Node) (Model, error) {
	written, err := named.Decode(ctx, root)
	if err != nil {
		return nil, err
	}
	return regularOf(ctx, "automaton", written)
}

func regularOf(ctx context.Context, notation string, written *named.Automaton) (Model, error) {
	language, err := checker.Automaton(ctx, written.Automaton, written.Name)
	if err != nil {
		return nil, err
	}
	return &Regular{Notation: notation, Written: written, language: language}, nil
}

// Inputs names the bits of a letter.
func (r *Regular) Inputs() []string { return r.language.Inputs() }

// Language returns the language.
func (r *Regular) Language(context.Context) (checker.Model, error) { return r.language, nil }

// Certificate returns nil.
func (r *Regular) Certificate() Certificate { return nil }

// ToNetwork returns a strict network whose cells only ever hold 0 or 1.
func (r *Regular) ToNetwork(ctx context.Context) (*Network, error) {
	return fromDeterministic(ctx, r, func(a *automata.Automaton) (*Network, error) {
		n, err := nets.FromAutomaton(a)
		return &Network{Net: n}, err
	})
}

// ToMachine returns a machine without tapes.
func (r *Regular) ToMachine(ctx context.Context) (*Machine, error) {
	return fromDeterministic(ctx, r, func(a *automata.Automaton) (*Machine, error) {
		m, err := turing.FromAutomaton(ctx, a)
		return &Machine{Table: m}, err
	})
}

func fromDeterministic[Target any](ctx context.Context, r *Regular, build func(*automata.Automaton) (*Target, error)) (*Target, error) {
	for _, input := range r.Inputs() {
		if err := yamldoc.CheckName(input); err != nil {
			return nil, err
		}
	}
	a, err := checker.Deterministic(ctx, r.language)
	if err != nil {
		return nil, err
	}
	target, err := build(a)
	if err != nil {
		return nil, err
	}
	return target, nil
}

// Automaton returns the automaton as it was written, or a small one for a formula or an expression.
func (r *Regular) Automaton(ctx context.Context) (*named.Automaton, error) {
	if r.Written != nil {
		return r.Written, nil
	}
	a, err := checker.SmallAutomaton(ctx, r.language)
	if err != nil {
		return nil, err
	}
	return &named.Automaton{Automaton: a, Name: func(state int32) string { return strconv.Itoa(int(state)) }, Declared: a.Nodes(), Accept: a.Acceptance.Describe()}, nil
}

// String returns a formula or an expression as it was written, and an automaton in HOA.
func (r *Regular) String() string {
	if r.Written == nil {
		return r.text + "\n"
	}
	var text strings.Builder
	_ = hoa.Write(context.Background(), &text, r.Written.Automaton) // neither the context nor the writer fails
	return text.String()
}
