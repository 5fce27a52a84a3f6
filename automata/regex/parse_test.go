package regex

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/automata"
)

// write spells a part with brackets wherever it has several operands.
func (e *Expression) write(p *part) string {
	var operands []string
	for _, operand := range p.operands {
		operands = append(operands, e.write(operand))
	}
	switch {
	case p.op == letter && e.letters[p.letter].IsTrue():
		return "."
	case p.op == letter && e.positional:
		return map[automata.Op]string{automata.OpVar: "1", automata.OpNot: "0", automata.OpOr: "[false]"}[e.letters[p.letter].Op]
	case p.op == letter:
		return "[" + e.letters[p.letter].Format(e.inputs) + "]"
	case p.op == union:
		return "(" + strings.Join(operands, "|") + ")"
	case p.op == sequence && len(operands) == 1:
		return operands[0]
	case p.op == sequence:
		return "(" + strings.Join(operands, "") + ")"
	case p.op == forever:
		return operands[0] + "^w"
	case p.most == unbounded:
		return fmt.Sprintf("%s{%d,}", operands[0], p.least)
	}
	return fmt.Sprintf("%s{%d,%d}", operands[0], p.least, p.most)
}

// FuzzParse checks that a text gives an error with a place, or an expression that survives writing
// and, if it is small, has an automaton.
func FuzzParse(f *testing.F) {
	for _, text := range []string{"(0|1)*0^w", "1(0^w | ε1ω)", "(0+ 1{2,3}.?)^ω", `.* [b & !"x]"] [a or c]^w`, `(a ab|"b"){2,}b^w`} {
		f.Add(text, strings.Contains(text, "ab"))
	}
	f.Fuzz(func(t *testing.T, text string, withAlphabet bool) {
		var alphabet []string
		if withAlphabet {
			alphabet = []string{"a", "b", "ab"}
		}
		if len(text) > 500 {
			return
		}
		e, err := Parse(text, alphabet)
		if err != nil {
			if !strings.Contains(err.Error(), "at character ") {
				t.Fatal(err)
			}
			return
		}
		written := e.write(e.root)
		back, err := Parse(written, alphabet)
		if err != nil || back.write(back.root) != written || back.root.size != e.root.size {
			t.Fatalf("%q is written %q, which comes back otherwise: %v", text, written, err)
		}
		if e.root.size < 200 && len(e.inputs) < 12 {
			if a, err := e.Automaton(t.Context(), plenty); err != nil || a.Nodes() > e.root.size+1 || !slices.Equal(a.Inputs, e.inputs) {
				t.Fatalf("%q has no automaton of the promised size: %v", text, err)
			}
		}
	})
}

func TestLimitsOnNames(t *testing.T) {
	names := make([]string, automata.MaxInputs+1)
	for i := range names {
		names[i] = fmt.Sprint("a", i)
	}
	if _, err := Parse("["+strings.Join(names, "][")+"]^w", nil); err == nil || !strings.Contains(err.Error(), "limit of 10000 names") {
		t.Error(err)
	}
	if _, err := Parse("a0^w", names); err == nil || !strings.Contains(err.Error(), "limit of 1000 letters") {
		t.Error(err)
	}
}
