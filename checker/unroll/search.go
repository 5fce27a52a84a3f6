package unroll

import (
	"context"
	"slices"
	"time"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/circuit/aig"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/checker/sat"
)

// SearchMethod names Search in findings.
const SearchMethod = "sat"

const firstPatience = 8

// coarsest is the setting that a search begins with.
var coarsest = setting{refinement: 0, horizon: 8}

// Search is the engine that covers all lassos, size by size, with closure queries. It applies to any
// query, and pays when letters are wide and the sides' circuits close within a few dozen steps. Where
// they do not, or a side has no circuit, it costs about as much as judging every lasso.
//
// Its choices rest on counts of work, never on time. So on its own it returns the same witness on
// every run, and no smaller lasso that can be decided is one.
func Search(ctx context.Context, search *query.Search) error {
	return newSearcher(search).search(ctx)
}

type searcher struct {
	*unroller
	shared  *query.Search
	judge   *query.Judge
	setting setting
	// patience is how many candidates of one shape may fail before a finer setting is tried. It doubles
	// whenever none helps, which caps the cost of refining circuits that never close.
	patience int
	failures failures
	// stuckAt is the largest size at which a lasso stayed undecided, or 0.
	stuckAt int
	// solverOnly, for tests, keeps simulation from taking work off the solver.
	solverOnly bool
	// judged counts the lassos that no circuit ruled out.
	judged int
}

func newSearcher(search *query.Search) *searcher {
	return &searcher{unroller: newUnroller(search.Query), shared: search, judge: search.NewJudge(), setting: coarsest, patience: firstPatience}
}

func (s *searcher) search(ctx context.Context) error {
	for size := 1; ctx.Err() == nil; size++ {
		findings := s.shared.Findings()
		if size = max(size, findings.Covered+1); findings.Settled() || s.shared.Beyond(size) {
			return nil
		}
		if s.exhaust(ctx, size) && s.stuckAt <= s.shared.Findings().Covered {
			s.shared.Cover(SearchMethod, size)
		}
		if len(s.Inputs) == 0 && ctx.Err() == nil { // there is only one stream
			if s.shared.Findings().Covered > 0 {
				s.shared.Prove(SearchMethod)
			}
			return nil
		}
	}
	return ctx.Err()
}

// exhaust reports whether it dealt with every lasso of one size and found no witness. It stops early
// if another engine makes the work needless.
func (s *searcher) exhaust(ctx context.Context, size int) bool {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		defer cancel()
		for ticks := time.Tick(10 * time.Millisecond); ; {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
				if findings := s.shared.Findings(); findings.Settled() || findings.Covered >= size {
					return
				}
			}
		}
	}()
	for prefix := range size {
		if !s.exhaustShape(ctx, shape{len(s.Inputs), prefix, size - prefix}) || ctx.Err() != nil {
			return false
		}
	}
	return true
}

// decide puts a lasso to the judge, and reports whether the search goes on.
func (s *searcher) decide(ctx context.Context, lasso automata.Lasso) bool {
	s.judged++
	s.failures.add(lasso)
	ruling := s.judge.Rule(ctx, lasso, s.shared.Effort())
	if ruling.Outcome == query.Harmless {
		return ctx.Err() == nil
	}
	if ruling.Outcome == query.Undecided {
		if s.stuckAt <= s.shared.Findings().Covered && s.closesAlone(ctx, lasso) {
			return true
		}
		s.stuckAt = lasso.Size()
	}
	return !s.shared.Report(ctx, SearchMethod, lasso, ruling) && ctx.Err() == nil
}

// closesAlone reports whether circuits, finer than a whole shape can afford, prove one lasso harmless.
func (s *searcher) closesAlone(ctx context.Context, lasso automata.Lasso) bool {
	fixed := fixedStream(len(s.Inputs), lasso)
	return slices.ContainsFunc([]setting{{1, 32}, {3, 128}, {5, 512}}, func(at setting) bool {
		c := s.close(ctx, fixed, at, sat.MaxNodes)
		return c != nil && (c.goal.Possible == aig.False || c.candidate == aig.False)
	})
}
