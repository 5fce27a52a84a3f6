// Package merge proves that networks agree because they are built alike, whatever their dynamics.
//
// It applies to networks of any size and kind. Partition refinement guesses which cells are affine
// images of one another, and a separate induction proves it. If the conditions then speak of the
// same signals, that is the proof. If not, what is shared is cut to free inputs and the states of
// the remainder are listed. The engine never finds a witness.
//
// A cell is stepped again only when a class that it reads splits, so time is near linear in the
// weights. A remainder gets a fixed amount of work, and very little if little is shared.
package merge

import (
	"context"
	"errors"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/nets"
)

// Method names this engine in results.
const Method = "merge"

// Search is the engine. A side that is no network, such as an assumption, may have either verdict.
func Search(ctx context.Context, search *query.Search) error {
	s, goal := &system{inputs: len(search.Inputs)}, search.Goal
	conditions := make([]*automata.Condition, len(search.Sides))
	for i, side := range search.Sides {
		if source, ok := side.Model.(query.NetworkSource); ok {
			s.add(source.Network(), side.Wires)
			conditions[i] = source.Network().Meaningful
		} else {
			goal = automata.Or(query.Given(goal, i, false), query.Given(goal, i, true))
		}
	}
	if len(s.outputs) < 2 {
		return errors.ErrUnsupported
	}
	err := s.prove(ctx, func(m *merged) error { return m.refute(ctx, goal, conditions) })
	if err == nil {
		search.Prove(Method)
	}
	return err
}

// refute returns nil if no stream satisfies a goal over the conditions. Those that are not nil
// belong to the system's networks, in order.
func (m *merged) refute(ctx context.Context, goal automata.Formula, conditions []*automata.Condition) error {
	signals, err := m.outputSignals()
	if err != nil {
		return err
	}
	var atoms []automata.Formula
	offsets := make([]int, len(conditions))
	for side, condition := range conditions {
		if offsets[side] = len(atoms); condition != nil {
			for _, atom := range condition.Atoms {
				atoms = append(atoms, m.earliest(atom.Substitute(func(output int) automata.Formula { return signals[0][output] })))
			}
			signals = signals[1:]
		}
	}
	overAtoms := goal.Substitute(func(side int) automata.Formula {
		return conditions[side].AsFormula().Substitute(func(atom int) automata.Formula { return automata.Var(offsets[side] + atom) })
	})
	if proved, err := m.contradictory(ctx, overAtoms, atoms); proved || err != nil {
		return err
	}
	overMarks := automata.GoalOf(goal, func(side int) automata.Goal { return conditions[side].Goal(offsets[side], true) })
	return m.finish(ctx, atoms, func(remainder *automata.Automaton) (bool, error) {
		lasso, err := remainder.FindLasso(ctx, overMarks)
		return lasso != nil, err
	})
}

// outputSignals returns each network's outputs as formulas over binary classes.
func (m *merged) outputSignals() ([][]automata.Formula, error) {
	signals := make([][]automata.Formula, len(m.outputs))
	for network, outputs := range m.outputs {
		for _, index := range outputs {
			signal, ok := m.output(index)
			if !ok {
				return nil, errors.ErrUnsupported
			}
			signals[network] = append(signals[network], signal)
		}
	}
	return signals, nil
}

// SameOutputs tries to prove that two networks with the same inputs, and equally many outputs, have
// the same Boolean state at every time on every stream. If it cannot, the error says why. It has no
// candidate to offer, since a word of the remainder need not be one of the networks.
func SameOutputs(ctx context.Context, left, right *nets.Network) (proved bool, candidate automata.Word, err error) {
	if len(left.Inputs) != len(right.Inputs) || left.Count(nets.Output) != right.Count(nets.Output) {
		return false, nil, errors.ErrUnsupported
	}
	s, wires := &system{inputs: len(left.Inputs)}, automata.SameWires(len(left.Inputs))
	s.add(left, wires)
	s.add(right, wires)
	err = s.prove(ctx, func(m *merged) error { return m.matchOutputs(ctx) })
	return err == nil, nil, err
}

func (m *merged) matchOutputs(ctx context.Context) error {
	signals, err := m.outputSignals()
	if err != nil {
		return err
	}
	var differences []automata.Formula
	for i, left := range m.outputs[0] {
		if right := m.outputs[1][i]; m.cells[left].start != m.cells[right].start {
			return errRemainder
		} else if m.ties[left].class != m.ties[right].class {
			differences = append(differences, automata.Xor(signals[0][i], signals[1][i]))
		}
	}
	if len(differences) == 0 {
		return nil
	}
	return m.finish(ctx, []automata.Formula{automata.Or(differences...)}, func(remainder *automata.Automaton) (bool, error) {
		return slices.ContainsFunc(remainder.Marks, func(set int32) bool { return remainder.MarkSets[set].Has(0) }), nil
	})
}
