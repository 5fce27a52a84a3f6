package attractor

import (
	"context"
	"errors"
	"fmt"

	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
)

// Static returns what to pass to Find for the attractors of a network with real or evolving weights; see
// analog.Network.Reduce. It refuses the options that the reduction would falsify: the cells that count
// phases cannot start anywhere, and those that delay the outputs lengthen the state.
func Static(ctx context.Context, n *analog.Network, options Options) (*nets.Network, Options, error) {
	reduction, err := n.Reduce(ctx)
	if err != nil {
		return nil, options, fmt.Errorf("listing attractors needs weights that are rational, and periodic if they evolve: %w", err)
	}
	countsPhases := len(reduction.Net.Cells) > len(n.Rational.Cells)
	switch {
	case options.AnyStart && countsPhases:
		return nil, options, errors.New("--any-start does not go with weights that evolve")
	case options.Cycles && reduction.Lag > 0:
		return nil, options, errors.New("--cycles does not go with an output that weighs an input by an evolving weight")
	}
	options.NoBasin = options.NoBasin || countsPhases
	return reduction.Net, options, nil
}
