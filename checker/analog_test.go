package checker_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/ltl"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets/analog"
	"github.com/omeganet/omeganet/nets/reals"
)

// drawFinite draws a network of three Boolean cells.
func drawFinite(r randmodel.Source, weights ...analog.Weight) *analog.Network {
	shape := randmodel.NetworkShape{Inputs: 1, Threshold: 2, Outputs: 1, FanIn: 2, Denominator: 2, Spread: 3, Feedback: true, Initial: randmodel.OneIn(r, 3)}
	return randmodel.Analog(r, randmodel.Network(r, shape), append(weights, randmodel.Periodic(r, "w"))...)
}

// traceOf returns the inputs and outputs of a drawFinite on a lasso. The weight's period divides 6.
func traceOf(t *rapid.T, n *analog.Network, lasso automata.Lasso) automata.Lasso {
	run, seen := modeltest.Must(n.Begin(t.Context()))(t), map[string]int{}
	var word automata.Word
	for step := 0; ; step++ {
		if step >= max(len(lasso.Prefix), 2) && step%(6*len(lasso.Cycle)) == 0 {
			key := run.Value(0).String() + run.Value(1).String() + run.Value(2).String()
			if first, again := seen[key]; again {
				return automata.Lasso{Prefix: word[:first], Cycle: word[first:]}
			}
			seen[key] = step
		}
		word = append(word, lasso.At(step)+run.Outputs())
		if err := run.Step(t.Context(), lasso.At(step)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAcceptsFollowsEvolvingAndRealWeights(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		n := drawFinite(r, []analog.Weight{{Name: "r", Value: reals.Pi()}}[:r.IntN(2)]...)
		lasso := randmodel.Lasso(r, 1, 4)
		trace := traceOf(t, n, lasso)
		var recurring []automata.Bits
		for _, letter := range trace.Cycle {
			recurring = append(recurring, letter[1:])
		}
		slices.Sort(recurring)
		recurring = slices.Compact(recurring)
		repeat := modeltest.Must(n.Begin(t.Context()))(t).FindRepeat(t.Context(), lasso, 1000)
		if repeat == nil || !slices.Equal(repeat.Attractor, recurring) {
			t.Fatalf("%s on %v: the repeat has %v, and %v recur", n, lasso, repeat, recurring)
		}
		for time := repeat.From; time < repeat.From+trace.Size(); time++ {
			if trace.At(time)[1:] != trace.At(time + repeat.Period)[1:] {
				t.Fatalf("%s on %v: %+v fails at time %d", n, lasso, repeat, time)
			}
		}
		model := modeltest.Must(checker.Analog(t.Context(), n))(t)
		if randmodel.OneIn(r, 2) {
			model = checker.Enclosed(n)
		}
		got := modeltest.Must(checker.Accepts(t.Context(), model, lasso))(t)
		if got.Verdict != membership.VerdictOf(n.Rational.Meaningful.AcceptsAttractor(recurring)) || got.Attractor != nil && fmt.Sprint(got.Attractor) != fmt.Sprint(recurring) {
			t.Fatalf("%s on %v: got %+v, and %v recur", n, lasso, got, recurring)
		}
	})
}

func TestCheckSeesEvolvingOutputsOnTime(t *testing.T) {
	formulas := []string{"G(u0 -> X y0)", "G(y0 -> u0)", "X y0 | F(u0 & y0)", "G F(u0 <-> y0)", "!y0 & X X !y0", "G(X y0 -> u0)"}
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		n, text := drawFinite(r, []analog.Weight{{Name: "r", Value: reals.Pi()}}[:r.IntN(2)]...), formulas[r.IntN(len(formulas))]
		property := checker.LTL(modeltest.Must(ltl.ParseKnowing(text, []string{"u0", "y0"}))(t))
		var wires []int
		for _, name := range property.Inputs() {
			wires = append(wires, slices.Index([]string{"u0", "y0"}, name))
		}
		holds := func(lasso automata.Lasso) bool {
			return modeltest.Must(checker.Accepts(t.Context(), property, traceOf(t, n, lasso).Project(wires)))(t).Verdict == membership.Accepted
		}
		options := checker.Options{Engine: []checker.Engine{checker.Auto, checker.Explicit}[r.IntN(2)], Bound: 3}
		result := modeltest.Must(checker.Check(t.Context(), n, property, options))(t)
		if result.Irreducible != nil && len(n.Weights) > 1 {
			return // multiples of the real cancel, and leave a sum of just 1
		}
		if result.Verdict == checker.Unknown || result.Verdict == checker.Refuted && holds(*result.Witness) {
			t.Fatalf("%s on %s: got %+v", text, n, result)
		}
		for i := 0; i < 8 && result.Verdict != checker.Refuted; i++ {
			if lasso := randmodel.Lasso(r, 1, 3); !holds(lasso) {
				t.Fatalf("%s on %s fails on %v", text, n, lasso)
			}
		}
	})
}

func TestDiffFindsTheFirstStepAtWhichAnalogRunsPart(t *testing.T) {
	const bound = 5
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		left := drawFinite(r, []analog.Weight{{Name: "r", Value: reals.Pi()}}[:r.IntN(3)/2]...)
		right := analog.Static(left.Rational)
		if randmodel.OneIn(r, 2) {
			right = randmodel.Analog(r, left.Rational, randmodel.Periodic(r, "v"))
		} else if randmodel.OneIn(r, 2) { // a real on a sigmoid cell leaves no reduction
			shape := randmodel.NetworkShape{Inputs: 1, Sigmoid: 2, Outputs: 1, FanIn: 2, Denominator: 2, Spread: 3}
			left = randmodel.Analog(r, randmodel.Network(r, shape), analog.Weight{Name: "r", Value: reals.Pi()})
			right = analog.Static(left.Rational)
		}
		options := checker.Options{Bound: bound}
		if _, err := left.Reduce(t.Context()); err == nil && randmodel.OneIn(r, 3) {
			options.Assume = checker.LTL(modeltest.Must(ltl.ParseKnowing("G F u0", []string{"u0"}))(t))
		}
		pair := modeltest.Must(checker.NewDiff(t.Context(), left, right, options))(t)
		shortest := bound + 1
		for _, bits := range automata.Alphabet(bound) {
			var word automata.Word
			for i := range bits {
				word = append(word, bits[i:i+1])
			}
			if parting, _, err := pair.OnStream(t.Context(), automata.Lasso{Prefix: word}, bound); err != nil {
				t.Fatal(err)
			} else if parting != nil {
				shortest = min(shortest, len(parting.Word))
			}
		}
		result := modeltest.Must(pair.OnAllWords(t.Context()))(t)
		if result.Verdict == checker.Unknown || (result.Parting != nil) != (shortest <= bound) {
			t.Fatalf("%s%s: got %+v, want a word of %d", left, right, result, shortest)
		}
		for side := 0; side < 2 && result.Parting != nil; side++ {
			sum := result.Parting.Sums[side]
			if len(result.Parting.Word) != shortest || (sum.Low.Num().Cmp(sum.Low.Denom()) >= 0) != result.Parting.Fires[side] {
				t.Fatalf("%s%s: got %+v, want a word of %d", left, right, result.Parting, shortest)
			}
		}
	})
}
