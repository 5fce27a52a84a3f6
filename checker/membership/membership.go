// Package membership says what it means to decide whether a model accepts a lasso.
//
// The question is undecidable for networks and machines, so a Decider may answer Unknown. Any other
// answer is proved: none rests on floating point, or on a run that merely looked periodic.
//
// The deciders are in package orbit for networks, and in package tapes for machines.
package membership

import (
	"context"

	"github.com/omeganet/omeganet/automata"
)

// Verdict is the answer for one stream.
type Verdict uint8

// The verdicts on a stream.
const (
	Unknown Verdict = iota
	Accepted
	Rejected
)

// VerdictOf returns Accepted or Rejected.
func VerdictOf(accepted bool) Verdict {
	if accepted {
		return Accepted
	}
	return Rejected
}

// String returns the verdict as the command prints it.
func (v Verdict) String() string {
	switch v {
	case Accepted:
		return "accepted"
	case Rejected:
		return "rejected"
	}
	return "unknown"
}

// Decision is a verdict with its grounds.
type Decision struct {
	Verdict Verdict
	// Method names the proof, such as "exact repeat".
	Method string
	// Attractor lists exactly the states that recur: a network's Boolean states in dictionary order,
	// or a machine's states in file order. It is nil if the verdict was proved without finding them.
	Attractor []string
	// Halted says that a machine halted, after HaltedAt steps.
	Halted   bool
	HaltedAt int64
	// Obstacle tells a person what stood in the way of an Unknown.
	Obstacle string
	// Rows tells, with an Unknown on a language, how many rows of each scripted set were seen to be passed.
	Rows map[string]int
	// Hopeless says of an Unknown that more Effort would change nothing.
	Hopeless bool
}

// Effort is a budget of work, not of time, so that a decision is the same on every run. Level 0
// gives up within about a millisecond on a small model, and each level allows about eight times the
// work of the one before.
type Effort int

// MaxEffort is the highest level. Only its context is sure to end a Decide at that level.
const MaxEffort Effort = 8

// Clamped returns the nearest level from 0 to MaxEffort.
func (e Effort) Clamped() Effort { return min(max(e, 0), MaxEffort) }

// Decider decides lassos for one model. It may keep scratch space between calls, so each goroutine
// needs its own, but a verdict depends only on the lasso and the effort.
type Decider interface {
	// Decide returns promptly with Unknown when ctx ends. It neither keeps nor changes the lasso.
	Decide(ctx context.Context, lasso automata.Lasso, effort Effort) Decision
}

// Escalate decides a lasso at each effort from least to most, and stops at the first verdict. If ctx
// ends first, the obstacle is that of the last level that was completed.
func Escalate(ctx context.Context, decider Decider, lasso automata.Lasso, least, most Effort) Decision {
	decision := decider.Decide(ctx, lasso, least)
	for effort := least + 1; effort <= most && decision.Verdict == Unknown && !decision.Hopeless && ctx.Err() == nil; effort++ {
		if next := decider.Decide(ctx, lasso, effort); next.Verdict != Unknown || ctx.Err() == nil {
			decision = next
		}
	}
	return decision
}
