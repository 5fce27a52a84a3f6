package nets

import "slices"

// WithoutLanguage returns the same network with no Meaningful.
func (n *Network) WithoutLanguage() *Network {
	bare := *n
	bare.Meaningful = nil
	return &bare
}

// Rewired returns the same network over other inputs, of which number wires[i] feeds its input i.
func (n *Network) Rewired(inputs []string, wires []int) *Network {
	rewired := *n
	rewired.Inputs, rewired.Cells = inputs, slices.Clone(n.Cells)
	for i := range rewired.Cells {
		sum := &rewired.Cells[i].Sum
		terms := slices.Clone(sum.Inputs)
		for t := range terms {
			terms[t].From = wires[terms[t].From]
		}
		sum.Inputs = collect(terms)
	}
	return &rewired
}
