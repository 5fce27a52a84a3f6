package turing

import (
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

// String returns the machine's file. A file lists no alphabets, so reading it back may number a
// tape's symbols differently, and drops those that no rule mentions.
func (m *Machine) String() string {
	var w yamldoc.Writer
	m.Encode(&w)
	return string(w.Bytes())
}

// Encode writes the machine's file.
func (m *Machine) Encode(w *yamldoc.Writer) {
	w.Header("machine")
	w.Field("inputs", yamldoc.Strings(m.Inputs))
	if len(m.Tapes) > 0 {
		tapes := make([]string, len(m.Tapes))
		for i, tape := range m.Tapes {
			tapes[i] = tape.Name
		}
		w.Field("tapes", yamldoc.Strings(tapes))
	}
	names := m.StateNames()
	w.Field("start", yamldoc.String(names[m.Start]))
	w.Nest("states", func() {
		for _, state := range m.States {
			if len(state.Rules) == 0 {
				w.Field(state.Name, yamldoc.List())
				continue
			}
			w.Nest(state.Name, func() {
				for _, rule := range state.Rules {
					w.Item(m.encodeRule(rule))
				}
			})
		}
	})
	w.Field("accept", m.Accept.Encode(names, func(state automata.Marks) yamldoc.Value {
		return yamldoc.String(names[slices.Collect(state.All())[0]])
	}))
}

func (m *Machine) encodeRule(rule Rule) yamldoc.Value {
	var fields, reads, writes, moves []yamldoc.Value
	if !rule.When.IsTrue() {
		fields = append(fields, yamldoc.Pair("when", yamldoc.String(rule.When.Format(m.Inputs))))
	}
	for _, action := range rule.Actions {
		tape := m.Tapes[action.Tape]
		if action.Read != Any {
			reads = append(reads, yamldoc.Pair(tape.Name, yamldoc.String(tape.Symbols[action.Read])))
		}
		if action.Write != Keep {
			writes = append(writes, yamldoc.Pair(tape.Name, yamldoc.String(tape.Symbols[action.Write])))
		}
		if action.Move != Still {
			moves = append(moves, yamldoc.Pair(tape.Name, yamldoc.String(moveNames[action.Move-Left])))
		}
	}
	byTape := func(key string, pairs []yamldoc.Value) {
		if len(pairs) > 0 {
			fields = append(fields, yamldoc.Pair(key, yamldoc.Map(pairs...)))
		}
	}
	byTape("read", reads)
	byTape("write", writes)
	byTape("move", moves)
	if rule.Stay {
		fields = append(fields, yamldoc.Pair("stay", "true"))
	}
	return yamldoc.Map(append(fields, yamldoc.Pair("goto", yamldoc.String(m.States[rule.Goto].Name)))...)
}
