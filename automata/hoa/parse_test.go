package hoa_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/omeganet/omeganet/automata/hoa"
	"github.com/omeganet/omeganet/automata/ltl"
	"github.com/omeganet/omeganet/automata/named"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

// head is five lines long, so that a body begins on line 6.
const head = "HOA: v1\nStart: 0\nAP: 2 \"p\" \"q\"\nAcceptance: 2 Inf(0)\n--BODY--\n"

func parse(t testing.TB, text string) *named.Automaton {
	t.Helper()
	return modeltest.Must(hoa.Parse(t.Context(), "f", text, 0))(t)
}

func tricky(t testing.TB, file string) string {
	return string(modeltest.Must(os.ReadFile(modeltest.Path("hoa/tricky/" + file)))(t))
}

func checkLanguage(t *testing.T, a *named.Automaton, language string) {
	t.Helper()
	formula := modeltest.Must(ltl.Parse(language))(t)
	var wires []int
	for _, input := range formula.Inputs() {
		wires = append(wires, slices.Index(a.Inputs, input))
	}
	for r, tries := randmodel.Seeded(1), 0; tries < 1000; tries++ {
		lasso := randmodel.Lasso(r, len(a.Inputs), 5)
		if want := formula.Holds(lasso.Project(wires)); modeltest.Must(a.Accepts(t.Context(), lasso))(t) != want {
			t.Fatalf("%s is %v on %v", language, want, lasso)
		}
	}
}

func checkError(t *testing.T, text string, index, line int, cause string) {
	t.Helper()
	_, err := hoa.Parse(t.Context(), "f", text, index)
	if located := new(yamldoc.Error); !errors.As(err, &located) || located.Line != line || !strings.Contains(err.Error(), cause) {
		t.Errorf("%.200q: got %v, want line %d and %q", text, err, line, cause)
	}
}

func TestTrickyFiles(t *testing.T) {
	for _, row := range modeltest.Rows(t, modeltest.Path("hoa/tricky/expected.tsv")) {
		if row[1] != "error" {
			t.Run(row[0], func(t *testing.T) { checkLanguage(t, parse(t, tricky(t, row[0])), row[1]) })
		}
	}
	checkError(t, tricky(t, "state-and-edge-label.hoa"), 0, 7, "has a label")
	checkError(t, tricky(t, "unknown-upper.hoa"), 0, 2, "`Extra:` is unknown")
	for file, sets := range map[string]int{"muller-17.hoa": 17, "sets-33.hoa": 33} {
		if got := parse(t, tricky(t, file)).Acceptance; got.Sets != sets || got.Table == nil || len(got.Table.Rows) != 2 {
			t.Errorf("%s: %v", file, got)
		}
	}
}

func TestLanguages(t *testing.T) {
	accepting := func(condition string) string { return strings.Replace(head, "2 Inf(0)", condition, 1) }
	chain := "Alias: @a0 0\n"
	for i := range 500 {
		chain += fmt.Sprintf("Alias: @a%d @a%d & (@a%[2]d | 1)\n", i+1, i)
	}
	for _, c := range []struct{ name, text, language string }{
		{"comments", "\uFEFF/* a /* b */ */" + head + "State: 0 [0 /* ] */ & 1] 0 {/*}*/0} [0 /* ] */ & !1] 0 {/*}*/1}", "Gp & GFq"},
		{"CRLF", strings.ReplaceAll(head, "\n", "\r\n") + "State: 0 {0}\r\n[0] 0\r", "Gp"},
		{"no-break spaces", strings.ReplaceAll(head+"State: 0 {0} [0] 0", " ", "\u00a0"), "Gp"},
		{"state labels", head + "State: [0] 0 0 1 State: [1] 1 {0} 1", "p & (p U Gq) & X(p U Gq)"},
		{"complements", accepting("2 Inf(!0) & Fin(!1) & Inf(0)") + "State: 0 [0&1] 0 {0 1} [!0&1] 0 {1} [!1] 0", "GFp & GF!p & FGq"},
		{"both marks", accepting("2 Inf(0) & Inf(1)") + "State: 0 {1} [0] 0 {0} [!0] 0", "GFp"},
		{"table", accepting("2 Inf(0)&Fin(1) | Inf(1)&Fin(0)") + "State: 0 0 0 {0} 0 {1} 0 {0 1}", "GFp xor GFq"},
		{"no table", accepting("2 Inf(0)&Inf(0) | Inf(1)&Fin(0)") + "State: 0 0 0 {0} 0 {1} 0 {0 1}", "GFp | GFq"},
		{"huge numbers", "HOA: v1 States: 2000000000 Start: 1999999999 AP: 1 \"p\" Acceptance: 2000000000 Inf(1999999999) --BODY-- State: 1999999999 [0] 1999999999 {1999999999}", "Gp"},
		{"aliases", strings.Replace(head, "--BODY--", chain+"--BODY--", 1) + "State: 0 [@a500] 0 {0}", "Gp"},
		{"version 1.1", strings.Replace(head, "v1", "v1.1 spot.highlight.edges: 1 2 properties: !complete", 1) + "State: 0 [0] 0 {0}", "Gp"},
		{"fault before an abort", head + "State: 0 [7] --ABORT-- " + head + "State: 0 [0] 0 {0}", "Gp"},
		{"alternation", accepting("1 Fin(0)") + "State: 0 [!0] 0 [t] 0&1 State: 1 {0} [t] 1 [1] 2 State: 2 [t] 2", "G(p -> XFq)"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if !hoa.Sniff(c.text) {
				t.Error("not recognised")
			}
			checkLanguage(t, parse(t, c.text+"\n--END--"), c.language)
		})
	}
}

func TestSniffRefusesOtherTexts(t *testing.T) {
	for _, text := range []string{"", "kind: network", "# HOA: v1", "/* HOA: v1", "HOA v1"} {
		if hoa.Sniff(text) {
			t.Errorf("%q is taken for HOA", text)
		}
	}
}

func TestErrors(t *testing.T) {
	for _, c := range []struct {
		text  string
		line  int
		cause string
	}{
		{"", 1, "no automaton"},
		{"hoa: v1", 1, `did you mean "HOA:"?`},
		{"HOA: v1\rStates: 1\r\nAcceptence: 0 t", 3, `did you mean "Acceptance:"?`},
		{"HOA: v1\nstart: 0", 2, `did you mean "Start:"?`},
		{"HOA: v1\nAcceptance: 1 inf(0)", 2, `did you mean "Inf"?`},
		{"HOA: v1\nAP: 1 “a”", 2, `type a plain "`},
		{"HOA: v1\nAlias: @ready t\nAlias: @b @raedy", 3, `did you mean "@ready"?`},
		{head + "state: 0", 6, `did you mean "State:"?`},
		{head + "State: 0 [q] 0", 6, "did you mean 1 for q?"},
		{head + "State: 0\n–END–", 7, "type a plain -"},
		{"HOA: v2", 1, "version v2"},
		{"HOA: v1\nStates: 1\nStates: 1", 3, "given twice"},
		{"HOA: v1\nAP: 2 \"a\"\n\"a\"", 3, "named twice"},
		{"HOA: v1\nAP: 2000000000 \"a\"\n--BODY--", 2, "names 1"},
		{"HOA: v1\nStart: 1\nStates: 1", 2, "no state 1"},
		{"HOA: v1\nAlias: @a 2147483647\nAcceptance: 0 t --BODY--", 2, "no proposition 2147483647"},
		{"HOA: v1\nAlias: @a @a", 2, "not defined"},
		{"HOA: v1\nAlias: @a t\nAlias: @a t", 3, "defined twice"},
		{"HOA: v1\n--BODY--", 2, "`Acceptance:` is missing"},
		{"HOA: v1\nAcceptance: 1 Inf(1)", 2, "no set 1"},
		{"HOA: v1\nAcceptance: 1 !Inf(0)", 2, "expected Inf, Fin"},
		{"HOA: v1\nAcceptance: 1 " + strings.Repeat("(", 1<<20), 2, "nests deeper"},
		{"HOA: v1\nAcceptance: 0 t\nState: 0", 3, "--BODY--"},
		{"HOA: v1\nStates: 2147483648", 2, "below 2^31"},
		{"HOA: v1\nStates: 18446744073709551617", 2, "below 2^31"},
		{"HOA: v1\nname: \"a\\\"\n", 2, "never closed"},
		{"HOA: v1\n/* /* */\n", 2, "never closed"},
		{head + "State: 0\nState: 0", 7, "listed twice"},
		{head + "State: 0\n[t] 1\n--END--", 7, "state 1 is used here"},
		{head + "State: 0\n[t] 0&99999\n--END--", 7, "state 99999 is used here"},
		{head + "State: 0\n[2] 0", 7, "no proposition 2"},
		{head + "State: 0\n[t] 0 {2}", 7, "no set 2"},
		{head + "State: 0\n[t] 00", 7, "leading zero"},
		{head + "State: 0\n[t] 0 0", 7, "edges without"},
		{head + "State: 0\n0 [t] 0", 7, "edges without"},
		{head + "State: 0\n0 0 0\n--END--", 6, "has 3"},
		{head + "State: 0\n0 0 0 0 0\n--END--", 6, "has 5"},
		{head + "State: 0\n[" + strings.Repeat("!", 1<<20), 7, "nests deeper"},
		{head + "State: 0\n[t] 0\n", 7, "the file ends"},
		{head + "State: 0\n--END--\nmore", 8, "`HOA:`"},
	} {
		checkError(t, c.text, 0, c.line, c.cause)
	}
}

// numbered joins copies of a pattern, in which # is the copy's number.
func numbered(pattern string, copies int) string {
	var text strings.Builder
	for i := range copies {
		text.WriteString(strings.ReplaceAll(pattern, "#", fmt.Sprint(i)))
	}
	return text.String()
}

func TestLimits(t *testing.T) {
	checkError(t, "HOA: v1\nAP: 10001"+numbered(` "p#"`, 10_001), 0, 2, "limit of 10000 propositions")
	checkError(t, "HOA: v1\nAcceptance: 0 "+strings.Repeat("t|", 2_000_000)+"t", 0, 2, "limit of 2000000 terms")
	checkError(t, "HOA: v1 Acceptance: 30000 t"+numbered("&Inf(#)", 30_000)+" --BODY-- State: 0\n"+numbered("[t] 0 {#}", 30_000), 0, 2, "limit of 128 MiB")
	doubling := "HOA: v1\nAlias: @a0 t"
	for i := range 40 {
		doubling += fmt.Sprintf(" Alias: @a%d @a%d & (%[2]d | %d)", i+1, i, i+40)
	}
	checkError(t, doubling, 0, 2, "decision nodes")

	nested := strings.Repeat("(", 9999) + strings.Repeat("Inf(0)&", 50_000) + "t" + strings.Repeat("&Inf(0))", 9999)
	a := parse(t, "HOA: v1 AP: 10000"+numbered(` "p#"`, 10_000)+" Acceptance: 1 "+nested+" --BODY-- --END--")
	if len(a.Inputs) != 10_000 || len(a.Acceptance.Formula.Args) != 59_999 {
		t.Errorf("%d inputs and %d terms", len(a.Inputs), len(a.Acceptance.Formula.Args))
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	text := strings.TrimSpace(tricky(t, "letters-by-alias.hoa"))
	for length := range len(text) {
		if _, err := hoa.Parse(t.Context(), "f", text[:length], 0); err == nil {
			t.Errorf("%q is read", text[:length])
		}
	}
}

func TestPickingFromAStream(t *testing.T) {
	text := head + "State: 0 [0] 0 {0} --END--\nHOA: v1 --ABORT--\n" + head + "State: 0 [1] 0 {0} --END--\n"
	for i, language := range []string{"Gp", "Gq"} {
		checkLanguage(t, modeltest.Must(hoa.Parse(t.Context(), "f", text, i+1))(t), language)
	}
	checkError(t, text, 0, 8, "holds 2 automata; pick one, as in f#1")
	checkError(t, text, 3, 1, "no automaton #3")
}

func TestNamesSurviveDroppingStates(t *testing.T) {
	a := parse(t, head+`State: 4 "lost" [t] 0 State: 0 [t] 2 [f] 4 State: 2 "a \"b\"" [t] 1 State: 1 --END--`)
	if got := fmt.Sprint(a.Nodes(), a.Declared, a.Start, a.To, []string{a.Name(0), a.Name(1), a.Name(2), a.Accept}); got != `3 5 [0] [1 2] [0 a "b" 1 Inf(0)]` {
		t.Error(got)
	}
}

func TestParseObeysItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := hoa.Parse(ctx, "f", large(5000), 0); err != context.Canceled {
		t.Error(err)
	}
}

// FuzzParse checks that a text gives an error at one of its lines, or an automaton that survives writing.
func FuzzParse(f *testing.F) {
	for _, path := range modeltest.Must(filepath.Glob(modeltest.Path("hoa/tricky/*.hoa")))(f) {
		f.Add(tricky(f, filepath.Base(path)), uint8(0))
	}
	f.Add(head+"State: 0 \"a\" [!0] 0 {0} [t] 0&1 State: 1 {1} [t] 1&0 /**/ [1] 2 State: 2 2 2 2 0 --END--", uint8(1))
	f.Fuzz(func(t *testing.T, text string, index uint8) {
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond) // alternation may cost any time
		defer cancel()
		a, err := hoa.Parse(ctx, "f", text, int(index%3))
		if err == nil && len(a.To) < 2000 {
			checkRoundTrip(t, randmodel.Seeded(1), a.Automaton)
		} else if located := new(yamldoc.Error); err != nil && ctx.Err() == nil && (!errors.As(err, &located) || located.Line < 1 || located.Line > 1+strings.Count(text, "\n")+strings.Count(text, "\r")) {
			t.Fatal(err)
		}
	})
}

// large returns a deterministic automaton with four edges a state, to scattered targets.
func large(states int) string {
	var text strings.Builder
	text.WriteString(head)
	r := randmodel.Seeded(1)
	for state := range states {
		fmt.Fprintf(&text, "State: %d\n[!0&!1] %d\n[0&!1] %d {0}\n[!0&1] %d\n[0&1] %d {0 1}\n", state, (state+1)%states, r.IntN(states), r.IntN(states), r.IntN(states))
	}
	return text.String() + "--END--\n"
}

func BenchmarkParse(b *testing.B) {
	for _, states := range []int{120_000, 1_000_000} {
		b.Run(fmt.Sprint(states), func(b *testing.B) {
			text := large(states)
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				parse(b, text)
			}
		})
	}
}
