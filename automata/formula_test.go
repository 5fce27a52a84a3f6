package automata_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

var variableNames = []string{"a", "or", "b c", "Inf"}

func resolve(name string) (int, error) { return slices.Index(variableNames, name), nil }

func TestPrecedence(t *testing.T) {
	for typed, want := range map[string]string{
		`!a & "or" | Inf`:           `!a & "or" | Inf`,
		`not (a and ("or" or Inf))`: `!(a & ("or" | Inf))`,
		`a | (Inf && TRUE) || !!a`:  `a | Inf | a`,
	} {
		if got := modeltest.Must(automata.ParseFormula(typed, resolve))(t).Format(variableNames); got != want {
			t.Errorf("%s reads as %s, want %s", typed, got, want)
		}
	}
}

func TestEveryFormOfAFormulaHasItsTruthTable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := randmodel.Formula(modeltest.Source(t), 4, 5)
		reread := modeltest.Must(automata.ParseFormula(f.Format(variableNames), resolve))(t)
		letters, mirror := bdd.New(t.Context()), bdd.New(t.Context())
		diagram := f.Diagram(letters)
		reversed := mirror.Importer(letters, []int{3, 2, 1, 0})(diagram)
		var satisfying []automata.Letter
		for _, letter := range automata.Alphabet(4) {
			want, backwards := f.Holds(letter), automata.Word{letter}.Project([]int{3, 2, 1, 0})[0]
			if reread.Holds(letter) != want || letters.Eval(diagram, string(letter)) != want || mirror.Eval(reversed, string(backwards)) != want {
				t.Fatalf("%s is misread on %s", f.Format(variableNames), letter)
			}
			if want {
				satisfying = append(satisfying, letter)
			}
		}
		if (diagram == bdd.False) != (satisfying == nil) || satisfying != nil && letters.Least(diagram, 4) != string(satisfying[0]) {
			t.Fatalf("%s holds of %v", f.Format(variableNames), satisfying)
		}
		for state, marks := range automata.FormulaCondition(automata.Var(0), []automata.Formula{f}).StateMarks(4) {
			if marks.Has(0) != f.Eval(func(i int) bool { return i == state }) {
				t.Fatalf("%s is misread in state %d", f.Format(variableNames), state)
			}
		}
	})
}
