package omeganet

import (
	"context"

	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/certificate/stacks"
	"github.com/omeganet/omeganet/internal/yamldoc"
	"github.com/omeganet/omeganet/proofs/theorem1"
)

// Machine is a Model that is a Muller Turing machine.
type Machine struct {
	Table *turing.Machine
	// Origin is nil unless the machine was compiled.
	Origin Certificate
	// Note is a caution that belongs with every verdict on the machine, or empty.
	Note string
}

func decodeMachine(ctx context.Context, root yamldoc.Node) (Model, error) {
	m, err := turing.Decode(withoutAnnotations(root))
	if err != nil {
		return nil, err
	}
	return &Machine{m, decodeCertificate(ctx, root), decodeNote(root)}, root.Err()
}

// Inputs names the bits of a letter.
func (m *Machine) Inputs() []string { return m.Table.Inputs }

// Language returns the machine's language.
func (m *Machine) Language(context.Context) (checker.Model, error) {
	return checker.Machine(m.Table), nil
}

// ToNetwork returns a strict network that simulates the machine (Theorem 1).
func (m *Machine) ToNetwork(context.Context) (*Network, error) {
	n, layout, err := theorem1.ToNetwork(m.Table)
	if err != nil {
		return nil, err
	}
	return &Network{Net: n, Origin: &StackCertificate{m, layout}}, nil
}

// ToMachine returns the machine itself.
func (m *Machine) ToMachine(context.Context) (*Machine, error) { return m, nil }

// Certificate returns Origin.
func (m *Machine) Certificate() Certificate { return m.Origin }

func (m *Machine) String() string { return fileOf(m) }

func (m *Machine) encode(w *yamldoc.Writer) {
	m.Table.Encode(w)
	encodeAnnotations(w, m.Note, m.Origin)
}

func (m *Machine) decodeLayout(node yamldoc.Node) (Certificate, error) {
	layout, err := stacks.DecodeLayout(node, m.Table)
	return &StackCertificate{m, layout}, err
}
