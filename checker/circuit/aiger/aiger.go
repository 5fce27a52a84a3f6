// Package aiger writes finite-state networks in the AIGER 1.9 format of hardware model checkers (Biere,
// Heljanko and Wieringa, "AIGER 1.9 and beyond", 2011).
//
// Step t of the circuit reads the letter u(t) and shows the outputs y(t). The network's inputs come first,
// in their order. Names are escaped as in a URL query, so they are distinct and have no spaces; every name
// that the export adds has square brackets.
package aiger

import (
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/circuit"
	"github.com/omeganet/omeganet/checker/circuit/aig"
	"github.com/omeganet/omeganet/nets"
)

// ErrNotFinite reports a network that no circuit holds exactly.
var ErrNotFinite = errors.New("AIGER needs a finite-state network, but this one has sigmoid cells that do not round; give it a `precision`, or use --precision")

// Write writes the network. If it has a language, the streams that it accepts are exactly those that,
// with some values of the added inputs, are fair and satisfy the one justice property.
func Write(w io.Writer, n *nets.Network, binary bool) error {
	d, system, err := designOf(n)
	if err != nil {
		return err
	}
	if system.Acceptance != nil {
		d.addJustice(system.Acceptance.AsFormula(), certain(system.Frame.Marks))
	}
	return d.write(w, binary)
}

// WriteOutputs writes the network without its language. ABC, which refuses justice, reads this in binary.
func WriteOutputs(w io.Writer, n *nets.Network, binary bool) error {
	d, _, err := designOf(n)
	if err != nil {
		return err
	}
	return d.write(w, binary)
}

// WriteSafety writes a circuit with one output, which can become 1 exactly if the network accepts some
// stream. Such a run spells a lasso, whose cycle starts where the added input is first 1 and ends just
// before the output rises. ABC reads this in binary.
func WriteSafety(w io.Writer, n *nets.Network, binary bool) error {
	if n.Meaningful == nil {
		return nets.ErrNoLanguage
	}
	d, system, err := designOf(n)
	if err != nil {
		return err
	}
	memory := d.graph.Vars(aig.LoopLatches(len(d.latches), len(system.Frame.Marks)))
	next, closed, seen := d.graph.WatchLoop(memory, d.addInput("[loop]"), system.State, certain(system.Frame.Marks))
	for i, variable := range memory {
		d.latches = append(d.latches, latch{signal{fmt.Sprintf("[memory%d]", i), variable}, next[i], aig.False})
	}
	d.outputs = []signal{{"[accepts]", d.graph.And(closed, d.graph.Formula(system.Acceptance.AsFormula(), seen))}}
	return d.write(w, binary)
}

func certain(truths []circuit.Truth) []aig.Lit {
	lits := make([]aig.Lit, len(truths))
	for i, truth := range truths {
		lits[i] = truth.Sure
	}
	return lits
}

// designOf takes over the graph of a system that nobody else has.
func designOf(n *nets.Network) (*design, *circuit.System, error) {
	system, err := circuit.OfNetwork(n, 0)
	if err == nil && !system.Exact {
		err = ErrNotFinite
	}
	if err != nil {
		return nil, nil, err
	}
	d := &design{graph: system.Graph}
	for i, name := range n.Inputs {
		d.inputs = append(d.inputs, signal{url.QueryEscape(name), system.Letter[i]})
	}
	for i, variable := range system.State {
		d.latches = append(d.latches, latch{signal{"[start]", variable}, system.Frame.Next[i], system.Start[i]})
	}
	for i, cell := range system.Cells {
		for bit := range cell.Value.Bits + 1 {
			d.latches[cell.Value.First+bit].name = fmt.Sprintf("%s[%d]", url.QueryEscape(n.Cells[i].Name), bit)
		}
	}
	for i, name := range n.OutputNames() {
		d.outputs = append(d.outputs, signal{url.QueryEscape(name), system.Frame.Outputs[i].Sure})
	}
	return d, system, nil
}

func (d *design) addInput(name string) aig.Lit {
	variable := d.graph.Var()
	d.inputs = append(d.inputs, signal{name, variable})
	return variable
}

// addLatch adds a latch that starts at 0.
func (d *design) addLatch(name string, next func(own aig.Lit) aig.Lit) aig.Lit {
	variable := d.graph.Var()
	d.latches = append(d.latches, latch{signal{name, variable}, next(variable), aig.False})
	return variable
}

// addJustice states a condition in which variable i means that mark i recurs. A conjunction of such
// variables is a justice property as it stands. For any other, the run picks a moment and claims which
// marks recur. Fairness demands that those do, and justice that the claim satisfies the condition and
// that no other mark is seen after that moment. The size is linear in the condition.
func (d *design) addJustice(condition automata.Formula, marks []aig.Lit) {
	g, conjuncts := d.graph, []automata.Formula{condition}
	if condition.Op == automata.OpAnd && len(condition.Args) > 0 {
		conjuncts = condition.Args
	}
	if !slices.ContainsFunc(conjuncts, func(f automata.Formula) bool { return f.Op != automata.OpVar }) {
		for _, conjunct := range conjuncts {
			d.justice = append(d.justice, marks[conjunct.Var])
		}
		return
	}
	settle := d.addInput("[settle]")
	settled := d.addLatch("[settled]", func(own aig.Lit) aig.Lit { return g.Or(own, settle) })
	claims, stray := make([]aig.Lit, len(marks)), aig.False
	for _, i := range condition.Variables() {
		guess := d.addInput(fmt.Sprintf("[guess%d]", i))
		claims[i] = d.addLatch(fmt.Sprintf("[claim%d]", i), func(own aig.Lit) aig.Lit { return g.Ite(settled, own, guess) })
		d.fairness = append(d.fairness, signal{fmt.Sprintf("[recurs%d]", i), g.Or(claims[i].Not(), marks[i])})
		stray = g.Or(stray, g.And(claims[i].Not(), marks[i]))
	}
	broken := d.addLatch("[broken]", func(own aig.Lit) aig.Lit { return g.Or(own, g.And(settled, stray)) })
	d.justice = []aig.Lit{g.All(settled, broken.Not(), g.Formula(condition, claims))}
}
