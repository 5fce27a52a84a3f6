package checker

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/checker/explicit"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/checker/unroll"
)

// Engine chooses how a comparison searches.
type Engine uint8

// The engines. SAT and Explicit only search through lassos, and return a witness of the smallest
// size, the same one on every run.
const (
	Auto     Engine = iota // all methods at once, sharing the cores
	SAT                    // unrolls both models over a symbolic lasso
	Explicit               // decides each lasso in turn
)

// A last glance at this many words, for a smaller witness, takes a fraction of a second.
const closingWords = 1 << 10

func (e Engine) run(ctx context.Context, search *query.Search) (findings query.Findings, gaveUp error) {
	switch {
	case e == Auto:
		return runAll(ctx, search), nil
	case len(search.Inputs) == 0:
		gaveUp = onlyStream(membership.MaxEffort)(ctx, search)
	case e == SAT:
		gaveUp = withCircuits(unroll.Search)(ctx, search)
	default:
		gaveUp = explicit.Search(ctx, search)
	}
	return search.Findings(), gaveUp
}

// runAll gives each engine a goroutine, so the scheduler shares the cores among those that are still trying.
func runAll(ctx context.Context, search *query.Search) query.Findings {
	switch {
	case search.Findings().Proved || runAlike(ctx, search.Query):
		search.Prove(identical)
		return search.Findings()
	case search.Bound > 0:
		return runSteadily(ctx, search)
	}
	return race(ctx, search)
}

// isBlind reports whether some side decides no lasso, so that none is a witness.
func isBlind(ctx context.Context, sides []query.Side) bool {
	return slices.ContainsFunc(sides, func(side query.Side) bool { return neverDecided(ctx, side) })
}

// isBlocked reports whether the next size cannot be covered.
func isBlocked(f query.Findings) bool { return f.Stuck != nil && f.Stuck.Lasso.Size() <= f.Covered+1 }

// withSmallerWitness looks briefly below a witness that some engine found out of order.
func withSmallerWitness(ctx context.Context, q *query.Query, findings query.Findings) query.Findings {
	if findings.Witness == nil || findings.Witness.Size() <= findings.Covered+1 {
		return findings
	}
	words := uint64(closingWords)
	if everySide(q.Sides, isOmega) {
		// The witness is short already, and took little time. On a large automaton each lasso is a long walk.
		if words /= 16; anySide(q.Sides, isLargeAutomaton) {
			return findings
		}
	}
	below := &query.Search{Query: q, Bound: findings.Witness.Size() - 1}
	below.Cover(findings.Method, findings.Covered)
	if explicit.Glance(words)(ctx, below) == nil && below.Findings().Witness != nil {
		return below.Findings()
	}
	return findings
}
