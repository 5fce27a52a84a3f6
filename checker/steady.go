package checker

import (
	"context"
	"time"

	"github.com/omeganet/omeganet/checker/explicit"
	"github.com/omeganet/omeganet/checker/merge"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/checker/waves"
)

// glanceLead is about how long the survey takes on small models.
const glanceLead = 2 * time.Millisecond

// entrant is an attempt with findings of its own.
type entrant struct {
	attempt
	search *query.Search
	stop   context.CancelFunc
}

// runSteadily is runAll under a bound, where the findings must not depend on the scheduler. Engines count
// work and not time, and here none sees what another finds, so each does the same on every run. The answer
// is that of the first in the line-up that has one, and an engine is stopped only once it cannot be that one,
// or if it yields to a proof.
func runSteadily(ctx context.Context, search *query.Search) query.Findings {
	attempts, turns := lineUp(search)
	opening := &waves.Wave{Lead: glanceLead}
	first := attempt{engine: explicit.Survey(surveyWords(search.Sides)), wave: opening, role: covers}
	if len(search.Inputs) == 0 {
		first = attempt{engine: onlyStream(1), wave: opening, role: proves}
	}
	attempts = append([]attempt{first, {engine: merge.Search, wave: opening, role: proves}}, attempts...)

	unsettled, settle := context.WithCancel(ctx)
	defer settle()
	entrants, surveyed, blind := make([]entrant, len(attempts)), make(chan struct{}), isBlind(ctx, search.Sides)
	frugal := everySide(search.Sides, isSmall)
	for i, a := range attempts {
		live, stop := context.WithCancel(unsettled)
		defer stop()
		own := &query.Search{Query: search.Query, Bound: search.Bound, Frugal: frugal}
		entrants[i] = entrant{a, own, stop}
		own.Watch(func(f query.Findings) {
			if search.Cover(f.Method, f.Covered); a.role == covers && blind && isBlocked(f) {
				stop()
			}
		})
		a.wave.Add(live, func(ctx context.Context) {
			if i == 0 {
				defer close(surveyed)
			} else if a.role != proves && !resume(ctx, surveyed, entrants[0].search, own) {
				return
			}
			_ = a.engine(ctx, own) // one that gives up leaves the answer to the rest
			stopOutranked(entrants, i)
		})
	}
	waves.Run(unsettled, append([]*waves.Wave{opening}, turns...)...)
	return withSmallerWitness(ctx, search.Query, byPrecedence(entrants))
}

// surveyWords is the number of words in the largest size whose lassos outrank every other engine.
func surveyWords(sides []query.Side) uint64 {
	if anySide(sides, isLargeAutomaton) {
		return 4
	}
	return closingWords
}

// resume has a search through lassos begin where the survey ended, and reports whether there are any left.
func resume(ctx context.Context, surveyed <-chan struct{}, survey, own *query.Search) bool {
	select {
	case <-ctx.Done():
	case <-surveyed:
		findings := survey.Findings()
		own.Cover(findings.Method, findings.Covered)
	}
	return ctx.Err() == nil && !own.Beyond(own.Findings().Covered+1)
}

// stopOutranked stops the entrants that one which has finished leaves with nothing to add.
func stopOutranked(entrants []entrant, finished int) {
	search := entrants[finished].search
	findings := search.Findings()
	for i, other := range entrants {
		switch {
		case findings.Settled() && i > finished,
			findings.Proved && (other.role != proves || other.yields),
			search.Beyond(findings.Covered+1) && other.role == covers:
			other.stop()
		}
	}
}

// byPrecedence returns the first answer, or else the most that was covered and what stood in the way of more.
func byPrecedence(entrants []entrant) query.Findings {
	var all []query.Findings
	for _, e := range entrants {
		findings := e.search.Findings()
		if findings.Witness != nil {
			findings.Covered = max(findings.Covered, entrants[0].search.Findings().Covered)
		}
		if findings.Settled() {
			return findings
		}
		all = append(all, findings)
	}
	return query.Combine(all)
}
