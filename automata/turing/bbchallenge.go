package turing

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet/automata"
)

// ParseBeaver reads a machine in the bbchallenge format, such as 1RB1LB_1LA1RZ: a row for each of the
// states A, B and so on, which tells for each symbol what to write, where to move and what state is next.
// The machine has no inputs, its blank is the symbol 0, and it accepts if it runs forever.
//
// As in the busy beaver game, the step that halts is counted. So ---, Z and, unless it has a row, H all lead
// to a last state Z that has no rules.
func ParseBeaver(code string) (*Machine, error) {
	const width, mostStates, mostSymbols = 3, 25, 10
	code = strings.TrimSpace(code)
	if strings.ContainsFunc(code, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, errors.New("expected rows such as 1RB1LB with _ between them, and no spaces or other signs")
	}
	rows := strings.SplitN(strings.ToUpper(code), "_", mostStates+1)
	symbols := len(rows[0]) / width
	if len(rows) > mostStates || symbols > mostSymbols {
		return nil, fmt.Errorf("the format has room for %d states and %d symbols, and rows have _ between them", mostStates, mostSymbols)
	}
	m := &Machine{Tapes: []Tape{{Name: "t", Symbols: []string{BlankName}}}, Accept: automata.FormulaCondition(automata.True(), nil)}
	for symbol := 1; symbol < symbols; symbol++ {
		m.Tapes[0].Symbols = append(m.Tapes[0].Symbols, strconv.Itoa(symbol))
	}
	halts := false
	for i, row := range rows {
		state := State{Name: string(rune('A' + i))}
		if len(row) != width*max(symbols, 1) {
			return nil, fmt.Errorf("state %s: %q has %d characters, and should have %d: three, such as 1RB or ---, for each symbol", state.Name, row, len(row), width*max(symbols, 1))
		}
		for read := range symbols {
			rule, err := beaverRule(row[width*read:][:width], Symbol(read), symbols, len(rows))
			if err != nil {
				return nil, fmt.Errorf("state %s, symbol %d: %w", state.Name, read, err)
			}
			state.Rules, halts = append(state.Rules, rule), halts || rule.Goto == len(rows)
		}
		m.States = append(m.States, state)
	}
	if halts {
		m.States = append(m.States, State{Name: "Z"})
	}
	return m, nil
}

func beaverRule(text string, read Symbol, symbols, states int) (Rule, error) {
	rule := Rule{When: automata.True(), Actions: []Action{{Read: read, Write: Keep}}, Goto: states}
	if text == "---" {
		return rule, nil
	}
	write, move, next := int(text[0])-'0', text[1], int(text[2])-'A'
	switch {
	case write < 0 || write >= symbols:
		return rule, fmt.Errorf("%q should begin with a symbol from 0 to %d", text, symbols-1)
	case move != 'L' && move != 'R':
		return rule, fmt.Errorf("%q should move L or R", text)
	case next >= 0 && next < states:
		rule.Goto = next
	case text[2] != 'Z' && text[2] != 'H':
		return rule, fmt.Errorf("%q leads to a state that has no row; the last is %c, and Z halts", text, 'A'+states-1)
	}
	rule.Actions[0].Write, rule.Actions[0].Move = Symbol(write), Right
	if move == 'L' {
		rule.Actions[0].Move = Left
	}
	return rule, nil
}
