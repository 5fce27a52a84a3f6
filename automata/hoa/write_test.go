package hoa_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/automata/hoa"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

func written(t rapid.TB, a *automata.Automaton) string {
	var text strings.Builder
	if err := hoa.Write(context.Background(), &text, a); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func checkRoundTrip(t rapid.TB, r randmodel.Source, a *automata.Automaton) {
	ctx := context.Background()
	back := modeltest.Must(hoa.Parse(ctx, "f", written(t, a), 0))(t)
	if !slices.Equal(back.Inputs, a.Inputs) || back.Nodes() != a.Nodes() {
		t.Fatalf("%d states over %q come back as %d over %q", a.Nodes(), a.Inputs, back.Nodes(), back.Inputs)
	}
	for range 20 {
		lasso := randmodel.Lasso(r, len(a.Inputs), 5)
		if modeltest.Must(a.Accepts(ctx, lasso))(t) != modeltest.Must(back.Accepts(ctx, lasso))(t) {
			t.Fatalf("%v tells the automaton from\n%s", lasso, written(t, a))
		}
	}
}

func anyAutomaton(r randmodel.Source) *automata.Automaton {
	return randmodel.Automaton(r, randmodel.AutomatonShape{
		Inputs: randmodel.Between(r, 0, 3), States: randmodel.Between(r, 1, 4), Sets: randmodel.Between(r, 1, 4), Deterministic: randmodel.OneIn(r, 2),
	})
}

func TestRandomAutomataSurvive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		checkRoundTrip(t, r, anyAutomaton(r))
	})
}

// parityOfMany has a label with no short formula, and names that need escapes.
func parityOfMany() *automata.Automaton {
	b := automata.NewBuilder(context.Background(), append(randmodel.Names("u", 38), `a"b`, `c\`), automata.Acceptance{})
	odd := bdd.False
	for input := range b.Inputs {
		odd = b.Letters.Ite(b.Letters.Var(input), b.Letters.Not(odd), odd)
	}
	b.Start = []int32{0}
	b.AddEdge(odd, 0, b.MarkSet(nil))
	b.EndState()
	return b.Automaton
}

func TestLongLabelsGoThroughAliases(t *testing.T) {
	if text := written(t, parityOfMany()); len(text) > 5000 {
		t.Errorf("%d bytes", len(text))
	}
	checkRoundTrip(t, randmodel.Seeded(1), parityOfMany())
}

func TestConditionNames(t *testing.T) {
	for condition, name := range map[string]string{
		"t": "all", "f": "none", "Inf(2)": "Buchi", "Fin(0)": "co-Buchi",
		"Inf(0)&Inf(1)":                      "generalized-Buchi 2",
		"Fin(0)|Fin(1)":                      "generalized-co-Buchi 2",
		"Fin(0)&Inf(1)|Fin(2)&Inf(3)":        "Rabin 2",
		"(Fin(0)|Inf(1))&(Fin(2)|Inf(3))":    "Streett 2",
		"Inf(0)|Fin(1)&Inf(2)":               "parity min even 3",
		"Fin(2)&(Inf(1)|Fin(0))":             "parity max odd 3",
		"Fin(0)&Inf(1)&Inf(2)|Fin(3)":        "generalized-Rabin 2 2 0",
		"Inf(0)&Fin(1)":                      "",
		"Fin(0)&Inf(1)&Inf(2)|Fin(0)&Inf(1)": "",
	} {
		text := written(t, parse(t, "HOA: v1 Acceptance: 4 "+condition+" --BODY-- --END--").Automaton)
		_, rest, _ := strings.Cut(text, "acc-name: ")
		if got, _, _ := strings.Cut(rest, "\n"); got != name {
			t.Errorf("%s is called %q", condition, got)
		}
	}
}

// Spot refuses a file whose properties it finds false, and what it writes back must have the same language.
func TestSpotReadsWhatIsWritten(t *testing.T) {
	if _, err := exec.LookPath("autfilt"); err != nil {
		t.Skip(err)
	}
	r, all, stream := randmodel.Seeded(1), []*automata.Automaton{parse(t, tricky(t, "no-start.hoa")).Automaton}, ""
	for range 200 {
		all = append(all, anyAutomaton(r))
	}
	for _, a := range all {
		stream += written(t, a)
	}
	path := filepath.Join(t.TempDir(), "all.hoa")
	if err := os.WriteFile(path, []byte(stream), 0o600); err != nil {
		t.Fatal(err)
	}
	output, err := exec.CommandContext(t.Context(), "autfilt", "--trust-hoa=no", "-H1.1", path).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %.1000s", err, output)
	}
	for i, a := range all {
		back := modeltest.Must(hoa.Parse(t.Context(), "f", string(output), i+1))(t)
		wires := make([]int, len(back.Inputs))
		for input, name := range back.Inputs {
			wires[input] = slices.Index(a.Inputs, name)
		}
		for range 50 {
			lasso := randmodel.Lasso(r, len(a.Inputs), 5)
			if modeltest.Must(a.Accepts(t.Context(), lasso))(t) != modeltest.Must(back.Accepts(t.Context(), lasso.Project(wires)))(t) {
				t.Fatalf("Spot differs on %v for\n%s", lasso, written(t, a))
			}
		}
	}
}

func TestALabelThatIsWrittenAsANegationKeepsItsLetters(t *testing.T) {
	var clauses []automata.Formula
	for i := range 5 {
		clauses = append(clauses, automata.Or(automata.Var(2*i), automata.Var(2*i+1)))
	}
	want := automata.And(clauses...)
	text := written(t, modeltest.Must(automata.Universal(t.Context(), randmodel.Names("u", 10), want))(t))
	back := modeltest.Must(hoa.Parse(t.Context(), "written", text, 0))(t)
	for _, letter := range automata.Alphabet(10) {
		if back.Letters.Eval(back.Labels[0], string(letter)) != want.Holds(letter) || !strings.Contains(text, "[!(") {
			t.Fatalf("wrong on %s:\n%s", letter, text)
		}
	}
}
