package checker

import (
	"context"
	"errors"

	"github.com/omeganet/omeganet/checker/certificate/recognizer"
	"github.com/omeganet/omeganet/checker/certificate/stacks"
	"github.com/omeganet/omeganet/checker/certificate/sweeps"
	"github.com/omeganet/omeganet/nets/analog"
)

// certified is a model that was proved to have the inputs and the language of another. Only the
// functions of this file make one, so the proof cannot be skipped.
type certified struct {
	Model
	source Model
}

var errWrongKinds = errors.New("the certificate is for other kinds of model")

// CertifyStacks checks that a network simulates a machine as the layout claims. If so, questions about
// the language of the model that it returns are answered from the machine.
func CertifyStacks(ctx context.Context, source, target Model, layout *stacks.Layout) (Model, error) {
	return certify(source, target, func(m *machine, n *network) error { return stacks.Check(ctx, m.table, n.net, layout) })
}

// CertifySweeps is CertifyStacks for a machine that simulates a network.
func CertifySweeps(ctx context.Context, source, target Model, layout *sweeps.Layout) (Model, error) {
	return certify(source, target, func(n *network, m *machine) error { return sweeps.Check(ctx, n.net, m.table, layout) })
}

// CertifyRecognizer is CertifyStacks for a network that recognises a Boolean combination of Π₂⁰ sets.
func CertifyRecognizer(ctx context.Context, source, target Model, layout *recognizer.Layout) (Model, error) {
	if _, static := itself(target).(*network); static { // as that of a language with no sets is
		return certify(source, target, func(c *combination, n *network) error {
			return recognizer.Check(ctx, c.language, analog.Static(n.net), layout)
		})
	}
	return certify(source, target, func(c *combination, n *analogNetwork) error { return recognizer.Check(ctx, c.language, n.net, layout) })
}

func certify[Source, Target Model](source, target Model, check func(Source, Target) error) (Model, error) {
	from, isSource := itself(source).(Source)
	to, isTarget := itself(target).(Target)
	if !isSource || !isTarget {
		return nil, errWrongKinds
	}
	if err := check(from, to); err != nil {
		return nil, err
	}
	return &certified{to, source}, nil
}

func isCertified(model Model) bool {
	_, ok := model.(*certified)
	return ok
}

// itself returns a model without its certificate.
func itself(model Model) Model {
	if c, ok := model.(*certified); ok {
		return c.Model
	}
	return model
}

// origin follows a chain of certificates to its first source, and a combination to the one network or
// machine that it is.
func origin(model Model) Model {
	if c, ok := model.(*combination); ok && c.asOneModel() != nil {
		return c.asOneModel()
	}
	if c, ok := model.(*certified); ok {
		return origin(c.source)
	}
	return model
}

func throughCertificate(method string) string {
	if method == identical || method == "" {
		return "certificate"
	}
	return "certificate + " + method
}
