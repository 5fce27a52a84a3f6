// Package inclusion decides whether one ω-automaton accepts every stream that another does.
//
// Against a deterministic right side that is one product. Otherwise the right side is determinised
// only as far as the left side leads it, and in growing rounds, so that a counterexample near the start
// costs little. A search that outgrows its first round gets help: streams drawn from the left side
// refute most false inclusions, and simulation proves many true ones or at least prunes them. The
// worst case is that of package determinise, times the left side.
package inclusion

import (
	"context"
	"errors"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/automata/determinise"
)

// Counterexample returns a short stream that left accepts and right rejects, or nil if there is none.
// The automata have the same inputs. Past about that many bytes it returns automata.ErrTooLarge.
func Counterexample(ctx context.Context, left, right *automata.Automaton, memory int) (*automata.Lasso, error) {
	deterministic, err := right.Deterministic(ctx)
	if err != nil {
		return nil, err
	}
	if deterministic {
		return againstDeterministic(ctx, left, right, memory)
	}
	return againstNondeterministic(ctx, left, right, memory, 256+2*(len(left.To)+len(right.To)))
}

func againstDeterministic(ctx context.Context, left, right *automata.Automaton, memory int) (*automata.Lasso, error) {
	product, accepts, err := automata.Product(ctx, left.Inputs, []automata.Factor{left.AsFactor(), right.AsFactor()}, memory)
	if err != nil {
		return nil, err
	}
	return product.FindLasso(ctx, automata.AllOf(accepts[0], accepts[1].Not()))
}

// againstNondeterministic lets the first round of the search have that many edges.
func againstNondeterministic(ctx context.Context, left, right *automata.Automaton, memory, edges int) (lasso *automata.Lasso, err error) {
	defer bdd.Catch(&err)
	if left, err = left.Trimmed(ctx); err != nil || left.Nodes() == 0 {
		return nil, err
	}
	samples := newSampler(left, right)
	lazy, err := determinise.NewLazy(ctx, right, memory)
	if err != nil {
		return samples.lastResort(ctx, err)
	}
	s, err := newSearch(ctx, left, lazy, memory)
	if err != nil {
		return nil, err
	}
	for round := 0; ; round++ {
		if max(len(s.states.Pairs), left.Nodes()) > 2*max(lazy.States(), right.Nodes()) {
			if err := s.surveyRight(edges / 4); err != nil {
				return nil, err
			}
		}
		lasso, done, err := s.run(edges)
		if err != nil {
			return samples.lastResort(ctx, err)
		}
		if done {
			return lasso, nil
		}
		if lasso, err := samples.try(ctx, edges>>min(round, 3)); lasso != nil || err != nil {
			return lasso, err
		}
		if round == 0 {
			if pruned, err := newPrunedSearch(ctx, left, lazy, memory); err == nil {
				s = pruned
			} else if !errors.Is(err, automata.ErrTooLarge) {
				return nil, err
			}
		}
		edges *= 4
	}
}
