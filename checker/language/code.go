package language

import (
	"context"

	"github.com/omeganet/omeganet/automata/pi2"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

// Code is a set as the weight of a network, which a file writes as {encodes: SET}. To ask whether a
// weight encodes some set, assert that it is a *Code and call Same.
type Code struct {
	Set  Set
	bits *pi2.Code
}

// NewCode returns the weight that encodes a set.
func NewCode(set Set) *Code { return &Code{set, pi2.NewCode(set)} }

// Bits returns the first n bits of the code.
func (c *Code) Bits(ctx context.Context, n int) ([]bool, error) { return c.bits.Bits(ctx, n) }

// Encode writes the keys of the set.
func (c *Code) Encode(w *yamldoc.Writer) { c.Set.Encode(w) }
