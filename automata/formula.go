package automata

import (
	"slices"
	"strings"

	"github.com/omeganet/omeganet/automata/bdd"
)

// Op is the outermost connective of a Formula.
type Op uint8

// The connectives. True is the conjunction of nothing and False the disjunction of nothing.
const (
	OpAnd Op = iota
	OpOr
	OpNot
	OpVar
)

// Formula is a Boolean formula over numbered variables. The zero value is true.
type Formula struct {
	Op   Op
	Var  int       // for OpVar
	Args []Formula // one for OpNot; any number for OpAnd and OpOr
}

// True returns the formula that always holds.
func True() Formula { return Formula{Op: OpAnd} }

// False returns the formula that never holds.
func False() Formula { return Formula{Op: OpOr} }

// Constant returns True or False.
func Constant(holds bool) Formula {
	if holds {
		return True()
	}
	return False()
}

// Var returns variable i.
func Var(i int) Formula { return Formula{Op: OpVar, Var: i} }

// Literal returns variable i, or its negation if positive is false.
func Literal(i int, positive bool) Formula {
	if positive {
		return Var(i)
	}
	return Not(Var(i))
}

// Minterm returns the formula that holds of exactly these bits.
func Minterm(bits Bits) Formula {
	literals := make([]Formula, len(bits))
	for i := range literals {
		literals[i] = Literal(i, bits.Has(i))
	}
	return And(literals...)
}

// IsTrue reports whether f is the constant true, as opposed to merely valid.
func (f Formula) IsTrue() bool { return f.Op == OpAnd && len(f.Args) == 0 }

// IsFalse reports whether f is the constant false, as opposed to merely unsatisfiable.
func (f Formula) IsFalse() bool { return f.Op == OpOr && len(f.Args) == 0 }

// Operands returns the arguments of f if op is its connective, and otherwise f alone.
func (f Formula) Operands(op Op) []Formula {
	if f.Op == op {
		return f.Args
	}
	return []Formula{f}
}

// Not negates f, folding constants and double negation.
func Not(f Formula) Formula {
	switch {
	case f.IsTrue():
		return False()
	case f.IsFalse():
		return True()
	case f.Op == OpNot:
		return f.Args[0]
	}
	return Formula{Op: OpNot, Args: []Formula{f}}
}

// And conjoins formulas, folding constants and flattening.
func And(args ...Formula) Formula { return connect(OpAnd, OpOr, args) }

// Or disjoins formulas, folding constants and flattening.
func Or(args ...Formula) Formula { return connect(OpOr, OpAnd, args) }

// Xor returns the formula that exactly one of f and g holds. Each stands in it twice.
func Xor(f, g Formula) Formula { return Or(And(f, Not(g)), And(Not(f), g)) }

func connect(op, dual Op, args []Formula) Formula {
	var kept []Formula
	for _, arg := range args {
		switch {
		case arg.Op == op:
			kept = append(kept, arg.Args...)
		case arg.Op == dual && len(arg.Args) == 0:
			return arg
		default:
			kept = append(kept, arg)
		}
	}
	if len(kept) == 1 {
		return kept[0]
	}
	return Formula{Op: op, Args: kept}
}

// Eval returns the value of f when variable i has value(i).
func (f Formula) Eval(value func(i int) bool) bool {
	switch f.Op {
	case OpVar:
		return value(f.Var)
	case OpNot:
		return !f.Args[0].Eval(value)
	}
	decisive := f.Op == OpOr
	for i := range f.Args {
		if f.Args[i].Eval(value) == decisive {
			return decisive
		}
	}
	return !decisive
}

// Holds returns the value of f on a letter or Boolean state.
func (f Formula) Holds(bits Bits) bool { return f.Eval(bits.Has) }

// Algebra gives the connectives a meaning in T. And and Or may be handed no arguments.
type Algebra[T any] struct {
	Var     func(i int) T
	Not     func(T) T
	And, Or func(...T) T
}

// Fold returns the meaning of f in an algebra.
func Fold[T any](f Formula, algebra Algebra[T]) T {
	switch f.Op {
	case OpVar:
		return algebra.Var(f.Var)
	case OpNot:
		return algebra.Not(Fold(f.Args[0], algebra))
	}
	args := make([]T, len(f.Args))
	for i, arg := range f.Args {
		args[i] = Fold(arg, algebra)
	}
	if f.Op == OpAnd {
		return algebra.And(args...)
	}
	return algebra.Or(args...)
}

// Branch compiles f to jumps: it returns a place that leads to yes if f holds, and otherwise to no. Test
// makes the place that branches on one variable, and is called once for each occurrence, last first.
func Branch[Place any](f Formula, yes, no Place, test func(variable int, yes, no Place) Place) Place {
	switch f.Op {
	case OpVar:
		return test(f.Var, yes, no)
	case OpNot:
		return Branch(f.Args[0], no, yes, test)
	case OpAnd:
		for _, arg := range slices.Backward(f.Args) {
			yes = Branch(arg, yes, no, test)
		}
		return yes
	}
	for _, arg := range slices.Backward(f.Args) {
		no = Branch(arg, yes, no, test)
	}
	return no
}

// Substitute replaces each variable i by replacement(i).
func (f Formula) Substitute(replacement func(i int) Formula) Formula {
	return Fold(f, Algebra[Formula]{replacement, Not, And, Or})
}

// Variables returns the variables that f mentions, in increasing order.
func (f Formula) Variables() []int {
	variables := f.appendVariables(nil)
	slices.Sort(variables)
	return slices.Compact(variables)
}

func (f Formula) appendVariables(variables []int) []int {
	if f.Op == OpVar {
		return append(variables, f.Var)
	}
	for _, arg := range f.Args {
		variables = arg.appendVariables(variables)
	}
	return variables
}

// Compacted returns f with its variables numbered from 0 in their order, and the old number of each.
func (f Formula) Compacted() (compact Formula, variables []int) {
	variables = f.Variables()
	compact = f.Substitute(func(variable int) Formula {
		place, _ := slices.BinarySearch(variables, variable)
		return Var(place)
	})
	return compact, variables
}

// Diagram returns f as a decision diagram over the same variables.
func (f Formula) Diagram(m *bdd.Manager) bdd.Node {
	over := func(unit bdd.Node, join func(f, g bdd.Node) bdd.Node) func(...bdd.Node) bdd.Node {
		return func(args ...bdd.Node) bdd.Node {
			m.SortForJoining(args)
			result := unit
			for _, arg := range args {
				result = join(arg, result)
			}
			return result
		}
	}
	return Fold(f, Algebra[bdd.Node]{m.Var, m.Not, over(bdd.True, m.And), over(bdd.False, m.Or)})
}

// Format writes f as ParseFormula reads it, with variable i called names[i].
func (f Formula) Format(names []string) string {
	var text strings.Builder
	f.write(&text, OpOr, namedLiteral(names))
	return text.String()
}

// write puts brackets around f if it binds less tightly than the connective it stands under.
func (f Formula) write(text *strings.Builder, under Op, literal func(i int, positive bool) string) {
	switch {
	case f.IsTrue():
		text.WriteString("true")
	case f.IsFalse():
		text.WriteString("false")
	case f.Op == OpVar:
		text.WriteString(literal(f.Var, true))
	case f.Op == OpNot && f.Args[0].Op == OpVar:
		text.WriteString(literal(f.Args[0].Var, false))
	case f.Op == OpNot:
		text.WriteByte('!')
		f.Args[0].write(text, OpNot, literal)
	case under == OpNot || under == OpAnd && f.Op == OpOr:
		text.WriteByte('(')
		f.write(text, OpOr, literal)
		text.WriteByte(')')
	default:
		connective := " & "
		if f.Op == OpOr {
			connective = " | "
		}
		for i, arg := range f.Args {
			if i > 0 {
				text.WriteString(connective)
			}
			arg.write(text, f.Op, literal)
		}
	}
}
