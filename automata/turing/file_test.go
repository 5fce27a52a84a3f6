package turing_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

// awkward holds names that YAML or the formula parser would take for something else.
var awkward = []string{
	"y", "no", "on", "true", "false", "null", "Null", "~", "010", "1e3", "0", "1", "-1", "and", "or", "not", "Inf", "Fin",
	"!u", "a b", " a", "a ", "a,b", "a;b", "a: b", "a#b", "a #b", "#", "[", "]", "{", "}", "-", "---", "?", "*a", "&a", "|", ">", "%", "@", "`",
	"'", `"`, `a"b`, `\`, `a\`, "(", ")", "a&b", "<<", "=", "é", "状態", "\u00a0", "\u2028", "\ufeff", "goto", "kind", "L", strings.Repeat("long", 300),
}

func rename(t *rapid.T, m *turing.Machine) {
	draw := func() []string { return rapid.Permutation(awkward).Draw(t, "names") }
	copy(m.Inputs, draw())
	states, tapes := draw(), draw()
	for i := range m.States {
		m.States[i].Name = states[i]
	}
	for i := range m.Tapes {
		m.Tapes[i].Name = tapes[i]
		// A file may read a symbol that looks like a wildcard only if it also writes it.
		copy(m.Tapes[i].Symbols[1:], slices.DeleteFunc(draw(), func(name string) bool {
			return slices.Contains([]string{"null", "Null", "~", "!u", "?", "\u00a0", "\u2028"}, name)
		}))
	}
}

// sameRule compares symbols by name, since a file does not keep their numbers.
func sameRule(a, b *turing.Machine, left, right turing.Rule) bool {
	name := func(m *turing.Machine, tape int, symbol turing.Symbol) string {
		if symbol < 0 {
			return ""
		}
		return m.Tapes[tape].Symbols[symbol]
	}
	for _, letter := range automata.Alphabet(len(a.Inputs)) {
		if left.When.Holds(letter) != right.When.Holds(letter) {
			return false
		}
	}
	return left.Goto == right.Goto && left.Stay == right.Stay && slices.EqualFunc(left.Actions, right.Actions, func(x, y turing.Action) bool {
		return x.Tape == y.Tape && x.Move == y.Move &&
			name(a, x.Tape, x.Read) == name(b, y.Tape, y.Read) && name(a, x.Tape, x.Write) == name(b, y.Tape, y.Write)
	})
}

// acceptsStates judges the set of states whose bits are set.
func acceptsStates(m *turing.Machine, set int) bool {
	var recurring automata.Marks
	for state, marks := range m.Accept.StateMarks(len(m.States)) {
		if set>>state&1 == 1 {
			recurring.AddAll(marks)
		}
	}
	return m.Accept.Accepts(recurring)
}

func checkRoundTrip(t rapid.TB, m *turing.Machine) {
	t.Helper()
	text := m.String()
	back, err := turing.Parse("written", text)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	same := slices.Equal(back.Inputs, m.Inputs) && back.Start == m.Start &&
		slices.EqualFunc(m.Tapes, back.Tapes, func(a, b turing.Tape) bool { return a.Name == b.Name }) &&
		slices.EqualFunc(m.States, back.States, func(a, b turing.State) bool {
			return a.Name == b.Name && slices.EqualFunc(a.Rules, b.Rules, func(x, y turing.Rule) bool { return sameRule(m, back, x, y) })
		})
	for set := 1; same && set < 1<<len(m.States); set++ {
		same = acceptsStates(m, set) == acceptsStates(back, set)
	}
	if !same {
		t.Fatalf("wrote\n%s\nread back\n%v", text, back)
	}
}

func TestRandomMachinesSurviveTheirFiles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		m := randmodel.Machine(r, randmodel.AnyMachineShape(r, r.IntN(4)))
		rename(t, m)
		checkRoundTrip(t, m)
	})
}

func TestEachAwkwardNameInEachPlace(t *testing.T) {
	for _, name := range awkward {
		for _, accept := range []string{"Inf(q) & Fin(end)", "[[q], [q, end]]"} {
			m := modeltest.Machine(t, `{kind: machine, inputs: [u], tapes: [t], start: q, accept: `+accept+`, states: {
				q: [{when: "!u", read: {t: a}, write: {t: a}, move: {t: L}, goto: q}, {when: u, stay: true, goto: end}], end: []}}`)
			m.Inputs[0], m.Tapes[0].Name, m.Tapes[0].Symbols[1], m.States[0].Name = name, name, name, name
			t.Run(name[:min(len(name), 10)], func(t *testing.T) { checkRoundTrip(t, m) })
		}
	}
}

const valid = `kind: machine
inputs: [u]
tapes: [t]
start: even
states:
  even:
    - {when: u, read: {t: _}, write: {t: a}, move: {t: R}, goto: odd}
    - {goto: even}
  odd:
    - {stay: true, goto: even}
accept: Inf(even)
`

func TestErrorsGiveLineAndCause(t *testing.T) {
	modeltest.Machine(t, valid)
	for _, c := range []struct {
		from, to string
		line     int
		cause    string
	}{
		{"kind: machine", "kind: network", 1, `"network"`},
		{"kind: machine", "kind: machine\nformat: 2", 2, "format 2"},
		{"tapes:", "tape:", 3, `unknown key "tape"`},
		{"[u]", "[u, u]", 2, "declared twice"},
		{"[t]", "[t, t]", 3, "declared twice"},
		{"start: even\n", "", 1, `"start" is missing`},
		{"start: even", "start: evn", 4, `unknown state "evn"`},
		{"start: even", "start: [even, odd]", 4, "found a list"},
		{"  odd:", "  even:", 9, "repeated"},
		{"    - {stay", "    {stay", 10, "a list of rules"},
		{"{goto: even}", "even", 8, "expected a rule"},
		{"{goto: even}", "{stay: true}", 8, `"goto" is missing`},
		{"{goto: even}", "{goto: even, goto: odd}", 8, "repeated"},
		{"{goto: even}", "{go: even}", 8, `unknown key "go"`},
		{"goto: odd", "goto: old", 7, `unknown state "old"`},
		{"when: u", "when: v", 7, `unknown input "v"`},
		{"when: u", "when: u &", 7, "expected"},
		{"when: u", "when: !u ", 7, "quote the formula"},
		{"read: {t: _}", "read: {s: _}", 7, `unknown tape "s"`},
		{"read: {t: _}", "read: a", 7, "a mapping by tape"},
		{"write: {t: a}", "write: {t: }", 7, "a symbol, or _ for blank"},
		{"write: {t: a}", "write: {t: a, t: b}", 7, "repeated"},
		{"{t: R}", "{t: up}", 7, `unknown move "up"`},
		{"stay: true", "stay: maybe", 10, "true or false"},
		{"when: u, read: {t: _}, ", "", 8, "the rule on line 7 covers it"},
		{"accept: Inf(even)\n", "", 1, `"accept" is missing`},
		{"Inf(even)", "Inf(u)", 11, `unknown state "u"`},
		{"Inf(even)", "[even, odd]", 11, "a row of the Muller table"},
		{"Inf(even)", "[[even, old]]", 11, `unknown state "old"`},
	} {
		m, err := turing.Parse("m.yaml", strings.Replace(valid, c.from, c.to, 1))
		fault, located := errors.AsType[*yamldoc.Error](err)
		if m != nil || !located || fault.File != "m.yaml" || fault.Line != c.line || !strings.Contains(fault.Cause.Error(), c.cause) {
			t.Errorf("with %q for %q: got %v, want line %d and %q", c.to, c.from, err, c.line, c.cause)
		}
	}
}

// Deleting any one stretch of a file gives a machine that can be written, or an error with a line.
func TestDamagedFiles(t *testing.T) {
	for start := range len(valid) {
		for _, length := range []int{1, 2, 5, 12, 40, len(valid)} {
			text := valid[:start] + valid[min(start+length, len(valid)):]
			m, err := turing.Parse("m.yaml", text)
			if err == nil {
				checkRoundTrip(t, m)
			} else if fault, located := errors.AsType[*yamldoc.Error](err); !located || fault.Line < 1 {
				t.Errorf("%v has no line\n%s", err, text)
			}
		}
	}
}
