package stacks

import (
	"context"
	"errors"

	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/nets"
)

// Check returns nil only if it has proved that both models accept the same streams.
func Check(ctx context.Context, source *turing.Machine, target *nets.Network, l *Layout) error {
	return errors.New("certificates from a machine to a network cannot be checked yet")
}
