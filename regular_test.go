package omeganet_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/hoa"
	"github.com/omeganet/omeganet/automata/ltl"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/modeltest/pairs"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
)

func opened(t *testing.T, source string) checker.Model {
	t.Helper()
	return modeltest.Must(modeltest.Must(omeganet.Open(t.Context(), source))(t).Language(t.Context()))(t)
}

func TestTrickyHOAFilesHaveTheirLanguages(t *testing.T) {
	rows := modeltest.Rows(t, modeltest.Path("hoa/tricky/expected.tsv"))
	for _, row := range append(rows, []string{"muller-17.hoa", ""}, []string{"sets-33.hoa", ""}) {
		path, other := modeltest.Path("hoa/tricky/"+row[0]), "ltl:"+row[1]
		if row[1] == "error" {
			if _, err := omeganet.Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), row[0]+":") {
				t.Errorf("%s: got %v", row[0], err)
			}
			continue
		} else if row[1] == "" {
			other = path
		}
		if result := modeltest.Must(checker.Equivalent(t.Context(), opened(t, path), opened(t, other), checker.Options{}))(t); result.Verdict != checker.Proved {
			t.Errorf("%v: got %+v", row, result)
		}
	}
}

// The corpus is other people's files, so it is not kept here. OMEGANET_CORPUS names a folder that has
// them, with pairs.tsv and classes.tsv.
func TestCorpus(t *testing.T) {
	folder := os.Getenv("OMEGANET_CORPUS")
	if _, err := os.Stat(filepath.Join(folder, "pairs.tsv")); err != nil {
		t.Skip("there is no corpus")
	}
	for _, row := range modeltest.Rows(t, filepath.Join(folder, "pairs.tsv")) {
		for side := range 2 {
			left, right := opened(t, filepath.Join(folder, row[side])), opened(t, filepath.Join(folder, row[1-side]))
			want := map[string]checker.Verdict{"holds": checker.Proved, "fails": checker.Refuted}[row[2+side]]
			if result := modeltest.Must(checker.Implies(t.Context(), left, right, checker.Options{}))(t); result.Verdict != want {
				t.Errorf("%s implies %s: got %+v", row[side], row[1-side], result)
			}
		}
	}
	for _, row := range modeltest.Rows(t, filepath.Join(folder, "classes.tsv")) {
		if got := modeltest.Must(checker.Classify(t.Context(), opened(t, filepath.Join(folder, row[0])), nil))(t); string(got.Class) != row[1] || !got.Exact {
			t.Errorf("%v: got %v", row, got.Class)
		}
	}
}

func TestAnAutomatonKeepsItsLanguageAsNetworkAndMachine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		a := randmodel.Automaton(r, randmodel.AutomatonShape{Inputs: r.IntN(3), States: 1 + r.IntN(3), Sets: r.IntN(3), Deterministic: randmodel.OneIn(r, 2)})
		var text strings.Builder
		if err := hoa.Write(t.Context(), &text, a); err != nil {
			t.Fatal(err)
		}
		source := modeltest.Must(omeganet.Parse(t.Context(), "source", text.String()))(t)
		network := modeltest.Must(source.ToNetwork(t.Context()))(t)
		if !network.Net.Strict() || !network.Net.Finite() {
			t.Fatalf("not strict and finite:\n%s", network)
		}
		for _, target := range []omeganet.Model{network, modeltest.Must(source.ToMachine(t.Context()))(t)} {
			language := modeltest.Must(modeltest.Must(omeganet.Parse(t.Context(), "target", target.String()))(t).Language(t.Context()))(t)
			for range 20 {
				lasso := randmodel.Lasso(r, len(a.Inputs), 6)
				if got := modeltest.Must(checker.Accepts(t.Context(), language, lasso))(t).Verdict; got != membership.VerdictOf(modeltest.Must(a.Accepts(t.Context(), lasso))(t)) {
					t.Fatalf("%v is %v by\n%s", lasso, got, target)
				}
			}
			if result := modeltest.Must(checker.Equivalent(t.Context(), modeltest.Must(source.Language(t.Context()))(t), language, checker.Options{}))(t); result.Verdict != checker.Proved {
				t.Fatalf("got %+v for\n%s", result, target)
			}
		}
	})
}

// observedRun returns the lasso of inputs and outputs of a finite network, by the reference stepper.
func observedRun(n *nets.Network, stream automata.Lasso) automata.Lasso {
	var run automata.Word
	seen := map[string]int{}
	for values, position := n.Start(), 0; ; values, position = n.Next(values, stream.At(position)), stream.After(position) {
		key := string(rune(position))
		for _, value := range values {
			key += " " + value.RatString()
		}
		if start, repeats := seen[key]; repeats {
			return automata.Lasso{Prefix: run[:start], Cycle: run[start:]}
		}
		seen[key], run = len(run), append(run, stream.At(position)+n.Outputs(values))
	}
}

func TestCheckMatchesEvaluatingTheFormulaOnRuns(t *testing.T) {
	properties := []string{"G(u0 -> Xy0)", "GFu0 -> GFy0", "FGy0 | GF(u0 & !y0)", "!y0 U (u0 & y0)", "G(y0 <-> X!u0) | F(y0 & Xy0)", "y0 | u0", "G(u0 -> Fy0)", "GF!u0 | FG(y0 | Xy0)"}
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		shape := randmodel.AnyNetworkShape(r, 1, 4)
		shape.Outputs, shape.Precision = 1, 2
		n, formula := randmodel.Network(r, shape), modeltest.Must(ltl.Parse("(u0 | !u0) & ("+properties[r.IntN(len(properties))]+")"))(t)
		violated := false
		for lasso := range pairs.Lassos(1, 5) {
			violated = violated || !formula.Holds(observedRun(n, lasso))
		}
		for _, engine := range []checker.Engine{checker.Auto, checker.Explicit} { // listed, and monitored
			result := modeltest.Must(checker.Check(t.Context(), analog.Static(n), checker.LTL(formula), checker.Options{Engine: engine, Bound: 5}))(t)
			if result.Verdict == checker.Unknown || result.Witness == nil && violated || result.Witness != nil && formula.Holds(observedRun(n, *result.Witness)) {
				t.Fatalf("engine %d gives %+v for %v on\n%s", engine, result, formula, n)
			}
		}
	})
}
