package ic3

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/circuit/aig"
	"github.com/omeganet/omeganet/checker/sat"
)

// verdict says that a model is safe, or else gives a trace whose last step is bad.
type verdict struct {
	safe   bool
	trace  trace
	method string
}

// decideFully works on a model until it is decided or the work runs out.
func decideFully(work *meter, m *model) (result verdict, err error) {
	m, cut, err := m.merged(work)
	if err != nil {
		return result, err
	}
	err = work.rounds(func(round int) (err error) {
		if cut != nil {
			if result, err = decide(work.share(round), cut); result.safe {
				return nil
			} else if err == nil {
				cut = nil
			}
		}
		result, err = decide(work.share(round), m)
		return err
	})
	return result, err
}

// decide shares some work among the methods, the cheapest first. The model is compact.
func decide(work *meter, m *model) (verdict, error) {
	if m.bad() == aig.False {
		return verdict{safe: true, method: MethodInduction}, nil
	}
	runs := m.simulate(work, nil)
	if trace := runs.badTrace(); trace != nil {
		return verdict{trace: trace, method: MethodInduction}, nil
	}
	if safeByParities(work.share(work.left/2), m, runs) {
		return verdict{safe: true, method: MethodInduction}, nil
	}
	forDiagrams, forInduction, quartersForGuess := work.left/2, work.left/8, 2
	if work.frugal {
		forDiagrams, forInduction, quartersForGuess = work.left/32, work.left/16, 3
	}
	if safeByDiagrams(work.share(forDiagrams), m) {
		return verdict{safe: true, method: MethodInduction}, nil
	}
	if result, err := kInduction(work.share(forInduction), m); !errors.Is(err, errSpent) {
		return result, err
	}
	if cubes, found := guessInvariant(work.share(work.left*quartersForGuess/4), m, runs); found {
		return certify(work, m, cubes, MethodInduction)
	}
	if work.frugal {
		return verdict{}, errSpent // what is left is too little for frames to close
	}
	return newFrames(work, m).run()
}

// badTrace returns the run that is bad soonest, if any is.
func (s sample) badTrace() trace {
	for t, watched := range s.watched {
		if lane := bits.TrailingZeros64(watched[0]); lane < 64 {
			return mapped(s.inputs[:t+1], func(inputs []uint64) automata.Bits { return inLane(inputs, lane) })
		}
	}
	return nil
}

func inLane(words []uint64, lane int) automata.Bits {
	return automata.MakeBits(len(words), func(i int) bool { return words[i]>>lane&1 == 1 })
}

// maxUnrolled is the most nodes in an unrolling, which a solver holds in about 130 MB.
const maxUnrolled = 1 << 19

// unrolling is the steps of a model from some state, all good but the last.
type unrolling struct {
	graph  *aig.Graph
	solver *sat.Solver
	state  []aig.Lit
	inputs [][]aig.Lit
	good   []aig.Lit
}

// endsBadly adds a step, and asks whether it can be the first bad one.
func (u *unrolling) endsBadly(work *meter, m *model) sat.Result {
	inputs := u.graph.Vars(len(m.inputs))
	next, watched := m.step(u.graph, u.state, inputs)
	work.spend(10 * m.graph.Len())
	result := work.solve(u.solver, u.graph.Len(), append(u.good, watched[0])...)
	u.state, u.inputs, u.good = next, append(u.inputs, inputs), append(u.good, watched[0].Not())
	return result
}

// kInduction looks for a k such that the first k steps are good, and any k good steps are followed by
// another (Sheeran, Singh and Stålmarck 2000).
func kInduction(work *meter, m *model) (verdict, error) {
	base, step := unrolling{graph: aig.New(), state: make([]aig.Lit, len(m.latches))}, unrolling{graph: aig.New()}
	base.solver, step.solver, step.state = sat.New(base.graph), sat.New(step.graph), step.graph.Vars(len(m.latches))
	for step.graph.Len() < maxUnrolled {
		if step.endsBadly(work, m) == sat.Unsatisfiable {
			return verdict{safe: true, method: MethodInduction}, nil
		}
		switch base.endsBadly(work, m) {
		case sat.Satisfiable:
			read := func(inputs []aig.Lit) automata.Bits { return valuesOf(inputs, base.solver.Value) }
			return verdict{trace: mapped(base.inputs, read), method: MethodInduction}, nil
		case sat.Unfinished:
			return verdict{}, work.err()
		}
	}
	return verdict{}, errSpent
}

// cube is a conjunction of latches' literals, in increasing order.
type cube []aig.Lit

// holdsAtStart reports whether the state in which all latches are false lies in the cube.
func (c cube) holdsAtStart() bool {
	return !slices.ContainsFunc(c, func(lit aig.Lit) bool { return !lit.Negated() })
}

// covers reports whether every state of other lies in c.
func (c cube) covers(other cube) bool {
	for _, lit := range other {
		if len(c) > 0 && c[0] == lit {
			c = c[1:]
		}
	}
	return len(c) == 0
}

var errNotInvariant = errors.New("internal error: the invariant that was found is not inductive")

// certify checks, with a graph and a solver of its own, that the states outside the cubes include the
// start, are never bad, and are closed under steps. It is finished even if the round's work is spent.
func certify(work *meter, m *model, cubes []cube, method string) (verdict, error) {
	if slices.ContainsFunc(cubes, cube.holdsAtStart) {
		return verdict{}, errNotInvariant
	}
	m = m.compact()
	solver := sat.New(m.graph)
	invariant, escapes := solver.NewGuard(), [][]aig.Lit{{m.bad()}}
	for _, excluded := range cubes {
		solver.Add(invariant, mapped(excluded, aig.Lit.Not)...)
		escapes = append(escapes, mapped(excluded, m.after))
	}
	for _, escape := range escapes {
		switch solver.Solve(work.ctx, append([]aig.Lit{invariant.Lit()}, escape...)...) {
		case sat.Satisfiable:
			return verdict{}, errNotInvariant
		case sat.Unfinished:
			return verdict{}, work.ctx.Err()
		}
	}
	return verdict{safe: true, method: method}, nil
}

// lift returns a cube around the state in values, all of whose states make the targets true under the
// same inputs. It walks back through the gates, and follows just one false argument of a false gate.
func (m *model) lift(values aig.Lanes, targets []aig.Lit) cube {
	// cost estimates how many latches it takes to fix each node.
	cost, needed := make([]float32, len(values)), make([]bool, len(values))
	for _, latch := range m.latches {
		cost[latch.Node()] = 1
	}
	reasons := func(left, right aig.Lit) (int, int) {
		leftFalse, rightFalse := values.Of(left) == 0, values.Of(right) == 0
		switch {
		case leftFalse && (!rightFalse || needed[left.Node()] || !needed[right.Node()] && cost[left.Node()] <= cost[right.Node()]):
			return left.Node(), 0
		case rightFalse:
			return right.Node(), 0
		}
		return left.Node(), right.Node()
	}
	for node := range values {
		if left, right, isGate := m.graph.Gate(node); isGate {
			first, second := reasons(left, right)
			cost[node] = cost[first] + cost[second]
		}
	}
	for _, target := range targets {
		needed[target.Node()] = true
	}
	for node := len(values) - 1; node > 0; node-- {
		if left, right, isGate := m.graph.Gate(node); isGate && needed[node] {
			first, second := reasons(left, right)
			needed[first], needed[second] = true, true
		}
	}
	var lifted cube
	for _, latch := range m.latches {
		if needed[latch.Node()] {
			lifted = append(lifted, latch.NotIf(values.Of(latch) == 0))
		}
	}
	return lifted
}
