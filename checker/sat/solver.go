// Package sat asks an incremental solver, gini, about the literals of an and-inverter graph.
//
// Gini ends the process if it is called after its clauses alone have become unsatisfiable. So a
// Solver gives it nothing but the definitions of gates and clauses under a Guard: any values of the
// variables, with every guard false, satisfy them all. Everything else is an assumption. Only the
// gates on which a question depends are loaded, each of them once.
package sat

import (
	"context"
	"math"
	"slices"

	"github.com/go-air/gini"
	"github.com/go-air/gini/z"

	"github.com/omeganet/omeganet/checker/circuit/aig"
)

// MaxNodes is the size of graph at which callers stop unrolling. A solver holds it in about 500 MB.
const MaxNodes = 1 << 21

// Result is the answer to one question.
type Result int

// The results, numbered as gini numbers them.
const (
	Unsatisfiable Result = -1
	Unfinished    Result = 0 // the context ended or the budget ran out
	Satisfiable   Result = 1
)

// Solver answers questions about one graph, which may grow meanwhile. It serves one goroutine. The
// same calls give the same answers and models on every run, until a context cuts one short.
type Solver struct {
	graph     *aig.Graph
	engine    *gini.Gini
	brake     brake
	loaded    []z.Lit   // by node; z.LitNull if the solver does not know it
	meanings  []aig.Lit // by variable of the solver
	variables []int     // the loaded nodes that are variables of the graph
	model     []bool    // by node, for variables
	assumed   []z.Lit
	pending   []int
}

// New returns a solver that knows nothing of the graph yet.
func New(g *aig.Graph) *Solver {
	s := &Solver{graph: g, engine: gini.New(), loaded: make([]z.Lit, 1), model: make([]bool, 1), meanings: make([]aig.Lit, 1)}
	s.brake = newBrake(s.engine)
	s.clause(s.declare(0).Not())
	return s
}

// Guard switches a group of clauses on, in the calls that assume its Lit.
type Guard struct{ lit aig.Lit }

// Lit returns the literal to assume. It is for assumptions only, never for a gate or a clause.
func (g Guard) Lit() aig.Lit { return g.lit }

// NewGuard returns a guard with no clauses. It adds a variable to the graph.
func (s *Solver) NewGuard() Guard { return Guard{s.graph.Var()} }

// Add requires, under the guard, that one of the literals is true.
func (s *Solver) Add(guard Guard, clause ...aig.Lit) {
	lits := append(make([]z.Lit, 0, len(clause)+1), s.load(guard.lit).Not())
	for _, lit := range clause {
		lits = append(lits, s.load(lit))
	}
	s.clause(lits...)
}

// Retire drops a guard's clauses for good. Assuming the guard is unsatisfiable from then on.
func (s *Solver) Retire(guard Guard) { s.Add(guard) }

// Loaded returns how many nodes the solver has been given.
func (s *Solver) Loaded() int { return len(s.meanings) }

// Solve asks whether the assumptions can all be true.
func (s *Solver) Solve(ctx context.Context, assumptions ...aig.Lit) Result {
	result, used := s.SolveWithin(ctx, 1, assumptions...)
	if result == Unfinished && used > 0 {
		result, _ = s.solveAssumed(ctx, math.MaxInt, longestStretch)
	}
	return result
}

// SolveWithin is Solve with a budget of work, and also returns the slices that it used. Each slice
// restarts the search and keeps what was learnt, so a model is found only if it has fewer than about
// SliceWork loaded nodes.
func (s *Solver) SolveWithin(ctx context.Context, slices int, assumptions ...aig.Lit) (result Result, used int) {
	s.assumed = s.assumed[:0]
	for _, lit := range assumptions {
		if s.prepare(ctx, lit); s.loaded[lit.Node()] == z.LitNull {
			return Unfinished, 0
		}
		s.assumed = append(s.assumed, s.known(lit))
	}
	return s.solveAssumed(ctx, slices, 1)
}

// SolveAbout is SolveWithin for graphs of any size: where a model may not fit in a slice, the slices
// after the first run as one.
func (s *Solver) SolveAbout(ctx context.Context, slices int, assumptions ...aig.Lit) (result Result, used int) {
	if result, used = s.SolveWithin(ctx, min(slices, 1), assumptions...); result != Unfinished || used == 0 {
		return result, used
	}
	stretch := 1
	if s.Loaded() > SliceWork/2 {
		stretch = longestStretch
	}
	result, used = s.solveAssumed(ctx, slices-1, stretch)
	return result, used + 1
}

// longestStretch is the most slices between two restarts from the top. A stretch costs a token for each.
const longestStretch = 1 << 11

// solveAssumed works on the last assumptions, and restarts after each stretch of slices.
func (s *Solver) solveAssumed(ctx context.Context, slices, stretch int) (result Result, used int) {
	for result == Unfinished && used < slices && ctx.Err() == nil {
		s.engine.Assume(s.assumed...)
		answer, spent := s.brake.solve(ctx, min(stretch, slices-used))
		result, used = s.record(answer), used+spent
	}
	return result, used
}

// record copies the model at once, because adding a clause erases gini's.
func (s *Solver) record(answer int) Result {
	if Result(answer) == Satisfiable {
		for _, node := range s.variables {
			s.model[node] = s.engine.Value(s.loaded[node])
		}
	}
	return Result(answer)
}

// Value returns the value of a variable, or of its negation, in the last model found. A variable on
// which nothing depended is false. For the value of a gate, simulate.
func (s *Solver) Value(variable aig.Lit) bool {
	return (variable.Node() < len(s.model) && s.model[variable.Node()]) != variable.Negated()
}

// Failed returns some of the last call's assumptions that cannot all be true, in their order. It must
// directly follow a call that was Unsatisfiable.
func (s *Solver) Failed() []aig.Lit {
	blamed := s.engine.Why(nil)
	slices.Sort(blamed)
	var failed []aig.Lit
	for _, lit := range s.assumed {
		if _, found := slices.BinarySearch(blamed, lit); found {
			failed = append(failed, s.meanings[lit.Var()].NotIf(!lit.IsPos()))
		}
	}
	return failed
}
