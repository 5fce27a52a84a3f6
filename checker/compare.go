package checker

import (
	"context"
	"fmt"
	"io"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/checker/unroll"
	"github.com/omeganet/omeganet/nets/analog"
)

// Verdict is the answer to a claim about all streams.
type Verdict uint8

// The verdicts on a claim.
const (
	// Unknown: some lasso was not decided, or time ran out short of Options.Bound.
	Unknown Verdict = iota
	// Proved: the claim holds on every infinite stream.
	Proved
	// Refuted: there is a Witness.
	Refuted
	// Bounded: every lasso of size at most Result.Bound was decided, and the claim holds on all of them.
	Bounded
)

func (v Verdict) String() string {
	switch v {
	case Proved:
		return "proved"
	case Refuted:
		return "refuted"
	case Bounded:
		return "bounded"
	}
	return "unknown"
}

// Options tune a comparison. The zero value deepens the search until a proof, a witness, or the end
// of the context.
type Options struct {
	// Bound ends the search through lassos at this size; 0 is no bound. It does not limit proofs, or a
	// witness that an attempt at a proof finds. With a bound, a Result that is not CutShort is the same
	// on every run, except for the Method of Bounded, and that of Proved on finite models that a first, short
	// attempt does not list.
	Bound  int
	Engine Engine
	// ByPosition matches the models' inputs by their order and not by name.
	ByPosition bool
	// Assume, if not nil, confines the claim to the streams that this model accepts.
	Assume Model
	// Alphabet, if not empty, confines it to those in which just one of these inputs is 1 at each step.
	Alphabet automata.OneHot
	// Progress, if not nil, is told the size that is covered in full, each time it may have grown.
	Progress func(covered int)
}

// Result is a verdict with its grounds.
type Result struct {
	Verdict Verdict
	// Method names the engine that gave the verdict.
	Method string
	// Bound is the largest size whose lassos were all decided with no witness among them.
	Bound int
	// Inputs names the bits of the witness's letters.
	Inputs  []string
	Witness *automata.Lasso
	// Replays has the witness on each model, left then right.
	Replays []Replay
	// Obstacle tells a person why the verdict is Unknown.
	Obstacle string
	// CutShort is why the context ended before the search did, if it did.
	CutShort error
	// Undecided is the lasso that stood in the way, if one did.
	Undecided *automata.Lasso
	// Hopeless says that no more effort would decide that lasso.
	Hopeless bool
	// Irreducible is set if a network's weights stood in the way of any search.
	Irreducible *analog.IrreducibleError
}

// Replay is a witness as one model sees it, over that model's own inputs.
type Replay struct {
	Stream automata.Lasso
	membership.Decision
}

// The first sides of a comparison, as variables of its goal. Any others confine the streams.
const (
	leftSide = iota
	rightSide
)

func disagreement() automata.Formula {
	return automata.Xor(automata.Var(leftSide), automata.Var(rightSide))
}

func failedInclusion() automata.Formula {
	return automata.And(automata.Var(leftSide), automata.Not(automata.Var(rightSide)))
}

// Equivalent decides whether two models accept the same streams.
func Equivalent(ctx context.Context, left, right Model, options Options) (*Result, error) {
	return compare(ctx, left, right, options, disagreement())
}

// Implies decides whether right accepts every stream that left does.
func Implies(ctx context.Context, left, right Model, options Options) (*Result, error) {
	return compare(ctx, left, right, options, failedInclusion())
}

// WriteDIMACS writes the bounded query of Equivalent, up to Options.Bound, for another SAT solver. If
// it is unsatisfiable, the models agree on every lasso within the bound.
func WriteDIMACS(ctx context.Context, w io.Writer, left, right Model, options Options) error {
	q, err := pose(ctx, left, right, options, disagreement())
	if err != nil {
		return err
	}
	return withCircuits(func(ctx context.Context, search *query.Search) error {
		return unroll.WriteDIMACS(ctx, w, search.Query, search.Bound)
	})(ctx, &query.Search{Query: q, Bound: options.Bound})
}

// pose returns the query for a stream whose verdicts satisfy the goal. It asks a certified model's
// source in its place.
func pose(ctx context.Context, left, right Model, options Options, goal automata.Formula) (*query.Query, error) {
	q, err := wire(ctx, left, right, options)
	if err != nil {
		return nil, err
	}
	q.Goal = goal
	for i := range q.Sides {
		if q.Sides[i].Model = origin(q.Sides[i].Model); i > rightSide {
			q.Goal = automata.And(q.Goal, automata.Var(i))
		}
	}
	return q, nil
}

func compare(ctx context.Context, left, right Model, options Options, goal automata.Formula) (*Result, error) {
	q, err := pose(ctx, left, right, options, goal)
	if err != nil {
		return nil, err
	}
	search := &query.Search{Query: q, Bound: options.Bound}
	if options.Progress != nil {
		search.Watch(func(f query.Findings) { options.Progress(f.Covered) })
	}
	if options.Engine == Auto && builtAlike(ctx, q, left, right) {
		search.Prove(identical)
	}
	findings, gaveUp := options.Engine.run(ctx, search)
	result := conclude(ctx, search, findings, gaveUp)
	for i, model := range []Model{left, right} {
		if findings.Witness != nil {
			stream := findings.Witness.Project(q.Sides[i].Wires).Shortest()
			result.Replays = append(result.Replays, Replay{stream, explained(ctx, model, stream, findings.Decisions[i])})
		}
	}
	if isCertified(left) || isCertified(right) {
		result.Method = throughCertificate(result.Method)
	}
	return result, nil
}

func conclude(ctx context.Context, search *query.Search, findings query.Findings, gaveUp error) *Result {
	result := &Result{Method: findings.Method, Bound: findings.Covered, Inputs: search.Inputs, Witness: findings.Witness, CutShort: context.Cause(ctx)}
	describe := func(stuck *query.Stuck) string {
		return fmt.Sprintf("the %s model could not be decided on %v: %s", search.Sides[stuck.Side].Name, stuck.Lasso, stuck.Decision.Obstacle)
	}
	switch stuck := findings.Stuck; {
	case findings.Witness != nil:
		result.Verdict = Refuted
	case findings.Proved:
		result.Verdict = Proved
	case stuck != nil:
		result.Undecided, result.Hopeless, result.Obstacle = &stuck.Lasso, stuck.Decision.Hopeless, describe(stuck)
	case findings.Covered >= max(search.Bound, 1) && (search.Bound > 0 || !outOfMemory(ctx)):
		result.Verdict = Bounded
	case ctx.Err() == nil && gaveUp != nil:
		result.Obstacle = fmt.Sprintf("the search gave up at size %d: %v", findings.Covered+1, gaveUp)
	default:
		result.Obstacle = fmt.Sprintf("%s among the lassos of size %d", Stopped(ctx), findings.Covered+1)
		if findings.Pending != nil {
			result.Obstacle += "; so far " + describe(findings.Pending)
		}
	}
	return result
}
