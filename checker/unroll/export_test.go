package unroll

import (
	"context"
	"math"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/checker/sat"
)

// Counting returns Search, changed to store how many lassos it judged. If solverOnly is set, no
// candidate comes from simulation.
func Counting(judged *int, solverOnly bool) query.Engine {
	return func(ctx context.Context, search *query.Search) error {
		s := newSearcher(search)
		s.solverOnly = solverOnly
		defer func() { *judged = s.judged }()
		return s.search(ctx)
	}
}

// Foresees returns whether the closure query at a setting finds the goal sure on a lasso, and whether
// it leaves the lasso as a candidate.
func Foresees(q *query.Query, lasso automata.Lasso, refinement, horizon int) (sure, candidate bool) {
	ctx := context.Background()
	fixed := fixedStream(len(q.Inputs), lasso)
	c := newUnroller(q).close(ctx, newStream(fixed.shape, nil), setting{refinement, horizon}, math.MaxInt)
	solver, spelled := sat.New(c.graph), c.graph.Equal(c.lits, fixed.lits)
	return solver.Solve(ctx, spelled, c.goal.Sure) == sat.Satisfiable, solver.Solve(ctx, spelled, c.candidate) == sat.Satisfiable
}
