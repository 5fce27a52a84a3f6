package analog

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
)

// Attractor returns the Boolean states that recur on a lasso, in dictionary order, if within that many
// steps every cell comes back to the same exact form at the same place in the lasso and in the weights'
// period (Brent's search). Otherwise it returns nil. The run is at time 0, and is not changed.
func (r *Run) Attractor(ctx context.Context, lasso automata.Lasso, steps int) (states []automata.Bits) {
	if r.phases == 0 || slices.ContainsFunc(r.evolving, func(weight int) bool { return len(r.Weights[weight].Cycle) == 0 }) {
		return nil
	}
	run := r.Clone()
	var mark *Run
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
			return slices.Compact(states)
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
