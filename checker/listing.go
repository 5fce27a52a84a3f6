package checker

import (
	"context"
	"errors"
	"fmt"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/minimise"
	"github.com/omeganet/omeganet/checker/product"
)

// ErrNotListed reports a model whose states could not be listed, so that it has no finite automaton here.
var ErrNotListed = errors.New("the model's states cannot be listed")

// Deterministic returns a small deterministic automaton for a model's language, or ErrNotListed.
func Deterministic(ctx context.Context, model Model) (*automata.Automaton, error) {
	source, ok := origin(model).(product.Source)
	if !ok {
		return nil, ErrNotListed
	}
	memory, why := product.Memory, "there are too many"
	if !source.Finite() {
		memory, why = memory/16, "there are too many, perhaps infinitely many; a machine's tapes count, and so do a network's sigmoid cells unless it has a `precision`"
	}
	a, err := source.Automaton(ctx, memory)
	if errors.Is(err, automata.ErrTooLarge) {
		err = fmt.Errorf("%w: %s", ErrNotListed, why)
	}
	if err != nil {
		return nil, err
	}
	return minimise.Automaton(ctx, a)
}

// SmallAutomaton is Deterministic, except that an ω-regular model is not determinised.
func SmallAutomaton(ctx context.Context, model Model) (*automata.Automaton, error) {
	source, ok := model.(*omega)
	if !ok {
		return Deterministic(ctx, model)
	}
	a, err := source.Nondeterministic(ctx, product.Memory)
	if err != nil {
		return nil, err
	}
	return minimise.Automaton(ctx, a)
}
