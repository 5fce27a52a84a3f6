package tapes

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/modeltest"
)

const (
	beaverFour  = "1RB1LB_1LA0LC_1RZ1LD_1RD0RA"
	beaverFive  = "1RB1LC_1RC1RB_1RD0LE_1LA1LD_1RZ0LA"
	longPeriod  = "1RB0RA_1RC0RB_1LD1LC_1RA0LC"
	lateSettler = "1RB1LD_1RC1RB_1LC1LA_0RC0RD"
)

// summary writes a decision as the tests expect it.
func summary(d membership.Decision) string {
	text := d.Verdict.String()
	if d.Method != "" {
		text += " by " + d.Method
	}
	if d.Halted {
		text += fmt.Sprint(" at ", d.HaltedAt)
	}
	if d.Attractor != nil {
		text += fmt.Sprint(" ", d.Attractor)
	}
	return text
}

func TestKnownVerdicts(t *testing.T) {
	for _, row := range modeltest.Rows(t, modeltest.Path("accepts.tsv")) {
		var m *turing.Machine
		if code, found := strings.CutPrefix(row[0], "bb:"); found {
			m = beaver(t, code, "true")
		} else if strings.HasPrefix(row[0], "machines/") {
			m = modeltest.Machine(t, row[0])
		} else {
			continue
		}
		if got := New(m).NewDecider().Decide(t.Context(), modeltest.Lasso(t, row[1], m.Inputs), 4); got.Verdict.String() != row[2] {
			t.Errorf("%s on %s: %s, want %s", row[0], row[1], summary(got), row[2])
		}
	}
}

// The conditions ask which states recur, so that never halting is not enough for a verdict.
var beavers = []struct{ name, code, accept, want string }{
	{"four", beaverFour, "true", "rejected by halting at 107"},
	{"five", beaverFive, "true", "rejected by halting at 47176870"},
	{"long period", longPeriod, "[[A, B, C, D]]", "accepted by translated repeat [A B C D]"},
	{"late settler", lateSettler, "[[C]]", "accepted by finite over-approximation [C]"},
}

func TestBeavers(t *testing.T) {
	for _, c := range beavers {
		if got := summary(New(beaver(t, c.code, c.accept)).NewDecider().Decide(t.Context(), noInput, 4)); got != c.want {
			t.Errorf("%s: %s, want %s", c.name, got, c.want)
		}
	}
}

// allLassos returns every lasso over one input up to a size.
func allLassos(maxSize int) (lassos []automata.Lasso) {
	letters := automata.Alphabet(1)
	for size := 1; size <= maxSize; size++ {
		for number := range 1 << size {
			word := make(automata.Word, size)
			for i := range word {
				word[i] = letters[number>>i&1]
			}
			for prefix := range size {
				lassos = append(lassos, automata.Lasso{Prefix: word[:prefix], Cycle: word[prefix:]})
			}
		}
	}
	return lassos
}

// balanced reports whether infinitely many prefixes have as many 0s as 1s, and the largest excess of
// either in the first round of the cycle.
func balanced(lasso automata.Lasso) (often bool, peak int) {
	excess := []int{0}
	for t := range lasso.Size() {
		excess = append(excess, excess[t]+2*strings.Count(string(lasso.At(t)), "1")-1)
	}
	cycle := excess[len(lasso.Prefix):]
	return cycle[0] == cycle[len(cycle)-1] && slices.Contains(cycle, 0), max(slices.Max(excess), -slices.Min(excess))
}

func TestEveryShortLassoOnTheKnownMachines(t *testing.T) {
	balance := func(l automata.Lasso) bool { often, _ := balanced(l); return often }
	languages := map[string]func(automata.Lasso) bool{
		"balance.yaml":        balance,
		"balance-stack.yaml":  balance,
		"balance-capped.yaml": func(l automata.Lasso) bool { often, peak := balanced(l); return often && peak <= 4 },
		"growing-gaps.yaml":   func(automata.Lasso) bool { return false },
		"stops-reading.yaml":  func(l automata.Lasso) bool { return l.At(0) == "1" && l.At(1) == "1" },
	}
	lassos := allLassos(12)
	for _, file := range modeltest.Must(os.ReadDir(modeltest.Path("machines")))(t) {
		decider, accepts := New(modeltest.Machine(t, "machines/"+file.Name())).NewDecider(), languages[file.Name()]
		for _, lasso := range lassos {
			got := decider.Decide(t.Context(), lasso, 0)
			if got.Verdict == membership.Unknown || accepts != nil && got.Verdict != membership.VerdictOf(accepts(lasso)) {
				t.Fatalf("%s on %v: %s", file.Name(), lasso, summary(got))
			}
		}
	}
}

func BenchmarkBeavers(b *testing.B) {
	for _, c := range beavers {
		b.Run(c.name, func(b *testing.B) {
			decider := New(beaver(b, c.code, c.accept)).NewDecider()
			for b.Loop() {
				decider.Decide(b.Context(), noInput, membership.MaxEffort)
			}
		})
	}
}

func BenchmarkShortLassos(b *testing.B) {
	lassos := allLassos(10)
	for _, name := range []string{"balance", "balance-stack", "balance-capped", "growing-gaps", "stops-reading"} {
		b.Run(name, func(b *testing.B) {
			decider := New(modeltest.Machine(b, "machines/"+name+".yaml")).NewDecider()
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				decider.Decide(context.Background(), lassos[i%len(lassos)], 0)
			}
		})
	}
}
