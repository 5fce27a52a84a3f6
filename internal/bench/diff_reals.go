package bench

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/omeganet/omeganet/nets"
)

// unrolledInReals returns an SMT-LIB script that adds one step after another to two exact networks, and
// asks after each whether the outputs can differ. It ends at the first yes, which breaks its claim of unsat.
func unrolledInReals(left, right *nets.Network, steps int) string {
	var script strings.Builder
	script.WriteString("(set-option :error-behavior immediate-exit)\n(set-logic QF_LRA)\n")
	pair, values := [2]*nets.Network{left, right}, [2][]string{}
	for side, n := range pair {
		for i := range n.Cells {
			values[side] = append(values[side], realConstant(n.Cells[i].Start()))
		}
	}
	for t := range steps {
		for input := range left.Inputs {
			fmt.Fprintf(&script, "(declare-const u%d_%d Bool)\n", t, input)
		}
		var fires [2][]string
		for side, n := range pair {
			next := make([]string, len(n.Cells))
			for i, cell := range n.Cells {
				sum := realSum(cell.Sum, t, values[side])
				if cell.Kind == nets.Sigmoid {
					next[i] = fmt.Sprintf("x%d_%d_%d", side, t, i)
					fmt.Fprintf(&script, "(define-fun %s () Real (let ((s %s)) (ite (<= s 0.0) 0.0 (ite (>= s 1.0) 1.0 s))))\n", next[i], sum)
				} else {
					next[i] = "(ite (>= " + sum + " 1.0) 1.0 0.0)"
				}
				if cell.Kind == nets.Output {
					fires[side] = append(fires[side], "(>= "+sum+" 1.0)")
				}
			}
			values[side] = next
		}
		fmt.Fprintf(&script, "(declare-const part%d Bool)\n(assert (= part%[1]d (or false", t)
		for output := range fires[0] {
			fmt.Fprintf(&script, " (xor %s %s)", fires[0][output], fires[1][output])
		}
		fmt.Fprintf(&script, ")))\n(set-info :status unsat)\n(check-sat-assuming (part%d))\n(assert (not part%[1]d))\n", t)
	}
	return script.String()
}

func realSum(sum nets.Sum, t int, values []string) string {
	terms := []string{"0.0", realConstant(sum.Bias)}
	for _, term := range sum.Inputs {
		terms = append(terms, fmt.Sprintf("(ite u%d_%d %s 0.0)", t, term.From, realConstant(term.Weight)))
	}
	for _, term := range sum.Cells {
		terms = append(terms, fmt.Sprintf("(* %s %s)", realConstant(term.Weight), values[term.From]))
	}
	return "(+ " + strings.Join(terms, " ") + ")"
}

func realConstant(value *big.Rat) string {
	if value.Sign() < 0 {
		return "(- " + realConstant(new(big.Rat).Neg(value)) + ")"
	}
	return fmt.Sprintf("(/ %v.0 %v.0)", value.Num(), value.Denom())
}

// firstSatisfiable returns the number of the question to which z3 first said yes.
func firstSatisfiable(output string, _ int) string {
	if at := slices.Index(strings.Fields(output), "sat"); at >= 0 {
		return fmt.Sprint(at + 1)
	}
	return ""
}
