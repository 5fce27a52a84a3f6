package turing

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// Automaton returns a deterministic automaton with the machine's language, if the machine has few
// enough configurations for that many bytes; otherwise the error is automata.ErrTooLarge.
//
// A state is a configuration in which a new letter has just come under the input head, less what the
// machine can never look at again. An edge covers all steps up to the next such configuration, and
// carries the marks of all their states. Halting is a missing edge.
func (m *Machine) Automaton(ctx context.Context, memory int) (*automata.Automaton, error) {
	u := unfolder{
		Explorer: automata.NewExplorer[unfolded](ctx, m.Inputs, m.Accept.Acceptance, memory),
		machine:  m,
		marks:    m.Accept.StateMarks(len(m.States)),
		uses:     m.tapeUses(),
		guards:   map[*Rule]bdd.Node{},
	}
	u.Start = []int32{u.reach(m.Begin())}
	return u.Run(func(state unfolded) error {
		if state.run == nil {
			u.AddEdge(bdd.True, int32(u.Nodes()), state.idling)
			return nil
		}
		return u.follow(state.run, bdd.True, nil)
	})
}

// unfolded is a configuration or, if run is nil, a loop that never reads again and has these marks.
type unfolded struct {
	run    *Run
	idling int32
}

type unfolder struct {
	*automata.Explorer[unfolded]
	machine *Machine
	marks   []automata.Marks
	uses    []tapeUse
	guards  map[*Rule]bdd.Node
	key     []byte
}

// tapeUse says what any rule does with a tape.
type tapeUse struct{ read, left, right bool }

func (m *Machine) tapeUses() []tapeUse {
	uses := make([]tapeUse, len(m.Tapes))
	for _, state := range m.States {
		for _, rule := range state.Rules {
			for _, action := range rule.Actions {
				use := &uses[action.Tape]
				*use = tapeUse{use.read || action.Read != Any, use.left || action.Move == Left, use.right || action.Move == Right}
			}
		}
	}
	return uses
}

// forget cuts each tape down to what can still matter, with the head at position 0, and returns the
// key of what is left. The key is valid until the next call.
func (u *unfolder) forget(run *Run) []byte {
	u.key = binary.AppendUvarint(u.key[:0], uint64(run.State)+1)
	for i, use := range u.uses {
		tape, kept := &run.Tapes[i], Content{}
		first, last := tape.Span()
		for position := tape.Head; use.read && position <= last && (use.right || position == tape.Head); position++ {
			kept.right = append(kept.right, tape.At(position))
		}
		for position := tape.Head - 1; use.read && use.left && position >= first; position-- {
			kept.left = append(kept.left, tape.At(position))
		}
		*tape = kept
		for _, half := range [][]Symbol{kept.left, kept.right} {
			for _, symbol := range half {
				u.key = binary.AppendUvarint(u.key, uint64(symbol)+1)
			}
			u.key = append(u.key, 0)
		}
	}
	return u.key
}

func (u *unfolder) reach(run *Run) int32 {
	return u.Reach(u.forget(run), func() unfolded { return unfolded{run: run} })
}

func (u *unfolder) guard(rule *Rule) bdd.Node {
	guard, known := u.guards[rule]
	if !known {
		guard = rule.When.Diagram(u.Letters)
		u.guards[rule] = guard
	}
	return guard
}

// follow adds the edges for some letters, from a configuration that has passed through these marks
// since the letter arrived. It calls itself only for a proper part of the letters, and finds a loop
// that never reads by Brent's method.
func (u *unfolder) follow(run *Run, letters bdd.Node, passed automata.Marks) error {
	var anchor []byte
	var sinceAnchor automata.Marks
	for steps := 1; ; steps++ {
		passed = passed.Plus(u.marks[run.State])
		sinceAnchor.AddAll(u.marks[run.State])
		rule, err := u.branch(run, &letters, passed)
		if rule == nil {
			return err
		}
		run.take(rule)
		key := u.forget(run)
		if slices.Equal(key, anchor) {
			idling := u.MarkSet(sinceAnchor)
			sink := u.Reach(binary.AppendUvarint([]byte{0}, uint64(idling)), func() unfolded { return unfolded{idling: idling} })
			u.AddEdge(letters, sink, idling)
			return nil
		}
		if steps&(steps-1) == 0 {
			anchor, sinceAnchor = slices.Clone(key), nil
		}
		if err := u.Spend(32 + len(key)); err != nil {
			return err
		}
	}
}

// branch shares the letters out among the rules that fit, and follows each part, unless all the
// letters that are left go to one rule that does not read: that rule is returned instead.
func (u *unfolder) branch(run *Run, letters *bdd.Node, passed automata.Marks) (*Rule, error) {
	rules := u.machine.States[run.State].Rules
	for i := 0; i < len(rules) && *letters != bdd.False; i++ {
		rule := &rules[i]
		if !run.scans(rule) {
			continue
		}
		part := u.Letters.And(*letters, u.guard(rule))
		if part == *letters && rule.Stay {
			return rule, nil
		}
		if part == bdd.False {
			continue
		}
		*letters = u.Letters.Without(*letters, part)
		next := run.Clone()
		next.take(rule)
		if !rule.Stay {
			u.AddEdge(part, u.reach(next), u.MarkSet(passed))
		} else if err := u.follow(next, part, passed); err != nil {
			return nil, err
		}
		if err := u.Spend(16); err != nil {
			return nil, err
		}
	}
	return nil, nil
}
