package theorem1

import (
	"math"
	"slices"
	"strconv"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
)

// maxSpelledOut is the most states of a Muller table that get an output each. A table spells out
// every output for every state, which would be quadratic.
const maxSpelledOut = 64

// addOutputs adds outputs that show the state cells one tick late, and returns the condition on
// them. States that the machine's condition does not name all look alike: no output fires. The last
// output is halted, and an attractor in which it fires is spurious.
func addOutputs(b *builder, m *turing.Machine, states []signal, halted signal) automata.Condition {
	var named []int
	for _, atom := range m.Accept.Atoms {
		named = append(named, atom.Variables()...)
	}
	slices.Sort(named)
	named = slices.Compact(named)

	first := len(b.network.Cells)
	shownBy := addStateOutputs(b, m, named)
	for _, state := range named {
		for _, output := range shownBy[state] {
			b.feed(signal{first + output}, plus(states[state]))
		}
	}
	haltedOutput := b.output("halted", plus(halted))[0] - first

	if m.Accept.Table != nil {
		return tableOnOutputs(m.Accept, shownBy, haltedOutput+1)
	}
	var atoms []automata.Formula
	for _, atom := range m.Accept.Atoms {
		atoms = append(atoms, atom.Substitute(func(state int) automata.Formula { return automata.Var(shownBy[state][0]) }))
	}
	neverHalts := automata.Not(automata.Var(len(atoms)))
	return automata.FormulaCondition(automata.And(m.Accept.Formula, neverHalts), append(atoms, automata.Var(haltedOutput)))
}

// addStateOutputs adds outputs that read nothing yet, and returns those that are to fire in each named state. A
// large table's states lie in a square, with an output for each row and each column.
func addStateOutputs(b *builder, m *turing.Machine, named []int) map[int][]int {
	shownBy := make(map[int][]int, len(named))
	if m.Accept.Table == nil || len(named) <= maxSpelledOut {
		for i, state := range named {
			b.output(m.States[state].Name)
			shownBy[state] = []int{i}
		}
		return shownBy
	}
	side := int(math.Ceil(math.Sqrt(float64(len(named)))))
	for _, axis := range []string{"row", "column"} {
		for i := range side {
			b.output(axis + strconv.Itoa(i+1))
		}
	}
	for i, state := range named {
		shownBy[state] = []int{i / side, side + i%side}
	}
	return shownBy
}

// tableOnOutputs replaces each state of a table by its Boolean state. Halting is in no row.
func tableOnOutputs(table automata.Condition, shownBy map[int][]int, outputs int) automata.Condition {
	var rows [][]automata.Bits
	for _, states := range table.TableStates() {
		var row []automata.Bits
		for _, entry := range states {
			for state := range entry.All() {
				row = append(row, automata.MakeBits(outputs, automata.MarksOf(shownBy[state]...).Has))
			}
		}
		rows = append(rows, row)
	}
	return automata.TableCondition(rows, automata.Minterm)
}
