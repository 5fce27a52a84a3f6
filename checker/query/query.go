// Package query states the one question that all engines answer: is there a stream on which the
// verdicts of some models satisfy a goal? Such a stream is a witness. Equivalence, inclusion and
// emptiness differ only in the goal.
package query

import (
	"context"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/nets"
)

// Model is a language of infinite streams. This is the face that every kind of model has; an engine
// that needs another, such as a circuit, declares it as an interface and asks each model for it.
type Model interface {
	// Inputs names the bits of a letter.
	Inputs() []string
	// NewDecider returns a decider for one goroutine.
	NewDecider() membership.Decider
}

// Side is a model's place in a query.
type Side struct {
	// Name is how messages refer to the model.
	Name  string
	Model Model
	// Wires gives, for each input of the model, the input of the query that feeds it.
	Wires []int
}

// Query asks for a stream that satisfies Goal, in which variable i means "Sides[i] accepts it".
type Query struct {
	Inputs []string
	Sides  []Side
	Goal   automata.Formula
}

// Outcome is what one lasso means for a query.
type Outcome uint8

// The outcomes of a lasso.
const (
	Undecided Outcome = iota // some side gave no verdict
	Harmless                 // every side gave a verdict, and the goal is false
	Witness                  // every side gave a verdict, and the goal is true
)

// Ruling is the outcome of a lasso, with the decisions of the sides. After an Unknown, the
// remaining sides are not asked and have no decision.
type Ruling struct {
	Outcome   Outcome
	Decisions []membership.Decision
}

// Judge rules on lassos for one goroutine.
type Judge struct {
	query     *Query
	deciders  []membership.Decider
	rewired   []bool
	decisions []membership.Decision
}

// NewJudge returns a judge for the query.
func (q *Query) NewJudge() *Judge {
	j := &Judge{query: q}
	for _, side := range q.Sides {
		rewired := len(side.Wires) != len(q.Inputs)
		for input, wire := range side.Wires {
			rewired = rewired || wire != input
		}
		j.deciders, j.rewired = append(j.deciders, side.Model.NewDecider()), append(j.rewired, rewired)
	}
	return j
}

// Rule decides a lasso over the query's inputs on every side, with at most the given effort. The
// ruling's Decisions are valid until the next call.
func (j *Judge) Rule(ctx context.Context, lasso automata.Lasso, most membership.Effort) Ruling {
	j.decisions = j.decisions[:0]
	for i, decider := range j.deciders {
		seen := lasso
		if j.rewired[i] {
			seen = lasso.Project(j.query.Sides[i].Wires).Shortest()
		}
		decision := membership.Escalate(ctx, decider, seen, 0, most)
		if j.decisions = append(j.decisions, decision); decision.Verdict == membership.Unknown {
			return Ruling{Undecided, j.decisions}
		}
	}
	if j.query.Goal.Eval(func(i int) bool { return j.decisions[i].Verdict == membership.Accepted }) {
		return Ruling{Witness, j.decisions}
	}
	return Ruling{Harmless, j.decisions}
}

// NetworkSource is the face of a model that is a network, for engines that reason about cells.
type NetworkSource interface {
	// Network returns the network, which has a language.
	Network() *nets.Network
}
