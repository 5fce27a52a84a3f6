package nets

import (
	"slices"

	"github.com/omeganet/omeganet/automata"
)

// Observable returns the Cone of all outputs, which has the same Boolean state at every time.
func (n *Network) Observable() *Network {
	outputs := make([]int, n.Count(Output))
	for i := range outputs {
		outputs[i] = i
	}
	return n.Cone(outputs)
}

// Cone returns the part of the network that can affect some outputs, which it has in the given order
// and which include all that Meaningful reads. Other outputs that it needs become threshold cells. The
// inputs stay, and so does the order of the cells. If nothing changes, the result is n itself.
func (n *Network) Cone(outputs []int) *Network {
	hidden := n.Hidden()
	needed := make([]bool, len(n.Cells))
	var kept []int
	need := func(cell int) {
		if !needed[cell] {
			needed[cell], kept = true, append(kept, cell)
		}
	}
	for _, output := range outputs {
		need(hidden + output)
	}
	for i := 0; i < len(kept); i++ {
		for _, term := range n.Cells[kept[i]].Sum.Cells {
			need(term.From)
		}
	}
	if len(kept) == len(n.Cells) && hidden+len(outputs) == len(n.Cells) && slices.IsSorted(outputs) {
		return n
	}
	kept = slices.Concat(kept[len(outputs):], kept[:len(outputs)])
	keptHidden := len(kept) - len(outputs)
	slices.Sort(kept[:keptHidden])
	place := make([]int, len(n.Cells))
	for i, cell := range kept {
		place[cell] = i
	}

	part := *n
	part.Cells = make([]Cell, len(kept))
	for i, old := range kept {
		cell := n.Cells[old]
		if i < keptHidden && cell.Kind == Output {
			cell.Kind = Threshold
		}
		terms := slices.Clone(cell.Sum.Cells)
		for t := range terms {
			terms[t].From = place[terms[t].From]
		}
		cell.Sum = NewSum(cell.Sum.Inputs, terms, cell.Sum.Bias)
		part.Cells[i] = cell
	}
	if n.Meaningful == nil {
		return &part
	}
	part.Meaningful = &automata.Condition{Acceptance: n.Meaningful.Acceptance}
	for _, atom := range n.Meaningful.Atoms {
		renamed := atom.Substitute(func(output int) automata.Formula { return automata.Var(place[hidden+output] - keptHidden) })
		part.Meaningful.Atoms = append(part.Meaningful.Atoms, renamed)
	}
	return &part
}
