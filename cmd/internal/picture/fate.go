package picture

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/nets"
)

// fate is what was proved about an infinite run.
type fate struct {
	// asked is false of a finite word, and of a model without a language.
	asked bool
	membership.Decision
	// The outputs have this period from the onset on, unless it is 0.
	onset, period int
}

// foresee decides a run, for as long as its patience lasts.
func foresee(ctx context.Context, side Side, patience time.Duration) (f fate, err error) {
	if len(side.Stream.Cycle) == 0 {
		return f, nil
	}
	patience = cmp.Or(patience, time.Second)
	if deadline, ok := ctx.Deadline(); ok {
		patience = min(patience, time.Until(deadline)/4)
	}
	hurried, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	language, _, err := omeganet.Certified(hurried, side.Model)
	if errors.Is(err, nets.ErrNoLanguage) || errors.Is(err, nets.ErrStochastic) {
		return f, nil
	}
	if f.asked = true; err == nil {
		f.Decision, err = checker.Accepts(hurried, language, side.Stream)
	}
	if hurried.Err() != nil {
		return f, ctx.Err()
	}
	return f, err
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
