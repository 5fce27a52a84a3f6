package omeganet

import (
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/internal/yamldoc"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/proofs/theorem1/tomachine"
)

// Network is a Model that is a recurrent network.
type Network struct{ Net *nets.Network }

func decodeNetwork(root yamldoc.Node) (Model, error) {
	n, err := nets.Decode(root)
	if err != nil {
		return nil, err
	}
	return &Network{Net: n}, nil
}

// Inputs names the bits of a letter.
func (n *Network) Inputs() []string { return n.Net.Inputs }

// Language returns the network's language, or nets.ErrNoLanguage.
func (n *Network) Language() (checker.Model, error) { return checker.Network(n.Net) }

// ToNetwork returns the network itself.
func (n *Network) ToNetwork() (*Network, error) { return n, nil }

// ToMachine returns a machine that does the network's arithmetic on its tapes (Theorem 1).
func (n *Network) ToMachine() (*Machine, error) {
	m, _, err := tomachine.Compile(n.Net)
	if err != nil {
		return nil, err
	}
	return &Machine{Table: m}, nil
}

func (n *Network) String() string { return n.Net.String() }
