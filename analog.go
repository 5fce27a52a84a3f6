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
}

func decodeAnalog(ctx context.Context, root yamldoc.Node) (Model, error) {
	if nets.HasCoins(root) {
		return decodeStochastic(ctx, root)
	}
	n, err := analog.Decode(ctx, root.Without(certificateKey), newIncluder(ctx).readCode)
	if err != nil {
		return nil, err
	}
	return &Analog{n, decodeCertificate(ctx, root)}, nil
}

// Inputs names the bits of a letter.
func (a *Analog) Inputs() []string { return a.Net.Rational.Inputs }

// Language returns the network's language, or nets.ErrNoLanguage.
func (a *Analog) Language() (checker.Model, error) {
	return checker.Analog(context.Background(), a.Net)
}

// ToNetwork returns a static rational network, if the weights are rational and periodic; see
// analog.Reduction. Otherwise the error is an *analog.IrreducibleError.
func (a *Analog) ToNetwork(ctx context.Context) (*Network, error) {
	reduction, err := a.Net.Reduce(ctx)
	if _, irreducible := errors.AsType[*analog.IrreducibleError](err); irreducible {
		return nil, fmt.Errorf("this needs weights that are rational, and periodic if they evolve, but %w; `translate --to network --weight-bits K` cuts real weights", err)
	} else if err != nil {
		return nil, err
	}
	return &Network{Net: reduction.Net}, nil
}

// ToMachine returns the machine of ToNetwork.
func (a *Analog) ToMachine(ctx context.Context) (*Machine, error) {
	n, err := a.ToNetwork(ctx)
	if err != nil {
		return nil, err
	}
	return n.ToMachine(ctx)
}

// ToLanguage returns a set for each atom of the network's condition, or nets.ErrNoLanguage.
func (a *Analog) ToLanguage(context.Context) (*Language, error) {
	if a.Net.Rational.Meaningful == nil {
		return nil, nets.ErrNoLanguage
	}
	return &Language{language.OfSystem(a.system(), *a.Net.Rational.Meaningful, false)}, nil
}

// Certificate returns Origin.
func (a *Analog) Certificate() Certificate { return a.Origin }

func (a *Analog) String() string {
	var w yamldoc.Writer
	a.encode(&w)
	return string(w.Bytes())
}

func (a *Analog) encode(w *yamldoc.Writer) {
	a.Net.Encode(w)
	encodeCertificate(w, a.Origin)
}

type analogSystem struct{ *analog.Network }

func (a *Analog) system() language.System { return analogSystem{a.Net.WithMeaningful(nil)} }

func (s analogSystem) Inputs() []string { return s.Rational.Inputs }

func (s analogSystem) Observables() []string { return s.Rational.OutputNames() }

func (s analogSystem) Root(ctx context.Context, atom automata.Formula) (pi2.Prefix, error) {
	run, err := s.Begin(ctx)
	return analogPrefix{run, &atom}, err
}

func (s analogSystem) Judged(formula automata.Formula, atoms []automata.Formula) (checker.Model, error) {
	return s.judged(automata.FormulaCondition(formula, atoms)).Language()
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
