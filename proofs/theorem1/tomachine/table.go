package tomachine

import (
	"cmp"
	"slices"

	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/certificate/sweeps"
)

// The symbols of every tape, after the blank.
const (
	zero turing.Symbol = iota + 1
	one
)

// table collects a machine's states in order. Rules name their targets, which may come later.
type table struct {
	machine               *turing.Machine
	inputs, tapes, states map[string]int
	targets               []string // of every rule, in order
}

func newTable(inputs, tapes []string) *table {
	t := &table{machine: &turing.Machine{Inputs: inputs}, inputs: numbered(inputs), tapes: numbered(tapes), states: map[string]int{}}
	symbols := []string{turing.Blank: turing.BlankName, zero: sweeps.Zero, one: sweeps.One}
	for _, name := range tapes {
		t.machine.Tapes = append(t.machine.Tapes, turing.Tape{Name: name, Symbols: symbols})
	}
	return t
}

func numbered(names []string) map[string]int {
	numbers := make(map[string]int, len(names))
	for i, name := range names {
		numbers[name] = i
	}
	return numbers
}

// state begins a state. The first one is the start.
func (t *table) state(name string) {
	t.states[name] = len(t.machine.States)
	t.machine.States = append(t.machine.States, turing.State{Name: name})
}

// rule adds a rule to the latest state.
func (t *table) rule(rule turing.Rule, target string) {
	state := &t.machine.States[len(t.machine.States)-1]
	state.Rules = append(state.Rules, rule)
	t.targets = append(t.targets, target)
}

// link resolves the rules' targets and returns the machine.
func (t *table) link() *turing.Machine {
	targets := t.targets
	for _, state := range t.machine.States {
		for i := range state.Rules {
			state.Rules[i].Goto = t.states[targets[i]]
		}
		targets = targets[len(state.Rules):]
	}
	return t.machine
}

// on returns the rule's action on a tape, which it adds if there is none yet.
func (t *table) on(rule *turing.Rule, tape string) *turing.Action {
	index := t.tapes[tape]
	at, found := slices.BinarySearchFunc(rule.Actions, index, func(a turing.Action, index int) int { return cmp.Compare(a.Tape, index) })
	if !found {
		rule.Actions = slices.Insert(rule.Actions, at, rule.On(index))
	}
	return &rule.Actions[at]
}
