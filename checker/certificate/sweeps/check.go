package sweeps

import (
	"context"
	"errors"

	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/internal/yamldoc"
	"github.com/omeganet/omeganet/nets"
)

// Check refuses every certificate for now.
func Check(ctx context.Context, source *nets.Network, target *turing.Machine, l *Layout) error {
	return errors.ErrUnsupported
}

// Encode writes the layout's keys.
func (l *Layout) Encode(w *yamldoc.Writer, source *nets.Network) {}

// DecodeLayout reads what Encode writes.
func DecodeLayout(node yamldoc.Node, source *nets.Network) (*Layout, error) {
	return nil, errors.ErrUnsupported
}
