package turing

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// alwaysFits reports whether the rule asks nothing of the letter or the tapes.
func (r Rule) alwaysFits() bool { return r.When.IsTrue() && !r.scansTapes() }

func (r Rule) scansTapes() bool {
	return slices.ContainsFunc(r.Actions, func(a Action) bool { return a.Read != Any })
}

func (s State) mayHalt() bool {
	if slices.ContainsFunc(s.Rules, Rule.alwaysFits) {
		return false
	}
	covered, err := s.coversAllLetters()
	return !covered || err != nil
}

// coversAllLetters reports whether each letter fits a rule that scans no tape.
func (s State) coversAllLetters() (covered bool, err error) {
	defer bdd.Catch(&err)
	var guards []automata.Formula
	for _, rule := range s.Rules {
		if !rule.scansTapes() {
			guards = append(guards, rule.When)
		}
	}
	return automata.Or(guards...).Diagram(bdd.New(context.Background())) == bdd.True, nil
}

// MayHalt is false if in every state each letter fits a rule that scans no tape.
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
