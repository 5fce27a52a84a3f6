package turing

import (
	"slices"

	"github.com/omeganet/omeganet/automata"
)

// alwaysFits reports whether the rule asks nothing of the letter or the tapes.
func (r Rule) alwaysFits() bool {
	return r.When.IsTrue() && !slices.ContainsFunc(r.Actions, func(a Action) bool { return a.Read != Any })
}

func (s State) mayHalt() bool { return !slices.ContainsFunc(s.Rules, Rule.alwaysFits) }

// MayHalt is false if every state has a rule that always fits.
func (m *Machine) MayHalt() bool { return slices.ContainsFunc(m.States, State.mayHalt) }

// WithoutHalting returns a machine that, where this one halts, enters a new last state and stays there.
// Its condition is left for the caller to set.
func (m *Machine) WithoutHalting() *Machine {
	name := "halted"
	for names := m.StateNames(); slices.Contains(names, name); {
		name += "_"
	}
	total := *m
	total.States, total.Accept = append(slices.Clone(m.States), State{Name: name}), automata.Condition{}
	for i, state := range total.States {
		if state.mayHalt() {
			total.States[i].Rules = append(slices.Clip(state.Rules), Rule{Goto: len(m.States)})
		}
	}
	return &total
}
