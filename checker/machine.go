package checker

import (
	"context"
	"sync"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/circuit"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/membership/tapes"
)

// Machine returns the language of a Muller Turing machine.
func Machine(m *turing.Machine) Model {
	return &machine{m, sync.OnceValue(func() *tapes.Prover { return tapes.New(m) })}
}

type machine struct {
	table  *turing.Machine
	prover func() *tapes.Prover
}

func (m *machine) Inputs() []string { return m.table.Inputs }

func (m *machine) NewDecider() membership.Decider { return m.prover().NewDecider() }

func (m *machine) Finite() bool { return len(m.table.Tapes) == 0 }

func (m *machine) Automaton(ctx context.Context, memory int) (*automata.Automaton, error) {
	return m.table.Automaton(ctx, memory)
}

func (m *machine) Circuit(refinement int) (*circuit.System, error) {
	return circuit.OfMachine(m.table, refinement)
}

func (m *machine) observer(ctx context.Context) (*automata.Automaton, error) {
	return m.table.Control(ctx)
}
