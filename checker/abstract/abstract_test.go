package abstract_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/abstract"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/product"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/modeltest/pairs"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

var infinitelyOften = automata.FormulaCondition(automata.Var(0), []automata.Formula{automata.Var(0)})

func isVaried(t testing.TB, n *nets.Network) bool {
	decider, verdicts := pairs.Language(n).NewDecider(), map[membership.Verdict]bool{}
	for _, stream := range []string{"(0)", "(1)", "(01)", "(000111)"} {
		verdicts[decider.Decide(t.Context(), modeltest.Lasso(t, stream, n.Inputs), 0).Verdict] = true
	}
	return verdicts[membership.Accepted] && verdicts[membership.Rejected]
}

func overU(t testing.TB, cells string) *nets.Network {
	return modeltest.Network(t, "{kind: network, inputs: [u], meaningful: Inf(y), "+cells+"}")
}

// mixed is "11 occurs infinitely often", from sigmoid cells that all read each other.
func mixed(t testing.TB, cells int) *nets.Network {
	names := randmodel.Names("x", cells)
	mean := fmt.Sprintf("(%s)/%d", strings.Join(names, " + "), cells)
	var sums []string
	for i, name := range names {
		sums = append(sums, fmt.Sprintf("%s: %s/4 + u/2 + %s/%d", name, mean, name, 100+i))
	}
	return overU(t, fmt.Sprintf("sigmoid: {%s}, outputs: {y: 5/3*%s}", strings.Join(sums, ", "), mean))
}

func TestKnownAnswers(t *testing.T) {
	file := func(name string) *nets.Network { return modeltest.Network(t, "nets/"+name+".yaml") }
	language := func(cells string) checker.Model { return pairs.Language(overU(t, cells)) }
	leaky, boolean := pairs.Language(file("leaky")), pairs.Language(file("pair-boolean"))
	never, ones := language("outputs: {y: 0}"), language("outputs: {y: u}")
	machine := checker.Machine(modeltest.Machine(t, `{kind: machine, inputs: [u], start: a, accept: Inf(c),
		states: {a: [{when: u, goto: b}, {goto: a}], b: [{when: u, goto: c}, {goto: a}], c: [{when: u, goto: c}, {goto: a}]}}`))
	expect := func(name string, proved bool, goal automata.Formula, sides ...checker.Model) {
		search := &query.Search{Query: &query.Query{Inputs: []string{"u"}, Goal: goal}, Bound: 1}
		for _, side := range sides {
			search.Sides = append(search.Sides, query.Side{Model: side, Wires: []int{0}})
		}
		if err := abstract.Search(t.Context(), search); err != nil || !search.Findings().Settled() || search.Findings().Proved != proved {
			t.Errorf("%s: got %+v and %v, want proved = %v", name, search.Findings(), err, proved)
		}
	}
	first, second := automata.Var(0), automata.Var(1)
	differ, escapes := automata.Xor(first, second), automata.And(first, automata.Not(second))
	expect("pair", true, differ, pairs.Language(file("pair-sigmoid")), boolean)
	expect("inclusion", true, escapes, leaky, ones)
	expect("converse", false, escapes, ones, leaky)
	expect("assumption", true, automata.And(differ, automata.Not(automata.Var(2))), leaky, never, ones)
	expect("long cycles", false, differ, pairs.Language(file("near-a")), pairs.Language(file("near-b")))
	expect("nears 2/3", true, first, language("sigmoid: {x: x/4 + u/2}, outputs: {y: 3/2*x}"))
	expect("starts at 2/3", false, first, language("sigmoid: {x: x/4 + u/2}, outputs: {y: 3/2*x}, initial: {x: 2/3}"))
	expect("rounds up to 1", false, first, language("sigmoid: {x: x/2 + u/2}, outputs: {y: x}, precision: 40"))
	expect("dies out", true, first, language("sigmoid: {x: 9/10*x + u/100}, outputs: {y: 5*x}, initial: {x: 1}"))
	expect("sigmoid latch", true, differ,
		language("sigmoid: {x: x/4 + u/2, g: 100*x - 60, s: s + g}, outputs: {y: s}"),
		language("threshold: {last: u, s: 2*s + last + u - 1}, outputs: {y: s}"))
	expect("threshold latch", true, differ,
		language("sigmoid: {x: x/4 + u/2}, outputs: {y: y + 5/3*x}"),
		language("threshold: {last: u}, outputs: {y: 2*y + last + u - 1}"))
	for _, cells := range []int{1, 2, 8, 24} {
		n := mixed(t, cells)
		for i, other := range []checker.Model{
			boolean, machine, pairs.Language(n.WithPrecision(8)), pairs.Language(n.WithPrecision(200)), pairs.Language(n.WithWeightBits(16)),
		} {
			expect(fmt.Sprintf("%d cells against model %d", cells, i), true, differ, pairs.Language(n), other)
		}
	}
}

func TestInputsFollowTheirWires(t *testing.T) {
	model := pairs.Language(modeltest.Network(t, "nets/pair-sigmoid.yaml"))
	for wire, proved := range []bool{false, true} {
		search := &query.Search{Bound: 1, Query: &query.Query{
			Inputs: []string{"a", "b"}, Goal: automata.Xor(automata.Var(0), automata.Var(1)),
			Sides: []query.Side{{Model: model, Wires: []int{1}}, {Model: model, Wires: []int{wire}}},
		}}
		if err := abstract.Search(t.Context(), search); err != nil || search.Findings().Proved != proved {
			t.Errorf("wire %d: got %+v, %v", wire, search.Findings(), err)
		}
	}
}

// briefly limits the cases that have no answer. A case that is cut short claims nothing.
func briefly(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, 30*time.Millisecond)
}

// contradicted runs an engine on a random pair, and reports whether it gave a false proof.
func contradicted(ctx context.Context, r randmodel.Source, engine query.Engine) bool {
	inputs := randmodel.Between(r, 1, 2)
	left, right := pairs.Draw(r, inputs)
	search := &query.Search{Query: pairs.Difference(left, right), Bound: 1}
	brief, cancel := briefly(ctx)
	defer cancel()
	if engine(brief, search) != nil || !search.Findings().Proved {
		return false
	}
	exact := &query.Search{Query: search.Query, Bound: 1}
	if product.Search(brief, exact) == nil {
		return !exact.Findings().Proved
	}
	size, _ := pairs.SmallestDifference(ctx, left, right, 6/inputs)
	return size > 0
}

func TestNoProofIsContradicted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		if contradicted(t.Context(), modeltest.Source(t), abstract.Search) {
			t.Fatal("proved a pair that differs")
		}
	})
}

func TestAnEngineThatAlwaysProvesIsContradicted(t *testing.T) {
	for seed := range uint64(200) {
		if contradicted(t.Context(), randmodel.Seeded(seed), func(_ context.Context, s *query.Search) error { s.Prove("yes"); return nil }) {
			return
		}
	}
	t.Error("no false proof was caught")
}

func part(left, right *nets.Network, word automata.Word) bool {
	a, b := left.Begin(), right.Begin()
	for _, letter := range word {
		if a.Outputs() != b.Outputs() {
			return true
		}
		a.Step(letter)
		b.Step(letter)
	}
	return a.Outputs() != b.Outputs()
}

func TestSameOutputsMatchesRuns(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		left := randmodel.Network(r, randmodel.AnyNetworkShape(r, r.IntN(3), 4))
		right := []*nets.Network{pairs.Nudged(r, left), left.WithPrecision(r.IntN(8)), left.WithWeightBits(4)}[r.IntN(3)]
		ctx, cancel := briefly(t.Context())
		defer cancel()
		proved, word, _ := abstract.SameOutputs(ctx, left, right)
		if word != nil && (proved || !part(left, right, word)) {
			t.Fatalf("the networks do not part after %v", word)
		}
		for i := 0; proved && i < 50; i++ {
			if word := randmodel.Word(r, len(left.Inputs), 20); part(left, right, word) {
				t.Fatalf("proved, but the networks part on %v", word)
			}
		}
	})
}

func TestSameOutputsOfQuantisedCopies(t *testing.T) {
	margin, leaky := mixed(t, 8), modeltest.Network(t, "nets/leaky.yaml")
	if proved, word, err := abstract.SameOutputs(t.Context(), margin, margin.WithPrecision(8)); !proved {
		t.Errorf("with a margin: got %v, %v", word, err)
	}
	if proved, word, err := abstract.SameOutputs(t.Context(), leaky, leaky.WithPrecision(16)); proved || !part(leaky, leaky.WithPrecision(16), word) {
		t.Errorf("without a margin: got %v, %v, %v", proved, word, err)
	}
}

func TestItGivesUp(t *testing.T) {
	model := func(name string) checker.Model { return pairs.Language(modeltest.Network(t, "nets/"+name+".yaml")) }
	if err := abstract.Search(t.Context(), &query.Search{Query: pairs.Difference(model("pair-boolean"), model("pair-boolean"))}); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("without sigmoid cells: got %v", err)
	}
	noMargin := pairs.Difference(model("leaky"), model("leaky-halved"))
	if search := (&query.Search{Query: noMargin, Bound: 1}); abstract.Search(t.Context(), search) == nil || search.Findings().Settled() {
		t.Errorf("without a margin: got %+v", search.Findings())
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := abstract.Search(ctx, &query.Search{Query: noMargin}); !errors.Is(err, context.Canceled) {
		t.Errorf("after the context ended: got %v", err)
	}
}
