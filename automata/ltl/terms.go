package ltl

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/omeganet/omeganet/automata/bdd"
)

// term is a formula in negation normal form. Equal terms are equal numbers, a term comes after its
// parts, and its negation differs from it in the lowest bit, so each rewriting rule gives its dual too.
type term int32

const (
	top    term = 0
	bottom term = 1
)

func (t term) not() term { return t ^ 1 }

func negated(terms []term) []term {
	negations := make([]term, len(terms))
	for i, t := range terms {
		negations[i] = t.not()
	}
	return negations
}

type kind uint8

const (
	present kind = iota // a set of letters
	next
	and
	or
	until   // F is true U
	release // G is false R
)

type shape struct {
	kind    kind
	letters bdd.Node // of a present
	parts   []term
	// An eventual term implies itself at all earlier times. A cosafe one has no release in it.
	eventual, cosafe bool
	inputs           uint64 // those mentioned, modulo 64
	lastInput        int
}

// store holds terms.
type store struct {
	budget
	shapes   []shape
	letters  *bdd.Manager
	presents map[bdd.Node]term
	compound map[string]term
	untils   map[[2]term]term
	implied  map[[2]term]bool
	// splitting prefers G a & G b, whose parts can be refuted one by one, to G(a & b), whose
	// negation has the more deterministic automaton.
	splitting bool
	// alike, if not nil, has the formulas that are read share more of their parts.
	alike *skeletons
}

func newStore(ctx context.Context, memory int) *store {
	return &store{
		budget:   budget{ctx: ctx, memory: memory},
		shapes:   []shape{{letters: bdd.True, eventual: true, cosafe: true}, {letters: bdd.False, eventual: true, cosafe: true}},
		letters:  bdd.New(ctx),
		presents: map[bdd.Node]term{bdd.True: top, bdd.False: bottom},
		compound: map[string]term{}, untils: map[[2]term]term{}, implied: map[[2]term]bool{},
	}
}

func (s *store) kind(t term) kind      { return s.shapes[t].kind }
func (s *store) left(t term) term      { return s.shapes[t].parts[0] }
func (s *store) right(t term) term     { return s.shapes[t].parts[1] }
func (s *store) eventual(t term) bool  { return s.shapes[t].eventual }
func (s *store) universal(t term) bool { return s.eventual(t.not()) }
func (s *store) cosafe(t term) bool    { return s.shapes[t].cosafe }
func (s *store) safe(t term) bool      { return s.cosafe(t.not()) }

// body returns the last part, which for X, F and G is what they apply to.
func (s *store) body(t term) term { return s.shapes[t].parts[len(s.shapes[t].parts)-1] }

// timeless reports whether t has one value at all times, as G F a has.
func (s *store) timeless(t term) bool     { return s.eventual(t) && s.universal(t) }
func (s *store) isEventually(t term) bool { return s.kind(t) == until && s.left(t) == top }
func (s *store) isAlways(t term) bool     { return s.isEventually(t.not()) }

// operands returns the parts of t if it is of that kind, and otherwise t alone.
func (s *store) operands(t term, k kind) []term {
	if s.kind(t) == k {
		return s.shapes[t].parts
	}
	return []term{t}
}

// present returns the term for a set of letters. Its inputs are some of those of the origins.
func (s *store) present(letters bdd.Node, origins shape) term {
	t, known := s.presents[letters]
	if !known {
		s.spend(256)
		t = term(len(s.shapes))
		for i, set := range []bdd.Node{letters, s.letters.Not(letters)} {
			s.presents[set] = t + term(i)
			s.shapes = append(s.shapes, shape{letters: set, cosafe: true, inputs: origins.inputs, lastInput: origins.lastInput})
		}
	}
	return t
}

func (s *store) atom(input int) term {
	return s.present(s.letters.Var(input), shape{inputs: 1 << (input % 64), lastInput: input})
}

// intern returns a next, and or until exactly as it is given.
func (s *store) intern(k kind, parts ...term) term {
	key := append(make([]byte, 0, 64), byte(k))
	for _, part := range parts {
		key = binary.LittleEndian.AppendUint32(key, uint32(part))
	}
	t, known := s.compound[string(key)]
	if known {
		return t
	}
	s.spend(256 + 12*len(parts))
	t, dual := term(len(s.shapes)), k+1
	if k == next {
		dual = next
	}
	s.shapes = append(s.shapes, s.describe(k, slices.Clone(parts)), s.describe(dual, negated(parts)))
	s.compound[string(key)] = t
	if k == next {
		key[1] ^= 1
		s.compound[string(key)] = t.not()
	}
	return t
}

func (s *store) describe(k kind, parts []term) shape {
	whole := shape{kind: k, parts: parts, eventual: true, cosafe: k != release}
	for _, part := range parts {
		whole.eventual = whole.eventual && s.eventual(part)
		whole.cosafe = whole.cosafe && s.cosafe(part)
		whole.mention(s.shapes[part])
	}
	whole.eventual = whole.eventual || k == until && parts[0] == top
	return whole
}

func (whole *shape) mention(part shape) {
	whole.inputs |= part.inputs
	whole.lastInput = max(whole.lastInput, part.lastInput)
}

// read returns the term for a formula whose input i is wires[i].
func (s *store) read(f *Formula, wires []int) term {
	terms := make([]term, len(f.nodes))
	var parts []term
	for index, n := range f.nodes {
		parts = parts[:0]
		for _, operand := range n.operands {
			parts = append(parts, terms[operand])
		}
		if n.op == opAtom {
			terms[index] = s.atom(wires[n.input])
		} else {
			terms[index] = s.apply(n, parts)
		}
		if s.alike != nil && s.kind(terms[index]) < until {
			terms[index] = s.alike.firstAlike(terms[index])
		}
	}
	return terms[len(terms)-1]
}

func (s *store) apply(n node, parts []term) term {
	switch n.op {
	case opTrue:
		return top
	case opNot:
		return parts[0].not()
	case opNext, opEventually:
		return s.sometime(n.from, n.to, parts[0])
	case opAlways:
		return s.sometime(n.from, n.to, parts[0].not()).not()
	case opAnd:
		return s.and(parts...)
	case opOr:
		return s.or(parts...)
	case opXor:
		return s.xor(parts)
	case opImplies:
		return s.or(parts[0].not(), parts[1])
	case opEquivalent:
		return s.xor(parts).not()
	case opUntil:
		return s.until(parts[0], parts[1])
	case opRelease:
		return s.until(parts[0].not(), parts[1].not()).not()
	case opStrongRelease:
		return s.until(parts[1], s.and(parts...))
	case opWeakUntil:
		return s.until(parts[1].not(), s.or(parts...).not()).not()
	}
	return bottom
}

func (s *store) xor(parts []term) term {
	if len(parts) == 1 {
		return parts[0]
	}
	a, b := s.xor(parts[:len(parts)/2]), s.xor(parts[len(parts)/2:])
	// One form for all four signs lets a <-> b and !a xor b be the same term.
	sign := (a ^ b) & 1
	a, b = a&^1, b&^1
	return s.or(s.and(a, b.not()), s.and(a.not(), b)) ^ sign
}

func (s *store) sometime(from, to int, t term) term {
	if from == 1 && to == 1 {
		return s.spreadNext(t)
	}
	window := t
	if to == unbounded {
		window = s.eventually(t)
	}
	for step := from; step < to; step++ {
		window = s.or(t, s.next(window))
	}
	for range from {
		window = s.next(window)
	}
	return window
}
