package ltl

import (
	"context"

	"github.com/omeganet/omeganet/automata"
)

// budget ends deep recursions the way package bdd does: it abandons the whole computation, and
// catch, deferred by each exported function, turns that into an error.
type budget struct {
	ctx    context.Context
	memory int
	calls  uint
}

type abandoned struct{ cause error }

func (b *budget) spend(bytes int) {
	if b.memory -= bytes; b.memory < 0 {
		panic(abandoned{automata.ErrTooLarge})
	}
	if b.calls++; b.calls%256 == 1 && b.ctx.Err() != nil {
		panic(abandoned{b.ctx.Err()})
	}
}

func catch(err *error) {
	switch failure := recover().(type) {
	case nil:
	case abandoned:
		*err = failure.cause
	default:
		panic(failure)
	}
}
