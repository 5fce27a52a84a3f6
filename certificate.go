package omeganet

import (
	"context"
	"fmt"

	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/certificate/stacks"
	"github.com/omeganet/omeganet/checker/certificate/sweeps"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

const certificateKey = "certificate"

// Certificate is a model's claim to have the language of the source that it was made from. It counts
// for nothing until Certified has checked it.
type Certificate interface {
	// source is nil if the certificate could not be read.
	source() certifiable
	check(ctx context.Context, source, target checker.Model) (checker.Model, error)
	encodeLayout(w *yamldoc.Writer)
}

// certifiable is a model that can be the source in a certificate.
type certifiable interface {
	Model
	encoder
	// decodeLayout reads the rest of the certificate.
	decodeLayout(node yamldoc.Node) (Certificate, error)
}

// Certified returns a model's language, to be answered from its source as far back along a chain of
// certificates as they pass. The first that fails is ignored, and returned as fault.
func Certified(ctx context.Context, model Model) (language checker.Model, fault, err error) {
	certificate := model.Certificate()
	language, err = model.Language(ctx)
	if err != nil || certificate == nil {
		return language, nil, err
	}
	var source checker.Model
	if certificate.source() != nil {
		if source, fault, err = Certified(ctx, certificate.source()); err != nil {
			return language, fmt.Errorf("its source: %w", err), ctx.Err()
		}
	}
	certified, failure := certificate.check(ctx, source, language)
	switch {
	case failure != nil:
		return language, failure, ctx.Err()
	case fault != nil:
		fault = fmt.Errorf("that of its source: %w", fault)
	}
	return certified, fault, nil
}

// StackCertificate ties a network to the machine that it simulates.
type StackCertificate struct {
	Source *Machine
	Layout *stacks.Layout
}

func (c *StackCertificate) source() certifiable { return c.Source }

func (c *StackCertificate) check(ctx context.Context, source, target checker.Model) (checker.Model, error) {
	return checker.CertifyStacks(ctx, source, target, c.Layout)
}

func (c *StackCertificate) encodeLayout(w *yamldoc.Writer) { c.Layout.Encode(w, c.Source.Table) }

// SweepCertificate ties a machine to the network that it simulates.
type SweepCertificate struct {
	Source *Network
	Layout *sweeps.Layout
}

func (c *SweepCertificate) source() certifiable { return c.Source }

func (c *SweepCertificate) check(ctx context.Context, source, target checker.Model) (checker.Model, error) {
	return checker.CertifySweeps(ctx, source, target, c.Layout)
}

func (c *SweepCertificate) encodeLayout(w *yamldoc.Writer) { c.Layout.Encode(w, c.Source.Net) }

// unreadable is a certificate that fails for what is wrong with its text. The model itself still opens.
type unreadable struct{ cause error }

func (unreadable) source() certifiable { return nil }

func (u unreadable) check(context.Context, checker.Model, checker.Model) (checker.Model, error) {
	return nil, u.cause
}

func (unreadable) encodeLayout(*yamldoc.Writer) {}

// decodeCertificate returns nil if the model has none.
func decodeCertificate(ctx context.Context, root yamldoc.Node) Certificate {
	node := root.Field(certificateKey).Apart()
	if !node.Present() {
		return nil
	}
	node.Only("a certificate", "source", "layout")
	layout := node.Required("layout")
	model, err := decode(ctx, node.Required("source"))
	if err != nil {
		return unreadable{err}
	}
	source, ok := model.(certifiable)
	if !ok {
		node.Failf("no construction starts from this kind of source")
		return unreadable{node.Err()}
	}
	certificate, err := source.decodeLayout(layout)
	if err != nil {
		return unreadable{err}
	}
	return certificate
}

func encodeCertificate(w *yamldoc.Writer, certificate Certificate) {
	if certificate == nil || certificate.source() == nil {
		return
	}
	w.Nest(certificateKey, func() {
		w.Nest("source", func() { certificate.source().encode(w) })
		w.Nest("layout", func() { certificate.encodeLayout(w) })
	})
}
