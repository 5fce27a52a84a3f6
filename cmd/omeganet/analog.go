package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/attractor"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
)

type analogView struct{ *omeganet.Analog }

// frame shows what does not depend on the named weights.
func (v analogView) frame() networkView {
	return networkView{&omeganet.Network{Net: v.Net.Rational, Note: omeganet.NoteOf(v.Analog)}}
}

func (v analogView) size() string { return v.frame().size() }

func (v analogView) info(ctx context.Context, certificate string) (report, error) {
	info := v.frame().describe(certificate)
	info.Strict = v.Net.Strict()
	return info.withWeights(ctx, analog.Coinless(v.Net))
}

// withWeights fills in what depends on the named weights.
func (r networkInfo) withWeights(ctx context.Context, n *analog.Stochastic) (report, error) {
	model, err := n.Model(ctx)
	if err != nil {
		return nil, err
	}
	class, err := n.Class(ctx)
	if err != nil {
		return nil, err
	}
	r.Model, r.Class, r.ClassReason = model.String(), class.Name, class.Reason
	for _, weight := range n.Weights() {
		if weight.Evolving {
			r.Evolving = append(r.Evolving, weight.Name)
		} else {
			r.Reals = append(r.Reals, weight.Name)
		}
	}
	return r, nil
}

func (v analogView) run(ctx context.Context, stream automata.Lasso, options runOptions) (report, error) {
	if certificate, ok := v.Origin.(*omeganet.RecognizerCertificate); ok && options.trace && options.source {
		return v.traceRecognizer(ctx, certificate, stream, options)
	}
	run, err := v.Net.Begin(ctx)
	if err != nil {
		return nil, err
	}
	return recordValues(ctx, v.Net.Rational, run, stream, options)
}

// enclosingStepper is a run whose cells may be known only within bounds.
type enclosingStepper interface {
	stepper
	Values(ctx context.Context) ([]analog.Value, error)
}

// recordValues is recordRun for such a run.
func recordValues(ctx context.Context, net *nets.Network, run enclosingStepper, stream automata.Lasso, options runOptions) (report, error) {
	names := net.CellNames()
	return recordRun(ctx, net, run, stream, options, func(t int) (networkMoment, error) {
		values, err := run.Values(ctx)
		cells := cellValues{names, make([]string, len(values))}
		for i, value := range values {
			cells.values[i] = value.String()
		}
		return networkMoment{Time: t, Cells: cells}, err
	})
}

// reduceForAttractors returns a static network with the same attractors.
func reduceForAttractors(ctx context.Context, n *analog.Network, options attractor.Options) (*nets.Network, error) {
	reduction, err := n.Reduce(ctx)
	switch {
	case err != nil:
		return nil, fmt.Errorf("listing attractors needs weights that are rational, and periodic if they evolve: %w", err)
	case options.AnyStart && len(reduction.Net.Cells) > len(n.Rational.Cells):
		return nil, errors.New("--any-start does not go with weights that evolve")
	case options.Cycles && reduction.Lag > 0:
		return nil, errors.New("--cycles does not go with an output that weighs an input by an evolving weight")
	}
	return reduction.Net, nil
}

// cutWeights replaces the real weights of a network that has some by rationals.
func cutWeights(ctx context.Context, model *omeganet.Analog, bits int) (*omeganet.Network, error) {
	cut, err := model.Net.Cut(ctx, bits)
	if err != nil {
		return nil, err
	}
	network, err := (&omeganet.Analog{Net: cut, Note: omeganet.NoteOf(model)}).ToNetwork(ctx)
	if err == nil {
		network.Note = omeganet.JoinNotes(network.Note, fmt.Sprintf("real weights were cut to %d bits; a verdict is about the cut network, and not about the language that it was made from", bits))
	}
	return network, err
}

// hasRealWeights reports whether --weight-bits is to cut reals, and leave the other weights as they are.
func hasRealWeights(ctx context.Context, model omeganet.Model) bool {
	network, ok := model.(*omeganet.Analog)
	if !ok {
		return false
	}
	reduction, err := network.Net.Reduce(ctx)
	return err != nil || reduction.Substituted
}
