package turing_test

import (
	"fmt"
	"testing"

	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/internal/modeltest"
)

// describe writes the state, the letters read, and each tape from its first position, head in brackets.
func describe(m *turing.Machine, run *turing.Run) string {
	text := fmt.Sprint(m.States[run.State].Name, " ", run.Read)
	for tape, content := range run.Tapes {
		first, last := content.Span()
		text += fmt.Sprintf(" %d:", first)
		for position := first; position <= last; position++ {
			symbol := m.Tapes[tape].Symbols[content.At(position)]
			if position == content.Head {
				symbol = "[" + symbol + "]"
			}
			text += symbol
		}
	}
	return text
}

func TestRunStepByStep(t *testing.T) {
	m := modeltest.Machine(t, `
kind: machine
inputs: [u]
tapes: [s, t]
start: p
states:
  p:
    - {when: u, read: {s: _}, write: {s: a}, move: {s: L, t: R}, goto: p}
    - {read: {s: _, t: _}, write: {t: b}, move: {s: R}, stay: true, goto: q}
  q:
    - {read: {s: a, t: c}, write: {s: _}, move: {s: R}, goto: q}
    - {when: "!u", write: {t: c}, goto: q}
accept: Inf(p)`)
	lasso, run := modeltest.Lasso(t, "110(1)", m.Inputs), m.Begin()
	for step, want := range []string{
		"p 0 0:[_] 0:[_]",
		"p 1 -1:[_]a 1:[_]", // both rules fit, and the first is taken
		"p 2 -2:[_]aa 2:[_]",
		"q 2 -1:[a]a 2:[b]", // the input head stays
		"q 3 -1:[a]a 2:[c]", // a tape that is left out is left alone
		"q 4 0:[a] 2:[c]",
		"q 5 1:[_] 2:[c]",
		"q 5 1:[_] 2:[c]", // a halt changes nothing
	} {
		if got := describe(m, run); got != want {
			t.Fatalf("after %d steps: %s, want %s", step, got, want)
		}
		if halted := run.Step(lasso.At(run.Read)) == nil; halted != (step >= 6) {
			t.Fatalf("after %d steps halted is %v", step, halted)
		}
	}
}

// The two-state busy beaver halts after six steps and leaves four marks (Radó, 1962).
func TestBusyBeaver(t *testing.T) {
	m := modeltest.Machine(t, `
kind: machine
tapes: [t]
start: A
states:
  A: [{read: {t: _}, write: {t: 1}, move: {t: R}, goto: B}, {move: {t: L}, goto: B}]
  B: [{read: {t: _}, write: {t: 1}, move: {t: L}, goto: A}, {move: {t: R}, goto: Z}]
  Z: []
accept: true`)
	run := m.Begin()
	for run.Read < 100 && run.Step("") != nil {
	}
	if got, want := describe(m, run), "Z 6 -2:11[1]1"; got != want {
		t.Errorf("%s, want %s", got, want)
	}
}
