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
func (n *Network) Encode(w *yamldoc.Writer) {
	w.Header("network")
	w.Field("inputs", yamldoc.Strings(n.Inputs))
	names := n.CellNames()
	rest := n.Cells
	for kind, section := range sections {
		count := n.Count(Kind(kind))
		if count > 0 {
			w.Nest(section, func() {
				for _, cell := range rest[:count] {
					w.Field(cell.Name, yamldoc.String(cell.Sum.Format(n.Inputs, names)))
				}
			})
		} else if Kind(kind) == Output {
			w.Field(section, yamldoc.Map())
		}
		rest = rest[count:]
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
