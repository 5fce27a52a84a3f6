package report

import (
	"context"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/checker"
)

// Standing is what a check made of a model's certificate.
type Standing string

// The standings. A model without a certificate is Unchecked, and so is one whose check was cut short.
const (
	Unchecked Standing = ""
	Passes    Standing = "passes"
	Fails     Standing = "fails"
)

// Certification is a model's language, with what became of its certificate.
type Certification struct {
	Language checker.Model
	Standing Standing
	// Warning says why the certificate is ignored, or is empty.
	Warning string
}

// Certify words omeganet.Certified. The standing is set even with an error, since a model that has no
// language can still have a certificate.
func Certify(ctx context.Context, model omeganet.Model) (Certification, error) {
	language, fault, err := omeganet.Certified(ctx, model)
	c := Certification{Language: language}
	switch {
	case model.Certificate() == nil || err != nil && ctx.Err() != nil:
	case fault != nil:
		c.Standing, c.Warning = Fails, "the certificate fails and is ignored: "+fault.Error()
	case err != nil:
		c.Standing = Fails
	default:
		c.Standing = Passes
	}
	return c, err
}
