package omeganet

import (
	"context"

	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/internal/yamldoc"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
)

// Stochastic is a Model that is a network with coins. It has no language, so whatever needs one returns
// nets.ErrStochastic.
type Stochastic struct {
	Net *analog.Stochastic
	// Note is a caution about the network, or empty.
	Note string
	// claim is the file's certificate, if it had one. No construction makes coins, so it fails.
	claim Certificate
}

func decodeStochastic(ctx context.Context, root yamldoc.Node) (Model, error) {
	in := newIncluder(ctx)
	if withinSet := len(in.files) > 0; withinSet {
		return nil, nets.ErrStochastic
	}
	n, err := analog.DecodeStochastic(ctx, withoutAnnotations(root), in.readCode)
	if err != nil {
		return nil, err
	}
	s := &Stochastic{Net: n, Note: decodeNote(root)}
	if root.Field(certificateKey).Present() {
		s.claim = unreadable{nets.ErrStochastic}
	}
	return s, root.Err()
}

// Inputs names the bits of a letter.
func (s *Stochastic) Inputs() []string { return s.Net.Inputs() }

// Language returns nets.ErrStochastic.
func (*Stochastic) Language(context.Context) (checker.Model, error) { return nil, nets.ErrStochastic }

// ToNetwork returns nets.ErrStochastic.
func (*Stochastic) ToNetwork(context.Context) (*Network, error) { return nil, nets.ErrStochastic }

// ToMachine returns nets.ErrStochastic.
func (*Stochastic) ToMachine(context.Context) (*Machine, error) { return nil, nets.ErrStochastic }

// ToLanguage returns nets.ErrStochastic.
func (*Stochastic) ToLanguage(context.Context) (*Language, error) { return nil, nets.ErrStochastic }

// Certificate returns nil, or one that never passes.
func (s *Stochastic) Certificate() Certificate { return s.claim }

func (s *Stochastic) String() string { return fileOf(s) }

func (s *Stochastic) encode(w *yamldoc.Writer) {
	s.Net.Encode(w)
	encodeNote(w, s.Note)
}
