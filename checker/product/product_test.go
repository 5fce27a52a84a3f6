package product_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/product"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/modeltest/pairs"
	"github.com/omeganet/omeganet/internal/randmodel"
)

func TestAnAutomatonHasItsModelsLanguage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		inputs := r.IntN(4)
		left, right := pairs.Draw(r, inputs)
		for _, model := range []checker.Model{left, right} {
			automaton, err := model.(product.Source).Automaton(t.Context(), 1<<19)
			if errors.Is(err, automata.ErrTooLarge) {
				continue
			}
			for range 30 {
				lasso := randmodel.Lasso(r, inputs, 7)
				want := membership.Escalate(t.Context(), model.NewDecider(), lasso, 0, 2).Verdict
				if got := membership.VerdictOf(modeltest.Must(automaton.Accepts(t.Context(), lasso))(t)); got != want {
					t.Fatalf("on %v the automaton says %v and the model %v", lasso, got, want)
				}
			}
		}
	})
}

func TestProofsAndWitnessesMatchBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		inputs := randmodel.Between(r, 1, 5)
		left, right := pairs.Draw(r, inputs)
		search := &query.Search{Query: pairs.Difference(left, right), Bound: 1}
		if err := product.Search(t.Context(), search); errors.Is(err, automata.ErrTooLarge) {
			t.Skip(err)
		} else if err != nil || !search.Findings().Settled() {
			t.Fatalf("a finite pair is not settled: %v", err)
		}
		if smallest, _ := pairs.SmallestDifference(t.Context(), left, right, 10/inputs); smallest > 0 && search.Findings().Proved {
			t.Fatalf("proved, but a lasso of size %d differs", smallest)
		}
	})
}

func TestFortyInputsAreNotListed(t *testing.T) {
	names := randmodel.Names("u", 40)
	all := func(offset int) checker.Model {
		return pairs.Language(modeltest.Network(t, fmt.Sprintf("{kind: network, inputs: [%s], outputs: {y: %s - %d}, meaningful: Inf(y)}",
			strings.Join(names, ", "), strings.Join(names, " + "), offset)))
	}
	machine := checker.Machine(modeltest.Machine(t, fmt.Sprintf(
		"{kind: machine, inputs: [%s], start: a, states: {a: [{when: %s, goto: b}, {goto: a}], b: [{stay: true, goto: a}]}, accept: Inf(b)}",
		strings.Join(names, ", "), strings.Join(names, " & "))))
	for offset, equal := range map[int]bool{39: true, 38: false} {
		search := &query.Search{Query: pairs.Difference(all(offset), machine)}
		if err := product.Search(t.Context(), search); err != nil || search.Findings().Proved != equal || !search.Findings().Settled() {
			t.Errorf("offset %d: got %+v, %v", offset, search.Findings(), err)
		}
	}
}
