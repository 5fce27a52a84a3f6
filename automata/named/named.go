// Package named reads `kind: automaton`, the form of an ω-automaton that people write by hand.
//
// The file is a machine's, with only `when` and `goto` in its rules. Every rule that fits applies,
// and a stream is accepted if some run is.
package named

import (
	"context"
	"encoding/binary"
	"math"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

// Automaton is an automaton whose states have names.
type Automaton struct {
	*automata.Automaton
	// Name names a state of the Automaton, which has only those that are reachable.
	Name func(state int32) string
	// Declared counts the states in the file.
	Declared int
	// Accept is the condition as a person reads it.
	Accept string
	// Alternating says that the file has universal branching, so the Automaton has new states of its own.
	Alternating bool
}

type rule struct {
	when    automata.Formula
	targets []int
}

// Decode reads an automaton from a parsed file.
func Decode(ctx context.Context, root yamldoc.Node) (*Automaton, error) {
	root.Header("automaton", "inputs", "start", "states", "accept")
	inputs, states := yamldoc.Names{Noun: "input"}, yamldoc.Names{Noun: "state"}
	inputs.DeclareAll(root.Field("inputs"))
	entries := root.Required("states").Entries("a mapping from states to their rules")
	for _, entry := range entries {
		states.Declare(entry.Key)
	}
	rules := make([][]rule, len(entries))
	for state, entry := range entries {
		for _, node := range entry.Value.List("a list of rules, each after a dash") {
			node.Only("a rule, such as {when: u, goto: next}", "when", "goto")
			rules[state] = append(rules[state], rule{automata.DecodeGuard(node.Field("when"), &inputs), states.LookupAll(node.Required("goto"))})
		}
	}
	starts := states.LookupAll(root.Required("start"))
	accept := automata.DecodeCondition(root.Required("accept"), &states, func(node yamldoc.Node) int {
		state, _ := states.Lookup(node)
		return state
	}, automata.Var)
	if err := root.Err(); err != nil {
		return nil, err
	}
	named, marks := &Automaton{Declared: len(entries), Accept: accept.Describe(states.List)}, accept.StateMarks(len(entries))
	var names []string
	named.Name = func(state int32) string { return names[state] }
	e := automata.NewExplorer[int](ctx, inputs.List, accept.Acceptance, math.MaxInt)
	reach := func(state int) int32 {
		return e.Reach(binary.AppendUvarint(nil, uint64(state)), func() int {
			names = append(names, states.List[state])
			return state
		})
	}
	for _, start := range starts {
		if known := len(names); int(reach(start)) == known {
			e.Start = append(e.Start, int32(known))
		}
	}
	var err error
	named.Automaton, err = e.Run(func(state int) error {
		for _, rule := range rules[state] {
			letters := rule.when.Diagram(e.Letters)
			for i := 0; i < len(rule.targets) && letters != bdd.False; i++ {
				e.AddEdge(letters, reach(rule.targets[i]), e.MarkSet(marks[state]))
			}
		}
		return nil
	})
	return named, err
}
