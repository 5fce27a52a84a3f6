// Package turing defines deterministic Muller Turing machines, their files, and their runs.
//
// A machine has a one-way input head and any number of two-way work tapes that start blank. In each
// state the first rule that fits is taken. If none fits the machine halts, and a run that halts
// rejects. A run that goes on forever is judged by its recurring states, even if it has stopped
// reading.
package turing

import "github.com/omeganet/omeganet/automata"

// Symbol is an index into a tape's Symbols.
type Symbol int32

const (
	// Blank is the symbol that fills every tape at the start.
	Blank Symbol = 0
	// Any, as Action.Read, fits every symbol.
	Any Symbol = -1
	// Keep, as Action.Write, leaves the symbol as it is.
	Keep Symbol = -1
)

// BlankName is how files write Blank.
const BlankName = "_"

// Move is the displacement of a head.
type Move int8

// The moves of a head.
const (
	Left  Move = -1
	Still Move = 0
	Right Move = 1
)

// Machine is a deterministic Muller Turing machine. It is not changed once built.
type Machine struct {
	Inputs []string
	Tapes  []Tape
	States []State
	Start  int
	// Accept has one variable for each state.
	Accept automata.Condition
}

// Tape names a work tape and its alphabet, in which Symbols[Blank] is BlankName.
type Tape struct {
	Name    string
	Symbols []string
}

// State is a named list of rules, of which the first that fits is taken.
type State struct {
	Name  string
	Rules []Rule
}

// Rule is one step of a machine.
type Rule struct {
	// When must hold of the letter under the input head.
	When automata.Formula
	// Actions are in increasing order of tape. A tape that has none fits and is left alone.
	Actions []Action
	// Stay keeps the input head where it is.
	Stay bool
	Goto int
}

// Action is what a rule asks of one tape and does to it: read, then write, then move.
type Action struct {
	Tape        int
	Read, Write Symbol
	Move        Move
}

// On returns the rule's action on a tape.
func (r *Rule) On(tape int) Action {
	for _, action := range r.Actions {
		if action.Tape == tape {
			return action
		}
	}
	return Action{Tape: tape, Read: Any, Write: Keep}
}

// StateNames returns the names of the states, in order.
func (m *Machine) StateNames() []string {
	names := make([]string, len(m.States))
	for i, state := range m.States {
		names[i] = state.Name
	}
	return names
}

// RuleCount returns the number of rules in all states.
func (m *Machine) RuleCount() int {
	count := 0
	for _, state := range m.States {
		count += len(state.Rules)
	}
	return count
}
