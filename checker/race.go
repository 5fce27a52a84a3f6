package checker

import (
	"context"
	"time"

	"github.com/omeganet/omeganet/checker/explicit"
	"github.com/omeganet/omeganet/checker/merge"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/checker/waves"
)

// race takes the first answer that any engine gives. The searches through lassos skip the sizes that the
// other has covered.
func race(ctx context.Context, search *query.Search) query.Findings {
	glance := query.Engine(openingGlance)
	if len(search.Inputs) == 0 {
		glance = onlyStream(1)
	}
	for _, quick := range []query.Engine{glance, merge.Search} {
		if _ = quick(ctx, search); ctx.Err() != nil || search.Findings().Settled() {
			return search.Findings()
		}
	}
	unsettled, settle := context.WithCancel(ctx)
	defer settle()
	sweeping, endSweeps := context.WithCancel(unsettled)
	defer endSweeps()
	blind := isBlind(ctx, search.Sides)
	search.Watch(func(f query.Findings) {
		if f.Settled() {
			settle()
		} else if blind && isBlocked(f) {
			endSweeps()
		}
	})
	attempts, turns := lineUp(search)
	for _, a := range attempts {
		live := sweeping
		if a.role == proves {
			live = unsettled
		}
		// An engine that gives up only leaves its share of the time to the others.
		a.wave.Add(live, func(ctx context.Context) { _ = a.engine(ctx, search) })
	}
	waves.Run(unsettled, turns...)
	return withSmallerWitness(ctx, search.Query, search.Findings())
}

// openingGlance runs before any proof is tried, so on a large model, where it is not quick, it leaves
// the rest of its lassos to the search that follows.
func openingGlance(ctx context.Context, search *query.Search) error {
	const openingWords = 32 // on small models, these take less time than starting the other engines
	ctx, cancel := context.WithTimeout(ctx, 50*time.Millisecond)
	defer cancel()
	return explicit.Glance(openingWords)(ctx, search)
}
