package checker

// The models that are rhythmic.

import (
	"context"
	"errors"
	"math/big"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/membership/orbit"
)

// booleanRun is a network's run with exact outputs.
type booleanRun interface {
	Step(context.Context, automata.Letter) error
	Outputs() automata.Bits
}

// followOutputs follows a run that shows its states lag steps late.
func followOutputs(ctx context.Context, run booleanRun, lasso automata.Lasso, lag int) follower {
	time, wanted := 0, lag
	return func() (string, error) {
		for ; time < wanted; time++ {
			if err := run.Step(ctx, lasso.At(time)); err != nil {
				return "", err
			}
		}
		wanted++
		return string(run.Outputs()), nil
	}
}

// withoutLag turns a claim about states that are shown lag steps late into one about the states themselves.
func withoutLag(r *membership.Repetition, lag int) *membership.Repetition {
	if r == nil || lag == 0 {
		return r
	} else if r.From.Cmp(big.NewInt(int64(lag))) < 0 {
		return &membership.Repetition{From: new(big.Int), Period: r.Period}
	}
	// The recent states of a prover begin after time 0, and a lag is at most 1.
	return &membership.Repetition{From: plus(r.From, -lag), Period: r.Period, Recent: r.Recent}
}

func (n *network) outputs() []string { return n.net.OutputNames() }

func (n *network) time(ctx context.Context, lasso automata.Lasso, effort membership.Effort) (membership.Decision, *membership.Repetition) {
	decision, repetition := n.prover().NewTimer().Time(ctx, lasso, effort)
	return decision, withoutLag(repetition, n.lag)
}

func (n *network) follow(ctx context.Context, lasso automata.Lasso) follower {
	return followOutputs(ctx, n.net.Observable().BeginFiltered(), lasso, n.lag)
}

func (n *analogNetwork) outputs() []string { return n.net.Rational.OutputNames() }

// time proves that the bounds of an enclosure repeat and agree, or else that the exact values repeat.
func (n *analogNetwork) time(ctx context.Context, lasso automata.Lasso, effort membership.Effort) (membership.Decision, *membership.Repetition) {
	d := n.newDecider()
	decision := d.Decide(ctx, lasso, effort)
	if decision.Verdict == membership.Unknown {
		return decision, nil
	}
	e, err := n.enclosure(ctx, effort)
	if err != nil {
		return decision, nil
	}
	for _, prover := range []*orbit.Prover{e.surely, e.possibly} {
		bounds, repetition := prover.NewTimer().Time(ctx, lasso, effort)
		if attractor := e.attractor(bounds.Attractor); attractor != nil {
			repetition.Recent, decision.Attractor = e.recent(repetition.Recent), attractor
			return decision, withoutLag(repetition, e.Lag)
		} else if repetition != nil {
			break // the other prover has the same cells
		}
	}
	if exact, repeat := d.byRepeat(ctx, lasso, effort); repeat != nil {
		return exact, membership.NewRepetition(int64(repeat.From), int64(repeat.Period))
	}
	return decision, nil
}

// recent returns the Boolean states since the bounds last differed.
func (e *enclosure) recent(bounds []membership.Stretch) (stretches []membership.Stretch) {
	for _, stretch := range bounds {
		agreed := membership.Stretch{Times: stretch.Times}
		for _, both := range stretch.States {
			if state, agree := e.state(both); agree {
				agreed.States = append(agreed.States, state)
			} else {
				stretches, agreed = nil, membership.Stretch{Times: big.NewInt(1)}
			}
		}
		if agreed.States != nil {
			stretches = append(stretches, agreed)
		}
	}
	return stretches
}

func (n *analogNetwork) follow(ctx context.Context, lasso automata.Lasso) follower {
	run, err := n.net.Begin(ctx)
	if err != nil {
		return func() (string, error) { return "", err }
	}
	return followOutputs(ctx, run, lasso, 0)
}

func (m *machine) outputs() []string { return nil }

func (m *machine) time(ctx context.Context, lasso automata.Lasso, effort membership.Effort) (membership.Decision, *membership.Repetition) {
	return m.prover().NewTimer().Time(ctx, lasso, effort)
}

func (m *machine) follow(ctx context.Context, lasso automata.Lasso) follower {
	run, begun := m.table.Begin(), false
	return func() (string, error) {
		if begun && run.Step(lasso.At(run.Read)) == nil {
			return "", errors.New("the machine halts")
		}
		begun = true
		return m.table.States[run.State].Name, ctx.Err()
	}
}
