package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/checker/attractor"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
)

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
