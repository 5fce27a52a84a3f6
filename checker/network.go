package checker

import (
	"context"
	"sync"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/circuit"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/membership/orbit"
	"github.com/omeganet/omeganet/nets"
)

// Network returns the language of a network, or nets.ErrNoLanguage.
func Network(n *nets.Network) (Model, error) { return laggingNetwork(n, 0) }

func laggingNetwork(n *nets.Network, lag int) (Model, error) {
	if n.Meaningful == nil {
		return nil, nets.ErrNoLanguage
	}
	return &network{n, lag, sync.OnceValue(func() *orbit.Prover { return orbit.New(n) })}, nil
}

type network struct {
	net *nets.Network
	// lag is how many steps late net shows the Boolean states of the network that it was reduced from.
	lag    int
	prover func() *orbit.Prover
}

func (n *network) Inputs() []string { return n.net.Inputs }

func (n *network) NewDecider() membership.Decider { return n.prover().NewDecider() }

func (n *network) Network() *nets.Network { return n.net }

func (n *network) Finite() bool { return n.net.Finite() }

func (n *network) Automaton(ctx context.Context, memory int) (*automata.Automaton, error) {
	automaton, _, err := n.net.Automaton(ctx, memory)
	return automaton, err
}

func (n *network) Circuit(refinement int) (*circuit.System, error) {
	return circuit.OfNetwork(n.net, refinement)
}

func (n *network) observer(ctx context.Context) (*automata.Automaton, error) {
	return n.net.Meaningful.OnOutputs(ctx, n.net.OutputNames(), 1<<24)
}
