package query

import (
	"context"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
)

// Outcome is what one lasso means for a query.
type Outcome uint8

// The outcomes of a lasso.
const (
	Undecided Outcome = iota // a side that matters gave no verdict
	Harmless                 // the verdicts make the goal false
	Witness                  // every side gave a verdict, and the goal is true
)

// Ruling is the outcome of a lasso, with a decision for each side. One that was not needed is the
// zero Decision.
type Ruling struct {
	Outcome   Outcome
	Decisions []membership.Decision
	// Effort is the highest level that was tried.
	Effort membership.Effort
}

// worlds is a set of ways in which the sides may judge a stream. Bit w stands for the way in which
// side i accepts if bit i of w is set. So a query has at most six sides.
type worlds uint64

// Judge rules on lassos for one goroutine.
type Judge struct {
	query     *Query
	sides     []judgedSide
	goal      worlds
	decisions []membership.Decision
}

type judgedSide struct {
	membership.Decider
	accepting worlds
	rewired   bool
}

// NewJudge returns a judge for the query.
func (q *Query) NewJudge() *Judge {
	j := &Judge{query: q, goal: q.worldsOf(q.Goal), decisions: make([]membership.Decision, len(q.Sides))}
	for i, side := range q.Sides {
		rewired := len(side.Wires) != len(q.Inputs)
		for input, wire := range side.Wires {
			rewired = rewired || wire != input
		}
		j.sides = append(j.sides, judgedSide{side.Model.NewDecider(), q.worldsOf(automata.Var(i)), rewired})
	}
	return j
}

func (q *Query) worldsOf(f automata.Formula) (set worlds) {
	for world := range 1 << len(q.Sides) {
		if f.Eval(func(side int) bool { return world>>side&1 == 1 }) {
			set |= 1 << world
		}
	}
	return set
}

// Excludes reports whether the goal is false whenever a fact about the sides' verdicts holds.
func (q *Query) Excludes(fact automata.Formula) bool {
	return q.worldsOf(automata.And(q.Goal, fact)) == 0
}

// Rule decides a lasso over the query's inputs, raising the effort on all sides together up to the
// most allowed. It stops as soon as the goal is false whatever the other sides say. The ruling's
// Decisions are valid until the next call.
func (j *Judge) Rule(ctx context.Context, lasso automata.Lasso, most membership.Effort) Ruling {
	clear(j.decisions)
	open := j.goal
	for effort := membership.Effort(0); ; effort++ {
		waiting, hopeful := false, false
		for i, side := range j.sides {
			decision := &j.decisions[i]
			canSettle := open&side.accepting == 0 || open&^side.accepting == 0
			if decision.Verdict != membership.Unknown || waiting && !canSettle {
				continue
			}
			if !decision.Hopeless {
				// An attempt that is cut short explains less than the one before it.
				if next := side.Decide(ctx, j.seenBy(i, lasso), effort); next.Verdict != membership.Unknown || decision.Obstacle == "" || ctx.Err() == nil {
					*decision = next
				}
			}
			switch decision.Verdict {
			case membership.Accepted:
				open &= side.accepting
			case membership.Rejected:
				open &^= side.accepting
			default:
				waiting, hopeful = true, hopeful || !decision.Hopeless
			}
			if open == 0 {
				return Ruling{Harmless, j.decisions, effort}
			}
		}
		if !waiting {
			return Ruling{Witness, j.decisions, effort}
		}
		if !hopeful || effort >= most || ctx.Err() != nil {
			return Ruling{Undecided, j.decisions, effort}
		}
	}
}

func (j *Judge) seenBy(side int, lasso automata.Lasso) automata.Lasso {
	if !j.sides[side].rewired {
		return lasso
	}
	return lasso.Project(j.query.Sides[side].Wires).Shortest()
}
