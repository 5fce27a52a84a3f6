package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
)

func (a *app) acceptsCommand() *cobra.Command {
	var from string
	command := &cobra.Command{
		Use:     "accepts MODEL [STREAM...]",
		Short:   "Decide, with proof, whether a model accepts each stream",
		Example: "  omeganet accepts example:leaky '(01)' '11(01)'",
		Args:    arguments(1, -1),
		RunE: func(command *cobra.Command, args []string) error {
			model, err := a.openLanguage(command.Context(), args[0])
			if err != nil {
				return err
			}
			lassos, err := a.readLassos(args[1:], from, model.Inputs())
			if err != nil {
				return err
			}
			for _, lasso := range lassos {
				if err := a.accepts(command.Context(), model, lasso); err != nil {
					return err
				}
			}
			return nil
		},
	}
	command.Flags().StringVar(&from, "from", "", "also read streams from this `FILE`, one on each line")
	return command
}

func (a *app) accepts(ctx context.Context, model checker.Model, lasso typedLasso) error {
	ctx, cancel := a.timeout.apply(ctx)
	defer cancel()
	stop := showProgress(func() string { return fmt.Sprintf("deciding %.30s", lasso.shown) })
	decision, err := checker.Accepts(ctx, model, lasso.Lasso)
	stop()
	if err != nil {
		return err
	}
	a.raise([]int{membership.Accepted: exitProved, membership.Rejected: exitRefuted, membership.Unknown: exitUnknown}[decision.Verdict])
	report := reportDecision(lasso.shown, decision)
	if decision.Verdict == membership.Unknown {
		report.Message = decision.Obstacle + ". Try `run --trace` to watch the run"
		if ctx.Err() != nil {
			report.Message = checker.Stopped(ctx) + "; so far " + report.Message + ", or allow more time"
		}
	}
	return a.show(report)
}

type decisionReport struct {
	Stream    string         `json:"stream"`
	Verdict   string         `json:"verdict"`
	Method    string         `json:"method"`
	Attractor []string       `json:"attractor,omitempty"`
	HaltedAt  *int64         `json:"halted_at,omitempty"`
	Rows      map[string]int `json:"rows,omitempty"`
	Message   string         `json:"message,omitempty"`
}

func reportDecision(stream string, decision membership.Decision) decisionReport {
	report := decisionReport{Stream: stream, Verdict: decision.Verdict.String(), Method: decision.Method, Attractor: decision.Attractor, Rows: decision.Rows}
	if decision.Halted {
		report.HaltedAt = &decision.HaltedAt
	}
	return report
}

// grounds says in a few words why the verdict holds.
func (r decisionReport) grounds() string {
	switch {
	case r.Message != "":
		return r.Message + "."
	case r.HaltedAt != nil:
		return "halts after " + count(*r.HaltedAt, "step")
	case r.Attractor != nil:
		return fmt.Sprintf("attractor {%s}, by %s", listed(r.Attractor), r.Method)
	}
	return "by " + r.Method
}

func (r decisionReport) print(a *app) {
	a.printf("%s  %s: %s\n", r.Stream, r.Verdict, printable(r.grounds()))
}
