package omeganet

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/language"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

// Language is a Model that is a Boolean combination of Π₂⁰ sets.
type Language struct {
	Sets *language.Language
	// Note is a caution that belongs with every verdict on the language, or empty.
	Note string
}

func decodeLanguage(ctx context.Context, root yamldoc.Node) (Model, error) {
	in := newIncluder(ctx)
	l, err := language.Decode(ctx, root.Without(noteKey), in)
	if err != nil {
		return nil, err
	}
	return &Language{l, JoinNotes(decodeNote(root), *in.note)}, root.Err()
}

// Inputs names the bits of a letter.
func (l *Language) Inputs() []string { return l.Sets.Inputs }

// Language returns the language.
func (l *Language) Language(ctx context.Context) (checker.Model, error) {
	return checker.Language(ctx, l.Sets)
}

// Certificate returns nil.
func (l *Language) Certificate() Certificate { return nil }

// ToNetwork returns a network with rational weights, if the language is ω-regular or is one system.
func (l *Language) ToNetwork(ctx context.Context) (*Network, error) {
	model, err := l.asOneModel(ctx)
	if err != nil {
		return nil, err
	}
	n, err := model.ToNetwork(ctx)
	if err == nil {
		n.Note = JoinNotes(l.Note, n.Note)
	}
	return n, err
}

// ToMachine returns a machine, if the language is ω-regular or is one system.
func (l *Language) ToMachine(ctx context.Context) (*Machine, error) {
	model, err := l.asOneModel(ctx)
	if err != nil {
		return nil, err
	}
	m, err := model.ToMachine(ctx)
	if err == nil {
		m.Note = l.Note
	}
	return m, err
}

func (l *Language) asOneModel(ctx context.Context) (Model, error) {
	if joint := l.Sets.Joint(); joint != nil && slices.Equal(joint.System.Inputs(), l.Inputs()) {
		if system, ok := joint.System.(judgeable); ok {
			return system.judged(automata.FormulaCondition(joint.Formula, joint.Atoms)), nil
		}
	}
	accepted, err := l.Language(ctx)
	if err != nil {
		return nil, err
	}
	a, err := checker.Deterministic(ctx, accepted)
	if errors.Is(err, checker.ErrNotListed) {
		err = fmt.Errorf("%w. `recognizer` makes a network with real or evolving weights for any language", err)
	}
	if err != nil {
		return nil, err
	}
	accepted, err = checker.Automaton(ctx, a, nil)
	return &Regular{language: accepted}, err
}

// ToLanguage returns the language itself.
func (l *Language) ToLanguage(context.Context) (*Language, error) { return l, nil }

func (l *Language) String() string { return fileOf(l) }

func (l *Language) encode(w *yamldoc.Writer) {
	l.Sets.Encode(w)
	encodeNote(w, l.Note)
}
