package checker_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/modeltest/pairs"
	"github.com/omeganet/omeganet/internal/randmodel"
)

func TestEnginesMatchBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		inputs := 1 + r.IntN(2)
		left, right := pairs.Draw(r, inputs)
		bound := 6 / inputs
		smallest, decided := pairs.SmallestDifference(t.Context(), left, right, bound)
		if !decided {
			t.Skip("brute force is stuck")
		}
		for _, engine := range []checker.Engine{checker.Explicit, checker.SAT, checker.Auto} {
			result := modeltest.Must(checker.Equivalent(t.Context(), left, right, checker.Options{Bound: bound, Engine: engine}))(t)
			switch {
			case smallest > 0:
				if result.Verdict != checker.Refuted || result.Witness.Size() != smallest {
					t.Fatalf("engine %d gives %+v, but the smallest witness has size %d", engine, result, smallest)
				}
			case result.Verdict == checker.Bounded && result.Bound == bound:
			case engine == checker.Auto && (result.Verdict == checker.Proved || result.Verdict == checker.Refuted && result.Witness.Size() > bound):
			default:
				t.Fatalf("engine %d gives %+v, but no lasso up to size %d differs", engine, result, bound)
			}
		}
	})
}

func open(t *testing.T, name string) checker.Model {
	if code, found := strings.CutPrefix(name, "bb:"); found {
		return checker.Machine(modeltest.Must(turing.ParseBeaver(code))(t))
	}
	if strings.Contains(name, "machine") {
		return checker.Machine(modeltest.Machine(t, name))
	}
	return modeltest.Must(checker.Network(modeltest.Network(t, name)))(t)
}

func TestKnownStreams(t *testing.T) {
	for _, row := range modeltest.Rows(t, modeltest.Path("accepts.tsv")) {
		model := open(t, row[0])
		decision := modeltest.Must(checker.Accepts(t.Context(), model, modeltest.Lasso(t, row[1], model.Inputs())))(t)
		if decision.Verdict.String() != row[2] {
			t.Errorf("%v: got %+v", row, decision)
		}
	}
}

func TestInputsAreMatchedByName(t *testing.T) {
	echo := func(inputs, read string) checker.Model {
		return open(t, "{kind: network, inputs: ["+inputs+"], outputs: {y: "+read+"}, meaningful: Inf(y)}")
	}
	for _, c := range []struct {
		left, right checker.Model
		byPosition  bool
		want        checker.Verdict
	}{
		{echo("a, b", "a"), echo("b, a", "a"), false, checker.Proved},
		{echo("a, b", "a"), echo("b, a", "a"), true, checker.Refuted},
		{echo("b", "b"), echo("a, b", "b"), false, checker.Proved},
		{echo("a", "a"), echo("b", "b"), true, checker.Proved},
		{echo("", "1"), echo("", "0"), false, checker.Refuted},
		{echo("", "1"), echo("", "2"), false, checker.Proved},
	} {
		if result := modeltest.Must(checker.Equivalent(t.Context(), c.left, c.right, checker.Options{ByPosition: c.byPosition}))(t); result.Verdict != c.want {
			t.Errorf("%v against %v, by position %v: got %+v", c.left.Inputs(), c.right.Inputs(), c.byPosition, result)
		}
	}
	_, err := checker.Equivalent(t.Context(), echo("a", "a"), echo("b", "b"), checker.Options{})
	if _, ok := errors.AsType[*checker.NameMismatch](err); !ok {
		t.Errorf("got %v, want a NameMismatch", err)
	}
}

// puppet is a model over one input whose decisions a test dictates.
type puppet func(automata.Lasso) membership.Verdict

func (p puppet) Inputs() []string { return []string{"u"} }

func (p puppet) NewDecider() membership.Decider { return p }

func (p puppet) Decide(_ context.Context, lasso automata.Lasso, _ membership.Effort) membership.Decision {
	return membership.Decision{Verdict: p(lasso), Obstacle: "it will not say"}
}

func rejectsAllBut(verdicts map[string]membership.Verdict) puppet {
	return func(lasso automata.Lasso) membership.Verdict {
		if verdict, special := verdicts[lasso.String()]; special {
			return verdict
		}
		return membership.Rejected
	}
}

func TestOneLassoIsNeverOverlooked(t *testing.T) {
	empty := rejectsAllBut(nil)
	for _, engine := range []checker.Engine{checker.Explicit, checker.SAT, checker.Auto} {
		compare := func(verdicts map[string]membership.Verdict) *checker.Result {
			return modeltest.Must(checker.Equivalent(t.Context(), empty, rejectsAllBut(verdicts), checker.Options{Bound: 8, Engine: engine}))(t)
		}
		if result := compare(map[string]membership.Verdict{"1110(0001)": membership.Accepted}); result.Verdict != checker.Refuted {
			t.Errorf("engine %d misses the one witness: %+v", engine, result)
		}
		result := compare(map[string]membership.Verdict{"0011(010)": membership.Unknown})
		if result.Verdict != checker.Unknown || result.Bound != 6 || !strings.Contains(result.Obstacle, "0011(010): it will not say") {
			t.Errorf("engine %d passes over an undecided lasso: %+v", engine, result)
		}
		if result := compare(map[string]membership.Verdict{"(1)": membership.Unknown, "0(011)": membership.Accepted}); result.Verdict != checker.Refuted {
			t.Errorf("engine %d stops at an undecided lasso: %+v", engine, result)
		}
	}
}

func TestRunningOutOfTimeIsNotAgreement(t *testing.T) {
	for _, engine := range []checker.Engine{checker.Explicit, checker.SAT, checker.Auto} {
		for bound, want := range map[int]checker.Verdict{0: checker.Bounded, 9: checker.Unknown} {
			ctx, cancel := context.WithCancel(t.Context())
			options := checker.Options{Bound: bound, Engine: engine, Progress: func(covered int) {
				if covered >= 3 {
					cancel()
				}
			}}
			result := modeltest.Must(checker.Equivalent(ctx, rejectsAllBut(nil), rejectsAllBut(nil), options))(t)
			if result.Verdict != want || result.Bound != 3 {
				t.Errorf("engine %d, bound %d: got %+v", engine, bound, result)
			}
		}
	}
}

func TestProofsThatNeedNoLassoToBeDecided(t *testing.T) {
	network := func(inputs, cells string) checker.Model {
		return open(t, "{kind: network, inputs: ["+inputs+"], meaningful: Inf(y), "+cells+"}")
	}
	for name, c := range map[string]struct {
		left, right, assumed checker.Model
	}{
		"chaos without inputs, renamed": {
			left:  network("", "sigmoid: {a: 1.9*a - 1.9*b + 1/7, b: 3.8*a - 3.8*b - 1}, outputs: {y: 3*b}"),
			right: network("", "sigmoid: {q: 3.8*p - 3.8*q - 1, p: 1.9*p - 1.9*q + 1/7}, outputs: {y: 3*q}"),
		},
		"a halved cell that clamps at 0": {
			left:  network("u", "sigmoid: {x: 3/4*x - u/2 + 1/4}, outputs: {y: x}"),
			right: network("u", "sigmoid: {x: 3/4*x - u/4 + 1/8}, outputs: {y: 2*x}"),
		},
		"an assumption with a tape": {open(t, "nets/pair-sigmoid.yaml"), open(t, "nets/pair-boolean.yaml"), open(t, "machines/balance.yaml")},
		"one machine, with its condition as a table": {
			left:  open(t, "machines/balance.yaml"),
			right: open(t, strings.Replace(modeltest.Machine(t, "machines/balance.yaml").String(), "Inf(level)", "[[look, level]]", 1)),
		},
	} {
		if result := modeltest.Must(checker.Equivalent(t.Context(), c.left, c.right, checker.Options{Bound: 1, Assume: c.assumed}))(t); result.Verdict != checker.Proved {
			t.Errorf("%s: got %+v", name, result)
		}
	}
}

func TestOneMachineUnderTwoConditionsIsNotTakenForOneLanguage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		shape := randmodel.AnyMachineShape(r, 1)
		m, other := randmodel.Machine(r, shape), *randmodel.Machine(r, shape)
		other.States, other.Start = m.States, m.Start
		left, right := checker.Machine(m), checker.Machine(&other)
		smallest, _ := pairs.SmallestDifference(t.Context(), left, right, 5)
		if result := modeltest.Must(checker.Equivalent(t.Context(), left, right, checker.Options{Bound: 5}))(t); smallest > 0 && result.Verdict != checker.Refuted {
			t.Fatalf("got %+v, but a lasso of size %d differs", result, smallest)
		}
	})
}
