// Package wagner places the language of a deterministic automaton in the Borel and Wagner hierarchies
// (Landweber 1969; Wagner 1979), and gives the cycles that show it to be no simpler.
//
// A cycle is a strongly connected set of edges, and a missing edge leads to a rejecting sink. A chain
// is a list of cycles, each inside the next, that accept and reject in turn; its sign is the verdict
// of the innermost. The degree is the length of the longest alternating Tree. All of these depend on
// the language alone. Authors number the degrees in different ways; here the empty language has
// degree 1, and having trees of both signs adds nothing.
//
// Parity conditions cost edges times priorities, and Muller tables are polynomial too. For Rabin and
// Streett conditions the problem is NP-hard (Krishnan, Puri and Brayton 1995), and k pairs cost at
// worst about k·2^k passes over the edges.
package wagner

import (
	"context"
	"errors"
	"math"

	"github.com/omeganet/omeganet/automata"
)

// Class is a Borel class.
type Class string

// The classes. Clopen lies in Open and Closed, those in Delta2, that in Pi2 and Sigma2, and those in
// BooleanPi2, the Boolean combinations of Π₂⁰ sets, which holds every ω-regular language.
const (
	Clopen     Class = "clopen"
	Open       Class = "open"
	Closed     Class = "closed"
	Delta2     Class = "delta2"
	Pi2        Class = "pi2"
	Sigma2     Class = "sigma2"
	BooleanPi2 Class = "bc-pi2"
)

// Side tells with which sign the longest alternating trees begin.
type Side string

// The sides. A language has Both exactly when it reduces continuously to its complement.
const (
	Accepting Side = "accepting"
	Rejecting Side = "rejecting"
	Both      Side = "both"
)

// Result is the place of a language in the hierarchies.
type Result struct {
	// Class is the least that holds the language.
	Class Class
	// Chain is the number of cycles in Longest.
	Chain  int
	Degree Ordinal
	Side   Side
	// Longest is a longest chain.
	Longest Chain
	// Trees holds a tree of length Degree for each sign that has one, the accepting one first.
	Trees []*Tree
}

// Tree is an alternating tree. Its length is that of its branches, if it has any, plus Term.
type Tree struct {
	// Chains are equally long and alternate in sign. Each can reach the next.
	Chains []Chain
	// Branches is empty, or holds two trees of one length, with longer chains, that the last of Chains
	// can reach. The first begins accepting and the second rejecting. Trees may share branches.
	Branches []*Tree
}

// Term is the last term of the tree's length: m chains of n+1 cycles count ω^n·m.
func (t *Tree) Term() Term { return Term{len(t.Chains[0]) - 1, len(t.Chains)} }

// Chain lists cycles that accept and reject in turn, each inside the next.
type Chain []Cycle

// Cycle is a set of edges that a run can repeat forever. Different cycles may have the same states.
type Cycle struct {
	// States are in increasing order.
	States  []int32
	Accepts bool
	// Lasso is a stream whose run repeats exactly this cycle.
	Lasso automata.Lasso
}

// Sink is the only state in the cycle of the runs that find no edge.
const Sink = -1

// ErrNondeterministic reports an automaton that must be determinised first.
var ErrNondeterministic = errors.New("the automaton is not deterministic")

func requireDeterministic(ctx context.Context, a *automata.Automaton) error {
	deterministic, err := a.Deterministic(ctx)
	if err == nil && !deterministic {
		return ErrNondeterministic
	}
	return err
}

// Classify places the language of a deterministic automaton, which may have missing edges. If the
// condition tells millions of nested cycles apart, the error wraps automata.ErrTooLarge.
func Classify(ctx context.Context, a *automata.Automaton) (*Result, error) {
	if err := requireDeterministic(ctx, a); err != nil {
		return nil, err
	}
	complete, goals, err := automata.Product(ctx, a.Inputs, []automata.Factor{a.AsFactor()}, math.MaxInt)
	if err != nil {
		return nil, err
	}
	s := newSurvey(newDecomposition(ctx, &complete.Graph, a.Acceptance, math.MaxInt), int32(a.Nodes()))
	if s.err != nil {
		return nil, s.err
	}
	start := s.Part[complete.Start[0]]
	stages := s.stages(start)
	if s.err != nil {
		return nil, s.err
	}
	result := &Result{Chain: stages[0].sets}
	for _, stage := range stages {
		result.Degree = append(result.Degree, Term{stage.sets - 1, int(stage.length)})
	}
	w := witness{survey: s, automaton: complete, walker: complete.NewWalker(), accepts: goals[0], stages: stages, trees: map[treeKey]*Tree{}}
	last := len(stages) - 1
	for _, accepts := range []bool{true, false} {
		if best := stages[last].best[start][index(accepts)]; best.length == stages[last].length {
			result.Trees = append(result.Trees, w.tree(last, best.first))
		}
	}
	if s.err != nil {
		return nil, s.err
	}
	tree := result.Trees[0]
	switch {
	case len(result.Trees) == 2:
		result.Side = Both
	case tree.Chains[0][0].Accepts:
		result.Side = Accepting
	default:
		result.Side = Rejecting
	}
	for len(tree.Branches) > 0 {
		tree = tree.Branches[0]
	}
	result.Longest, result.Class = tree.Chains[0], classOf(result.Degree, result.Side)
	return result, nil
}

func classOf(degree Ordinal, side Side) Class {
	leading := degree[0]
	is := func(term Term, wanted Side) bool { return len(degree) == 1 && leading == term && side == wanted }
	switch {
	case leading == Term{0, 1}:
		return Clopen
	case is(Term{0, 2}, Rejecting):
		return Open
	case is(Term{0, 2}, Accepting):
		return Closed
	case leading.Exponent == 0:
		return Delta2
	case is(Term{1, 1}, Rejecting):
		return Pi2
	case is(Term{1, 1}, Accepting):
		return Sigma2
	}
	return BooleanPi2
}
