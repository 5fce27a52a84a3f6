// Package ltl reads linear temporal logic in Spot's syntax, evaluates it on lassos, and translates
// it to ω-automata.
//
// A Formula is the text as it was written, and never changes. Holds reads it directly. Everything
// else first rewrites it into terms and expands those by a tableau, so that Holds is an independent
// judge of whatever the tableau finds.
package ltl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/omeganet/omeganet/internal/scan"
)

type operator uint8

const (
	opTrue operator = iota
	opFalse
	opAtom
	opNot
	opNext
	opEventually
	opAlways
	opAnd
	opOr
	opXor
	opImplies
	opEquivalent
	opUntil
	opWeakUntil
	opRelease
	opStrongRelease
)

// unbounded is the end of a window that has none.
const unbounded = -1

// node is an operator with the indices of its operands, which come before it.
type node struct {
	op       operator
	operands []int
	input    int // of an atom
	// from and to are the steps ahead that X, F or G looks at. They are equal for X.
	from, to int
}

// Formula is a property of infinite streams over its Inputs.
type Formula struct {
	inputs []string
	nodes  []node // a tree, with the root last
	text   string // what was parsed, if anything
}

// Inputs returns the atoms in order of first appearance.
func (f *Formula) Inputs() []string { return f.inputs }

// Not returns the negation, over the same Inputs.
func (f *Formula) Not() *Formula {
	return &Formula{inputs: f.inputs, nodes: append(slices.Clip(f.nodes), node{op: opNot, operands: []int{len(f.nodes) - 1}})}
}

// String writes the formula as Parse reads it, with brackets around every binary operand.
func (f *Formula) String() string {
	var text strings.Builder
	f.write(&text, len(f.nodes)-1, false)
	return text.String()
}

func (f *Formula) write(text *strings.Builder, index int, nested bool) {
	n := f.nodes[index]
	switch {
	case n.op == opAtom:
		text.WriteString(spell(f.inputs[n.input]))
	case n.op < opAnd:
		text.WriteString(n.symbol())
		for _, operand := range n.operands {
			f.write(text, operand, true)
		}
	case nested:
		text.WriteByte('(')
		f.write(text, index, false)
		text.WriteByte(')')
	default:
		for i, operand := range n.operands {
			if i > 0 {
				text.WriteString(n.symbol())
			}
			f.write(text, operand, true)
		}
	}
}

func (n node) symbol() string {
	symbol := [...]string{
		opTrue: "true", opFalse: "false", opNot: "!", opNext: "X", opEventually: "F", opAlways: "G",
		opAnd: " & ", opOr: " | ", opXor: " xor ", opImplies: " -> ", opEquivalent: " <-> ",
		opUntil: " U ", opWeakUntil: " W ", opRelease: " R ", opStrongRelease: " M ",
	}[n.op]
	switch {
	case n.op < opNext || n.op > opAlways:
		return symbol
	case n.op == opNext && n.from == 1 || n.from == 0 && n.to == unbounded:
		return symbol + " "
	case n.op == opNext:
		return fmt.Sprintf("X[%d] ", n.from)
	case n.to == unbounded:
		return fmt.Sprintf("%s[%d:] ", symbol, n.from)
	}
	return fmt.Sprintf("%s[%d:%d] ", symbol, n.from, n.to)
}

// spell quotes a name that would otherwise be read as something else.
func spell(name string) string {
	if spelling := scan.Name(name); spelling != name {
		return spelling
	}
	if startsWithOperator(name) || isInfixWord(name) || strings.ContainsFunc(name, scan.Styled) || strings.TrimRight(name, overlines) != name {
		return `"` + name + `"`
	}
	return name
}
