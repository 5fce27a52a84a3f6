package unroll

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/circuit/aig"
	"github.com/omeganet/omeganet/checker/sat"
)

const (
	firstDepth = 8 // letters after the base in the first query for a target; it doubles from there
	lastDepth  = 256
	maxBases   = 16
)

// allowance is the work for one query, and for all the fruitless queries of a pass. Major and minor
// targets have a share each, so that hard questions of one kind leave some for the other.
type allowance struct{ patience, major, minor int }

// explorer looks for words that reach targets.
type explorer struct {
	*hunter
	targets *targets
}

func newExplorer(ctx context.Context, h *hunter) *explorer {
	return &explorer{h, findTargets(ctx, h)}
}

// explore makes passes with more and more patience, for as long as some query runs out of it.
func (e *explorer) explore(ctx context.Context) {
	const ms = millisecond
	for _, allowed := range []allowance{{25 * ms, 100 * ms, 100 * ms}, {150 * ms, 500 * ms, 400 * ms}, {1000 * ms, 1500 * ms, 0}} {
		// The longest word found is the base of the next queries, so depth is no limit on a lock that
		// shows its progress.
		var base automata.Word
		impatient := false
		for range maxBases {
			longest, ranOut := e.pass(ctx, base, allowed)
			if impatient = impatient || ranOut; len(longest) <= len(base) {
				break
			}
			base = longest
		}
		if !impatient || e.hurried() || e.over(ctx) {
			return
		}
	}
}

// pass asks for each open target whether some word that begins with base reaches it. It returns the
// longest word that it found, and whether some query ran out of patience.
func (e *explorer) pass(ctx context.Context, base automata.Word, allowed allowance) (longest automata.Word, ranOut bool) {
	s := newStream(shape{len(e.Inputs), len(base) + lastDepth, 1}, base)
	runs, cost := make([]*run, len(e.targets.systems)), 0
	for side, system := range e.targets.systems {
		if system != nil {
			runs[side], cost = s.begin(system, e.Sides[side].Wires), cost+system.Graph.Len()*pace(system)
		}
	}
	patience, dropped := allowed.patience, map[*target]bool{}
	for depth := firstDepth; depth <= lastDepth && (len(base)+depth)*cost <= 2*sat.MaxNodes; depth *= 2 {
		for _, goal := range e.targets.open {
			if goal.reached || dropped[goal] {
				continue
			}
			left := &allowed.minor
			if goal.major {
				left = &allowed.major
			}
			if *left <= 0 {
				ranOut = true
				continue
			}
			hits := goal.hits(ctx, runs, len(base)+depth)
			if e.over(ctx) {
				return nil, false
			}
			began := e.work
			lasso, result := e.find(ctx, s, s.graph.Any(hits...), patience)
			if result != sat.Satisfiable {
				*left -= e.work - began
				dropped[goal], ranOut = result == sat.Unfinished, ranOut || result == sat.Unfinished
				continue
			}
			word := e.shorten(ctx, s, hits, lasso, patience)
			goal.reached = true
			e.targets.observe(ctx, word, len(word)+4)
			if e.finish(ctx, word, goal.major); goal.major && !e.over(ctx) {
				e.solveCycle(ctx, word, 4*patience)
			}
			if len(word) > len(longest) {
				longest = word
			}
		}
	}
	return longest, ranOut
}

// shorten cuts a solution off where it first hits its target, and bisects for a shorter one.
func (e *explorer) shorten(ctx context.Context, s stream, hits []aig.Lit, lasso automata.Lasso, patience int) automata.Word {
	cut := func(lasso automata.Lasso) automata.Word {
		values := make(aig.Lanes, s.graph.Len())
		for i, lit := range s.lits {
			if lit.Node() != 0 && lasso.At(i/s.width).Has(i%s.width) {
				values.Set(lit, 1)
			}
		}
		s.graph.Simulate(values)
		first := slices.IndexFunc(hits, func(hit aig.Lit) bool { return values.Of(hit)&1 == 1 })
		return lasso.Prefix[:min(max(first, 1), len(lasso.Prefix))]
	}
	word := cut(lasso)
	for least := 1; least < len(word); {
		middle := (least + len(word) - 1) / 2
		if shorter, result := e.find(ctx, s, s.graph.Any(hits[:middle+1]...), patience); result == sat.Satisfiable {
			word = cut(shorter)
		} else if least = middle + 1; result == sat.Unfinished {
			break
		}
	}
	return word
}
