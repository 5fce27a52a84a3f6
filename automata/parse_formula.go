package automata

import (
	"strings"

	"github.com/omeganet/omeganet/internal/scan"
)

// MaxInputs is the most inputs that a formula, an expression or a HOA file may name.
const MaxInputs = 10_000

// Resolver returns the variable that a name stands for.
type Resolver func(name string) (int, error)

// ParseFormula reads a Boolean formula: names, true, false, brackets, and ! & | (or not, and, or),
// which bind in that order.
func ParseFormula(text string, resolve Resolver) (Formula, error) {
	s := scan.New(text)
	return parseOverNames(s, resolve), s.Finish()
}

// ParseCondition reads a Boolean combination of Inf(p) and Fin(p), each p as for ParseFormula.
func ParseCondition(text string, resolve Resolver) (Condition, error) {
	s := scan.New(text)
	var atoms []Formula
	marks := map[string]int{} // by the atom's text, so that Inf(p) and Fin(p) share a mark
	shape := parseBoolean(s, func() Formula {
		recurs := s.Take("Inf")
		if !recurs && !s.Take("Fin") {
			s.Unexpected("Inf(...) or Fin(...)", "Inf", "Fin", "true", "false", "not")
		}
		s.Expect("(")
		start := s.Offset
		atom := parseOverNames(s, resolve)
		spelling := strings.TrimSpace(text[start:s.Offset])
		s.Expect(")")
		if _, known := marks[spelling]; !known {
			marks[spelling] = len(atoms)
			atoms = append(atoms, atom)
		}
		return Literal(marks[spelling], recurs)
	})
	return FormulaCondition(shape.Flattened(), atoms), s.Finish()
}

func parseOverNames(s *scan.Scanner, resolve Resolver) Formula {
	return parseBoolean(s, func() Formula { return parseName(s, resolve) }).Flattened()
}

// Join is And or Or, except that it leaves nested connectives to Flattened. A parser that flattened
// at each bracket would copy the innermost operands once for each. Join takes over the slice.
func Join(op Op, args []Formula) Formula {
	kept := args[:0]
	for _, arg := range args {
		if !arg.IsTrue() && !arg.IsFalse() {
			kept = append(kept, arg)
		} else if arg.Op != op {
			return arg
		}
	}
	switch len(kept) {
	case 0:
		return Formula{Op: op}
	case 1:
		return kept[0]
	}
	return Formula{Op: op, Args: kept}
}

// Flattened merges each connective with those of its kind directly below it, in linear time.
func (f Formula) Flattened() Formula {
	switch {
	case len(f.Args) == 0 || f.Op == OpNot && f.Args[0].Op == OpVar:
		return f
	case f.Op == OpNot:
		return Not(f.Args[0].Flattened())
	}
	return Formula{Op: f.Op, Args: f.appendOperands(make([]Formula, 0, len(f.Args)))}
}

func (f Formula) appendOperands(operands []Formula) []Formula {
	for _, arg := range f.Args {
		if arg.Op == f.Op {
			operands = arg.appendOperands(operands)
		} else {
			operands = append(operands, arg.Flattened())
		}
	}
	return operands
}

func parseBoolean(s *scan.Scanner, leaf func() Formula) Formula {
	var disjuncts []Formula
	for more := true; more; more = s.Take("||", "|", "or", "∨") {
		var conjuncts []Formula
		for more := true; more; more = s.Take("&&", "&", "and", "∧") {
			conjuncts = append(conjuncts, parseOperand(s, leaf))
		}
		disjuncts = append(disjuncts, Join(OpAnd, conjuncts))
	}
	if s.Take("->", "=>", "→", "⇒") {
		s.Failf("a Boolean formula has only !, & and |; write a -> b as !a | b")
	} else if s.Kind == scan.Word {
		s.Unexpected("an operator", "and", "or")
	}
	return Join(OpOr, disjuncts)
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
	case s.Take("true", "⊤"):
		return True()
	case s.Take("false", "⊥"):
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
