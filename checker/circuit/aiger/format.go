package aiger

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"

	"github.com/omeganet/omeganet/checker/circuit/aig"
)

type signal struct {
	name string
	lit  aig.Lit
}

type latch struct {
	signal
	next, reset aig.Lit
}

// design is the content of a file, as literals of a graph.
type design struct {
	graph                     *aig.Graph
	inputs, outputs, fairness []signal
	latches                   []latch
	justice                   []aig.Lit // of the one property, if there is one
}

// renumbered returns the gates that are in use, in the order of the binary format: inputs, latches, gates.
func (d *design) renumbered() (*aig.Graph, aig.Image) {
	var variables, roots []aig.Lit
	for _, input := range d.inputs {
		variables = append(variables, input.lit)
	}
	for _, l := range d.latches {
		variables, roots = append(variables, l.lit), append(roots, l.next)
	}
	for _, signals := range [][]signal{d.outputs, d.fairness} {
		for _, s := range signals {
			roots = append(roots, s.lit)
		}
	}
	g := aig.New()
	return g, g.Copy(d.graph, variables, g.Vars(len(variables)), append(roots, d.justice...)...)
}

func (d *design) write(w io.Writer, packed bool) error {
	g, image := d.renumbered()
	out, firstGate := bufio.NewWriter(w), 1+len(d.inputs)+len(d.latches)
	magic := "aag"
	if packed {
		magic = "aig"
	}
	fmt.Fprint(out, magic, " ", g.Len()-1, len(d.inputs), len(d.latches), len(d.outputs), g.Len()-firstGate)
	if d.justice != nil {
		fmt.Fprint(out, " 0 0 1 ", len(d.fairness))
	}
	fmt.Fprintln(out)
	if !packed {
		for _, input := range d.inputs {
			fmt.Fprintln(out, image.Of(input.lit))
		}
	}
	for _, l := range d.latches {
		if !packed {
			fmt.Fprint(out, image.Of(l.lit), " ")
		}
		if l.reset == aig.True {
			fmt.Fprintln(out, image.Of(l.next), l.reset)
		} else {
			fmt.Fprintln(out, image.Of(l.next))
		}
	}
	for _, output := range d.outputs {
		fmt.Fprintln(out, image.Of(output.lit))
	}
	if d.justice != nil {
		fmt.Fprintln(out, len(d.justice))
	}
	for _, lit := range d.justice {
		fmt.Fprintln(out, image.Of(lit))
	}
	for _, constraint := range d.fairness {
		fmt.Fprintln(out, image.Of(constraint.lit))
	}
	for node := firstGate; node < g.Len(); node++ {
		low, high, _ := g.Gate(node)
		if own := aig.NodeLit(node); packed {
			out.Write(binary.AppendUvarint(binary.AppendUvarint(out.AvailableBuffer(), uint64(own-high)), uint64(high-low)))
		} else {
			fmt.Fprintln(out, own, high, low)
		}
	}
	d.writeSymbols(out)
	return out.Flush() // which reports the first error of all
}

func (d *design) writeSymbols(out io.Writer) {
	for i, input := range d.inputs {
		fmt.Fprintf(out, "i%d %s\n", i, input.name)
	}
	for i, l := range d.latches {
		fmt.Fprintf(out, "l%d %s\n", i, l.name)
	}
	for i, output := range d.outputs {
		fmt.Fprintf(out, "o%d %s\n", i, output.name)
	}
	if d.justice != nil {
		fmt.Fprintln(out, "j0 [meaningful]")
	}
	for i, constraint := range d.fairness {
		fmt.Fprintf(out, "f%d %s\n", i, constraint.name)
	}
}
