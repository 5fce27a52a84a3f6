package hoa

import (
	"fmt"
	"strconv"

	"github.com/omeganet/omeganet/automata"
)

type syntax uint8

const (
	labelSyntax syntax = iota
	conditionSyntax
)

// appendFormula writes a formula whose negations are on variables only.
func appendFormula(text []byte, f automata.Formula, style syntax) []byte {
	switch {
	case f.IsTrue():
		return append(text, 't')
	case f.IsFalse():
		return append(text, 'f')
	case f.Op == automata.OpVar && style == conditionSyntax:
		return fmt.Appendf(text, "Inf(%d)", f.Var)
	case f.Op == automata.OpNot && style == conditionSyntax:
		return fmt.Appendf(text, "Fin(%d)", f.Args[0].Var)
	case f.Op == automata.OpVar:
		return strconv.AppendInt(text, int64(f.Var), 10)
	case f.Op == automata.OpNot && f.Args[0].Op != automata.OpVar:
		return append(appendFormula(append(text, "!("...), f.Args[0], style), ')')
	case f.Op == automata.OpNot:
		return appendFormula(append(text, '!'), f.Args[0], style)
	}
	for i, arg := range f.Args {
		if i > 0 && f.Op == automata.OpAnd {
			text = append(text, '&')
		} else if i > 0 {
			text = append(text, " | "...)
		}
		if len(arg.Args) > 1 && (style == conditionSyntax || arg.Op == automata.OpOr) {
			text = append(appendFormula(append(text, '('), arg, style), ')')
		} else {
			text = appendFormula(text, arg, style)
		}
	}
	return text
}

func conditionText(f automata.Formula) string { return string(appendFormula(nil, f, conditionSyntax)) }

// conditionName returns the `acc-name:` of a condition, or "". The format allows a name only for
// its one canonical formula, the order of terms included.
func conditionName(condition automata.Formula, sets int) string {
	text := conditionText(condition)
	switch text {
	case "t":
		return "all"
	case "f":
		return "none"
	case "Inf(0)":
		return "Buchi"
	case "Fin(0)":
		return "co-Buchi"
	}
	is := func(canonical automata.Formula) bool { return conditionText(canonical) == text }
	var inf, fin, rabin, streett []automata.Formula
	for set := range sets {
		inf, fin = append(inf, automata.Var(set)), append(fin, automata.Literal(set, false))
		if set%2 == 1 {
			rabin, streett = append(rabin, automata.And(fin[set-1], inf[set])), append(streett, automata.Or(fin[set-1], inf[set]))
		}
	}
	switch {
	case is(automata.And(inf...)):
		return fmt.Sprint("generalized-Buchi ", sets)
	case is(automata.Or(fin...)):
		return fmt.Sprint("generalized-co-Buchi ", sets)
	case is(automata.Or(rabin...)):
		return fmt.Sprint("Rabin ", sets/2)
	case is(automata.And(streett...)):
		return fmt.Sprint("Streett ", sets/2)
	}
	for _, order := range []string{"min", "max"} {
		for good, parity := range []string{"even", "odd"} {
			if is(parityCondition(sets, order == "max", good)) {
				return fmt.Sprintf("parity %s %s %d", order, parity, sets)
			}
		}
	}
	terms := condition.Operands(automata.OpOr)
	name, pairs, set := fmt.Appendf(nil, "generalized-Rabin %d", len(terms)), []automata.Formula(nil), 0
	for _, term := range terms {
		end := set + max(len(term.Args), 1)
		if end > sets {
			return ""
		}
		name = fmt.Appendf(name, " %d", end-set-1)
		pairs, set = append(pairs, automata.And(fin[set], automata.And(inf[set+1:end]...))), end
	}
	if is(automata.Or(pairs...)) {
		return string(name)
	}
	return ""
}

// parityCondition says that the least, or the highest, set that recurs is good modulo 2.
func parityCondition(sets int, highest bool, good int) (f automata.Formula) {
	for rank := range sets { // from the set that matters least
		set := sets - 1 - rank
		if highest {
			set = rank
		}
		switch literal := automata.Literal(set, set%2 == good); {
		case rank == 0:
			f = literal
		case set%2 == good:
			f = automata.Or(literal, f)
		default:
			f = automata.And(literal, f)
		}
	}
	return f
}
