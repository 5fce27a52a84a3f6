package picture

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/report"
)

// fate is what was proved about an infinite run.
type fate struct {
	// asked is false of a finite word, and of a model without a language.
	asked bool
	membership.Decision
	// pattern is nil unless the states are proved to repeat.
	pattern *checker.Pattern
	// unsettled says that a pattern was sought and not found, in a run that may go on forever.
	unsettled bool
}

// foresee decides a run, for as long as its patience lasts.
func foresee(ctx context.Context, side Side, patience time.Duration) (f fate, err error) {
	if _, tossed := side.Model.(*omeganet.Stochastic); tossed || len(side.Stream.Cycle) == 0 {
		return f, nil
	}
	patience = cmp.Or(patience, time.Second)
	if deadline, ok := ctx.Deadline(); ok {
		patience = min(patience, time.Until(deadline)/4)
	}
	hurried, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	model, asked := report.WithSomeLanguage(side.Model)
	f.asked = asked
	err = f.prove(hurried, model, side.Stream)
	if hurried.Err() != nil { // the end of its patience is no error
		err = ctx.Err()
	}
	return f, err
}

func (f *fate) prove(ctx context.Context, model omeganet.Model, stream automata.Lasso) error {
	language, _, err := omeganet.Certified(ctx, model)
	if err != nil {
		return err
	}
	pattern, err := checker.FiringPattern(ctx, language, stream)
	if errors.Is(err, checker.ErrNoRun) {
		f.Decision, err = checker.Accepts(ctx, language, stream)
	} else if err == nil {
		f.Decision = pattern.Decision
		if pattern.Periodic {
			f.pattern = pattern
		}
		f.unsettled = !pattern.Periodic && !f.Halted
	}
	return err
}

// onset returns when the pattern begins, or a time beyond every picture.
func (f fate) onset() int {
	if f.pattern.Onset.Cmp(big.NewInt(MaxSteps)) > 0 {
		return MaxSteps + 1
	}
	return int(f.pattern.Onset.Int64())
}

// enough returns how many steps show the transient and three periods, or one at least; otherwise 0.
func (f fate) enough() int {
	if f.pattern == nil || f.onset()+f.pattern.Period > maxChosenSteps {
		return 0
	}
	return min(f.onset()+3*f.pattern.Period-1, maxChosenSteps)
}

// addPattern puts bars beneath the last rows, from the first given on, and sets their transient apart.
func (f fate) addPattern(p *panel, first, steps int) {
	if f.pattern == nil || f.pattern.Period == 0 || first == len(p.rows) {
		if f.unsettled && (!f.asked || f.Verdict != membership.Unknown) {
			p.note("No period was proved, so none is marked.")
		}
		return
	}
	onset, period, lead := f.onset(), f.pattern.Period, ""
	switch when := brief(f.pattern.Onset.String()); {
	case !f.pattern.Earliest:
		p.note("The pattern, of period %d, begins by t = %s at the latest.", period, when)
	case onset > steps:
		p.note("The pattern, of period %d, begins at t = %s, beyond the picture.", period, when)
		fallthrough
	default:
		lead = "transient"
	}
	p.add(p.rows[first].group, "pattern", fmt.Sprintf("period %d", period), periodic(lead, onset, period, steps, blue))
	for i := first; i < len(p.rows) && f.pattern.Earliest; i++ {
		p.rows[i].transient = onset
	}
}

// words gives the verdict with its grounds, in the terms of the model's kind.
func (f fate) words(model omeganet.Model) string {
	verdict, meaning := "Rejected", "not meaningful"
	if f.Verdict == membership.Accepted {
		verdict, meaning = "Accepted", "meaningful"
	}
	switch {
	case !f.asked && f.Attractor != nil:
		return "The attractor is " + setOf(f.Attractor) + "."
	case !f.asked:
		return ""
	case f.Verdict == membership.Unknown:
		return "Not decided: nothing is proved about the rest of the run."
	}
	switch model.(type) {
	case *omeganet.Machine:
		if f.Halted {
			return "Rejected: the machine halts after " + display.Count(f.HaltedAt, "step") + "."
		} else if f.Attractor != nil {
			return fmt.Sprintf("%s: the states that recur are %s.", verdict, setOf(f.Attractor))
		}
	case *omeganet.Network, *omeganet.Analog:
		if f.Attractor != nil {
			return fmt.Sprintf("%s: the attractor %s is %s.", verdict, setOf(f.Attractor), meaning)
		}
		return fmt.Sprintf("%s: the attractor is %s.", verdict, meaning)
	}
	return verdict + "."
}
