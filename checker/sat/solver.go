// Package sat asks an incremental solver, gini, about the literals of an and-inverter graph.
//
// Gini ends the process if it is called after its clauses alone have become unsatisfiable. So a
// Solver gives it nothing but the definitions of gates and clauses under a Guard: any values of the
// variables, with every guard false, satisfy them all. Everything else is an assumption. Only the
// gates on which a question depends are loaded, each of them once.
package sat

import (
	"context"
	"slices"
	"time"

	"github.com/go-air/gini"
	"github.com/go-air/gini/z"

	"github.com/omeganet/omeganet/checker/circuit/aig"
)

// Result is the answer to one question.
type Result int

// The results, numbered as gini numbers them.
const (
	Unsatisfiable Result = -1
	Unfinished    Result = 0 // the context ended or the budget ran out
	Satisfiable   Result = 1
)

// Solver answers questions about one graph, which may grow meanwhile. It serves one goroutine. The
// same calls give the same answers and models on every run, until the clock or a context cuts one short.
type Solver struct {
	graph     *aig.Graph
	engine    *gini.Gini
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

// Solve asks whether the assumptions can all be true. An easy question is answered on the calling
// goroutine, with no timer.
func (s *Solver) Solve(ctx context.Context, assumptions ...aig.Lit) Result {
	if result, _ := s.SolveWithin(ctx, 1, assumptions...); result != Unfinished || ctx.Err() != nil {
		return result
	}
	return s.persist(ctx)
}

// persist works on the last assumptions, with no restart of its own, until ctx ends.
func (s *Solver) persist(ctx context.Context) Result {
	// Try leaves its deadline behind. One that fails at once on a false assumption moves it away.
	s.engine.Assume(s.load(aig.False))
	s.engine.Try(100 * 365 * 24 * time.Hour)
	s.engine.Assume(s.assumed...)
	running := s.engine.GoSolve()
	for pause := 50 * time.Microsecond; ; pause = min(pause+pause/4, 5*time.Millisecond) {
		if result, done := running.Test(); done {
			return s.record(result)
		}
		select {
		case <-ctx.Done():
			return s.record(running.Stop())
		case <-time.After(pause):
		}
	}
}

// A slice is SliceWork propagations, which take about sliceTime.
const (
	SliceWork = 20000
	sliceTime = 2 * time.Millisecond
)

// SolveWithin is Solve with a budget of work, not of time, and also returns the slices that it used.
// Each slice restarts the search and keeps what was learnt, so a model is found only if it has fewer
// than about SliceWork loaded nodes.
func (s *Solver) SolveWithin(ctx context.Context, slices int, assumptions ...aig.Lit) (result Result, used int) {
	s.assumed = s.assumed[:0]
	for _, lit := range assumptions {
		if s.prepare(ctx, lit); s.loaded[lit.Node()] == z.LitNull {
			return Unfinished, 0
		}
		s.assumed = append(s.assumed, s.known(lit))
	}
	for ; result == Unfinished && used < slices && ctx.Err() == nil; used++ {
		// Gini looks at the clock once in SliceWork propagations, and by then this deadline has passed.
		// On a clock that ticks more slowly than that, a slice lasts until the next tick.
		s.engine.Assume(s.assumed...)
		result = s.record(s.engine.Try(time.Nanosecond))
	}
	return result, used
}

// SolveAbout is SolveWithin for graphs of any size. Where a model may not fit in a slice, the slices
// after the first run as one, timed by the clock, so the answer may depend on the machine's load.
func (s *Solver) SolveAbout(ctx context.Context, slices int, assumptions ...aig.Lit) (result Result, used int) {
	if result, used = s.SolveWithin(ctx, min(slices, 1), assumptions...); result != Unfinished || used == slices || ctx.Err() != nil {
		return result, used
	}
	if len(s.meanings) <= SliceWork/2 {
		result, used = s.SolveWithin(ctx, slices-1, assumptions...)
		return result, used + 1
	}
	const mostSlices = 1 << 30
	timed, cancel := context.WithTimeout(ctx, time.Duration(min(slices-1, mostSlices))*sliceTime)
	defer cancel()
	start := time.Now()
	result = s.persist(timed)
	return result, min(slices, 2+int(time.Since(start)/sliceTime))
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
