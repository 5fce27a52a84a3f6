// Package bdd keeps sets of letters as reduced ordered binary decision diagrams (Bryant 1986).
//
// Variables are ordered by number, and within one Manager equal functions are equal Nodes. A
// Manager is not safe for concurrent use, except for the methods that only read: Branches, Eval,
// Least, and being the source of an Importer.
//
// An operation that passes MaxNodes, or outlives the Manager's context, abandons the whole
// computation, so no caller can mistake a half-built diagram for an answer. A function that builds
// diagrams turns that into an error with
//
//	defer bdd.Catch(&err)
package bdd

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
)

// Node is a Boolean function in a Manager.
type Node int32

// The constant functions are the same in every Manager.
const (
	False Node = 0
	True  Node = 1
)

// NoVariable is the variable of a constant; it comes after all others.
const NoVariable = math.MaxInt32

// MaxNodes bounds a Manager to about 500 MB.
const MaxNodes = 1 << 24

// ErrTooLarge reports a computation that passed MaxNodes.
var ErrTooLarge = fmt.Errorf("a set of letters needs more than the limit of %d decision nodes", MaxNodes)

type branch struct {
	variable  int32
	low, high Node
}

type memo struct{ condition, then, otherwise, result Node }

// Manager owns diagrams.
type Manager struct {
	ctx      context.Context
	branches []branch
	unique   []Node // open addressing; False marks a free slot
	memos    []memo // a lossy cache of Ite
	misses   uint
}

// New returns an empty Manager whose operations stop when ctx ends.
func New(ctx context.Context) *Manager {
	return &Manager{
		ctx:      ctx,
		branches: []branch{{NoVariable, False, False}, {NoVariable, True, True}},
		unique:   make([]Node, 64),
		memos:    make([]memo, 64),
	}
}

type abandoned struct{ cause error }

// Abandon ends the computation in hand, so that the nearest deferred Catch gets the cause. A recursion
// that builds diagrams may use it for limits of its own.
func Abandon(cause error) { panic(abandoned{cause}) }

// Catch, when deferred, stores in err why an operation was abandoned.
func Catch(err *error) {
	switch failure := recover().(type) {
	case nil:
	case abandoned:
		*err = failure.cause
	default:
		panic(failure)
	}
}

func hash(a, b, c Node) uint64 {
	return (uint64(a)*0x9E3779B97F4A7C15 + uint64(b)*0xC2B2AE3D27D4EB4F + uint64(c)*0xD6E8FEB86659FD93) >> 32
}

// Branch returns "if variable then high else low". The variable must precede all in low and high.
func (m *Manager) Branch(variable int, low, high Node) Node {
	if low == high {
		return low
	}
	wanted := branch{int32(variable), low, high}
	slot := m.slot(wanted)
	if *slot != False {
		return *slot
	}
	node := Node(len(m.branches))
	*slot, m.branches = node, append(m.branches, wanted)
	if 2*len(m.branches) > len(m.unique) {
		m.grow()
	}
	return node
}

func (m *Manager) slot(b branch) *Node {
	for at := hash(Node(b.variable), b.low, b.high); ; at++ {
		if slot := &m.unique[at&uint64(len(m.unique)-1)]; *slot == False || m.branches[*slot] == b {
			return slot
		}
	}
}

func (m *Manager) grow() {
	if len(m.branches) > MaxNodes {
		Abandon(ErrTooLarge)
	}
	m.unique = make([]Node, 2*len(m.unique))
	m.memos = make([]memo, min(len(m.unique), 1<<22))
	for node := True + 1; int(node) < len(m.branches); node++ {
		*m.slot(m.branches[node]) = node
	}
}

// Var returns the function that is one variable.
func (m *Manager) Var(variable int) Node { return m.Branch(variable, False, True) }

// Branches returns the first variable of f, and f with that variable 0 and 1.
func (m *Manager) Branches(f Node) (variable int, low, high Node) {
	b := m.branches[f]
	return int(b.variable), b.low, b.high
}

// Not returns the complement of f.
func (m *Manager) Not(f Node) Node { return m.Ite(f, False, True) }

// And returns the intersection of f and g.
func (m *Manager) And(f, g Node) Node { return m.Ite(min(f, g), max(f, g), False) }

// Or returns the union of f and g.
func (m *Manager) Or(f, g Node) Node { return m.Ite(min(f, g), True, max(f, g)) }

// Without returns f less g.
func (m *Manager) Without(f, g Node) Node { return m.Ite(g, False, f) }

// Ite returns "if condition then then else otherwise".
func (m *Manager) Ite(condition, then, otherwise Node) Node {
	if then == condition {
		then = True
	}
	if otherwise == condition {
		otherwise = False
	}
	switch {
	case condition == True || then == otherwise:
		return then
	case condition == False:
		return otherwise
	case then == True && otherwise == False:
		return condition
	}
	key := hash(condition, then, otherwise)
	if known := m.memos[key&uint64(len(m.memos)-1)]; known.condition == condition && known.then == then && known.otherwise == otherwise {
		return known.result
	}
	m.misses++
	if m.misses%(1<<14) == 0 && m.ctx.Err() != nil {
		Abandon(m.ctx.Err())
	}
	top := min(m.branches[condition].variable, m.branches[then].variable, m.branches[otherwise].variable)
	c0, c1 := m.cofactors(condition, top)
	t0, t1 := m.cofactors(then, top)
	o0, o1 := m.cofactors(otherwise, top)
	result := m.Branch(int(top), m.Ite(c0, t0, o0), m.Ite(c1, t1, o1))
	m.memos[key&uint64(len(m.memos)-1)] = memo{condition, then, otherwise, result}
	return result
}

func (m *Manager) cofactors(f Node, variable int32) (low, high Node) {
	if b := m.branches[f]; b.variable == variable {
		return b.low, b.high
	}
	return f, f
}

// Eval reports whether f holds of a letter, given as one '0' or '1' per variable.
func (m *Manager) Eval(f Node, letter string) bool {
	for f > True {
		b := m.branches[f]
		f = b.low
		if letter[b.variable] == '1' {
			f = b.high
		}
	}
	return f == True
}

// Least returns the first letter of that width in f, in dictionary order. f must not be False.
func (m *Manager) Least(f Node, width int) string {
	letter := make([]byte, width)
	for i := range letter {
		letter[i] = '0'
	}
	for f > True {
		b := m.branches[f]
		f = b.low
		if f == False {
			letter[b.variable], f = '1', b.high
		}
	}
	return string(letter)
}

// Importer returns a function that copies diagrams from source into m, with variable i of source
// becoming variables[i].
func (m *Manager) Importer(source *Manager, variables []int) func(Node) Node {
	copies := make([]Node, len(source.branches)) // the copy plus one; zero if there is none yet
	copies[False], copies[True] = False+1, True+1
	var carry func(Node) Node
	carry = func(f Node) Node {
		if copies[f] == 0 {
			b := source.branches[f]
			copies[f] = 1 + m.Ite(m.Var(variables[b.variable]), carry(b.high), carry(b.low))
		}
		return copies[f] - 1
	}
	return carry
}

// SortForJoining orders diagrams by their first variables, the last first. Joining them in that order keeps a
// conjunction or disjunction of literals linear, since each step adds a node on top.
func (m *Manager) SortForJoining(operands []Node) {
	slices.SortStableFunc(operands, func(f, g Node) int {
		first, _, _ := m.Branches(f)
		second, _, _ := m.Branches(g)
		return cmp.Compare(second, first)
	})
}
