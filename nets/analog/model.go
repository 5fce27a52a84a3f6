package analog

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/nets/reals"
)

// sampledSteps is how many values of a script are looked at for a real one.
const sampledSteps = 64

// Evolution says how weights change with time.
type Evolution uint8

// The kinds of evolution, from the narrowest.
const (
	Fixed    Evolution = iota
	BiValued           // no connection takes more than two values
	General
)

// Model is one of the six models of Table I.
type Model struct {
	Evolution Evolution
	Real      bool
}

// String returns the paper's name for the model.
func (m Model) String() string {
	field := "[Q]"
	if m.Real {
		field = "[R]"
	}
	switch m.Evolution {
	case BiValued:
		return "Ev2-B/S-RNN" + field
	case General:
		return "Ev-B/S-RNN" + field
	}
	return "B/S-RNN" + field
}

// Model returns the narrowest model that the weights on the connections are seen to fit. A script counts
// as General, and as real if one of its first values is.
func (n *Network) Model(ctx context.Context) (model Model, err error) {
	w, err := n.wire(ctx)
	if err != nil {
		return model, err
	}
	var unlisted []connection
	for _, row := range w.rows {
		for _, c := range row {
			var values []reals.Number
			for _, phase := range w.eachPhase() {
				values = append(values, w.possible(&c, phase)...)
				if len(c.parts) == 0 {
					break
				}
			}
			if values == nil {
				model.Evolution, unlisted = General, append(unlisted, c)
				continue
			}
			model.Evolution = max(model.Evolution, Evolution(len(distinct(values))-1))
			model.Real = model.Real || slices.ContainsFunc(values, isIrrational)
			if ctx.Err() != nil {
				return model, ctx.Err()
			}
		}
	}
	schedule := newSchedule(w)
	for t := 0; t < sampledSteps && len(unlisted) > 0; t++ {
		values, err := schedule.at(ctx, t)
		if err != nil {
			return model, err
		}
		model.Real = model.Real || slices.ContainsFunc(unlisted, func(c connection) bool { return isIrrational(c.at(values)) })
	}
	return model, nil
}

func isIrrational(x reals.Number) bool { return !isRational(x) }
