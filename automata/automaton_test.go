package automata_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

func TestLabelFormulasHoldOfTheirLetters(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		clauses := make([]automata.Formula, randmodel.Between(r, 1, 5))
		for i := range clauses {
			clauses[i] = automata.Or(automata.Literal(2*i, randmodel.OneIn(r, 2)), automata.Var(2*i+1), automata.And(automata.Var(0), randmodel.Formula(r, 10, 2)))
		}
		want := automata.And(clauses...)
		a := modeltest.Must(automata.Universal(t.Context(), randmodel.Names("u", 10), want))(t)
		for _, got := range modeltest.Must(a.LabelFormulas(t.Context()))(t) {
			for _, letter := range automata.Alphabet(10) {
				if got.Holds(letter) != want.Holds(letter) {
					t.Fatalf("%s is wrong on %s", got.Format(a.Inputs), letter)
				}
			}
		}
	})
}

func TestShortFormulaAcceptsWhatTheConditionDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		condition := randmodel.Acceptance(modeltest.Source(t), 5)
		short := modeltest.Must(condition.ShortFormula(t.Context()))(t)
		for set := range uint64(1 << 5) {
			if marks := (automata.Marks{set}); short.Eval(marks.Has) != condition.Accepts(marks) {
				t.Fatalf("wrong on %05b", set)
			}
		}
	})
}

func TestOperationsKeepTheLanguage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		shape := randmodel.AutomatonShape{Inputs: 2, States: 4, Sets: 2, Deterministic: randmodel.OneIn(r, 2)}
		a, b, swapped := randmodel.Automaton(r, shape), randmodel.Automaton(r, shape), []int{1, 0}
		both := modeltest.Must(automata.Intersection(t.Context(), a.Inputs, []automata.Factor{{Automaton: a, Wires: []int{0, 1}}, {Automaton: b, Wires: swapped}}, 1<<20))(t)
		trimmed := modeltest.Must(a.Trimmed(t.Context()))(t)
		accepts := func(a *automata.Automaton, lasso automata.Lasso) bool {
			return modeltest.Must(a.Accepts(t.Context(), lasso))(t)
		}
		witness := modeltest.Must(both.FindLasso(t.Context(), both.Acceptance.Goal(0, true)))(t)
		if witness != nil && !accepts(both, *witness) {
			t.Fatalf("the witness %v is rejected", witness)
		}
		for range 40 {
			lasso := randmodel.Lasso(r, 2, 5)
			inA, inB := accepts(a, lasso), accepts(b, lasso.Project(swapped))
			if accepts(trimmed, lasso) != inA || accepts(both, lasso) != (inA && inB) || inA && inB && witness == nil {
				t.Fatalf("%v is in a: %v, and in b: %v", lasso, inA, inB)
			}
		}
	})
}
