package ic3

import (
	"slices"

	"github.com/omeganet/omeganet/automata/bdd"
)

// localWork is the most work for local proofs, for each node of the model.
const localWork = 64

// neighbourhoods proves that a step keeps a parity from the few parities around the latches that it reads.
// Their decision diagrams are small however large the model is, whereas the solver wanders over all of it.
type neighbourhoods struct {
	diagrams
	state, next []bdd.Node
	latchAt     []int32 // by variable, less the inputs
	// premises says of each claim that it holds, in a state that follows another. It is filled as needed.
	premises []bdd.Node
	claims   parities
	claimsOn [][]int // by latch
}

// unproved returns the claims of which it could not prove this: if all claims hold in a state that follows
// another, the claim holds a step later.
func (claims parities) unproved(work *meter, m *model) (rest parities) {
	rest = slices.Clone(claims)
	var abandoned error
	defer bdd.Catch(&abandoned)
	work = work.share(2*pollWork + localWork*m.graph.Len())
	n := newNeighbourhoods(diagrams{bdd.New(metered{work.ctx, work}), work, m}, claims)
	for i, claim := range slices.Backward(claims) {
		if n.kept(claim) {
			rest = slices.Delete(rest, i, i+1)
		}
	}
	return rest
}

// newNeighbourhoods gives the latches of a claim adjacent variables, which keeps a conjunction of claims narrow.
func newNeighbourhoods(d diagrams, claims parities) *neighbourhoods {
	m := d.model
	n := &neighbourhoods{diagrams: d, state: make([]bdd.Node, len(m.latches)), premises: make([]bdd.Node, len(claims)), claims: claims, claimsOn: make([][]int, len(m.latches))}
	place := func(latch int32) {
		if n.state[latch] == bdd.False {
			n.state[latch], n.latchAt = d.Var(len(m.inputs)+len(n.latchAt)), append(n.latchAt, latch)
		}
	}
	for i, claim := range claims {
		for _, latch := range claim {
			place(latch)
			n.claimsOn[latch] = append(n.claimsOn[latch], i)
		}
	}
	for latch := range m.latches {
		place(int32(latch))
	}
	n.next, _ = d.step(n.state, 0)
	return n
}

func (n *neighbourhoods) odd(claim parity, values []bdd.Node) bdd.Node {
	odd := bdd.False
	for _, latch := range claim {
		odd = n.Ite(values[latch], n.Not(odd), odd)
	}
	return odd
}

// kept reports whether the premises near a claim rule out every step that breaks it.
func (n *neighbourhoods) kept(claim parity) bool {
	broken := n.odd(claim, n.next)
	for _, near := range n.claimsIn(broken) {
		broken = n.And(broken, n.premise(near))
	}
	return broken == bdd.False
}

// claimsIn lists the claims on the latches that a function reads.
func (n *neighbourhoods) claimsIn(f bdd.Node) (claims []int) {
	seen := map[bdd.Node]bool{bdd.False: true, bdd.True: true}
	for pending := []bdd.Node{f}; len(pending) > 0; pending = pending[1:] {
		if !seen[pending[0]] {
			variable, low, high := n.Branches(pending[0])
			if seen[pending[0]], pending = true, append(pending, low, high); variable >= len(n.model.inputs) {
				claims = append(claims, n.claimsOn[n.latchAt[variable-len(n.model.inputs)]]...)
			}
		}
	}
	n.work.spend(len(seen))
	slices.Sort(claims)
	return slices.Compact(claims)
}

// premise says that a claim holds, and that no two of its latches have values that no step can give them.
func (n *neighbourhoods) premise(index int) bdd.Node {
	if n.premises[index] != bdd.False {
		return n.premises[index]
	}
	claim := n.claims[index]
	premise := n.Not(n.odd(claim, n.state))
	for i, first := range claim {
		for _, second := range claim[:i] {
			before := n.quadrants(n.state[first], n.state[second])
			for values, after := range n.quadrants(n.next[first], n.next[second]) {
				if after == bdd.False {
					premise = n.Without(premise, before[values])
				}
			}
		}
	}
	n.premises[index] = premise
	return premise
}

// quadrants returns where two functions take each pair of values.
func (n *neighbourhoods) quadrants(f, g bdd.Node) [4]bdd.Node {
	return [...]bdd.Node{n.And(f, g), n.Without(f, g), n.Without(g, f), n.Not(n.Or(f, g))}
}
