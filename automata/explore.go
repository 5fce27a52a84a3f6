package automata

import (
	"context"

	"github.com/omeganet/omeganet/automata/bdd"
)

// Explorer builds the reachable part of an automaton, breadth first, from states of any type that
// have a key.
type Explorer[State any] struct {
	*Builder
	ctx     context.Context
	memory  int
	ids     map[string]int32
	waiting []State
}

// NewExplorer starts an automaton that may take about that many bytes, keys and waiting states included.
func NewExplorer[State any](ctx context.Context, inputs []string, acceptance Acceptance, memory int) *Explorer[State] {
	return &Explorer[State]{Builder: NewBuilder(ctx, inputs, acceptance), ctx: ctx, memory: memory, ids: map[string]int32{}}
}

// Reach returns the number of the state with this key. If it is new, keep supplies the state.
func (e *Explorer[State]) Reach(key []byte, keep func() State) int32 {
	id, known := e.ids[string(key)]
	if !known {
		id = int32(len(e.ids))
		e.ids[string(key)], e.waiting = id, append(e.waiting, keep())
		e.memory -= 128 + 4*len(key)
	}
	return id
}

// Spend counts work that leaves no state or edge behind as if it were bytes, so that the same limit
// ends it. It reports why exploring must stop, if it must.
func (e *Explorer[State]) Spend(bytes int) error {
	e.memory -= bytes
	if e.Size() > e.memory {
		return ErrTooLarge
	}
	return e.ctx.Err()
}

// Release gives back bytes that were spent on memory which is free again.
func (e *Explorer[State]) Release(bytes int) { e.memory += bytes }

// Run hands each state that is reached to expand, which adds its edges, until none is left.
func (e *Explorer[State]) Run(expand func(State) error) (a *Automaton, err error) {
	defer bdd.Catch(&err)
	for len(e.waiting) > 0 {
		state := e.waiting[0]
		clear(e.waiting[:1])
		e.waiting = e.waiting[1:]
		if err := expand(state); err != nil {
			return nil, err
		}
		if err := e.Spend(0); err != nil {
			return nil, err
		}
		e.EndState()
	}
	return e.Automaton, nil
}
