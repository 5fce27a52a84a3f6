package omeganet

import (
	"context"
	"fmt"

	"github.com/omeganet/omeganet/nets"
)

// ErrBits refuses to round to a negative number of bits, or to too many.
var ErrBits = fmt.Errorf("numbers can be rounded to between 0 and %d bits", nets.MaxPrecision)

// Rounded returns a copy whose sigmoid cells are rounded to so many bits after each step. Its language
// may differ, so it has no certificate.
func (n *Network) Rounded(bits int) (*Network, error) {
	if bits < 0 || bits > nets.MaxPrecision {
		return nil, ErrBits
	}
	return &Network{Net: n.Net.WithPrecision(bits), Note: NoteOf(n)}, nil
}

// RoundWeights returns a model's network with its weights and biases rounded to multiples of 2^−bits. If
// it has real weights then only they are, as in analog.Network.Cut. Its language may differ, so it has no certificate.
func RoundWeights(ctx context.Context, model Model, bits int) (*Network, error) {
	if a, ok := model.(*Analog); ok && a.hasRealWeights(ctx) {
		return a.cut(ctx, bits)
	}
	n, err := model.ToNetwork(ctx)
	if err != nil {
		return nil, err
	}
	if bits < 0 || bits > nets.MaxPrecision {
		return nil, ErrBits
	}
	return &Network{Net: n.Net.WithWeightBits(bits), Note: NoteOf(n)}, nil
}

// hasRealWeights is false only if every weight is seen to be rational, and periodic if it evolves.
func (a *Analog) hasRealWeights(ctx context.Context) bool {
	reduction, err := a.Net.Reduce(ctx)
	return err != nil || reduction.Substituted
}

func (a *Analog) cut(ctx context.Context, bits int) (*Network, error) {
	cut, err := a.Net.Cut(ctx, bits)
	if err != nil {
		return nil, err
	}
	n, err := (&Analog{Net: cut, Note: NoteOf(a)}).ToNetwork(ctx)
	if err != nil {
		return nil, err
	}
	n.Note = JoinNotes(n.Note, fmt.Sprintf("real weights were cut to %d bits; %s", bits, aboutTheCut))
	return n, nil
}

const aboutTheCut = "a verdict is about the cut network, and not about the language that it was made from"
