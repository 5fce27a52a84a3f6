package suite

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/certificate/stacks"
	"github.com/omeganet/omeganet/checker/certificate/sweeps"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/proofs/theorem1"
	"github.com/omeganet/omeganet/proofs/theorem1/tomachine"
)

func theorem1Statements(in *Instances) []statement {
	return []statement{
		forEach("Theorem 1: a Muller Turing machine has a strict rational network with its language", Proved, in.machines,
			func(ctx context.Context, _ randmodel.Source, m *turing.Machine) error {
				_, err := provedNetwork(ctx, m)
				return err
			}),
		forEach("Theorem 1: a rational network has a Muller Turing machine with its language", Proved, in.networks,
			func(ctx context.Context, _ randmodel.Source, n *nets.Network) error {
				_, err := provedMachine(ctx, n)
				return err
			}),
		forEach("Theorem 1: machine to network to machine keeps the language", Proved, in.machines, roundTrip(provedNetwork, provedMachine)),
		forEach("Theorem 1: network to machine to network keeps the language", Proved, in.networks, roundTrip(provedMachine, provedNetwork)),
		forEach("Theorem 1, without certificates: a machine and its network judge lassos alike", Sampled, in.machines, judgesAlike),
		forEach("Theorem 1, without certificates: a network's machine holds its values at every step", Sampled, in.networks, holdsValues),
	}
}

func provedNetwork(ctx context.Context, m *turing.Machine) (*nets.Network, error) {
	n, layout, err := theorem1.ToNetwork(m)
	if err != nil {
		return nil, tooLarge(err)
	}
	if !n.Strict() {
		return nil, errors.New("the network is not strict")
	}
	return n, stacks.Check(ctx, m, n, layout)
}

func provedMachine(ctx context.Context, n *nets.Network) (*turing.Machine, error) {
	m, layout, err := tomachine.Compile(n)
	if err != nil {
		return nil, tooLarge(err)
	}
	return m, unlessPastLimit(sweeps.Check(ctx, n, m, layout))
}

func roundTrip[Source, Target any](there func(context.Context, Source) (Target, error), back func(context.Context, Target) (Source, error)) func(context.Context, randmodel.Source, Source) error {
	return func(ctx context.Context, _ randmodel.Source, source Source) error {
		target, err := there(ctx, source)
		if err == nil {
			_, err = back(ctx, target)
		}
		return err
	}
}

func judgesAlike(ctx context.Context, r randmodel.Source, m *turing.Machine) error {
	const lassos, size, effort = 12, 6, 1
	n, _, err := theorem1.ToNetwork(m)
	if err != nil {
		return tooLarge(err)
	}
	network, err := checker.Network(n)
	if err != nil {
		return err
	}
	source, target, outcome := checker.Machine(m).NewDecider(), network.NewDecider(), errInconclusive
	for range lassos {
		lasso := randmodel.Lasso(r, len(m.Inputs), size)
		want, got := membership.Escalate(ctx, source, lasso, 0, effort).Verdict, membership.Escalate(ctx, target, lasso, 0, effort).Verdict
		if want == membership.Unknown || got == membership.Unknown {
			continue
		}
		outcome = nil
		if got != want {
			return fmt.Errorf("%v is %v by the machine and %v by the network", lasso, want, got)
		}
	}
	return outcome
}

func holdsValues(ctx context.Context, r randmodel.Source, n *nets.Network) error {
	const letters = 12
	m, layout, err := tomachine.Compile(n)
	if err != nil {
		return tooLarge(err)
	}
	decoder, err := layout.Decoder(m)
	if err != nil {
		return err
	}
	word, want := randmodel.Word(r, len(n.Inputs), letters+1), n.Start()
	for run := m.Begin(); run.Read < letters && ctx.Err() == nil; {
		if decoder.AtBoundary(run) {
			got, err := decoder.Values(run)
			if err != nil || !slices.EqualFunc(got, want, func(a, b *big.Rat) bool { return a.Cmp(b) == 0 }) {
				return fmt.Errorf("after %v the tapes hold %v and not %v", word[:run.Read], got, want)
			}
			want = n.Next(want, word[run.Read])
		}
		if run.Step(word[run.Read]) == nil {
			return fmt.Errorf("the machine halts on %v", word)
		}
	}
	return nil
}
