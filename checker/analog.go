package checker

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/membership/orbit"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
)

// Reals are taken to enclosureBits at effort 0, and to twice as many at each effort up to finestEffort.
const (
	enclosureBits                   = 24
	finestEffort  membership.Effort = 4
)

// repeatSteps is the unit of the search for an exact repeat, which each effort makes four times as long.
const repeatSteps = 16

// Analog returns the language of a network with real or evolving weights, or nets.ErrNoLanguage. If the
// weights are rational and periodic it is that of a static network, and every engine applies. Otherwise
// only lassos are decided: where the verdict is the same for all weights within an enclosure, or where
// the exact values repeat.
func Analog(ctx context.Context, n *analog.Network) (Model, error) {
	if n.Rational.Meaningful == nil {
		return nil, nets.ErrNoLanguage
	}
	reduction, err := n.Reduce(ctx)
	if irreducible, ok := errors.AsType[*analog.IrreducibleError](err); ok {
		return &analogNetwork{net: n, reason: irreducible.Reason}, nil
	} else if err != nil {
		return nil, err
	}
	return laggingNetwork(reduction.Net, reduction.Lag)
}

type analogNetwork struct {
	net *analog.Network
	// reason says why the network has no reduction.
	reason     string
	mutex      sync.Mutex
	enclosures [finestEffort + 1]*enclosure
}

// sameCells reports whether two networks are written alike but for their languages.
func sameCells(a, b *analog.Network) bool {
	return a.WithMeaningful(nil).String() == b.WithMeaningful(nil).String()
}

// enclosure is the network of the bounds, with two languages: the streams that the enclosed network is
// sure to accept, and those that it may accept.
type enclosure struct {
	*analog.Enclosure
	surely, possibly *orbit.Prover
}

// modal is a formula over bounds that implies some claim, and one that the claim implies.
type modal struct{ must, may automata.Formula }

func modalOf(f automata.Formula, variable func(int) modal) modal {
	join := func(connective func(...automata.Formula) automata.Formula) func(...modal) modal {
		return func(args ...modal) modal {
			var must, may []automata.Formula
			for _, arg := range args {
				must, may = append(must, arg.must), append(may, arg.may)
			}
			return modal{connective(must...), connective(may...)}
		}
	}
	return automata.Fold(f, automata.Algebra[modal]{
		Var: variable, And: join(automata.And), Or: join(automata.Or),
		Not: func(m modal) modal { return modal{automata.Not(m.may), automata.Not(m.must)} },
	})
}

func (n *analogNetwork) enclosure(ctx context.Context, effort membership.Effort) (*enclosure, error) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if effort = min(effort, finestEffort); n.enclosures[effort] != nil {
		return n.enclosures[effort], nil
	}
	bounds, err := n.net.Enclose(ctx, enclosureBits<<effort)
	if err != nil {
		return nil, err
	}
	var atoms []automata.Formula
	for _, atom := range n.net.Rational.Meaningful.Atoms {
		holds := modalOf(atom, func(output int) modal {
			return modal{automata.Var(bounds.Low[output]), automata.Var(bounds.High[output])}
		})
		atoms = append(atoms, holds.must, holds.may)
	}
	accepts := modalOf(n.net.Rational.Meaningful.AsFormula(), func(mark int) modal {
		return modal{automata.Var(2 * mark), automata.Var(2*mark + 1)}
	})
	prover := func(shape automata.Formula) *orbit.Prover {
		judged := *bounds.Net
		judged.Meaningful = new(automata.FormulaCondition(shape, atoms))
		return orbit.New(&judged)
	}
	n.enclosures[effort] = &enclosure{bounds, prover(accepts.must), prover(accepts.may)}
	return n.enclosures[effort], nil
}

func (n *analogNetwork) Inputs() []string { return n.net.Rational.Inputs }

func (n *analogNetwork) observer(ctx context.Context) (*automata.Automaton, error) {
	return (&network{net: n.net.Rational}).observer(ctx)
}

func (n *analogNetwork) NewDecider() membership.Decider { return n.newDecider() }

func (n *analogNetwork) newDecider() *analogDecider {
	return &analogDecider{n, map[*orbit.Prover]membership.Decider{}}
}

type analogDecider struct {
	*analogNetwork
	deciders map[*orbit.Prover]membership.Decider
}

func (d *analogDecider) Decide(ctx context.Context, lasso automata.Lasso, effort membership.Effort) membership.Decision {
	e, err := d.enclosure(ctx, effort)
	if err != nil {
		return membership.Decision{Obstacle: obstacleOf(ctx, "enclosing the weights", err), Hopeless: ctx.Err() == nil}
	}
	settled := true
	for verdict, prover := range []*orbit.Prover{membership.Accepted: e.surely, membership.Rejected: e.possibly} {
		if prover == nil {
			continue
		} else if d.deciders[prover] == nil {
			d.deciders[prover] = prover.NewDecider()
		}
		decision := d.deciders[prover].Decide(ctx, lasso, effort)
		if decision.Verdict == membership.Verdict(verdict) {
			return membership.Decision{Verdict: decision.Verdict, Method: "enclosed weights + " + decision.Method, Attractor: e.attractor(decision.Attractor)}
		}
		settled = settled && (decision.Verdict != membership.Unknown || decision.Hopeless)
	}
	if decision, repeat := d.byRepeat(ctx, lasso, effort); repeat != nil {
		return decision
	}
	obstacle := d.reason + ", and the verdict was not shown to be the same for all values that it may take"
	if e.Tightens {
		obstacle = fmt.Sprintf("%s, and no verdict was proved with the reals taken to %d bits", d.reason, enclosureBits<<min(effort, finestEffort))
	}
	return membership.Decision{Obstacle: obstacle, Hopeless: settled && (!e.Tightens || effort >= finestEffort)}
}

// repeatBudget is the number of steps within which byRepeat must see a repeat.
func repeatBudget(lasso automata.Lasso, effort membership.Effort) int {
	return (repeatSteps + 4*lasso.Size()) << (2 * effort)
}

// byRepeat settles sums that are exactly at their threshold, where every enclosure leaves a doubt. The
// decision stands only if there is a repeat.
func (d *analogDecider) byRepeat(ctx context.Context, lasso automata.Lasso, effort membership.Effort) (decision membership.Decision, repeat *analog.Repeat) {
	if effort == 0 || effort > finestEffort {
		return decision, nil
	}
	run, err := d.net.Begin(ctx)
	if err != nil {
		return decision, nil
	}
	repeat = run.FindRepeat(ctx, lasso, repeatBudget(lasso, effort))
	if repeat == nil {
		return decision, nil
	}
	decision = membership.Decision{Verdict: membership.VerdictOf(d.net.Rational.Meaningful.AcceptsAttractor(repeat.Attractor)), Method: orbit.ExactRepeat}
	for _, state := range repeat.Attractor {
		decision.Attractor = append(decision.Attractor, string(state))
	}
	return decision, repeat
}

// attractor returns the Boolean states that recur, if the bounds agree in all of theirs.
func (e *enclosure) attractor(bounds []string) (states []string) {
	for _, both := range bounds {
		state, agree := e.state(both)
		if !agree {
			return nil
		}
		states = append(states, state)
	}
	slices.Sort(states)
	return states
}

// state returns the lower bound in a Boolean state of the enclosure, and whether the upper is the same.
func (e *enclosure) state(bounds string) (state string, agree bool) {
	at := func(places []int) automata.Bits {
		return automata.MakeBits(len(places), func(output int) bool { return automata.Bits(bounds).Has(places[output]) })
	}
	low := at(e.Low)
	return string(low), low == at(e.High)
}
