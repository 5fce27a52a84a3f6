package report

import (
	"context"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
)

type analogView struct{ *omeganet.Analog }

// frame shows what does not depend on the named weights.
func (v analogView) frame() networkView {
	return networkView{&omeganet.Network{Net: v.Net.Rational, Note: omeganet.NoteOf(v.Analog)}}
}

func (v analogView) size() string { return v.frame().size() }

func (v analogView) info(ctx context.Context, certificate Standing) (Listing, error) {
	info := v.frame().describe(certificate)
	info.Strict = v.Net.Strict()
	return info.withWeights(ctx, analog.Coinless(v.Net))
}

// withWeights fills in what depends on the named weights.
func (r networkInfo) withWeights(ctx context.Context, n *analog.Stochastic) (Listing, error) {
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

func (v analogView) run(ctx context.Context, stream automata.Lasso, options RunOptions) (Report, error) {
	if certificate, ok := v.Origin.(*omeganet.RecognizerCertificate); ok && options.Trace && options.Source {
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
func recordValues(ctx context.Context, net *nets.Network, run enclosingStepper, stream automata.Lasso, options RunOptions) (Report, error) {
	names := net.CellNames()
	return recordRun(ctx, net, run, stream, options, func(t int) (NetworkMoment, error) {
		values, err := run.Values(ctx)
		cells := CellValues{names, make([]string, len(values))}
		for i, value := range values {
			cells.Values[i] = value.String()
		}
		return NetworkMoment{Time: t, Cells: cells}, err
	})
}
