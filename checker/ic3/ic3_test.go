package ic3_test

import (
	"context"
	"errors"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/ic3"
	"github.com/omeganet/omeganet/checker/product"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/modeltest/pairs"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

func difference(left, right *nets.Network) *query.Query {
	return pairs.Difference(pairs.Language(left), pairs.Language(right))
}

func TestPairsThatShareLittleAreProved(t *testing.T) {
	for _, p := range equalPairs(t) {
		search := &query.Search{Query: difference(p.left, p.right), Bound: 1}
		if err := ic3.Search(t.Context(), search); err != nil || !search.Findings().Proved {
			t.Errorf("%s: got %+v, %v", p.name, search.Findings(), err)
		}
		if proved, word, err := ic3.SameOutputs(t.Context(), p.left, p.right); !proved {
			t.Errorf("%s: outputs: got %v, %v", p.name, word, err)
		}
	}
}

func TestADeepDifferenceIsFound(t *testing.T) {
	left, right := binaryCounter(t, ticking(40, 0), 4), oneHotCounter(t, ticking(40, 0), 17)
	if proved, word, err := ic3.SameOutputs(t.Context(), left, right); proved || len(word) < 17 {
		t.Errorf("got %v, %v, %v", proved, word, err)
	}
	condition := modeltest.Network(t, "{kind: network, inputs: [], outputs: {y: 0}, meaningful: Fin(y)}").Meaningful
	left.Meaningful, right.Meaningful = condition, condition
	search := &query.Search{Query: difference(left, right)}
	if err := ic3.Search(t.Context(), search); search.Findings().Witness == nil {
		t.Errorf("got %+v, %v", search.Findings(), err)
	}
}

func finiteNetwork(r randmodel.Source, inputs int) *nets.Network {
	shape := randmodel.AnyNetworkShape(r, inputs, 3)
	shape.Precision = randmodel.Between(r, 1, 2)
	return randmodel.Network(r, shape)
}

func finiteModels(r randmodel.Source, inputs int) (model, near checker.Model) {
	if randmodel.OneIn(r, 2) {
		n := finiteNetwork(r, inputs)
		return pairs.Language(n), pairs.Language(pairs.Nudged(r, n))
	}
	shape := randmodel.AnyMachineShape(r, inputs)
	shape.Tapes = 0
	m := randmodel.Machine(r, shape)
	return checker.Machine(m), checker.Machine(pairs.Redirected(r, m))
}

// The seeds are fixed, because about one query in a thousand takes seconds.
func TestFiniteQueriesAgreeWithTheProduct(t *testing.T) {
	answers := map[bool]int{}
	for seed := range uint64(400) {
		r := randmodel.Seeded(seed)
		inputs := randmodel.Between(r, 1, 2)
		question := pairs.Difference(finiteModels(r, inputs))
		if randmodel.OneIn(r, 2) {
			third, _ := finiteModels(r, inputs)
			question.Sides = append(question.Sides, query.Side{Model: third, Wires: []int{inputs - 1, 0}[:inputs]})
			question.Goal = randmodel.Formula(r, 3, 2)
		}
		got, want := &query.Search{Query: question}, &query.Search{Query: question}
		if err := errors.Join(ic3.Search(t.Context(), got), product.Search(t.Context(), want)); err != nil {
			t.Fatal(err)
		}
		if !got.Findings().Settled() || got.Findings().Proved != want.Findings().Proved {
			t.Fatalf("seed %d: got %+v, want %+v", seed, got.Findings(), want.Findings())
		}
		answers[got.Findings().Proved]++
	}
	if len(answers) < 2 {
		t.Errorf("an engine with one answer would pass: %v", answers)
	}
}

func TestNoProofAboutAnyModelsIsContradicted(t *testing.T) {
	proofs := 0
	for seed := range uint64(40) {
		left, right := pairs.Draw(randmodel.Seeded(seed), 1)
		search := &query.Search{Query: pairs.Difference(left, right), Bound: 1}
		if ic3.Search(t.Context(), search) == nil && search.Findings().Proved {
			proofs++
			if size, _ := pairs.SmallestDifference(t.Context(), left, right, 6); size > 0 {
				t.Errorf("seed %d: proved, but a lasso of size %d differs", seed, size)
			}
		}
	}
	if proofs == 0 {
		t.Error("nothing was proved")
	}
}

// everPart lists the pairs of states that two finite networks reach together.
func everPart(left, right *nets.Network) bool {
	seen, pending := map[string]bool{}, [][2]*nets.Run{{left.Begin(), right.Begin()}}
	for ; len(pending) > 0; pending = pending[1:] {
		if pending[0][0].Outputs() != pending[0][1].Outputs() {
			return true
		}
		for _, letter := range automata.Alphabet(len(left.Inputs)) {
			a, b := pending[0][0].Clone(), pending[0][1].Clone()
			a.Step(letter)
			b.Step(letter)
			if key := string(b.AppendKey(a.AppendKey(nil))); !seen[key] {
				seen[key], pending = true, append(pending, [2]*nets.Run{a, b})
			}
		}
	}
	return false
}

func TestSameOutputsAgreesWithListing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		left := finiteNetwork(r, r.IntN(3))
		right := pairs.Nudged(r, left).WithPrecision(randmodel.Between(r, 1, 4))
		proved, word, err := ic3.SameOutputs(t.Context(), left, right)
		if err != nil || proved == everPart(left, right) || proved != (word == nil) {
			t.Fatalf("got %v, %v, %v", proved, word, err)
		}
	})
}

func TestLanguagesAgreeWhereOutputsDoNot(t *testing.T) {
	network := func(body string) checker.Model {
		return pairs.Language(modeltest.Network(t, "{kind: network, inputs: [u], "+body+"}"))
	}
	plain := network("outputs: {y: u}, meaningful: Inf(y)")
	for name, other := range map[string]checker.Model{
		"delayed":   network("threshold: {a: u, b: a}, outputs: {y: b}, meaningful: Inf(y)"),
		"stretched": network("threshold: {a: u}, outputs: {y: a + u}, meaningful: Inf(y)"),
		"every other": network(`threshold: {on: u + on - off, off: u + on - off - 1},
			outputs: {y: on - off + u - 1}, meaningful: Inf(y)`),
		"table":     network(`outputs: {y: u}, meaningful: [["1"], ["0", "1"]]`),
		"intervals": network("sigmoid: {x: x/4 + u/2}, outputs: {y: 3*x}, meaningful: Inf(y)"),
		"pausing": checker.Machine(modeltest.Machine(t, `{kind: machine, inputs: [u], start: a, accept: Inf(d), states: {
			a: [{when: u, stay: true, goto: b}, {goto: a}], b: [{stay: true, goto: c}], c: [{stay: true, goto: d}], d: [{goto: a}]}}`)),
	} {
		search := &query.Search{Query: pairs.Difference(plain, other), Bound: 1}
		if err := ic3.Search(t.Context(), search); !search.Findings().Proved {
			t.Errorf("%s: got %+v, %v", name, search.Findings(), err)
		}
	}
}

func TestAnEndedContextGivesNoAnswer(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	search := &query.Search{Query: difference(summedMajority(t, 9), trackedMajority(t, 9))}
	if err := ic3.Search(ctx, search); !errors.Is(err, context.Canceled) || search.Findings().Settled() {
		t.Errorf("got %+v, %v", search.Findings(), err)
	}
}

func TestASlowMachineMissesNoLetter(t *testing.T) {
	machine := func(states string) checker.Model {
		return checker.Machine(modeltest.Machine(t, "{kind: machine, inputs: [u], start: a, accept: Inf(one), states: {"+states+"}}"))
	}
	slow := machine(`a: [{stay: true, goto: b}], b: [{stay: true, goto: c}],
		c: [{when: u, stay: true, goto: one}, {stay: true, goto: zero}], one: [{goto: a}], zero: [{goto: a}]`)
	skipping := machine("a: [{when: u, goto: one}, {goto: zero}], one: [{goto: a}], zero: [{goto: a}]")
	search := &query.Search{Query: pairs.Difference(slow, skipping)}
	if err := ic3.Search(t.Context(), search); search.Findings().Witness == nil {
		t.Errorf("got %+v, %v", search.Findings(), err)
	}
}
