package bench

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// countdown copies a number to tape a, lowest bit first, from the odd letters of its input for as long as
// the even ones are 1. It then counts down. Below zero it halts unless the number of bits is a multiple of five, which
// the deciders cannot count, so no verdict is had without the steps.
// Extra ends the last rule, and may add states that lead on to back.
func countdown(tapes, extra string) string {
	return `kind: machine
inputs: [u]
tapes: [` + tapes + `]
start: more
accept: "true"
states:
  more: [{when: u, goto: copy}, {move: {a: L}, goto: back}]
  copy: [{when: u, write: {a: i}, move: {a: R}, goto: more}, {write: {a: o}, move: {a: R}, goto: more}]
  back: [{read: {a: _}, move: {a: R}, goto: borrow}, {move: {a: L}, goto: back}]
  seen0: [{read: {a: i}, move: {a: L}, goto: seen1}, {goto: seen0}]
  seen1: [{read: {a: i}, move: {a: L}, goto: seen2}]
  seen2: [{read: {a: i}, move: {a: L}, goto: seen3}]
  seen3: [{read: {a: i}, move: {a: L}, goto: seen4}]
  seen4: [{read: {a: i}, move: {a: L}, goto: seen0}]
  borrow: [{read: {a: _}, move: {a: L}, goto: seen0}, {read: {a: o}, write: {a: i}, move: {a: R}, goto: borrow}, {read: {a: i}, write: {a: o}, move: {a: L}, goto: ` + extra
}

// countUp adds one to the number on a tape, and goes on to a state.
func countUp(tape, then string) string {
	return strings.NewReplacer("T", tape, "N", then).Replace(`  carry_T: [{read: {T: i}, write: {T: o}, move: {T: R}, goto: carry_T}, {write: {T: i}, move: {T: L}, goto: back_T}]
  back_T: [{read: {T: _}, move: {T: R}, goto: N}, {move: {T: L}, goto: back_T}]
`)
}

// busyBeaver writes out a machine in the notation of bbchallenge, with an input that it ignores.
func busyBeaver(code string) (string, error) {
	m, err := turing.ParseBeaver(code)
	if err != nil {
		return "", err
	}
	m.Inputs = []string{"u"}
	return m.String(), nil
}

// machineRuns asks after how many steps a machine halts, which is some tens of millions.
func machineRuns(b *Bench) ([]Case, error) {
	champion := "1RB1LC_1RC1RB_1RD0LE_1LA1LD_1RZ0LA"
	if b.Small {
		champion = "1RB1LB_1LA1RZ"
	}
	beaver, err := busyBeaver(champion)
	if err != nil {
		return nil, err
	}
	var cases []Case
	for _, machine := range []struct {
		name, text string
		bits       int
	}{
		{"busy-beaver", beaver, 1},
		{"1-tape-counter", countdown("a", "back}]\n"), 24},
		{"2-tape-counter", countdown("a, b", "carry_b}]\n"+countUp("b", "back")), 22},
		{"3-tape-counter", countdown("a, b, c", "carry_b}]\n"+countUp("b", "carry_c")+countUp("c", "back")), 22},
	} {
		source, word := machine.name+".yaml", ""
		for _, bit := range randmodel.Word(b.Random, 1, b.size(machine.bits, 4)-1) {
			word += "1" + string(bit)
		}
		word += "110"
		if err := b.write(source, machine.text); err != nil {
			return nil, err
		}
		model, err := omeganet.Parse(b.Context, source, machine.text)
		if err != nil {
			return nil, err
		}
		m := model.(*omeganet.Machine).Table
		symbols := len(m.Tapes[0].Symbols)
		if err := b.write(machine.name+".table", transitionTable(m, symbols)); err != nil {
			return nil, err
		}
		peer, err := b.buildPeer("machine", machine.name, fmt.Sprint("-DTAPES=", len(m.Tapes)), fmt.Sprint("-DSYMBOLS=", symbols))
		if err != nil {
			return nil, err
		}
		cases = append(cases, Case{Name: machine.name, Ours: b.us(haltedAt, "accepts", "--json", source, word+"(0)"), Peers: []Contestant{
			{"C loop", []string{peer, machine.name + ".table", word, strconv.Itoa(m.Start)}, func(output string, _ int) string { return strings.TrimSpace(output) }},
		}})
	}
	return cases, nil
}

func haltedAt(output string, _ int) string {
	var report struct {
		Steps json.Number `json:"halted_at"`
	}
	if json.Unmarshal([]byte(output), &report) != nil {
		return ""
	}
	return report.Steps.String()
}

// transitionTable lists what a machine does in each state, on each of two letters,
// and with each choice of that many symbols under its heads.
func transitionTable(m *turing.Machine, symbols int) string {
	var text strings.Builder
	var list func(rules []turing.Rule, scanned []turing.Symbol)
	list = func(rules []turing.Rule, scanned []turing.Symbol) {
		if tape := len(scanned); tape < len(m.Tapes) {
			for symbol := range turing.Symbol(symbols) {
				list(slices.DeleteFunc(slices.Clone(rules), func(rule turing.Rule) bool {
					return rule.On(tape).Read != turing.Any && rule.On(tape).Read != symbol
				}), append(scanned, symbol))
			}
			return
		}
		rule, advance := turing.Rule{Goto: -1}, 1 // it halts if none fits
		if len(rules) > 0 {
			rule = rules[0]
		}
		if rule.Stay {
			advance = 0
		}
		fmt.Fprintln(&text, rule.Goto, advance)
		for tape, symbol := range scanned {
			if written := rule.On(tape).Write; written != turing.Keep {
				symbol = written
			}
			fmt.Fprintln(&text, symbol, rule.On(tape).Move)
		}
	}
	for _, state := range m.States {
		for _, letter := range automata.Alphabet(1) {
			list(slices.DeleteFunc(slices.Clone(state.Rules), func(rule turing.Rule) bool { return !rule.When.Holds(letter) }), nil)
		}
	}
	return text.String()
}
