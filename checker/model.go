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
	decider, lasso := model.NewDecider(), lasso.Shortest()
	return explained(ctx, decider, lasso, membership.Escalate(ctx, decider, lasso, 0, membership.MaxEffort)), nil
}

// explained tries a little harder for the attractor or the halt behind a verdict that came without.
func explained(ctx context.Context, decider membership.Decider, lasso automata.Lasso, decision membership.Decision) membership.Decision {
	bare := func(d membership.Decision) bool { return d.Attractor == nil && !d.Halted }
	if decision.Verdict != membership.Unknown && bare(decision) {
		if fuller := decider.Decide(ctx, lasso, 2); !bare(fuller) {
			return fuller
		}
	}
	return decision
}
