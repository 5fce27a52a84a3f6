package omeganet

import (
	"context"
	"fmt"

	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/certificate/recognizer"
	"github.com/omeganet/omeganet/internal/yamldoc"
	"github.com/omeganet/omeganet/proofs/theorem2"
)

// Recognizer makes the networks of Lemma 1 for one language.
type Recognizer struct {
	*theorem2.Recognizer
	note string // of the language
}

// NewRecognizer prepares the recognizers of any model's language.
func NewRecognizer(ctx context.Context, model Model) (Recognizer, error) {
	l, err := model.ToLanguage(ctx)
	if err != nil {
		return Recognizer{}, err
	}
	r, err := theorem2.New(l.Sets)
	return Recognizer{r, l.Note}, err
}

// Network returns a network with the language, in which each set is one weight of that kind.
func (r Recognizer) Network(weights theorem2.Weights) *Analog {
	n, layout := r.Recognizer.Network(weights)
	return &Analog{Net: n, Origin: &RecognizerCertificate{&Language{r.Language, r.note}, layout}}
}

// Cut returns a rational network that has the outputs of Network through the Horizon, but not its language.
func (r Recognizer) Cut(ctx context.Context, weightBits int) (*Network, error) {
	n, err := r.Recognizer.Cut(ctx, weightBits)
	if err != nil {
		return nil, err
	}
	note := fmt.Sprintf("made by cutting a recognizer's weights to %d bits, for a horizon of %d ticks; %s", weightBits, r.Horizon(weightBits), aboutTheCut)
	return &Network{Net: n, Note: JoinNotes(r.note, note)}, nil
}

// RecognizerCertificate ties a recognizer to its language.
type RecognizerCertificate struct {
	Source *Language
	Layout *recognizer.Layout
}

func (c *RecognizerCertificate) source() certifiable { return c.Source }

func (c *RecognizerCertificate) check(ctx context.Context, source, target checker.Model) (checker.Model, error) {
	return checker.CertifyRecognizer(ctx, source, target, c.Layout)
}

func (c *RecognizerCertificate) encodeLayout(w *yamldoc.Writer) {
	c.Layout.Encode(w, len(c.Source.Inputs()))
}

func (l *Language) decodeLayout(node yamldoc.Node) (Certificate, error) {
	layout, err := recognizer.DecodeLayout(node, len(l.Inputs()))
	return &RecognizerCertificate{l, layout}, err
}
