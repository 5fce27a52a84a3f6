package sweeps

import (
	"errors"
	"fmt"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/nets"
)

// maxDepth bounds the nesting of a formula, and so the recursion over it.
const maxDepth = 100_000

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
	if !conditionWithin(n.Meaningful, n.Count(nets.Output)) {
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
	if !within(m.Start, len(m.States)) {
		return errors.New("the machine has no start state")
	}
	for state := range m.States {
		if err := c.ctx.Err(); err != nil {
			return err
		}
		for i := range m.States[state].Rules {
			if !ruleWithin(&m.States[state].Rules[i], m) {
				return c.ruleFault(state, i, "it is malformed")
			}
		}
	}
	if !conditionWithin(&m.Accept, len(m.States)) {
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

func within(index, count int) bool { return 0 <= index && index < count }

func termsWithin(terms []nets.Term, count int) bool {
	return !slices.ContainsFunc(terms, func(term nets.Term) bool { return term.Weight == nil || !within(term.From, count) })
}

func ruleWithin(rule *turing.Rule, m *turing.Machine) bool {
	last := none
	for _, a := range rule.Actions {
		if a.Tape <= last || a.Tape >= len(m.Tapes) || a.Move < turing.Left || a.Move > turing.Right {
			return false
		}
		last = a.Tape
		symbols := len(m.Tapes[a.Tape].Symbols)
		if a.Read != turing.Any && !within(int(a.Read), symbols) || a.Write != turing.Keep && !within(int(a.Write), symbols) {
			return false
		}
	}
	return within(rule.Goto, len(m.States)) && formulaWithin(rule.When, len(m.Inputs), maxDepth)
}

func formulaWithin(f automata.Formula, variables, depth int) bool {
	if f.Op == automata.OpVar {
		return within(f.Var, variables) && len(f.Args) == 0
	}
	if depth == 0 || f.Op > automata.OpVar || f.Op == automata.OpNot && len(f.Args) != 1 {
		return false
	}
	return !slices.ContainsFunc(f.Args, func(arg automata.Formula) bool { return !formulaWithin(arg, variables, depth-1) })
}

func conditionWithin(condition *automata.Condition, variables int) bool {
	if condition.Sets != len(condition.Atoms) ||
		slices.ContainsFunc(condition.Atoms, func(atom automata.Formula) bool { return !formulaWithin(atom, variables, maxDepth) }) {
		return false
	}
	if condition.Table == nil {
		return formulaWithin(condition.Formula, condition.Sets, maxDepth)
	}
	for _, row := range condition.Table.Rows {
		for mark := range row.All() {
			if mark >= condition.Sets {
				return false
			}
		}
		if !condition.Table.Lists(row) {
			return false
		}
	}
	return true
}
