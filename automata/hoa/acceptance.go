package hoa

import (
	"slices"
	"strings"

	"github.com/omeganet/omeganet/automata"
)

// marks is the reader's knowledge of acceptance. An atom is 2x for the file's set x and 2x+1 for its
// complement. The atoms that the condition uses become the automaton's marks, in order.
type marks struct {
	bound
	text         string
	atoms        []int
	complemented automata.Marks
	// A signature is a list of sets in braces, kept as the marks of both atoms of each. Number 0 is empty.
	signatures []signature
	byText     textCache
	byPair     map[[2]int32]int32 // the mark set for a state's signature with an edge's
	bytes      int
}

type signature struct {
	marks automata.Marks
	alone int32 // one more than its mark set, where no other signature applies; 0 until needed
}

func (r *reader) acceptance() {
	r.declare(&r.marks.bound, r.count("the number of acceptance sets"))
	m, start := &r.marks, r.start
	r.limitTerms()
	formula := r.condition('|').Flattened()
	if r.fault != nil {
		return
	}
	m.text = tidy(r.text[start:r.start])
	formula, m.atoms = formula.Compacted()
	m.signatures, m.byPair = []signature{{}}, map[[2]int32]int32{}
	for mark, atom := range m.atoms {
		if atom%2 == 1 {
			m.complemented.Add(mark)
		}
	}
	r.built.Acceptance = automata.Acceptance{Sets: len(m.atoms), Table: asTable(formula, len(m.atoms))}
	if r.built.Acceptance.Table == nil {
		r.built.Acceptance.Formula = formula
	}
}

// limitTerms looks ahead, so that a condition that is too long is refused before it takes memory.
func (r *reader) limitTerms() {
	terms := 0
	for ahead := r.lexer; ahead.kind != endOfText && ahead.kind != headerName && ahead.kind != bodyMarker; ahead.next() {
		if ahead.kind != identifier {
			continue
		}
		terms++
		if terms > maxTerms {
			r.fail("the condition has more than the limit of %d terms", maxTerms)
			return
		}
	}
}

// tidy returns a condition on one line, without comments.
func tidy(condition string) string {
	var text strings.Builder
	for l := newLexer(condition, 0); l.kind != endOfText; l.next() {
		if l.kind == '&' || l.kind == '|' {
			text.WriteString(" " + l.spelling() + " ")
		} else {
			text.WriteString(l.spelling())
		}
	}
	return text.String()
}

// condition reads a disjunction or a conjunction, as a formula over atoms.
func (r *reader) condition(operator kind) automata.Formula {
	var operands []automata.Formula
	for more := true; more; more = r.take(operator) {
		if operator == '|' {
			operands = append(operands, r.condition('&'))
		} else {
			operands = append(operands, r.term())
		}
	}
	switch {
	case len(operands) == 1 || r.fault != nil:
		return operands[0]
	case operator == '|':
		return automata.Join(automata.OpOr, operands)
	}
	return automata.Join(automata.OpAnd, operands)
}

func (r *reader) term() (f automata.Formula) {
	r.step()
	switch recurs := r.spelling() == "Inf"; {
	case r.kind == '(':
		r.enter()
		f = r.condition('|')
		r.leave()
		r.step()
	case r.takeWord("Inf") || r.takeWord("Fin"):
		r.expect('(', "(")
		atom := 0
		if r.take('!') {
			atom = 1
		}
		f = automata.Literal(atom+2*int(r.numberIn(&r.marks.bound)), recurs)
		r.expect(')', ")")
	case r.takeWord("f"):
		return automata.False()
	case !r.takeWord("t"):
		r.unexpected("Inf, Fin, t or f", "Inf", "Fin", "t", "f")
	}
	return f
}

// asTable returns the Muller table of a disjunction whose every term settles all the marks, or nil.
func asTable(f automata.Formula, sets int) *automata.Table {
	if f.Op != automata.OpOr || len(f.Args) < 2 {
		return nil
	}
	rows := make([]automata.Marks, len(f.Args))
	for i, term := range f.Args {
		if term.Op != automata.OpAnd || len(term.Args) != sets {
			return nil
		}
		var settled automata.Marks
		for _, literal := range term.Args {
			switch literal.Op {
			case automata.OpVar:
				rows[i].Add(literal.Var)
				settled.Add(literal.Var)
			case automata.OpNot:
				settled.Add(literal.Args[0].Var)
			}
		}
		if settled.Count() != sets {
			return nil
		}
	}
	return automata.NewTable(rows)
}

// signature reads the sets in braces, if any come next.
func (r *reader) signature() int32 {
	if r.kind != '{' {
		return 0
	}
	return r.enclosed('}', &r.marks.byText, (*reader).newSignature)
}

func (r *reader) newSignature() int32 {
	var listed automata.Marks
	for ; r.kind == number; r.step() {
		set := int(r.numberIn(&r.marks.bound))
		for atom := 2 * set; atom <= 2*set+1; atom++ {
			if mark, used := slices.BinarySearch(r.marks.atoms, atom); used {
				listed.Add(mark)
			}
		}
	}
	r.keep(listed)
	r.marks.signatures = append(r.marks.signatures, signature{marks: listed})
	return int32(len(r.marks.signatures) - 1)
}

// keep counts the memory of a set, which follows its highest mark and not its text.
func (r *reader) keep(set automata.Marks) {
	r.marks.bytes += 16 * len(set)
	if r.marks.bytes > marksMemory {
		r.fail("the edges' acceptance sets need more than the limit of %d MiB", marksMemory>>20)
	}
}

// markSet returns the mark set of an edge, given its state's signature and its own.
func (r *reader) markSet(state, edge int32) int32 {
	if state == 0 || edge == 0 {
		only := &r.marks.signatures[state+edge]
		if only.alone == 0 {
			only.alone = 1 + r.newMarkSet(only.marks)
		}
		return only.alone - 1
	}
	id, known := r.marks.byPair[[2]int32{state, edge}]
	if !known {
		id = r.newMarkSet(r.marks.signatures[state].marks.Plus(r.marks.signatures[edge].marks))
		r.marks.byPair[[2]int32{state, edge}] = id
	}
	return id
}

func (r *reader) newMarkSet(listed automata.Marks) int32 {
	set := listed.Toggled(r.marks.complemented)
	r.keep(set)
	return r.built.MarkSet(set)
}
