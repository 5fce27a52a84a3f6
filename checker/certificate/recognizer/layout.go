// Package recognizer checks that a network recognises a Boolean combination of Π₂⁰ sets. For each set the network has
// a weight that holds its code, a few cells that read that weight, and a copy of pi2.Machine in compiled form.
//
// A Layout names those parts. It is a claim, which Check proves or refuses with no code of the construction.
// docs/theorem2.md gives the construction, and docs/certificates.md the checks.
package recognizer

import (
	"github.com/omeganet/omeganet/automata/pi2"
	"github.com/omeganet/omeganet/checker/certificate/stacks"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

// Layout describes a recognizer.
type Layout struct {
	// Sets are in the order of the language's.
	Sets []Set
	// Spent is the output that adds up every copy's cell for the state pi2.Spent.
	Spent string
	// Machine describes each copy of pi2.Machine, by the names of its cells less the copy's Prefix. The machine's
	// inputs are the network's in order, and then the set's Bit.
	Machine *stacks.Layout
}

// Set is the part of a recognizer that serves one set.
type Set struct {
	// Name is the set's name in the language.
	Name string
	// Weight is the real or evolving weight that encodes it.
	Weight string
	// Reader lists the cells between the weight and the machine, Bit among them.
	Reader []string
	// Bit is the cell that is 0 before tick pi2.Lag, and bit t of the code at tick t + pi2.Lag.
	Bit string
	// Prefix begins the names of the copy's cells, and of no others.
	Prefix string
	// Output repeats the copy's cell for the state pi2.Pulse.
	Output string
}

// Encode writes the layout's keys at the writer's indent, for a network with width inputs.
func (l *Layout) Encode(w *yamldoc.Writer, width int) {
	w.Field("spent", yamldoc.String(l.Spent))
	if len(l.Sets) > 0 {
		w.Nest("sets", func() {
			for _, set := range l.Sets {
				w.Field(set.Name, yamldoc.Map(
					yamldoc.Pair("weight", yamldoc.String(set.Weight)), yamldoc.Pair("reader", yamldoc.Strings(set.Reader)),
					yamldoc.Pair("bit", yamldoc.String(set.Bit)), yamldoc.Pair("prefix", yamldoc.String(set.Prefix)),
					yamldoc.Pair("output", yamldoc.String(set.Output))))
			}
		})
	}
	w.Nest("machine", func() { l.Machine.Encode(w, pi2.Machine(width)) })
}

// DecodeLayout reads the mapping that Encode writes. It does not judge its claims.
func DecodeLayout(node yamldoc.Node, width int) (*Layout, error) {
	node.Only("a layout", "spent", "sets", "machine")
	l := &Layout{Spent: node.Required("spent").Text("an output")}
	for _, entry := range node.Field("sets").Entries("the sets") {
		part := entry.Value
		part.Only("a set's part", "weight", "reader", "bit", "prefix", "output")
		set := Set{
			Name: entry.Name, Weight: part.Required("weight").Text("a weight"), Bit: part.Required("bit").Text("a cell"),
			Prefix: part.Required("prefix").Text("the start of a name"), Output: part.Required("output").Text("an output"),
		}
		for _, cell := range part.Required("reader").List("cells") {
			set.Reader = append(set.Reader, cell.Text("a cell"))
		}
		l.Sets = append(l.Sets, set)
	}
	var err error
	if l.Machine, err = stacks.DecodeLayout(node.Required("machine"), pi2.Machine(width)); err != nil {
		return nil, err
	}
	return l, nil
}
