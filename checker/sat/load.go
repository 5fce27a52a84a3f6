package sat

import (
	"context"

	"github.com/go-air/gini/z"

	"github.com/omeganet/omeganet/checker/circuit/aig"
)

// load returns the solver's literal for a literal of the graph, after defining all that it depends on.
func (s *Solver) load(root aig.Lit) z.Lit {
	s.prepare(context.Background(), root)
	return s.known(root)
}

// prepare defines the root and all that it depends on, or some of that if ctx ends.
func (s *Solver) prepare(ctx context.Context, root aig.Lit) {
	if missing := s.graph.Len() - len(s.loaded); missing > 0 {
		s.loaded, s.model = append(s.loaded, make([]z.Lit, missing)...), append(s.model, make([]bool, missing)...)
	}
	s.pending = append(s.pending[:0], root.Node())
	for turn := 1; len(s.pending) > 0 && (turn%4096 != 0 || ctx.Err() == nil); turn++ {
		if node := s.pending[len(s.pending)-1]; s.loaded[node] != z.LitNull || s.define(node) {
			s.pending = s.pending[:len(s.pending)-1]
		}
	}
}

// define adds the clauses of a node, or else puts its missing arguments on the stack and fails.
func (s *Solver) define(node int) bool {
	left, right, isGate := s.graph.Gate(node)
	if !isGate {
		s.declare(node)
		s.variables = append(s.variables, node)
		return true
	}
	if condition, then, otherwise, isChoice := s.choice(left, right); isChoice {
		if !s.ready(condition, then, otherwise) {
			return false
		}
		result, c, t, o := s.declare(node), s.known(condition), s.known(then), s.known(otherwise)
		s.clause(c.Not(), t.Not(), result)
		s.clause(c.Not(), t, result.Not())
		s.clause(c, o.Not(), result)
		s.clause(c, o, result.Not())
		if t != o.Not() { // redundant, but they propagate before the condition is known
			s.clause(t.Not(), o.Not(), result)
			s.clause(t, o, result.Not())
		}
		return true
	}
	if !s.ready(left, right) {
		return false
	}
	result, l, r := s.declare(node), s.known(left), s.known(right)
	s.clause(result.Not(), l)
	s.clause(result.Not(), r)
	s.clause(result, l.Not(), r.Not())
	return true
}

// choice recognises ¬(c ∧ ¬t) ∧ ¬(¬c ∧ ¬o), which is "if c then t else o". Exclusive or is such a
// choice too, so an adder takes a third of the variables that its gates would.
func (s *Solver) choice(left, right aig.Lit) (condition, then, otherwise aig.Lit, isChoice bool) {
	a, b, leftIsGate := s.graph.Gate(left.Node())
	c, d, rightIsGate := s.graph.Gate(right.Node())
	if leftIsGate && rightIsGate && left.Negated() && right.Negated() {
		for _, order := range [...][4]aig.Lit{{a, b, c, d}, {a, b, d, c}, {b, a, c, d}, {b, a, d, c}} {
			if order[0] == order[2].Not() {
				return order[0], order[1].Not(), order[3].Not(), true
			}
		}
	}
	return 0, 0, 0, false
}

func (s *Solver) ready(arguments ...aig.Lit) bool {
	before := len(s.pending)
	for _, argument := range arguments {
		if s.loaded[argument.Node()] == z.LitNull {
			s.pending = append(s.pending, argument.Node())
		}
	}
	return len(s.pending) == before
}

func (s *Solver) declare(node int) z.Lit {
	s.loaded[node], s.meanings = s.engine.Lit(), append(s.meanings, aig.NodeLit(node))
	return s.loaded[node]
}

func (s *Solver) known(lit aig.Lit) z.Lit {
	if lit.Negated() {
		return s.loaded[lit.Node()].Not()
	}
	return s.loaded[lit.Node()]
}

func (s *Solver) clause(lits ...z.Lit) {
	for _, lit := range lits {
		s.engine.Add(lit)
	}
	s.engine.Add(z.LitNull)
}
