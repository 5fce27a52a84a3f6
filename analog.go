package omeganet

import (
	"context"
	"errors"
	"fmt"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/pi2"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/language"
	"github.com/omeganet/omeganet/internal/yamldoc"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
)

// Analog is a Model that is a network with real or evolving weights.
type Analog struct {
	Net *analog.Network
	// Origin is nil unless the network was compiled.
	Origin Certificate
	// Note is a caution that belongs with every verdict on the network, or empty.
	Note string
}

func decodeAnalog(ctx context.Context, root yamldoc.Node) (Model, error) {
	if nets.HasCoins(root) {
		return decodeStochastic(ctx, root)
	}
	in := newIncluder(ctx)
	n, err := analog.Decode(ctx, withoutAnnotations(root), in.readCode)
	if err != nil {
		return nil, err
	}
	return &Analog{n, decodeCertificate(ctx, root), JoinNotes(decodeNote(root), *in.note)}, root.Err()
}

// Inputs names the bits of a letter.
func (a *Analog) Inputs() []string { return a.Net.Rational.Inputs }

// Language returns the network's language, or nets.ErrNoLanguage. It follows periodic weights through
// their period, which can take seconds.
func (a *Analog) Language(ctx context.Context) (checker.Model, error) {
	return checker.Analog(ctx, a.Net)
}

// ToNetwork returns a static rational network, if the weights are rational and periodic; see
// analog.Reduction. Otherwise the error is an *analog.IrreducibleError.
func (a *Analog) ToNetwork(ctx context.Context) (*Network, error) {
	reduction, err := a.reduce(ctx)
	if err != nil {
		return nil, err
	}
	n := &Network{Net: reduction.Net, Note: NoteOf(a)}
	if reduction.Lag > 0 {
		n.Note = JoinNotes(n.Note, "the outputs come one step later than those of the network with evolving weights that this was made from; the language is the same")
	}
	return n, nil
}

func (a *Analog) reduce(ctx context.Context) (*analog.Reduction, error) {
	reduction, err := a.Net.Reduce(ctx)
	if irreducible, ok := errors.AsType[*analog.IrreducibleError](err); ok {
		err = fmt.Errorf("this needs weights that are rational, and periodic if they evolve, but %w", err)
		if irreducible.Cuttable {
			err = fmt.Errorf("%w; `translate --to network --weight-bits K` cuts real weights", err)
		}
	}
	return reduction, err
}

// ToMachine returns the machine of ToNetwork.
func (a *Analog) ToMachine(ctx context.Context) (*Machine, error) {
	reduction, err := a.reduce(ctx)
	if err != nil {
		return nil, err
	}
	return (&Network{Net: reduction.Net, Note: NoteOf(a)}).ToMachine(ctx)
}

// ToLanguage returns a set for each atom of the network's condition, or nets.ErrNoLanguage.
func (a *Analog) ToLanguage(context.Context) (*Language, error) {
	if a.Net.Rational.Meaningful == nil {
		return nil, nets.ErrNoLanguage
	}
	return &Language{language.OfSystem(a.system(), *a.Net.Rational.Meaningful, false), NoteOf(a)}, nil
}

// Certificate returns Origin.
func (a *Analog) Certificate() Certificate { return a.Origin }

func (a *Analog) String() string { return fileOf(a) }

func (a *Analog) encode(w *yamldoc.Writer) {
	a.Net.Encode(w)
	encodeAnnotations(w, a.Note, a.Origin)
}

type analogSystem struct{ *analog.Network }

func (a *Analog) system() language.System { return analogSystem{a.Net.WithMeaningful(nil)} }

func (s analogSystem) Inputs() []string { return s.Rational.Inputs }

func (s analogSystem) Observables() []string { return s.Rational.OutputNames() }

func (s analogSystem) Root(ctx context.Context, atom automata.Formula) (pi2.Prefix, error) {
	run, err := s.Begin(ctx)
	return analogPrefix{run, &atom}, err
}

func (s analogSystem) Judged(ctx context.Context, formula automata.Formula, atoms []automata.Formula) (checker.Model, error) {
	return s.judged(automata.FormulaCondition(formula, atoms)).Language(ctx)
}

func (s analogSystem) judged(condition automata.Condition) Model {
	return &Analog{Net: s.WithMeaningful(&condition)}
}

type analogPrefix struct {
	run  *analog.Run
	atom *automata.Formula
}

func (p analogPrefix) Holds() bool { return p.atom.Eval(p.run.Fires) }

func (p analogPrefix) Extend(ctx context.Context, letter automata.Letter) (pi2.Prefix, error) {
	p.run = p.run.Clone()
	return p, p.run.Step(ctx, letter)
}
