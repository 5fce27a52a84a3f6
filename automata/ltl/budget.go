package ltl

import (
	"context"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// budget ends deep recursions by abandoning the whole computation, so each exported function defers bdd.Catch.
type budget struct {
	ctx    context.Context
	memory int
	calls  uint
}

func (b *budget) spend(bytes int) {
	b.memory -= bytes
	if b.memory < 0 {
		bdd.Abandon(automata.ErrTooLarge)
	}
	b.calls++
	if b.calls%256 == 1 && b.ctx.Err() != nil {
		bdd.Abandon(b.ctx.Err())
	}
}
