package automata

import (
	"strings"

	"github.com/omeganet/omeganet/internal/scan"
)

// Resolver returns the variable that a name stands for.
type Resolver func(name string) (int, error)

// ParseFormula reads a Boolean formula: names, true, false, brackets, and ! & | (or not, and, or),
// which bind in that order.
func ParseFormula(text string, resolve Resolver) (Formula, error) {
	s := scan.New(text)
	f := parseBoolean(s, func() Formula { return parseName(s, resolve) })
	return f, s.Finish()
}

// ParseCondition reads a Boolean combination of Inf(p) and Fin(p), each p as for ParseFormula.
func ParseCondition(text string, resolve Resolver) (Condition, error) {
	s := scan.New(text)
	var atoms []Formula
	marks := map[string]int{} // by the atom's text, so that Inf(p) and Fin(p) share a mark
	shape := parseBoolean(s, func() Formula {
		recurs := s.Take("Inf")
		if !recurs && !s.Take("Fin") {
			s.Unexpected("Inf(...) or Fin(...)")
		}
		s.Expect("(")
		start := s.Offset
		atom := parseBoolean(s, func() Formula { return parseName(s, resolve) })
		spelling := strings.TrimSpace(text[start:s.Offset])
		s.Expect(")")
		if _, known := marks[spelling]; !known {
			marks[spelling] = len(atoms)
			atoms = append(atoms, atom)
		}
		return Literal(marks[spelling], recurs)
	})
	return FormulaCondition(shape, atoms), s.Finish()
}

func parseBoolean(s *scan.Scanner, leaf func() Formula) Formula {
	var disjuncts []Formula
	for more := true; more; more = s.Take("||", "|", "or", "∨") {
		var conjuncts []Formula
		for more := true; more; more = s.Take("&&", "&", "and", "∧") {
			conjuncts = append(conjuncts, parseOperand(s, leaf))
		}
		disjuncts = append(disjuncts, And(conjuncts...))
	}
	return Or(disjuncts...)
}

func parseOperand(s *scan.Scanner, leaf func() Formula) Formula {
	s.Enter()
	defer s.Leave()
	switch {
	case s.Take("!", "~", "not", "¬"):
		return Not(parseOperand(s, leaf))
	case s.Take("("):
		f := parseBoolean(s, leaf)
		s.Expect(")")
		return f
	case s.Take("true"):
		return True()
	case s.Take("false"):
		return False()
	}
	return leaf()
}

// parseName also takes a bare number that was declared as a name, as states often are.
func parseName(s *scan.Scanner, resolve Resolver) Formula {
	if !s.IsName() && s.Kind != scan.Number {
		s.Unexpected("a name")
		return False()
	}
	variable, err := resolve(s.Text)
	if err != nil && s.Kind == scan.Number {
		s.Failf("%w; a formula is made of names, so write u for a bit that is 1 and !u for one that is 0", err)
	} else if err != nil {
		s.Failf("%w", err)
	}
	s.Next()
	return Var(variable)
}

func namedLiteral(names []string) func(int, bool) string {
	return func(i int, positive bool) string {
		if positive {
			return scan.Name(names[i])
		}
		return "!" + scan.Name(names[i])
	}
}
