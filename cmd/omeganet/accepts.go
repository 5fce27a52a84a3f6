package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/cmd/internal/report"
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
			return a.acceptsAll(command.Context(), model, lassos)
		},
	}
	command.Flags().StringVar(&from, "from", "", "also read streams from this `FILE`, one on each line")
	return command
}

func (a *app) accepts(ctx context.Context, acceptor *checker.Acceptor, text string, inputs []string) error {
	lasso, inLetters, err := a.parseLasso(text, inputs)
	if err != nil {
		return err
	}
	if !inLetters {
		text = lasso.String()
	}
	decision, err := acceptor.Accepts(ctx, lasso)
	if err != nil {
		return err
	}
	a.raise([]int{membership.Accepted: exitProved, membership.Rejected: exitRefuted, membership.Unknown: exitUnknown}[decision.Verdict])
	report := report.OfDecision(text, decision)
	if decision.Verdict == membership.Unknown {
		report.Message = decision.Obstacle + ". Try `run --trace` to watch the run"
		if ctx.Err() != nil {
			if stopped := checker.Stopped(ctx); !strings.Contains(decision.Obstacle, stopped) {
				report.Message = stopped + "; so far " + report.Message
			}
			report.Message += ", or allow more time"
		}
	}
	return a.write(report)
}
