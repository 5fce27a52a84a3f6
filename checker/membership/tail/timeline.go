package tail

import (
	"context"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
)

// timeline is what a search keeps in order to say when its outputs repeat.
type timeline struct {
	// skipped counts the steps that were jumped over.
	skipped big.Int
	// jumped is the loop that the run went round, more than maxDegree times, just before its history. It may be nil.
	jumped loop
	// After a proof, either the last lastingPeriod steps repeat forever, or the state is as at the time revisited.
	lastingPeriod int
	revisited     *big.Int
}

func (s *search) now() *big.Int {
	now := big.NewInt(int64(s.steps))
	return now.Add(now, &s.skipped)
}

func (d *decider) Time(ctx context.Context, lasso automata.Lasso, effort membership.Effort) (membership.Decision, *membership.Repetition) {
	defer func() { d.search = search{} }()
	decision := d.decide(ctx, lasso, effort)
	if decision.Verdict == membership.Unknown {
		return decision, nil
	}
	now := d.now()
	if d.revisited != nil {
		return decision, &membership.Repetition{From: d.revisited, Period: now.Sub(now, d.revisited)}
	}
	repetition := membership.NewRepetition(int64(1-d.lastingPeriod), int64(d.lastingPeriod))
	repetition.From.Add(repetition.From, now)
	// Two periodic stretches that differ do so within the sum of their periods (Fine and Wilf, 1965).
	rounds := min(2+d.lastingPeriod/max(len(d.jumped), 1), maxDegree)
	for _, step := range slices.Concat(d.jumped.repeated(rounds), d.history) {
		repetition.Recent = append(repetition.Recent, string(d.booleanState(step.reached)))
	}
	return decision, repetition
}
