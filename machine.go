package omeganet

import (
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/internal/yamldoc"
	"github.com/omeganet/omeganet/proofs/theorem1"
)

// Machine is a Model that is a Muller Turing machine.
type Machine struct{ Table *turing.Machine }

func decodeMachine(root yamldoc.Node) (Model, error) {
	m, err := turing.Decode(root)
	if err != nil {
		return nil, err
	}
	return &Machine{Table: m}, nil
}

// Inputs names the bits of a letter.
func (m *Machine) Inputs() []string { return m.Table.Inputs }

// Language returns the machine's language.
func (m *Machine) Language() (checker.Model, error) { return checker.Machine(m.Table), nil }

// ToNetwork returns a strict network that simulates the machine (Theorem 1).
func (m *Machine) ToNetwork() (*Network, error) {
	n, _, err := theorem1.ToNetwork(m.Table)
	if err != nil {
		return nil, err
	}
	return &Network{Net: n}, nil
}

// ToMachine returns the machine itself.
func (m *Machine) ToMachine() (*Machine, error) { return m, nil }

func (m *Machine) String() string { return m.Table.String() }
