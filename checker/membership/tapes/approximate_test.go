package tapes

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// Repeats leave the approximation few random machines, so this test asks it about all of them, from
// any point of the run. Whatever it says must follow from what halting or a repeat has proved.
func TestApproximationAgreesWithRepeats(t *testing.T) {
	r, asked, decided := randmodel.Seeded(2), 0, 0
	for range 4000 {
		m := randmodel.Machine(r, randmodel.MachineShape{
			Inputs: r.IntN(2), States: 1 + r.IntN(5), Tapes: []int{1, 1, 2, 3, 6}[r.IntN(5)], Symbols: []int{2, 2, 3, 40, 70}[r.IntN(5)], Rules: 5,
		})
		lasso, d := randmodel.Lasso(r, len(m.Inputs), 4), New(m).NewDecider().(*decider)
		proved := d.Decide(t.Context(), lasso, 0)
		if proved.Verdict == membership.Unknown || proved.Method == MethodOverApproximation {
			continue
		}
		d.begin(lasso)
		d.advance(t.Context(), int64(r.IntN(40)))
		got, _ := d.approximate(t.Context(), 1<<16)
		if asked++; got.Verdict == membership.Unknown {
			continue
		}
		if decided++; !agrees(got, proved) {
			t.Fatalf("on %v after %d steps: %s, but it is %s\n%v", lasso, d.steps, summary(got), summary(proved), m)
		}
	}
	if t.Logf("decided %d of %d", decided, asked); decided < asked*9/10 {
		t.Error("the approximation has lost its edge")
	}
}

// randomBeaver draws a bbchallenge machine that cannot halt, with a condition on what recurs.
func randomBeaver(t testing.TB, r randmodel.Source) *turing.Machine {
	states, symbols := randmodel.Between(r, 3, 5), randmodel.Between(r, 2, 3)
	rows := make([]string, states)
	for state := range rows {
		for range symbols {
			rows[state] += fmt.Sprintf("%d%c%c", r.IntN(symbols), "LR"[r.IntN(2)], 'A'+r.IntN(states))
		}
	}
	return beaver(t, strings.Join(rows, "_"), fmt.Sprintf("Inf(%c) & Inf(%c)", 'A'+r.IntN(states), 'A'+r.IntN(states)))
}

// Among busy beavers, counters and bouncers are common. A state of theirs may recur so seldom that
// a run misses it, but with this seed none does.
func TestApproximationOnRunsThatNeverRepeat(t *testing.T) {
	r, asked, decided, exact := randmodel.Seeded(3), 0, 0, 0
	for range 6000 {
		m := randomBeaver(t, r)
		got := New(m).NewDecider().Decide(t.Context(), noInput, 1)
		if got.Method == MethodOverApproximation {
			checkAgainstRun(t, m, noInput, got)
			asked, decided = asked+1, decided+1
			if got.Attractor != nil {
				exact++
			}
		} else if got.Verdict == membership.Unknown {
			asked++
		}
	}
	if t.Logf("decided %d of %d, %d with their attractors", decided, asked, exact); decided < asked/2 {
		t.Error("the approximation has lost its edge")
	}
}

const counter = `
kind: machine
tapes: [t]
start: mark
states:
  mark: [{write: {t: end}, move: {t: R}, goto: carry}]
  carry:
    - {read: {t: one}, write: {t: zero}, move: {t: R}, goto: carry}
    - {read: {t: zero}, write: {t: one}, move: {t: L}, goto: back}
    - {goto: overflow}
  overflow: [{write: {t: one}, move: {t: L}, goto: back}]
  back:
    - {read: {t: end}, move: {t: R}, goto: carry}
    - {move: {t: L}, goto: back}
`

const bouncer = `
kind: machine
tapes: [t]
start: right
states:
  right:
    - {read: {t: x}, move: {t: R}, goto: right}
    - {write: {t: x}, move: {t: L}, goto: left}
  left:
    - {read: {t: x}, move: {t: L}, goto: left}
    - {goto: turn}
  turn: [{write: {t: x}, move: {t: R}, goto: right}]
`

// zigzag is a bouncer that sweeps rightwards by two steps forward and one back.
const zigzag = `
kind: machine
tapes: [t]
start: right
states:
  right:
    - {read: {t: x}, move: {t: R}, goto: further}
    - {write: {t: x}, move: {t: L}, goto: left}
  further: [{move: {t: R}, goto: back}]
  back: [{move: {t: L}, goto: right}]
  left:
    - {read: {t: x}, move: {t: L}, goto: left}
    - {move: {t: R}, goto: right}
`

// Each of these graphs has cycles with the other verdict, which only fairness rules out.
func TestFairnessDecidesWhatRecurs(t *testing.T) {
	for _, c := range []struct {
		machine, accept string
		want            membership.Verdict
		attractor       []string
	}{
		{counter, "Inf(overflow)", membership.Accepted, []string{"carry", "overflow", "back"}},
		{counter, "Fin(back)", membership.Rejected, []string{"carry", "overflow", "back"}},
		{bouncer, "[[right, left, turn]]", membership.Accepted, []string{"right", "left", "turn"}},
		{zigzag, "Inf(left) & Inf(back)", membership.Accepted, []string{"right", "further", "back", "left"}},
	} {
		got := New(modeltest.Machine(t, c.machine+"accept: "+c.accept)).NewDecider().Decide(t.Context(), noInput, 0)
		if got.Verdict != c.want || got.Method != MethodOverApproximation || !slices.Equal(got.Attractor, c.attractor) {
			t.Errorf("%s: %s, want %v with %v", c.accept, summary(got), c.want, c.attractor)
		}
	}
}

// The head turns forever at a cell whose symbols go round in a circle, which is fair. The circle is
// closed by a step that does not move, and is found only after the turns.
func TestRewritesThatGoRoundAreFair(t *testing.T) {
	d := New(modeltest.Machine(t, `
kind: machine
tapes: [t]
start: left
states:
  left: [{move: {t: R}, goto: right}]
  right:
    - {read: {t: _}, write: {t: a}, move: {t: L}, goto: left}
    - {read: {t: a}, write: {t: b}, move: {t: L}, goto: left}
    - {write: {t: _}, goto: right}
accept: Inf(left)`)).NewDecider().(*decider)
	d.begin(noInput)
	a, complete := abstract(t.Context(), &d.run, []int{0}, focus{context: 2, core: 4}, 1<<20)
	if got, want := summary(a.judge(t.Context())), "accepted by finite over-approximation [left right]"; !complete || got != want {
		t.Errorf("%s, want %s", got, want)
	}
}

// amongIdleTapes moves the tape of a one-tape machine behind others, on which every rule moves right.
func amongIdleTapes(m *turing.Machine, idle int) *turing.Machine {
	wider := &turing.Machine{Inputs: m.Inputs, Start: m.Start, Accept: m.Accept}
	var walking []turing.Action
	for tape, name := range randmodel.Names("idle", idle) {
		wider.Tapes = append(wider.Tapes, turing.Tape{Name: name, Symbols: []string{turing.BlankName}})
		walking = append(walking, turing.Action{Tape: tape, Read: turing.Any, Write: turing.Keep, Move: turing.Right})
	}
	wider.Tapes = append(wider.Tapes, m.Tapes[0])
	for _, state := range m.States {
		state.Rules = slices.Clone(state.Rules)
		for i := range state.Rules {
			own := state.Rules[i].On(0)
			own.Tape = idle
			state.Rules[i].Actions = append(slices.Clone(walking), own)
		}
		wider.States = append(wider.States, state)
	}
	return wider
}

func TestCounterAmongDozensOfTapes(t *testing.T) {
	m := amongIdleTapes(modeltest.Machine(t, counter+"accept: Inf(overflow)"), 40)
	got := summary(New(m).NewDecider().Decide(t.Context(), noInput, 0))
	if want := "accepted by finite over-approximation [carry overflow back]"; got != want {
		t.Errorf("%s, want %s", got, want)
	}
}

func TestEveryRewriteOnACircleIsRepeatable(t *testing.T) {
	w := watch{fresh: 4}
	repeatable := func(read, written uint32) bool {
		return w.rewriteEvents(read, written, 1, -1)&(1<<(turnsForGood+rightward)) != 0
	}
	if repeatable(0, 1) || repeatable(1, 2) || repeatable(3, 0) {
		t.Error("a rewrite is repeatable before the circle is closed")
	}
	if !repeatable(2, 0) || !repeatable(0, 1) || !repeatable(1, 2) || repeatable(3, 0) {
		t.Error("the repeatable rewrites are not those of the circle")
	}
}
