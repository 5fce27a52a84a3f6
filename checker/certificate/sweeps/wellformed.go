package sweeps

import (
	"errors"
	"fmt"
	"slices"

	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/certificate/internal/wellformed"
	"github.com/omeganet/omeganet/nets"
)

// checkSource makes sure of all that the later checks assume of a network.
func (c *checker) checkSource() error {
	n := c.source
	if n.Meaningful == nil {
		return nets.ErrNoLanguage
	}
	if n.Rounded && (n.Precision < 0 || n.Precision > nets.MaxPrecision) {
		return fmt.Errorf("the network's precision is not from 0 to %d", nets.MaxPrecision)
	}
	for i, cell := range n.Cells {
		if cell.Kind > nets.Output || i > 0 && cell.Kind < n.Cells[i-1].Kind {
			return fmt.Errorf("cell %q is out of the order of kinds", cell.Name)
		}
		if cell.Sum.Bias == nil || !termsWithin(cell.Sum.Inputs, len(n.Inputs)) || !termsWithin(cell.Sum.Cells, len(n.Cells)) {
			return fmt.Errorf("cell %q has a malformed sum", cell.Name)
		}
	}
	if !wellformed.Condition(c.ctx, n.Meaningful, n.Count(nets.Output)) {
		return errors.New("the network's condition is malformed")
	}
	return nil
}

// checkTarget makes sure of all that the later checks assume of a machine, and numbers its names.
func (c *checker) checkTarget() error {
	m := c.target
	var inputsErr, tapesErr, statesErr error
	c.inputs, inputsErr = numbered("input", m.Inputs, func(name string) string { return name })
	c.tapes, tapesErr = numbered("tape", m.Tapes, func(tape turing.Tape) string { return tape.Name })
	c.states, statesErr = numbered("state", m.States, func(state turing.State) string { return state.Name })
	if err := errors.Join(inputsErr, tapesErr, statesErr); err != nil {
		return err
	}
	for _, tape := range m.Tapes {
		symbols := slices.Compact(slices.Sorted(slices.Values(tape.Symbols)))
		if len(symbols) == 0 || len(symbols) < len(tape.Symbols) || tape.Symbols[turing.Blank] != turing.BlankName {
			return fmt.Errorf("tape %q has a malformed alphabet", tape.Name)
		}
	}
	if !wellformed.Index(m.Start, len(m.States)) {
		return errors.New("the machine has no start state")
	}
	for state := range m.States {
		if err := c.ctx.Err(); err != nil {
			return err
		}
		for i := range m.States[state].Rules {
			if !wellformed.Rule(c.ctx, &m.States[state].Rules[i], m) {
				return c.ruleFault(state, i, "it is malformed")
			}
		}
	}
	if !wellformed.Condition(c.ctx, &m.Accept, len(m.States)) {
		return errors.New("the machine's condition is malformed")
	}
	return nil
}

func numbered[Item any](noun string, items []Item, name func(Item) string) (map[string]int, error) {
	numbers := make(map[string]int, len(items))
	for i, item := range items {
		numbers[name(item)] = i
		if len(numbers) <= i {
			return nil, fmt.Errorf("the machine has the %s %q twice", noun, name(item))
		}
	}
	return numbers, nil
}

func termsWithin(terms []nets.Term, count int) bool {
	return !slices.ContainsFunc(terms, func(term nets.Term) bool { return term.Weight == nil || !wellformed.Index(term.From, count) })
}
