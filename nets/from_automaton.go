package nets

import (
	"slices"
	"strconv"

	"github.com/omeganet/omeganet/automata"
)

// Recognise gives a monitor the language of its automaton: an output for each mark, and one that shows
// that the run goes on. The original's outputs stay hidden.
func (m *Monitor) Recognise(a *automata.Automaton) *Network {
	n := *m.Network
	n.Cells = slices.Clone(n.Cells)
	atoms := make([]automata.Formula, a.Acceptance.Sets+1)
	for mark := range atoms {
		output := Cell{Name: "running", Kind: Output, Sum: m.Running()}
		if mark < a.Acceptance.Sets {
			output.Name, output.Sum = "mark"+strconv.Itoa(mark), m.AnyOf(func(edge int) bool { return a.MarkSets[a.Marks[edge]].Has(mark) })
		}
		n.Cells, atoms[mark] = append(n.Cells, output), automata.Var(mark)
	}
	n.Meaningful = new(automata.FormulaCondition(automata.And(automata.Var(a.Acceptance.Sets), a.Acceptance.AsFormula()), atoms))
	return &n
}

// FromAutomaton returns a strict network with a deterministic automaton's language. Its weights are
// whole numbers, so its cells only ever hold 0 or 1.
func FromAutomaton(a *automata.Automaton) (*Network, error) {
	monitor, err := (&Network{Inputs: a.Inputs}).Monitor(a, InputSums(len(a.Inputs)))
	if err != nil {
		return nil, err
	}
	n := monitor.Recognise(a)
	for i := range n.Cells {
		cell := &n.Cells[i]
		if cell.Kind == Threshold {
			cell.Kind = Sigmoid
		}
		for slices.Contains(n.Inputs, cell.Name) {
			cell.Name += "_"
		}
	}
	return n, nil
}
