package ic3

import (
	"context"
	"errors"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/circuit/aig"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/query"
)

// liveness reduces a query, which is about what recurs, to questions about what can be reached.
type liveness struct {
	search *query.Search
	judge  *query.Judge
	// goal is the query's; variable i means that watched literal i recurs.
	goal automata.Formula
	// effort is for a cycle that was found. In an interval circuit it is often false, and not worth much.
	effort membership.Effort
}

func newLiveness(search *query.Search, sides []side) *liveness {
	var accepts []automata.Formula
	offset, effort := 0, membership.Effort(membership.MaxEffort)
	for _, s := range sides {
		marks := s.Acceptance.AsFormula().Substitute(func(mark int) automata.Formula { return automata.Var(offset + mark) })
		offset += len(s.events) + 1
		accepts = append(accepts, automata.And(marks, automata.Literal(offset-1, false)))
		if !s.Exact {
			effort = 1
		}
	}
	return &liveness{search, search.NewJudge(), search.Goal.Substitute(func(i int) automata.Formula { return accepts[i] }), effort}
}

// settle alternates between links, which are cheap but may not exist, and the complete reduction.
func (l *liveness) settle(work *meter, joint *model) error {
	m, cut, err := joint.merged(work)
	if err != nil {
		return err
	}
	var linkers []*linker
	if cut != nil {
		linkers = append(linkers, newLinker(work, cut, l.goal))
	}
	whole := newLinker(work, m, l.goal)
	whole.merged, linkers = true, append(linkers, whole)
	return work.rounds(func(round int) error {
		for _, links := range linkers {
			if settled, err := l.byLinks(work.share(round), links); settled || err != nil && !errors.Is(err, errSpent) {
				return err
			}
		}
		if err := work.err(); err != nil {
			return err
		}
		return l.byLoops(work.share(round/2), m)
	})
}

// byLinks tries to prove links that rule the goal out. A trace that breaks one often begins a witness,
// and otherwise leads to better links.
func (l *liveness) byLinks(work *meter, links *linker) (settled bool, err error) {
	for work.err() == nil {
		monitored := links.propose(work)
		if monitored == nil {
			break
		}
		if links.merged && len(monitored.latches) == len(links.model.latches) && monitored.relevant() == monitored {
			monitored = monitored.compact()
		} else if monitored, _, err = monitored.merged(work); err != nil {
			return false, err
		}
		result, err := decide(work, monitored)
		if err != nil {
			return false, err
		}
		if result.safe {
			l.search.Prove(result.method)
			return true, nil
		}
		word := result.trace.word(len(l.search.Inputs))
		for _, cut := range []int{len(word) - 1, max(len(word)-2, 0), 0} {
			if l.offer(work.ctx, result.method, word, cut, 0) {
				return true, nil
			}
		}
		links.observe(work, result.trace)
	}
	return false, work.err()
}

// byLoops asks for a reachable cycle that satisfies the goal. A finite model has one if any run does.
func (l *liveness) byLoops(work *meter, m *model) error {
	looped := m.watching(1, aig.LoopLatches(len(m.latches), len(m.watched)), func(g *aig.Graph, now moment) ([]aig.Lit, aig.Lit) {
		next, closed, seen := g.WatchLoop(now.ownLatches, now.ownInputs[0], now.state, now.watched)
		return next, g.And(closed, g.Formula(l.goal, seen))
	})
	// A decision diagram is small only if each latch is next to its record.
	order, count := []int{len(m.latches)}, len(m.latches)
	for latch := range count {
		order = append(order, latch, count+1+latch)
	}
	for event := range m.watched {
		order = append(order, 2*count+1+event)
	}
	looped, _, err := looped.keeping(order).merged(work)
	if err != nil {
		return err
	}
	result, err := decide(work, looped)
	if err != nil {
		return err
	}
	if result.safe {
		l.search.Prove(result.method)
		return nil
	}
	steps := result.trace[:len(result.trace)-1]
	begin := slices.IndexFunc(steps, func(inputs automata.Bits) bool { return inputs.Has(len(m.inputs)) })
	if begin >= 0 && l.offer(work.ctx, result.method, steps.word(len(l.search.Inputs)), begin, l.effort) {
		return nil
	}
	if err := work.ctx.Err(); err != nil {
		return err
	}
	return errTooCoarse
}

// offer reports the lasso whose cycle is the word from cut on, if it is a witness.
func (l *liveness) offer(ctx context.Context, method string, word automata.Word, cut int, effort membership.Effort) bool {
	lasso := automata.Lasso{Prefix: word[:cut:cut], Cycle: word[cut:]}.Shortest()
	ruling := l.judge.Rule(ctx, lasso, effort)
	return ruling.Outcome == query.Witness && l.search.Report(ctx, method, lasso, ruling)
}
