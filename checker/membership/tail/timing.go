package tail

import (
	"context"
	"math/big"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
)

// timing is what a search keeps only within Time.
type timing struct {
	// log holds the run after the prefix, up to where the history begins.
	log membership.Log
	// landed is the time that each jump reached.
	landed []*big.Int
}

func (d *decider) Time(ctx context.Context, lasso automata.Lasso, effort membership.Effort) (membership.Decision, *membership.Repetition) {
	d.timing = new(timing)
	defer func() { d.search, d.timing = search{}, nil }()
	d.timing.log.Time.SetInt64(int64(len(lasso.Prefix)))
	decision := d.decide(ctx, lasso, effort)
	if decision.Verdict == membership.Unknown {
		return decision, nil
	}
	d.logHistory()
	period := big.NewInt(int64(d.lastingPeriod))
	if d.revisited > 0 {
		period.Sub(&d.timing.log.Time, d.timing.landed[d.revisited-1])
	}
	return decision, d.timing.log.Repeats(period)
}

func (d *decider) logHistory() {
	if d.timing != nil {
		d.logSteps(d.history, big.NewInt(1))
	}
}

// logJump notes a jump round a loop to the forecast's horizon.
func (d *decider) logJump(l loop, f *forecast) {
	if t := d.timing; t != nil {
		d.logSteps(l, new(big.Int).Mul(f.Terms, big.NewInt(int64(max(f.Stride, 1)))))
		t.landed = append(t.landed, new(big.Int).Set(&t.log.Time))
	}
}

func (d *decider) logSteps(steps []moment, times *big.Int) {
	states := make([]string, len(steps))
	for i, step := range steps {
		states[i] = string(d.booleanState(step.reached))
	}
	d.timing.log.Add(membership.Stretch{States: states, Times: times})
}
