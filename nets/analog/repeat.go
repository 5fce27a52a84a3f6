package analog

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
)

// Repeat says that a run's Boolean states have a period from some time on. Neither need be the least.
type Repeat struct {
	From, Period int
	// Attractor lists the states that recur, in dictionary order.
	Attractor []automata.Bits
}

// FindRepeat returns nil unless, within that many steps, every cell comes back to the same exact form at the
// same place in the lasso and in the weights' period (Brent's search). The run is at time 0, and is not changed.
func (r *Run) FindRepeat(ctx context.Context, lasso automata.Lasso, steps int) *Repeat {
	if r.phases == 0 || slices.ContainsFunc(r.evolving, func(weight int) bool { return len(r.Weights[weight].Cycle) == 0 }) {
		return nil
	}
	run := r.Clone()
	var mark *Run
	var states []automata.Bits // since the mark
	for nextMark := max(len(lasso.Prefix), r.prefix); run.time < steps; {
		if run.time == nextMark {
			mark, states, nextMark = run.Clone(), nil, 2*nextMark+1
		}
		if run.Step(ctx, lasso.At(run.time)) != nil {
			return nil
		}
		states = append(states, run.Outputs())
		if mark == nil {
			continue
		}
		if since := run.time - mark.time; since%len(lasso.Cycle) == 0 && since%(r.phases-r.prefix) == 0 && run.sameForms(mark) {
			slices.Sort(states)
			return &Repeat{From: mark.time + 1, Period: since, Attractor: slices.Compact(states)}
		}
	}
	return nil
}

func (r *Run) sameForms(other *Run) bool {
	for cell := range r.rows {
		if mine, theirs := r.Value(cell).Exact, other.Value(cell).Exact; mine == nil || theirs == nil || !mine.Same(*theirs) {
			return false
		}
	}
	return true
}
