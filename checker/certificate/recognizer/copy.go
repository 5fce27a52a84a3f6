package recognizer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/certificate/stacks"
	"github.com/omeganet/omeganet/nets"
)

// checkCopy lifts out a part's copy and output as a network with the bit for its last input, and shows that the
// output recurs just if the machine accepts. A step reads a cell and a letter of the same tick, so on the stream
// with the bit beside it that network has the run of the part.
func (c *checker) checkCopy(p *part) error {
	recurs := automata.FormulaCondition(automata.Var(0), []automata.Formula{automata.Var(0)})
	lifted, width := &nets.Network{Inputs: c.machine.Inputs, Meaningful: &recurs}, len(c.net.Inputs)
	for _, number := range append(slices.Clip(p.copy), p.output) {
		cell := c.net.Cells[number]
		if slices.ContainsFunc(cell.Sum.Inputs, func(term nets.Term) bool { return term.From < 0 || term.From >= width }) {
			return fmt.Errorf("cell %q reads an input that the network does not have", cell.Name)
		}
		inputs, cells := slices.Clip(cell.Sum.Inputs), make([]nets.Term, 0, len(cell.Sum.Cells))
		for _, term := range cell.Sum.Cells {
			switch from := c.placeOf(term.From); {
			case term.From == p.bit:
				inputs = append(inputs, nets.Term{From: width, Weight: term.Weight})
			case from.role == inCopy && from.part == p:
				cells = append(cells, nets.Term{From: from.index, Weight: term.Weight})
			default:
				return fmt.Errorf("cell %q reads %q, which is neither in the set's copy of the machine nor its bit", cell.Name, c.name(term.From))
			}
		}
		cell.Name, cell.Sum = strings.TrimPrefix(cell.Name, p.Prefix), nets.Sum{Inputs: inputs, Cells: cells, Bias: cell.Sum.Bias}
		lifted.Cells = append(lifted.Cells, cell)
	}
	if err := stacks.Check(c.ctx, c.machine, lifted, c.layout.Machine); err != nil {
		return fmt.Errorf("in its copy of the machine, whose cells begin with %q: %w", p.Prefix, err)
	}
	return nil
}
