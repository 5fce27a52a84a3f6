package ic3

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/checker/circuit/aig"
)

// Parities and running counts have no short clauses, so SAT cannot carry an induction over them. Their
// decision diagrams are small. Both methods here can only prove, and leave traces to the others.

const (
	// pollWork is the work that a bdd.Manager does between two looks at its context.
	pollWork = 1 << 14
	// maxDiagramWork keeps the diagrams within about 300 MB.
	maxDiagramWork = second / 2
)

// metered is a context that ends with its meter, and charges it for each look.
type metered struct {
	context.Context
	work *meter
}

func (c metered) Err() error {
	c.work.spend(pollWork)
	return c.work.err()
}

// safeByDiagrams reports whether it could prove the model safe.
func safeByDiagrams(work *meter, m *model) (safe bool) {
	var abandoned error
	defer bdd.Catch(&abandoned)
	work = work.share(maxDiagramWork)
	d := diagrams{bdd.New(metered{work.ctx, work}), work, m}
	if depth, forgets := m.memoryDepth(); forgets {
		return d.safeThrough(depth)
	}
	return d.safeWhereReached()
}

// memoryDepth returns after how many steps every latch is a fixed function of that many last inputs, as
// it is if no latch depends on itself.
func (m *model) memoryDepth() (depth int, forgets bool) {
	readers, unknown := m.readers(), make([]int, m.graph.Len())
	for _, reader := range slices.Concat(readers...) {
		unknown[reader]++
	}
	var known []int
	for node, sources := range unknown {
		if sources == 0 {
			known = append(known, node)
		}
	}
	depths := make([]int, len(readers))
	for i := 0; i < len(known); i++ {
		node := known[i]
		if m.isLatch(aig.NodeLit(node)) {
			depths[node]++
		}
		for _, reader := range readers[node] {
			depths[reader] = max(depths[reader], depths[node])
			if unknown[reader]--; unknown[reader] == 0 {
				known = append(known, reader)
			}
		}
	}
	return slices.Max(depths), len(known) == len(readers)
}

type diagrams struct {
	*bdd.Manager
	work  *meter
	model *model
}

// step returns the next state and bad, with the inputs as the variables from firstInput on.
func (d diagrams) step(state []bdd.Node, firstInput int) (next []bdd.Node, bad bdd.Node) {
	m := d.model
	values := make([]bdd.Node, 1, m.graph.Len())
	for i := range m.inputs {
		values = append(values, d.Var(firstInput+i))
	}
	values = append(values, state...)
	of := func(lit aig.Lit) bdd.Node {
		if lit.Negated() {
			return d.Not(values[lit.Node()])
		}
		return values[lit.Node()]
	}
	for node := len(values); node < m.graph.Len(); node++ {
		left, right, _ := m.graph.Gate(node)
		values = append(values, d.And(of(left), of(right)))
	}
	d.work.spend(len(values))
	return mapped(m.next, of), of(m.bad())
}

// safeThrough runs the model on symbolic inputs. Past its memory's depth, bad is the same function of
// the latest inputs at every time.
func (d diagrams) safeThrough(depth int) bool {
	state, bad := make([]bdd.Node, len(d.model.latches)), bdd.False
	for t := 0; t <= depth; t++ {
		if state, bad = d.step(state, t*len(d.model.inputs)); bad != bdd.False || d.work.err() != nil {
			return false
		}
	}
	return true
}

// safeWhereReached computes the reachable states, which are the strongest invariant. The inputs are the
// first variables; then comes each latch, followed by its next value.
func (d diagrams) safeWhereReached() bool {
	first := len(d.model.inputs)
	state, reached, relation := make([]bdd.Node, len(d.model.latches)), bdd.True, bdd.True
	for i := range slices.Backward(state) {
		state[i], reached = d.Var(first+2*i), d.Branch(first+2*i, reached, bdd.False)
	}
	next, bad := d.step(state, 0)
	for i, value := range slices.Backward(next) {
		relation = d.And(relation, d.Ite(d.Var(first+2*i+1), value, d.Not(value)))
	}
	images := map[[2]bdd.Node]bdd.Node{}
	for d.And(reached, bad) == bdd.False {
		more := d.Or(reached, d.image(reached, relation, images))
		if d.work.err() != nil {
			break
		}
		if more == reached {
			return true
		}
		reached = more
	}
	return false
}

// image returns the successors of some states. The result means nothing once the work has run out.
func (d diagrams) image(states, relation bdd.Node, known map[[2]bdd.Node]bdd.Node) bdd.Node {
	if states == bdd.False || relation == bdd.False {
		return bdd.False
	}
	if relation == bdd.True {
		return bdd.True
	}
	result, found := known[[2]bdd.Node{states, relation}]
	if found || d.work.err() != nil {
		return result
	}
	d.work.spend(2)
	stateVariable, stateLow, stateHigh := d.Branches(states)
	variable, low, high := d.Branches(relation)
	if stateVariable < variable {
		variable, low, high = stateVariable, relation, relation
	} else if stateVariable > variable {
		stateLow, stateHigh = states, states
	}
	low, high = d.image(stateLow, low, known), d.image(stateHigh, high, known)
	if offset := variable - len(d.model.inputs); offset > 0 && offset%2 == 1 {
		result = d.Branch(variable-1, low, high)
	} else {
		result = d.Or(low, high)
	}
	known[[2]bdd.Node{states, relation}] = result
	return result
}
