package sweeps

import (
	"errors"
	"fmt"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/automata/turing"
)

// test is a state between the boundary and the step. It goes to yes if the output fires and
// otherwise to no. If the output is none, the two are the same.
type test struct{ output, yes, no int }

// readTest proves that a state changes nothing, never halts, and depends on one output at most.
func (c *checker) readTest(state int, outputOn map[int]int) (test, error) {
	tape, output, targets := none, none, [...]int{zero: none, one: none, blank: none}
	for i, rule := range c.target.States[state].Rules {
		if !rule.Stay || !rule.When.IsTrue() {
			return test{}, c.ruleFault(state, i, "a test of the outputs may not read or advance the input")
		}
		fits := func(symbol) bool { return true }
		for _, action := range rule.Actions {
			var isOutput bool
			output, isOutput = outputOn[action.Tape]
			switch {
			case action.Write != turing.Keep || action.Move != turing.Still:
				return test{}, c.ruleFault(state, i, "a test of the outputs may not write or move")
			case !isOutput || tape != none && tape != action.Tape:
				return test{}, c.ruleFault(state, i, "a test may read only the tape of one output")
			}
			tape = action.Tape
			fits = func(s symbol) bool { return action.Read == turing.Any || c.symbol(tape, action.Read) == s }
		}
		for s := range targets {
			if targets[s] == none && fits(symbol(s)) {
				targets[s] = rule.Goto
			}
		}
	}
	if slices.Contains(targets[:], none) {
		return test{}, fmt.Errorf("state %q can halt", c.target.States[state].Name)
	}
	if targets[zero] != targets[blank] {
		return test{}, fmt.Errorf("state %q tells %s from a blank, though both stand for 0", c.target.States[state].Name, Zero)
	}
	return test{output, targets[one], targets[zero]}, nil
}

// readTests returns the states from the boundary up to the step, and how many edges enter each.
func (c *checker) readTests() (tests map[int]test, entering map[int]int, err error) {
	outputOn := map[int]int{}
	for output, tape := range c.cells[c.source.Hidden():] {
		outputOn[tape] = output
	}
	tests, entering = map[int]test{}, map[int]int{}
	for pending := []int{c.boundary}; len(pending) > 0; pending = pending[1:] {
		state := pending[0]
		if c.roles[state].phase != unvisited {
			return nil, nil, fmt.Errorf("state %q lies between the boundary and the step, but has another role", c.target.States[state].Name)
		}
		t, err := c.readTest(state, outputOn)
		if err != nil {
			return nil, nil, err
		}
		c.roles[state].phase, tests[state] = testing, t
		for _, next := range []int{t.yes, t.no} {
			entering[next]++
			if entering[next] == 1 && next != c.boundary && next != c.stepEntry {
				pending = append(pending, next)
			}
		}
	}
	return tests, entering, c.ctx.Err()
}

// visits proves that the tests always lead to the step. It returns for each test the Boolean states
// on which the way passes through it.
func (c *checker) visits(m *bdd.Manager, fires []bdd.Node) (map[int]bdd.Node, error) {
	tests, entering, err := c.readTests()
	if err != nil {
		return nil, err
	}
	visits := map[int]bdd.Node{c.boundary: bdd.True}
	for ready := []int{c.boundary}; len(ready) > 0; ready = ready[1:] {
		t, here := tests[ready[0]], visits[ready[0]]
		yes := here
		if t.output != none {
			yes = m.And(here, fires[t.output])
		}
		visits[t.yes] = m.Or(visits[t.yes], yes)
		visits[t.no] = m.Or(visits[t.no], m.Without(here, yes))
		for _, next := range []int{t.yes, t.no} {
			if next == c.boundary {
				return nil, fmt.Errorf("state %q returns to the boundary without a step", c.target.States[ready[0]].Name)
			}
			entering[next]--
			if entering[next] == 0 && next != c.stepEntry {
				ready = append(ready, next)
			}
		}
	}
	for state, r := range c.roles {
		if r.phase == testing && entering[state] > 0 {
			return nil, fmt.Errorf("state %q is on or after a cycle of tests", c.target.States[state].Name)
		}
	}
	return visits, nil
}

// outputOrder numbers the outputs as the atoms first mention them. That keeps the variables of a
// subformula close together, and so the diagrams small.
func (c *checker) outputOrder() []int {
	order, next := slices.Repeat([]int{none}, len(c.cells)-c.source.Hidden()), 0
	place := func(output int) automata.Formula {
		if order[output] == none {
			order[output], next = next, next+1
		}
		return automata.True()
	}
	for _, atom := range c.source.Meaningful.Atoms {
		atom.Substitute(place) // only to visit the variables in order of appearance
	}
	for output := range order {
		place(output)
	}
	return order
}

// recurrence has a variable for "the run is in this set of Boolean states infinitely often", for
// each set. Conditions that agree for all values of the variables agree on every run.
type recurrence map[bdd.Node]int

func (r recurrence) of(set bdd.Node) automata.Formula {
	switch set {
	case bdd.False:
		return automata.False()
	case bdd.True:
		return automata.True()
	}
	if _, known := r[set]; !known {
		r[set] = len(r)
	}
	return automata.Var(r[set])
}

// checkAcceptance proves that the machine's condition is the network's. Every step is finite, so a
// mark recurs exactly if one of the Boolean states on which it is visited does.
func (c *checker) checkAcceptance() (err error) {
	defer bdd.Catch(&err)
	m, order, recurs := bdd.New(c.ctx), c.outputOrder(), recurrence{}
	fires := make([]bdd.Node, len(order))
	for output, variable := range order {
		fires[output] = m.Var(variable)
	}
	visits, err := c.visits(m, fires)
	if err != nil {
		return err
	}
	want, err := c.sourceCondition(m, order, recurs)
	if err != nil {
		return err
	}
	got, err := c.targetCondition(m, visits, recurs)
	if err == nil && got != want {
		return errors.New("the machine's accept does not correspond to the network's meaningful")
	}
	return err
}

func (c *checker) sourceCondition(m *bdd.Manager, order []int, recurs recurrence) (bdd.Node, error) {
	condition, covered := c.source.Meaningful, bdd.False
	atoms := make([]automata.Formula, len(condition.Atoms))
	for i, atom := range condition.Atoms {
		set := atom.Substitute(func(output int) automata.Formula { return automata.Var(order[output]) }).Diagram(m)
		atoms[i] = recurs.of(set)
		if condition.Table != nil {
			if m.And(covered, set) != bdd.False {
				return bdd.False, errors.New("the atoms of the network's table overlap")
			}
			covered = m.Or(covered, set)
		}
	}
	if condition.Table == nil {
		return condition.Formula.Substitute(func(i int) automata.Formula { return atoms[i] }).Diagram(m), nil
	}
	accepted, literals := bdd.False, make([]automata.Formula, len(atoms))
	for _, row := range condition.Table.Rows {
		if err := c.ctx.Err(); err != nil {
			return bdd.False, err
		}
		for i, atom := range atoms {
			literals[i] = atom
			if !row.Has(i) {
				literals[i] = automata.Not(atom)
			}
		}
		accepted = m.Or(accepted, automata.And(literals...).Diagram(m))
	}
	return accepted, nil
}

func (c *checker) targetCondition(m *bdd.Manager, visits map[int]bdd.Node, recurs recurrence) (bdd.Node, error) {
	condition := &c.target.Accept
	if condition.Table != nil {
		return bdd.False, errors.New("the machine's accept is a table, not a formula over the marks")
	}
	for state, r := range c.roles {
		if r.phase != testing && r.phase != unvisited && c.marks[state] {
			return bdd.False, fmt.Errorf("the mark %q is a state of the start or the step", c.target.States[state].Name)
		}
	}
	atoms := make([]automata.Formula, len(condition.Atoms))
	for i, atom := range condition.Atoms {
		if atom.Eval(func(int) bool { return false }) {
			return bdd.False, errors.New("an atom of the machine's accept holds of states that it does not name")
		}
		set := bdd.False
		for _, state := range atom.Variables() {
			if err := c.ctx.Err(); err != nil {
				return bdd.False, err
			}
			if !c.marks[state] {
				return bdd.False, fmt.Errorf("the machine's accept names state %q, which is not a mark", c.target.States[state].Name)
			}
			if atom.Eval(func(named int) bool { return named == state }) {
				set = m.Or(set, visits[state]) // bdd.False for a mark that no run reaches
			}
		}
		atoms[i] = recurs.of(set)
	}
	return condition.Formula.Substitute(func(i int) automata.Formula { return atoms[i] }).Diagram(m), nil
}
