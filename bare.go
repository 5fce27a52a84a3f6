package omeganet

import (
	"errors"

	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
)

// ErrNotNetwork is the error of a question about outputs, on a model that has none.
var ErrNotNetwork = errors.New("only a network has outputs; `translate --to network` makes one")

// BareNetwork returns a *Network or an *Analog without its note and certificate, as checker.Check and
// checker.NewDiff take it. It translates nothing: any other model gives nets.ErrStochastic or ErrNotNetwork.
func BareNetwork(model Model) (*analog.Network, error) {
	switch model := model.(type) {
	case *Network:
		return analog.Static(model.Net), nil
	case *Analog:
		return model.Net, nil
	case *Stochastic:
		return nil, nets.ErrStochastic
	}
	return nil, ErrNotNetwork
}

// ModelOf undoes BareNetwork. It returns a *Network unless some sum has a real or evolving weight.
func ModelOf(n *analog.Network) Model {
	if len(n.Products) == 0 {
		return &Network{Net: n.Rational}
	}
	return &Analog{Net: n}
}
