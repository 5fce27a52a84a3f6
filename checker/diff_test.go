package checker_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/modeltest/pairs"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets/analog"
)

func TestDiffPairsOutputsByName(t *testing.T) {
	left := modeltest.Network(t, "{kind: network, inputs: [a, b], outputs: {p: a, q: b + p - 1, extra: 1}}")
	right := modeltest.Network(t, "{kind: network, inputs: [b, a], outputs: {q: b + p - 1, p: a}}")
	for byPosition, want := range map[bool]checker.Verdict{false: checker.Proved, true: checker.Refuted} {
		pair := modeltest.Must(checker.NewDiff(t.Context(), analog.Static(left), analog.Static(right), checker.Options{ByPosition: byPosition}))(t)
		if result := modeltest.Must(pair.OnAllWords(t.Context()))(t); result.Verdict != want || len(pair.Outputs) != 2 {
			t.Errorf("by position %v: got %+v on %v", byPosition, result, pair.Outputs)
		}
	}
}

func TestDiffCountsOnlyWordsThatTheAssumptionCanContinue(t *testing.T) {
	both := modeltest.Network(t, "{kind: network, inputs: [u], threshold: {last: u}, outputs: {y: last + u - 1}}")
	silent := modeltest.Network(t, "{kind: network, inputs: [u], outputs: {y: 0}}")
	for states, want := range map[string]string{
		"a: [{when: u, goto: b}, {goto: a}], b: [{when: not u, goto: a}]":                                 "",
		"a: [{when: u, goto: b}, {goto: a}], b: [{when: u, goto: c}, {goto: a}], c: [{goto: c}]":          "",
		"a: [{when: u, goto: b}, {goto: c}], b: [{when: not u, goto: a}], c: [{goto: c}]":                 "",
		"s: [], a: [{when: not u, goto: b}], b: [{when: u, goto: c}], c: [{when: u, goto: a}, {goto: s}]": "011",
	} {
		assumed := checker.Machine(modeltest.Machine(t, "{kind: machine, inputs: [u], start: a, accept: Inf(a), states: {"+states+"}}"))
		result := modeltest.Must(modeltest.Must(checker.NewDiff(t.Context(), analog.Static(both), analog.Static(silent), checker.Options{Assume: assumed}))(t).OnAllWords(t.Context()))(t)
		if want == "" && result.Verdict != checker.Proved || want != "" && (result.Parting == nil || result.Parting.Word.String() != want) {
			t.Errorf("%s: got %+v, %+v", states, result, result.Parting)
		}
	}
}

func TestImpliesUnderAnAssumptionMatchesBruteForce(t *testing.T) {
	const bound = 4
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		left, right := pairs.Draw(r, 1)
		assumed := checker.Machine(randmodel.Machine(r, randmodel.AnyMachineShape(r, 1)))
		isWitness := func(lasso automata.Lasso) bool {
			accepts := func(model checker.Model) bool {
				verdict := membership.Escalate(t.Context(), model.NewDecider(), lasso, 0, 2).Verdict
				if verdict == membership.Unknown {
					t.Skip("brute force is stuck")
				}
				return verdict == membership.Accepted
			}
			return accepts(assumed) && accepts(left) && !accepts(right)
		}
		exists := false
		for lasso := range pairs.Lassos(1, bound) {
			exists = isWitness(lasso) || exists
		}
		for _, engine := range []checker.Engine{checker.Explicit, checker.SAT, checker.Auto} {
			result := modeltest.Must(checker.Implies(t.Context(), left, right, checker.Options{Bound: bound, Engine: engine, Assume: assumed}))(t)
			if result.Verdict == checker.Unknown || result.Witness == nil && exists || result.Witness != nil && !isWitness(*result.Witness) {
				t.Fatalf("engine %d gives %+v; a small witness exists: %v", engine, result, exists)
			}
		}
	})
}
