// Package tomachine compiles a network into a Muller Turing machine with the same language, which
// is one half of Theorem 1 of Cabessa and Villa.
//
// The machine keeps the network's values as whole numbers over a common scale, in binary, and steps
// them by a straight list of sweeps that all have one contract (see package sweeps). It never halts,
// and reads one letter for each step of the network. Its size is polynomial in the network's file
// and precision, and its tapes stay bounded if the network rounds or has no sigmoid cell.
// docs/network-to-machine.md gives the construction in full.
package tomachine

import (
	"fmt"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/certificate/sweeps"
	"github.com/omeganet/omeganet/nets"
)

// MaxSize limits the rules of a machine plus the Inf and Fin terms that a Muller table expands to.
// It is applied to an upper bound that is known before any rule is made, so refusing is quick.
const MaxSize = 2_000_000

// ErrTooLarge reports a network whose machine could pass MaxSize.
var ErrTooLarge = fmt.Errorf("the machine for this network could pass the limit of %d rules; "+
	"fewer or shorter weights, a lower precision, or a formula in place of a Muller table make it smaller", MaxSize)

// Compile returns a machine with the inputs and language of the network, and how the one sits in
// the other.
func Compile(n *nets.Network) (*turing.Machine, *sweeps.Layout, error) {
	if n.Meaningful == nil {
		return nil, nil, nets.ErrNoLanguage
	}
	p := newPlan(n)
	if p.tooLarge() {
		return nil, nil, ErrTooLarge
	}
	layout := p.layout
	t := newTable(n.Inputs, p.tapes)
	t.sweeps(layout.Start, layout.Boundary)
	t.atoms(n, layout)
	t.sweeps(layout.Step, layout.Read)
	t.state(layout.Read)
	t.rule(turing.Rule{}, layout.Boundary)

	m := t.link()
	marks := make([]automata.Formula, len(layout.Marks))
	for i, mark := range layout.Marks {
		marks[i] = automata.Var(t.states[mark])
	}
	m.Accept = automata.FormulaCondition(n.Meaningful.AsFormula(), marks)
	return m, layout, nil
}
