// Package product answers a query on all streams when every side has finitely many states.
//
// It lists each side's states, builds their product, and looks for a cycle that satisfies the goal.
// If there is none, no stream is a witness. Time and memory are linear in the product for the usual
// acceptance conditions.
package product

import (
	"context"
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/query"
)

// Method names this engine in results.
const Method = "product"

// Memory is about how many bytes one side, or the product, may take.
const Memory = 1 << 30

// BriefMemory is the same for a first attempt.
const BriefMemory = Memory / 128

// Source is the face of a model that this engine needs.
type Source interface {
	// Automaton returns a deterministic automaton for the model's language that takes about that
	// many bytes at most, or automata.ErrTooLarge.
	Automaton(ctx context.Context, memory int) (*automata.Automaton, error)
	// Finite reports whether the model is sure to have finitely many states.
	Finite() bool
}

// Search is the engine.
func Search(ctx context.Context, search *query.Search) error {
	factors, err := listStates(ctx, search)
	if err != nil {
		return err
	}
	product, accepts, err := automata.Product(ctx, search.Inputs, factors, room(search))
	if err != nil {
		return err
	}
	lasso, err := product.FindLasso(ctx, automata.GoalOf(search.Goal, func(side int) automata.Goal { return accepts[side] }))
	if err != nil {
		return err
	}
	if lasso != nil {
		return Confirm(ctx, search, Method, *lasso)
	}
	search.Prove(Method)
	return nil
}

// Confirm has a lasso that automata call a witness decided on the models themselves, and reports it.
func Confirm(ctx context.Context, search *query.Search, method string, lasso automata.Lasso) error {
	if !search.Report(ctx, method, lasso, search.NewJudge().Rule(ctx, lasso, membership.MaxEffort)) {
		return fmt.Errorf("the witness %v could not be confirmed", lasso)
	}
	return nil
}

// List returns the deterministic automaton of a side, within what the search can afford.
func List(ctx context.Context, search *query.Search, side query.Side) (*automata.Automaton, error) {
	source, ok := side.Model.(Source)
	if !ok {
		return nil, errors.ErrUnsupported
	}
	automaton, err := source.Automaton(ctx, Allowance(source, search))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", side.Name, err)
	}
	return automaton, nil
}

func listStates(ctx context.Context, search *query.Search) ([]automata.Factor, error) {
	factors := make([]automata.Factor, len(search.Sides))
	group, ctx := errgroup.WithContext(ctx)
	for i, side := range search.Sides {
		group.Go(func() error {
			automaton, err := List(ctx, search, side)
			factors[i] = automata.Factor{Automaton: automaton, Wires: side.Wires}
			return err
		})
	}
	return factors, group.Wait()
}

// room is about how many bytes a finite side, or a product, may take in a search.
func room(search *query.Search) int {
	if search.Brief {
		return BriefMemory
	}
	return Memory
}

// Allowance is the memory for listing a side. It is small for a model that may be infinite: most such models are,
// and a search with a bound cannot end until the attempt has failed.
func Allowance(source Source, search *query.Search) int {
	switch {
	case source.Finite():
		return room(search)
	case search.Bound == 0:
		return Memory / 8
	case search.Frugal:
		return Memory / 1024
	}
	return Memory / 128
}
