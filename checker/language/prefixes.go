package language

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/pi2"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/nets"
)

// NetworkRoot is System.Root for a network with static rational weights.
func NetworkRoot(n *nets.Network, atom automata.Formula) pi2.Prefix {
	return networkPrefix{n.Begin(), &atom}
}

type networkPrefix struct {
	run  *nets.Run
	atom *automata.Formula
}

func (p networkPrefix) Holds() bool { return p.atom.Eval(p.run.Fires) }

func (p networkPrefix) Extend(ctx context.Context, letter automata.Letter) (pi2.Prefix, error) {
	p.run = p.run.Clone()
	p.run.Step(letter)
	return p, ctx.Err()
}

// MachineRoot is System.Root for a machine. A step reads at most one letter, so a prefix of n letters
// fixes the first n steps.
func MachineRoot(m *turing.Machine, atom automata.Formula) pi2.Prefix {
	return machinePrefix{run: m.Begin(), atom: &atom}
}

type machinePrefix struct {
	run  *turing.Run
	atom *automata.Formula
	// unread holds the letters that the input head has not passed.
	unread automata.Word
}

func (p machinePrefix) Holds() bool {
	return p.atom.Eval(func(state int) bool { return state == p.run.State })
}

func (p machinePrefix) Extend(ctx context.Context, letter automata.Letter) (pi2.Prefix, error) {
	p.run, p.unread = p.run.Clone(), append(slices.Clip(p.unread), letter)
	rule := p.run.Step(p.unread[0])
	if rule == nil {
		return nil, nil
	}
	if !rule.Stay {
		p.unread = p.unread[1:]
	}
	return p, ctx.Err()
}
