package randmodel

import (
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
)

// MachineShape says what kind of machine to draw.
type MachineShape struct {
	Inputs, States, Tapes int
	// Symbols is the size of each tape's alphabet, blank included.
	Symbols int
	// Rules is the most rules that a state has.
	Rules int
}

// AnyMachineShape draws the shape of a small machine.
func AnyMachineShape(r Source, inputs int) MachineShape {
	return MachineShape{Inputs: inputs, States: Between(r, 1, 4), Tapes: r.IntN(3), Symbols: Between(r, 2, 3), Rules: Between(r, 2, 4)}
}

// Machine draws a machine that a file can hold. Most states end in a rule that always fits; the
// others may halt. One rule in four does not read.
func Machine(r Source, shape MachineShape) *turing.Machine {
	m := &turing.Machine{Inputs: Names("u", shape.Inputs), Start: r.IntN(shape.States)}
	for _, name := range Names("t", shape.Tapes) {
		m.Tapes = append(m.Tapes, turing.Tape{Name: name, Symbols: append([]string{turing.BlankName}, Names("s", shape.Symbols-1)...)})
	}
	for _, name := range Names("q", shape.States) {
		var rules []turing.Rule
		for left := Between(r, 1, shape.Rules); left > 0; left-- {
			rules = append(rules, shape.rule(r, left > 1 || OneIn(r, 8)))
			if _, later, _ := turing.Shadowed(rules); later >= 0 {
				rules = rules[:later]
			}
		}
		m.States = append(m.States, turing.State{Name: name, Rules: rules})
	}
	m.Accept = condition(r, shape.States, func() int { return r.IntN(shape.States) }, automata.Var)
	return m
}

func (shape MachineShape) rule(r Source, guarded bool) turing.Rule {
	rule := turing.Rule{Goto: r.IntN(shape.States), Stay: OneIn(r, 4)}
	if guarded && !OneIn(r, 3) {
		rule.When = Formula(r, shape.Inputs, min(shape.Inputs-1, 1))
	}
	for tape := range shape.Tapes {
		action := turing.Action{Tape: tape, Read: turing.Any, Write: turing.Keep, Move: turing.Move(Between(r, -1, 1))}
		if guarded && (rule.When.IsTrue() && tape == 0 || OneIn(r, 2)) {
			action.Read = turing.Symbol(r.IntN(shape.Symbols))
		}
		if !OneIn(r, 3) {
			action.Write = turing.Symbol(r.IntN(shape.Symbols))
		}
		if action != (&turing.Rule{}).On(tape) {
			rule.Actions = append(rule.Actions, action)
		}
	}
	return rule
}
