package unroll

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/circuit/aig"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/checker/sat"
)

// HuntMethod names Hunt in findings.
const HuntMethod = "hunt"

const (
	samples       = 256 // random lassos before the reachability queries, and 8 times as many after
	longestSample = 48
	endings       = 24 // rounds of cycles tried after a word
	huntEffort    = membership.Effort(1)
	// Work is counted in the solver's propagations. About this many take a millisecond.
	millisecond = sat.SliceWork / 5
	// seriesWork ends a series of lassos early on models that are slow to decide.
	seriesWork = 200 * millisecond
	// Building a node, and loading one into a solver, cost about this much.
	buildWork, loadWork = 1, 5
)

// Hunt is the engine that only looks for a witness, of any size. It tries random lassos, and then
// lassos that begin with a word that the solver found to do something that random words never did.
// That finds differences that hide behind one long word. It covers nothing, and returns when it runs
// out of leads, within seconds on all but very large models. Its witness is shrunk, but need not be
// the smallest. All its limits count work, so on its own it does the same on every run.
func Hunt(ctx context.Context, search *query.Search) error {
	h := &hunter{unroller: newUnroller(search.Query), shared: search, judge: search.NewJudge(), random: rand.New(rand.NewPCG(2, 2))}
	if len(h.Inputs) == 0 {
		h.try(ctx, huntEffort, nil, automata.Word{""})
		return ctx.Err()
	}
	if h.sample(ctx, samples); !h.over(ctx) {
		newExplorer(ctx, h).explore(ctx)
	}
	if !h.hurried() {
		h.sample(ctx, 8*samples)
	}
	return ctx.Err()
}

type hunter struct {
	*unroller
	shared *query.Search
	judge  *query.Judge
	random *rand.Rand
	work   int // spent so far
}

// hurried reports whether the lassos within the bound are so few that a long hunt would hold up the answer.
func (h *hunter) hurried() bool { return h.shared.Bound > 0 && h.shared.Bound <= 20/len(h.Inputs) }

// rule judges a lasso. It charges for a plain run, and for each level of effort that was used up.
func (h *hunter) rule(ctx context.Context, lasso automata.Lasso, most membership.Effort) query.Ruling {
	ruling := h.judge.Rule(ctx, lasso, most)
	exhausted := int(ruling.Effort)
	if ruling.Outcome == query.Undecided {
		exhausted++
	}
	h.work += lasso.Size()*millisecond/500 + millisecond*(1<<(3*exhausted)-1)/7
	return ruling
}

func (h *hunter) over(ctx context.Context) bool {
	return ctx.Err() != nil || h.shared.Findings().Settled()
}

// try reports a lasso if it is a witness. One left undecided is not reported, since so little effort
// does not make it stuck.
func (h *hunter) try(ctx context.Context, effort membership.Effort, prefix, cycle automata.Word) {
	if h.over(ctx) {
		return
	}
	lasso := automata.Lasso{Prefix: prefix, Cycle: cycle}.Shortest()
	if ruling := h.rule(ctx, lasso, effort); ruling.Outcome == query.Witness {
		h.report(ctx, lasso, ruling)
	}
}

// word draws a word in which ones are rare, common or neither.
func (h *hunter) word(length int) automata.Word {
	ones, word := []int{4, 4, 1, 7}[h.random.IntN(4)], make(automata.Word, length)
	for t := range word {
		word[t] = automata.MakeBits(len(h.Inputs), func(int) bool { return h.random.IntN(8) < ones })
	}
	return word
}

// sample tries random lassos within the bound, the small ones first.
func (h *hunter) sample(ctx context.Context, count int) {
	end := h.work + seriesWork*count/samples
	for drawn := 0; drawn < count && h.work < end && !h.over(ctx); drawn++ {
		most := 2 + drawn*longestSample/count
		if h.shared.Beyond(most) {
			most = h.shared.Bound
		}
		size := 1 + h.random.IntN(most)
		prefix := h.random.IntN(size)
		if size > h.shared.Findings().Covered {
			h.try(ctx, huntEffort, h.word(prefix), h.word(size-prefix))
		}
	}
}

// finish tries lassos that begin with a word: what it did may have to be kept up, done again and
// again, or done once.
func (h *hunter) finish(ctx context.Context, word automata.Word, major bool) {
	effort, end := huntEffort, h.work+seriesWork/8
	if major {
		effort, end = huntEffort+1, h.work+2*seriesWork
	}
	for round := 0; round < endings && (round < 3 && major || h.work < end); round++ {
		// What a word does shows a step or two late, so its last letters may be beside the point.
		kept := word[:max(len(word)-round%3, 1)]
		h.try(ctx, effort, word, h.word(1+round%4))
		h.try(ctx, effort, slices.Concat(word, h.word(round)), h.word(1+round/2))
		h.try(ctx, effort, kept, kept[max(len(kept)-1-round/3, 0):])
		h.try(ctx, effort, nil, slices.Concat(kept, h.word(round/3)))
	}
}

// solveCycle asks the solver for a short cycle that makes a witness of a word, in case few do.
func (h *hunter) solveCycle(ctx context.Context, word automata.Word, patience int) {
	for _, cycle := range []int{1, 2, 3, 4, 8} {
		c := h.close(ctx, newStream(shape{len(h.Inputs), len(word), cycle}, word), setting{1, 16}, sat.MaxNodes/4)
		if c == nil {
			return
		}
		h.work += buildWork * c.graph.Len()
		if lasso, result := h.find(ctx, c.stream, c.goal.Sure, patience); result == sat.Satisfiable {
			h.try(ctx, huntEffort+1, lasso.Prefix, lasso.Cycle)
		} else if result == sat.Unfinished {
			return
		}
		if h.over(ctx) {
			return
		}
	}
}

// find asks a new solver for a lasso on which wanted holds. A new solver holds only the gates that
// matter to the question, and a lock is usually a small part of its model.
func (h *hunter) find(ctx context.Context, s stream, wanted aig.Lit, patience int) (automata.Lasso, sat.Result) {
	if wanted == aig.False {
		return automata.Lasso{}, sat.Unsatisfiable
	}
	solver := sat.New(s.graph)
	solver.SolveWithin(ctx, 0, wanted) // only loads
	loading := loadWork*solver.Loaded() + s.graph.Len()/16
	result, used := solver.SolveAbout(ctx, (patience-loading)/sat.SliceWork, wanted)
	h.work += loading + max(used-1, 0)*sat.SliceWork
	return s.solution(solver.Value), result
}
