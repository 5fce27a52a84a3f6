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

// timing is what a decider keeps only within Time. Its methods do nothing on nil, which spares Decide the cost.
type timing struct {
	// log holds a drift up to its last leap, and states what has followed. Its landmark is at the time marked.
	log    membership.Log
	states []string
	marked big.Int
	// leapt is the result of a drift or an affine tail, and overrides the decider's repeat.
	leapt *membership.Repetition
}

// Time is Decide with timing on.
func (d *decider) Time(ctx context.Context, lasso automata.Lasso, effort membership.Effort) (membership.Decision, *membership.Repetition) {
	d.timing = new(timing)
	defer func() { d.timing = nil }()
	d.timing.log.Time.SetInt64(int64(lasso.Size())) // where a drift begins
	switch decision := d.Decide(ctx, lasso, effort); {
	case decision.Attractor == nil:
		return decision, nil
	case d.timing.leapt != nil:
		return decision, d.timing.leapt
	default:
		return decision, membership.NewRepetition(int64(d.repeat.from), int64(d.repeat.period))
	}
}

func (t *timing) see(state string) {
	if t != nil {
		t.states = append(t.states, state)
	}
}

// endLeap notes that a leap went through its states so many times.
func (t *timing) endLeap(times int64) {
	if t != nil {
		t.log.Add(membership.Stretch{States: t.states, Times: big.NewInt(times)})
		t.states = nil
	}
}

func (t *timing) setLandmark() {
	if t != nil {
		t.marked.Set(&t.log.Time)
	}
}

func (t *timing) meetLandmark() {
	if t != nil {
		t.leapt = t.log.Repeats(new(big.Int).Sub(&t.log.Time, &t.marked))
	}
}
