package checker

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/pattern"
)

// ErrNoRun reports a question about the run of a model that is neither a network nor a machine.
var ErrNoRun = errors.New("only a network or a machine has a firing pattern")

// ErrNoPeriod reports a question that only the states of a period could answer.
var ErrNoPeriod = errors.New("it is not known whether the pattern recurs")

// hopefulEffort is the most that is spent on a period when the verdict's own proof promises none.
const hopefulEffort membership.Effort = 2

// Pattern is what is proved of how a run ends: of a network's Boolean states, or of a machine's states.
// The state at time t is that after t steps, so time 0 shows the start.
type Pattern struct {
	// Decision is that of Accepts, with what else was proved on the way. It may have an Attractor although the run is not Periodic.
	Decision membership.Decision
	// Outputs names the characters of a Boolean state. It is nil for a machine.
	Outputs []string
	// Periodic says that the states are proved to repeat from Onset on. If not, the fields below are
	// zero but for Obstacle.
	Periodic bool
	// Onset is the earliest such time if Earliest, and otherwise an upper bound on it.
	Onset    *big.Int
	Earliest bool
	// Settled is a time from which only the states of the attractor occur. It is at most Onset, and it is the
	// earliest unless the run could not be followed that far.
	Settled *big.Int
	// Period is the least period, or 0 if it was not found. It divides PeriodMultiple, which is always given,
	// and equals it when found.
	Period         int
	PeriodMultiple *big.Int
	// States holds Period states from Onset on, and Spikes a network's firings in them, at offsets from Onset.
	States []string
	Spikes pattern.Sequence
	// Obstacle tells a person why the run is not Periodic, Period is 0, or Onset is not Earliest.
	Obstacle string
}

// Silent reports whether a network is proved to stop firing.
func (p *Pattern) Silent() bool { return p.Outputs != nil && p.Period > 0 && len(p.Spikes) == 0 }

// Gap returns the steps from the last spike of one period to the first of the next, or 0 if there is no spike.
func (p *Pattern) Gap() int {
	if len(p.Spikes) == 0 {
		return 0
	}
	return p.Period - p.Spikes.Span()
}

// Recurrences returns the offsets from Onset, below Period, at which a sequence of spikes begins in every
// period, whatever else fires. If there are none, it occurs only finitely often. If Period is 0 it
// fails with ErrNoPeriod.
func (p *Pattern) Recurrences(sequence pattern.Sequence) ([]int, error) {
	if p.Outputs == nil {
		return nil, errors.New("a machine has no spikes")
	}
	offsets, err := sequence.Recurrences(p.Outputs, p.States)
	if err == nil && p.Period == 0 {
		return nil, fmt.Errorf("%w: %s", ErrNoPeriod, p.Obstacle)
	}
	return offsets, err
}

// rhythmic is a model whose run has states that can be proved to repeat.
type rhythmic interface {
	// outputs is nil for a machine.
	outputs() []string
	// time tries, at one effort, for a Repetition of the states that follow gives.
	time(ctx context.Context, lasso automata.Lasso, effort membership.Effort) (membership.Decision, *membership.Repetition)
	follow(ctx context.Context, lasso automata.Lasso) follower
}

// follower returns the exact state at time 0, and at each later call the next.
type follower func() (state string, err error)

// FiringPattern decides a lasso as Accepts does, and proves the period of the model's own run, never that of
// the source of its certificate. When ctx ends it returns what was proved by then. It fails with ErrNoRun on
// an automaton, a formula or a language.
func FiringPattern(ctx context.Context, model Model, lasso automata.Lasso) (*Pattern, error) {
	subject, ok := itself(model).(rhythmic)
	if !ok {
		return nil, ErrNoRun
	}
	decision, err := Accepts(ctx, model, lasso)
	if err != nil {
		return nil, err
	}
	p := &Pattern{Decision: decision, Outputs: subject.outputs()}
	if decision.Halted || decision.Verdict == membership.Unknown && !isCertified(model) {
		p.Obstacle = whyNoPeriod(ctx, decision)
		return p, nil
	}
	most := hopefulEffort
	if decision.Attractor != nil && p.Outputs != nil {
		most = membership.MaxEffort // a network's attractor always comes with a period
	}
	lasso = lasso.Shortest()
	own, repetition := subject.time(ctx, lasso, 0)
	for effort := membership.Effort(1); effort <= most && repetition == nil && !own.Hopeless && !own.Halted && ctx.Err() == nil; effort++ {
		own, repetition = subject.time(ctx, lasso, effort)
	}
	if decision.Verdict == membership.Unknown && own.Verdict != membership.Unknown {
		p.Decision = own
	} else if decision.Attractor == nil {
		p.Decision.Attractor, p.Decision.Halted, p.Decision.HaltedAt = own.Attractor, own.Halted, own.HaltedAt
	}
	if repetition == nil {
		p.Obstacle = whyNoPeriod(ctx, own)
		return p, nil
	}
	p.reduce(repetition, subject.follow(ctx, lasso))
	p.Spikes = pattern.Of(p.Outputs, p.States)
	return p, nil
}

// whyNoPeriod explains a decision on a model's own run that came with no Repetition.
func whyNoPeriod(ctx context.Context, own membership.Decision) string {
	switch {
	case own.Halted:
		return fmt.Sprintf("the machine halts at time %d", own.HaltedAt)
	case own.Verdict == membership.Unknown:
		return "no period was proved: " + own.Obstacle
	case ctx.Err() != nil:
		return Stopped(ctx) + " before a period was proved"
	case own.Attractor != nil:
		return fmt.Sprintf("no period was proved: the method %q shows which states recur, but not in what order", own.Method)
	}
	return fmt.Sprintf("no period was proved: the method %q gives the verdict without telling which states recur", own.Method)
}
