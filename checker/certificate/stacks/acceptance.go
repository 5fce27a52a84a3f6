package stacks

import (
	"maps"

	"github.com/omeganet/omeganet/automata"
)

// checkAcceptance shows that the network rejects a run that halts, and judges any other as the
// machine does. From the first boundary on, exactly one of the state cells and Halted is 1 at every
// tick. So the Boolean states that recur are those shown by the states that recur, or by Halted alone.
func (c *checker) checkAcceptance() {
	firing := c.firingOutputs()
	if c.stopped() {
		return
	}
	source, target := &c.source.Accept, c.target.Meaningful
	known := map[string]automata.Marks{}
	marksShownBy := func(cell int) automata.Marks {
		key := firing[cell].Key()
		if _, seen := known[key]; !seen {
			known[key] = target.Marks(automata.MakeBits(len(c.sums)-c.hidden, firing[cell].Has))
		}
		return known[key]
	}
	if target.Accepts(marksShownBy(c.halted)) {
		c.failf("the network accepts when %q says that the machine has halted", c.name(c.halted))
	}
	shown := make([]automata.Marks, len(c.states))
	for q := 0; q < len(shown) && !c.stopped(); q++ {
		shown[q] = marksShownBy(c.states[q].cell)
	}
	sets := stateSets{"": noStates}
	sourceSets, targetSets := sets.ofMarks(source.Sets, source.StateMarks(len(c.states))), sets.ofMarks(target.Sets, shown)
	switch {
	case source.Table == nil && target.Table == nil:
		if c.overSets(source.Formula, sourceSets) != c.overSets(target.Formula, targetSets) {
			c.failf("the network's `meaningful` is not the machine's `accept` over the same sets of states")
		}
	case source.Table == nil || target.Table == nil:
		c.failf("only one of `accept` and `meaningful` is a Muller table")
	default:
		sourceUsed, sourceRows := c.rowsOverSets(source.Table, sourceSets)
		targetUsed, targetRows := c.rowsOverSets(target.Table, targetSets)
		if !sourceUsed.Equal(targetUsed) {
			c.failf("the Muller tables do not tell the same states apart")
		} else if !maps.Equal(sourceRows, targetRows) {
			c.failf("the Muller tables do not have the same rows")
		}
	}
}

// firingOutputs returns, for each state cell and Halted, the outputs that fire after it alone is 1.
func (c *checker) firingOutputs() map[int]automata.Marks {
	firing := map[int]automata.Marks{}
	for output, sum := range c.sums[c.hidden:] {
		if point(sum.bias).allOn() {
			c.failf("the output %q fires by its bias alone", c.name(c.hidden+output))
		}
		for _, w := range sum.cells {
			if c.roles[w.from] != roleState {
				c.failf("the output %q reads %q, which is not the cell of a state", c.name(c.hidden+output), c.name(w.from))
			}
			if point(sum.bias.plus(w.value)).allOn() {
				outputs := firing[w.from]
				outputs.Add(output)
				firing[w.from] = outputs
			}
		}
	}
	return firing
}

// stateSets numbers sets of the machine's states. A mark recurs just if a state that carries it
// does, so marks that the same states carry are alike, on whichever side they are.
type stateSets map[string]int

// noStates is the number of the empty set.
const noStates = 0

// ofMarks returns for each mark the number of the set of states that carry it.
func (s stateSets) ofMarks(marks int, byState []automata.Marks) []int {
	carriers := make([]automata.Marks, marks)
	for state, carried := range byState {
		for mark := range carried.All() {
			carriers[mark].Add(state)
		}
	}
	numbers := make([]int, marks)
	for mark, states := range carriers {
		key := states.Key()
		if _, known := s[key]; !known {
			s[key] = len(s)
		}
		numbers[mark] = s[key]
	}
	return numbers
}

func (c *checker) overSets(f automata.Formula, sets []int) literal {
	return c.formulas.of(f.Substitute(func(mark int) automata.Formula {
		if sets[mark] == noStates {
			return automata.False()
		}
		return automata.Var(sets[mark])
	}))
}

// rowsOverSets returns the sets that a table's marks stand for, and its rows as keys over those sets,
// less the rows with a mark that no state carries.
func (c *checker) rowsOverSets(table *automata.Table, sets []int) (used automata.Marks, rows map[string]bool) {
	for _, set := range sets {
		if used.Has(set) {
			c.failf("a Muller table has two entries for the same states")
		}
		if set != noStates {
			used.Add(set)
		}
	}
	rows = map[string]bool{}
	for _, row := range table.Rows {
		var renamed automata.Marks
		possible := table.Lists(row)
		for mark := range row.All() {
			possible = possible && mark < len(sets) && sets[mark] != noStates
			if possible {
				renamed.Add(sets[mark])
			}
		}
		if possible {
			rows[renamed.Key()] = true
		}
	}
	return used, rows
}
