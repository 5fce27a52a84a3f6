package theorem1

import (
	"iter"
	"strconv"

	"github.com/omeganet/omeganet/automata"
)

// conjuncts yields formulas whose conjunction is f, each without its leading negations, and whether
// it is negated.
func conjuncts(f automata.Formula) iter.Seq2[automata.Formula, bool] {
	return func(yield func(automata.Formula, bool) bool) {
		parts := []automata.Formula{f}
		if f.Op == automata.OpAnd {
			parts = f.Args
		}
		for _, part := range parts {
			if !yield(unsigned(part)) {
				return
			}
		}
	}
}

func unsigned(f automata.Formula) (_ automata.Formula, negated bool) {
	for f.Op == automata.OpNot {
		f, negated = f.Args[0], !negated
	}
	return f, negated
}

// depth returns the layers of gates that a formula needs. Negation needs none.
func depth(f automata.Formula) int {
	f, _ = unsigned(f)
	if f.Op == automata.OpVar {
		return 0
	}
	deepest := 0
	for _, arg := range f.Args {
		deepest = max(deepest, depth(arg))
	}
	return deepest + 1
}

// letters evaluates formulas on each letter as it arrives, one layer of gates a tick. Every gate
// works as late as it can, so that only the inputs need delaying, and all formulas share those delays.
type letters struct {
	*builder
	// delayed[i][age] is input i as it was that many ticks ago.
	delayed [][]signal
}

func newLetters(b *builder) *letters {
	l := &letters{builder: b}
	for i := range b.network.Inputs {
		l.delayed = append(l.delayed, []signal{{^i}})
	}
	return l
}

// evaluate returns the value of f on the letter of age ticks ago, where age is at least f's depth.
func (l *letters) evaluate(f automata.Formula, age int, name string) literal {
	f, negated := unsigned(f)
	if f.Op == automata.OpVar {
		return literal{l.input(f.Var, age), negated}
	}
	args := make([]literal, len(f.Args))
	for i, arg := range f.Args {
		args[i] = l.evaluate(arg, age-1, name)
	}
	if f.Op == automata.OpAnd {
		return literal{l.atLeast(name+"_and", len(args), args), negated}
	}
	return literal{l.atLeast(name+"_or", 1, args), negated}
}

func (l *letters) input(i, age int) signal {
	for next := len(l.delayed[i]); next <= age; next++ {
		name := "queue_" + l.network.Inputs[i] + "_age" + strconv.Itoa(next)
		l.delayed[i] = append(l.delayed[i], l.cell(name, 0, plus(l.delayed[i][next-1])))
	}
	return l.delayed[i][age]
}
