package orbit

// Each method that proves an attractor proves more: that the outputs repeat from some time on.

import (
	"context"
	"math/big"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
)

// repeat says that the outputs have a period from some time on. A method that proves it for a box counts
// from the time at which the run is in that box, and its caller adds that time.
type repeat struct{ from, period int }

// timing keeps the times that outgrow a word. Its methods do nothing on nil, which spares Decide the cost.
type timing struct {
	// rounds counts the rounds of a drift so far, and marked those before its landmark.
	rounds, marked big.Int
	// leapt is the result of a drift or an affine tail, and overrides the decider's repeat.
	leapt *membership.Repetition
}

func (t *timing) pass(rounds int64) {
	if t != nil {
		t.rounds.Add(&t.rounds, big.NewInt(rounds))
	}
}

func (t *timing) mark() {
	if t != nil {
		t.marked.Set(&t.rounds)
	}
}

func (d *decider) Time(ctx context.Context, lasso automata.Lasso, effort membership.Effort) (membership.Decision, *membership.Repetition) {
	d.timing = new(timing)
	defer func() { d.timing = nil }()
	switch decision := d.Decide(ctx, lasso, effort); {
	case decision.Attractor == nil:
		return decision, nil
	case d.timing.leapt != nil:
		return decision, d.timing.leapt
	default:
		return decision, membership.NewRepetition(int64(d.repeat.from), int64(d.repeat.period))
	}
}

// timeDrift notes that a drift is back at its landmark, and lists the states of the period after the landmark
// if it is short.
func (d *decider) timeDrift() {
	t, cycle := d.timing, d.lasso.Cycle
	if t == nil {
		return
	}
	from, period, round := new(big.Int), new(big.Int), big.NewInt(int64(len(cycle)))
	from.Mul(&t.marked, round).Add(from, big.NewInt(int64(d.lasso.Size()+1)))
	period.Sub(&t.rounds, &t.marked).Mul(period, round)
	t.leapt = &membership.Repetition{From: from, Period: period}
	if period.Cmp(big.NewInt(membership.MaxListedPeriod)) > 0 {
		return
	}
	states := make([]string, period.Int64())
	for time := range states {
		if d.budget.ctx.Err() != nil {
			return
		}
		d.boxes.Step(d.now, cycle[time%len(cycle)])
		states[time] = string(d.boxes.AppendOutputs(nil, d.now))
	}
	t.leapt.Recent = states
}
