package checker

import (
	"context"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
)

// Accepts decides whether the model accepts the lasso, with ever more effort until ctx ends. The
// lasso's letters must have one bit for each input of the model.
func Accepts(ctx context.Context, model Model, lasso automata.Lasso) (membership.Decision, error) {
	return NewAcceptor(model).Accepts(ctx, lasso)
}

// Acceptor decides many lassos on one model, for one goroutine. It keeps its scratch space between them.
type Acceptor struct {
	model, origin Model
	decider       membership.Decider
}

// NewAcceptor returns an Acceptor for the model.
func NewAcceptor(model Model) *Acceptor {
	return &Acceptor{model, origin(model), origin(model).NewDecider()}
}

// Accepts is the function Accepts on the Acceptor's model.
func (a *Acceptor) Accepts(ctx context.Context, lasso automata.Lasso) (membership.Decision, error) {
	if err := lasso.Check(len(a.model.Inputs())); err != nil {
		return membership.Decision{}, err
	}
	if !lasso.IsShortest() {
		lasso = lasso.Shortest()
	}
	decision := membership.Escalate(ctx, a.decider, lasso, 0, membership.MaxEffort)
	return withRows(ctx, a.origin, lasso, explained(ctx, a.model, lasso, decision))
}

// explained turns a decision on a model's origin into one on the model, and tries a little harder
// for the attractor or the halt behind a verdict that has neither.
func explained(ctx context.Context, model Model, lasso automata.Lasso, decision membership.Decision) membership.Decision {
	if decision.Verdict == membership.Unknown {
		return decision
	}
	most := membership.Effort(2)
	if isCertified(model) {
		// A certificate speaks of the language only, and the target's own run is rarely worth much effort.
		decision, most = membership.Decision{Verdict: decision.Verdict, Method: throughCertificate(decision.Method)}, 0
		if _, isRecognizer := itself(model).(*analogNetwork); isRecognizer {
			return decision // its attractor depends on all of its codes, and an enclosure has only their first bits
		}
	}
	bare := func(d membership.Decision) bool { return d.Attractor == nil && !d.Halted }
	if bare(decision) {
		if fuller := model.NewDecider().Decide(ctx, lasso, most); !bare(fuller) {
			decision.Attractor, decision.Halted, decision.HaltedAt = fuller.Attractor, fuller.Halted, fuller.HaltedAt
		}
	}
	return decision
}
