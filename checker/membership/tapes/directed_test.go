package tapes

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// oldMark leaves a mark, walks away from it for as long as it reads 1s, and then walks back in what
// looks like a translated repeat. On its second tape the head really does drift forever.
const oldMark = `
kind: machine
inputs: [u]
tapes: [t, other]
start: mark
states:
  mark: [{write: {t: o}, stay: true, goto: away}]
  away:
    - {when: u, write: {other: x}, move: {t: AWAY, other: R}, goto: away}
    - {goto: home}
  home:
    - {read: {t: o}, goto: found}
    - {write: {t: x}, move: {t: HOME, other: R}, goto: home}
  found: FOUND
accept: Inf(home)
`

func TestHeadMeetsAnOldMark(t *testing.T) {
	for _, moves := range []string{"LR", "RL"} {
		for _, distance := range []int{1, 2, 63, 64, 65, 1000, 50_000} {
			lasso := automata.Lasso{Prefix: slices.Repeat(automata.Word{"1"}, distance), Cycle: automata.Word{"0"}}
			for found, want := range map[string]membership.Decision{
				"[]":                               {Verdict: membership.Rejected, Halted: true, HaltedAt: int64(2*distance + 3)},
				"[{move: {t: L}, goto: found}]":    {Verdict: membership.Rejected, Attractor: []string{"found"}},
				"[{write: {t: _}, goto: home}]":    {Verdict: membership.Accepted, Attractor: []string{"home"}},
				"[{move: {other: L}, goto: home}]": {Verdict: membership.Accepted, Attractor: []string{"home", "found"}},
			} {
				text := strings.NewReplacer("AWAY", moves[:1], "HOME", moves[1:], "FOUND", found).Replace(oldMark)
				if got := New(modeltest.Machine(t, text)).NewDecider().Decide(t.Context(), lasso, 3); !agrees(got, want) {
					t.Errorf("%s, %d cells, then %s: %s, want %s", moves, distance, found, summary(got), summary(want))
				}
			}
		}
	}
}

// A counter of that many digits runs like an endless one until it overflows.
func TestCounterThatEndsAtAWall(t *testing.T) {
	for digits := 1; digits <= 18; digits++ {
		text := "kind: machine\ntapes: [t]\nstart: s0\naccept: Inf(carry)\nstates:\n"
		for i := range digits {
			text += fmt.Sprintf("  s%d: [{write: {t: zero}, move: {t: L}, goto: s%d}]\n", i, i+1)
		}
		m := modeltest.Machine(t, text+fmt.Sprintf("  s%d: [{goto: back}]", digits)+`
  carry:
    - {read: {t: one}, write: {t: zero}, move: {t: R}, goto: carry}
    - {read: {t: zero}, write: {t: one}, move: {t: L}, goto: back}
  back:
    - {read: {t: _}, move: {t: R}, goto: carry}
    - {move: {t: L}, goto: back}`)
		got, want := New(m).NewDecider().Decide(t.Context(), noInput, 3), observe(m, noInput, 1<<24)
		if !want.Halted || !agrees(got, want) {
			t.Errorf("%d digits: %s, want %s", digits, summary(got), summary(want))
		}
	}
}

func TestMethods(t *testing.T) {
	for _, c := range []struct{ machine, stream, want string }{
		{"balance", "(01)", "accepted by exact repeat [look level]"},
		{"balance", "(011)", "rejected by translated repeat [look]"},
		{"balance-capped", "(1)", "rejected by halting at 4"},
		{"stops-reading", "0(1)", "rejected by halting at 0"},
		{"stops-reading", "11(0)", "accepted by translated repeat [away]"},
		{"growing-gaps", "001(0)", "rejected by translated repeat [longer]"},
	} {
		m := modeltest.Machine(t, "machines/"+c.machine+".yaml")
		if got := summary(New(m).NewDecider().Decide(t.Context(), modeltest.Lasso(t, c.stream, m.Inputs), 0)); got != c.want {
			t.Errorf("%s on %s: %s, want %s", c.machine, c.stream, got, c.want)
		}
	}
}

func TestDecisionsDoNotDependOnEarlierOnes(t *testing.T) {
	r := randmodel.Seeded(4)
	for range 300 {
		prover := New(randmodel.Machine(r, randmodel.MachineShape{Inputs: 1, States: 5, Tapes: 1 + r.IntN(2), Symbols: 2, Rules: 6}))
		used := prover.NewDecider()
		for range 10 {
			lasso := randmodel.Lasso(r, 1, 200)
			if got, want := summary(used.Decide(t.Context(), lasso, 0)), summary(prover.NewDecider().Decide(t.Context(), lasso, 0)); got != want {
				t.Fatalf("on %v: %s, but a new decider says %s", lasso, got, want)
			}
		}
	}
}

func TestUnknowns(t *testing.T) {
	prover := New(beaver(t, beaverFive, "true"))
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for name, got := range map[string]membership.Decision{
		"low effort":    prover.NewDecider().Decide(t.Context(), noInput, 0),
		"ended context": prover.NewDecider().Decide(ended, noInput, membership.MaxEffort),
	} {
		if got.Verdict != membership.Unknown || got.Hopeless || !strings.Contains(got.Obstacle, "neither halted nor repeated") {
			t.Errorf("%s: %+v", name, got)
		}
	}
	prover.maxCells = 100
	got := prover.NewDecider().Decide(t.Context(), noInput, membership.MaxEffort)
	if got.Verdict != membership.Unknown || !got.Hopeless || !strings.Contains(got.Obstacle, "limit of 100 tape cells") {
		t.Errorf("out of tape: %+v", got)
	}
}

// ring returns a machine that goes round its states, each of which reads an input and two tapes.
func ring(states, tapes, inputs int) *turing.Machine {
	m := &turing.Machine{Inputs: randmodel.Names("u", inputs), Accept: automata.FormulaCondition(automata.Var(0), []automata.Formula{automata.Var(states - 1)})}
	for _, name := range randmodel.Names("t", tapes) {
		m.Tapes = append(m.Tapes, turing.Tape{Name: name, Symbols: []string{turing.BlankName, "x"}})
	}
	for state, name := range randmodel.Names("q", states) {
		tape, next := state%(tapes-1), (state+1)%states
		m.States = append(m.States, turing.State{Name: name, Rules: []turing.Rule{
			{When: automata.Var(state % inputs), Goto: next, Actions: []turing.Action{
				{Tape: tape, Read: turing.Blank, Write: 1, Move: turing.Right},
				{Tape: tape + 1, Read: turing.Blank, Write: turing.Keep},
			}},
			{Goto: next},
		}})
	}
	return m
}

func TestLargeMachine(t *testing.T) {
	const states, inputs = 100_000, 100
	prover := New(ring(states, 40, inputs))
	if size := len(prover.tests) + len(prover.branches); size > 10*states {
		t.Errorf("compiled to %d tests and branches", size)
	}
	got := prover.NewDecider().Decide(t.Context(), automata.Lasso{Cycle: automata.Word{automata.Letter(strings.Repeat("1", inputs))}}, 2)
	if got.Verdict != membership.Accepted || len(got.Attractor) != states {
		t.Errorf("%v by %s, with %d recurring states", got.Verdict, got.Method, len(got.Attractor))
	}
}

func BenchmarkCompileLargeMachine(b *testing.B) {
	m := ring(100_000, 40, 100)
	b.ReportAllocs()
	for b.Loop() {
		New(m)
	}
}

// BenchmarkUnknown measures what it costs to give up.
func BenchmarkUnknown(b *testing.B) {
	for idle := range 2 {
		decider := New(amongIdleTapes(beaver(b, beaverFive, "true"), idle)).NewDecider().(*decider)
		for effort := range membership.Effort(4) {
			b.Run(fmt.Sprintf("tapes=%d/effort=%d", 1+idle, effort), func(b *testing.B) {
				for b.Loop() {
					decider.Decide(b.Context(), noInput, effort)
				}
				b.ReportMetric(float64(decider.steps), "steps")
			})
		}
	}
}

// BenchmarkTwoTapes runs the five-state busy beaver on two tapes at once.
func BenchmarkTwoTapes(b *testing.B) {
	m := amongIdleTapes(beaver(b, beaverFive, "true"), 1)
	m.Tapes[0].Symbols = m.Tapes[1].Symbols
	for _, state := range m.States {
		for _, rule := range state.Rules {
			rule.Actions[0].Write, rule.Actions[0].Move = rule.Actions[1].Write, -rule.Actions[1].Move
		}
	}
	decider := New(m).NewDecider()
	for b.Loop() {
		if got := decider.Decide(b.Context(), noInput, membership.MaxEffort); got.HaltedAt != 47_176_870 {
			b.Fatal(summary(got))
		}
	}
}
