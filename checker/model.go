// Package checker gives every verdict: whether a model accepts a stream, and whether two models
// accept the same streams.
//
// Both questions are undecidable in general, so the package climbs a ladder of sound methods and says
// Unknown at the top. A verdict is always a proof, and a witness is decided on each model before it is
// returned. When a context ends, functions return what had been established by then.
package checker

import (
	"context"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/query"
)

// Model is a language of infinite streams, ready for questions. It is safe for concurrent use.
type Model = query.Model

// Accepts decides whether the model accepts the lasso, with ever more effort until ctx ends. The
// lasso's letters must have one bit for each input of the model.
func Accepts(ctx context.Context, model Model, lasso automata.Lasso) (membership.Decision, error) {
	if err := lasso.Check(len(model.Inputs())); err != nil {
		return membership.Decision{}, err
	}
	return membership.Escalate(ctx, model.NewDecider(), lasso.Shortest(), 0, membership.MaxEffort), nil
}
