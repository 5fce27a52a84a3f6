package nets

import (
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

// String returns the network's file.
func (n *Network) String() string {
	var w yamldoc.Writer
	n.Encode(&w)
	return string(w.Bytes())
}

// Encode writes the network's file.
func (n *Network) Encode(w *yamldoc.Writer) { n.EncodeParts(w, nil, nil) }

// EncodeParts writes what DecodeParts reads, but for the declarations of the named weights.
func (n *Network) EncodeParts(w *yamldoc.Writer, weights []string, products []Product) {
	w.Header("network")
	w.Field("inputs", yamldoc.Strings(n.Inputs))
	names := n.CellNames()
	sums := make([][]Product, len(n.Cells))
	for _, product := range products {
		sums[product.Cell] = append(sums[product.Cell], product)
	}
	first := 0
	for kind, section := range sections {
		count := n.Count(Kind(kind))
		if count > 0 {
			w.Nest(section, func() {
				for i, cell := range n.Cells[first : first+count] {
					w.Field(cell.Name, yamldoc.String(formatSum(cell.Sum, sums[first+i], n.Inputs, names, weights)))
				}
			})
		} else if Kind(kind) == Output {
			w.Field(section, yamldoc.Map())
		}
		first += count
	}
	var initial []yamldoc.Value
	for _, cell := range n.Cells {
		if cell.Start().Sign() != 0 {
			initial = append(initial, yamldoc.Pair(cell.Name, yamldoc.String(cell.Initial.RatString())))
		}
	}
	if len(initial) > 0 {
		w.Field("initial", yamldoc.Map(initial...))
	}
	if n.Rounded {
		w.Field("precision", yamldoc.Int(n.Precision))
	}
	if n.Meaningful != nil {
		outputs := n.OutputNames()
		w.Field("meaningful", n.Meaningful.Encode(outputs, func(firing automata.Marks) yamldoc.Value {
			return yamldoc.Quoted(string(automata.MakeBits(len(outputs), firing.Has)))
		}))
	}
}
