// Package aig keeps Boolean circuits as and-inverter graphs.
//
// A Graph is one flat array in which every gate follows its two arguments. Gates are hashed, so
// building the same gate twice gives the same Lit, and constants are folded away. A Graph only
// grows. Any number of goroutines may read one that nobody adds to.
package aig

import "github.com/omeganet/omeganet/automata"

// Lit is a node or its negation: twice the node's number, plus one if negated, as in AIGER.
type Lit uint32

// The constants are node 0 of every Graph.
const (
	False Lit = 0
	True  Lit = 1
)

// Constant returns True or False.
func Constant(value bool) Lit { return False.NotIf(value) }

// NodeLit returns the positive literal of a node.
func NodeLit(node int) Lit { return Lit(node) << 1 }

// Node returns the number of the literal's node.
func (l Lit) Node() int { return int(l >> 1) }

// Negated reports whether the literal is the negation of its node.
func (l Lit) Negated() bool { return l&1 == 1 }

// Not returns the negation.
func (l Lit) Not() Lit { return l ^ 1 }

// NotIf returns the negation if negate is true, and otherwise l.
func (l Lit) NotIf(negate bool) Lit {
	if negate {
		return l ^ 1
	}
	return l
}

// gate has left < right. It is zero for the constant and for variables.
type gate struct{ left, right Lit }

// Graph is a circuit of variables and two-input conjunctions.
type Graph struct {
	gates []gate
	table []int32 // nodes by hash, with open addressing; 0 marks a free slot
}

// New returns a graph that has only the constant.
func New() *Graph { return &Graph{gates: make([]gate, 1, 128), table: make([]int32, 256)} }

// Len returns the number of nodes, the constant included.
func (g *Graph) Len() int { return len(g.gates) }

// Gate returns the arguments of a node, unless it is a variable or the constant.
func (g *Graph) Gate(node int) (left, right Lit, isGate bool) {
	return g.gates[node].left, g.gates[node].right, g.gates[node].right != False
}

// Var returns a new variable.
func (g *Graph) Var() Lit {
	g.gates = append(g.gates, gate{})
	return NodeLit(len(g.gates) - 1)
}

// Vars returns that many new variables.
func (g *Graph) Vars(count int) []Lit {
	variables := make([]Lit, count)
	for i := range variables {
		variables[i] = g.Var()
	}
	return variables
}

// And returns the conjunction of a and b.
func (g *Graph) And(a, b Lit) Lit {
	a, b = min(a, b), max(a, b)
	switch {
	case a == False || a == b.Not():
		return False
	case a == True || a == b:
		return b
	}
	if 2*len(g.gates) > len(g.table) {
		g.rehash()
	}
	slot := g.slot(gate{a, b})
	if *slot == 0 {
		*slot, g.gates = int32(len(g.gates)), append(g.gates, gate{a, b})
	}
	return NodeLit(int(*slot))
}

func (g *Graph) slot(wanted gate) *int32 {
	for at := (uint64(wanted.left)<<32 | uint64(wanted.right)) * 0x9E3779B97F4A7C15 >> 32; ; at++ {
		if slot := &g.table[at&uint64(len(g.table)-1)]; *slot == 0 || g.gates[*slot] == wanted {
			return slot
		}
	}
}

func (g *Graph) rehash() {
	size := 2 * len(g.table)
	for size < 4*len(g.gates) {
		size *= 2
	}
	g.table = make([]int32, size)
	for node, known := range g.gates {
		if known.right != False {
			*g.slot(known) = int32(node)
		}
	}
}

// Or returns the disjunction of a and b.
func (g *Graph) Or(a, b Lit) Lit { return g.And(a.Not(), b.Not()).Not() }

// Xor returns whether a and b differ. Negating an argument builds no new gate.
func (g *Graph) Xor(a, b Lit) Lit {
	negate := a.Negated() != b.Negated()
	a, b = a&^1, b&^1
	return g.Or(g.And(a, b.Not()), g.And(a.Not(), b)).NotIf(negate)
}

// Ite returns "if condition then then else otherwise".
func (g *Graph) Ite(condition, then, otherwise Lit) Lit {
	switch {
	case then == otherwise:
		return then
	case then == otherwise.Not():
		return g.Xor(condition, otherwise)
	case then == True:
		return g.Or(condition, otherwise)
	case otherwise == True:
		return g.Or(condition.Not(), then)
	}
	return g.Or(g.And(condition, then), g.And(condition.Not(), otherwise))
}

// All returns the conjunction of any number of literals.
func (g *Graph) All(lits ...Lit) Lit {
	all := True
	for _, lit := range lits {
		all = g.And(all, lit)
	}
	return all
}

// Any returns the disjunction of any number of literals.
func (g *Graph) Any(lits ...Lit) Lit {
	some := False
	for _, lit := range lits {
		some = g.Or(some, lit)
	}
	return some
}

// Equal returns whether two vectors of one length agree.
func (g *Graph) Equal(a, b []Lit) Lit {
	equal := True
	for i := 0; i < len(a) && equal != False; i++ {
		equal = g.And(equal, g.Xor(a[i], b[i]).Not())
	}
	return equal
}

// Formula returns f with variable i standing for variables[i].
func (g *Graph) Formula(f automata.Formula, variables []Lit) Lit {
	return automata.Fold(f, automata.Algebra[Lit]{Var: func(i int) Lit { return variables[i] }, Not: Lit.Not, And: g.All, Or: g.Any})
}

// Cone tells, for each node, whether one of the roots depends on it.
func (g *Graph) Cone(roots ...Lit) []bool {
	needed := make([]bool, len(g.gates))
	for _, root := range roots {
		needed[root.Node()] = true
	}
	for node := len(needed) - 1; node > 0; node-- {
		if needed[node] {
			needed[g.gates[node].left.Node()], needed[g.gates[node].right.Node()] = true, true
		}
	}
	return needed
}

// Image gives, for each node of one graph, a literal of another.
type Image []Lit

// Of returns the image of a literal.
func (m Image) Of(l Lit) Lit { return m[l.Node()] ^ l&1 }

// Copy builds in g the gates of source on which the roots depend, with each variable from[i] replaced
// by to[i] and any other by a new one. The result is valid for the roots and all that they depend on.
func (g *Graph) Copy(source *Graph, from, to []Lit, roots ...Lit) Image {
	image, needed := make(Image, source.Len()), source.Cone(roots...)
	for i, variable := range from {
		image[variable.Node()], needed[variable.Node()] = to[i].NotIf(variable.Negated()), false
	}
	for node := 1; node < len(image); node++ {
		if left, right, isGate := source.Gate(node); needed[node] && isGate {
			image[node] = g.And(image.Of(left), image.Of(right))
		} else if needed[node] {
			image[node] = g.Var()
		}
	}
	return image
}

// Lanes holds 64 values for each node of a graph, one in each bit. Make it with the graph's Len.
type Lanes []uint64

// Of returns the values of a literal.
func (v Lanes) Of(l Lit) uint64 { return v[l>>1] ^ -uint64(l&1) }

// Set gives a variable its values.
func (v Lanes) Set(variable Lit, values uint64) { v[variable>>1] = values ^ -uint64(variable&1) }

// Simulate computes the values of the first len(values) nodes from those of the variables.
func (g *Graph) Simulate(values Lanes) {
	for node, gate := range g.gates[:len(values)] {
		if gate.right != False {
			values[node] = values.Of(gate.left) & values.Of(gate.right)
		}
	}
}
