package omeganet

import (
	"context"

	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/certificate/sweeps"
	"github.com/omeganet/omeganet/internal/yamldoc"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/proofs/theorem1/tomachine"
)

// Network is a Model that is a recurrent network.
type Network struct {
	Net *nets.Network
	// Origin is nil unless the network was compiled.
	Origin Certificate
	// Note is a caution that belongs with every verdict on the network, or empty.
	Note string
}

func decodeNetwork(ctx context.Context, root yamldoc.Node) (Model, error) {
	if nets.NamesWeights(root) {
		return decodeAnalog(ctx, root)
	}
	n, err := nets.Decode(withoutAnnotations(root))
	if err != nil {
		return nil, err
	}
	return &Network{Net: n, Origin: decodeCertificate(ctx, root), Note: decodeNote(root)}, root.Err()
}

// Inputs names the bits of a letter.
func (n *Network) Inputs() []string { return n.Net.Inputs }

// Language returns the network's language, or nets.ErrNoLanguage.
func (n *Network) Language(context.Context) (checker.Model, error) { return checker.Network(n.Net) }

// ToNetwork returns the network itself.
func (n *Network) ToNetwork(context.Context) (*Network, error) { return n, nil }

// ToMachine returns a machine that does the network's arithmetic on its tapes (Theorem 1).
func (n *Network) ToMachine(context.Context) (*Machine, error) {
	m, layout, err := tomachine.Compile(n.Net)
	if err != nil {
		return nil, err
	}
	return &Machine{Table: m, Origin: &SweepCertificate{n, layout}}, nil
}

// Certificate returns Origin.
func (n *Network) Certificate() Certificate { return n.Origin }

func (n *Network) String() string { return fileOf(n) }

func (n *Network) encode(w *yamldoc.Writer) {
	n.Net.Encode(w)
	encodeAnnotations(w, n.Note, n.Origin)
}

func (n *Network) decodeLayout(node yamldoc.Node) (Certificate, error) {
	layout, err := sweeps.DecodeLayout(node, n.Net)
	return &SweepCertificate{n, layout}, err
}
