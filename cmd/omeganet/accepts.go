package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/cmd/internal/program"
	"github.com/omeganet/omeganet/cmd/internal/report"
)

func (a *app) acceptsCommand() *cobra.Command {
	var from string
	command := &cobra.Command{
		Use:     "accepts MODEL [STREAM...]",
		Short:   "Decide, with proof, whether a model accepts each stream",
		Example: "  omeganet accepts example:leaky '(01)' '11(01)'",
		Args:    program.Arguments(1, -1),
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
	lasso, inLetters, err := report.ParseLasso(text, inputs, a.opener.Alphabet)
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
	answer := report.OfDecision(text, decision)
	switch decision.Verdict {
	case membership.Rejected:
		a.raise(exitRefuted)
	case membership.Unknown:
		a.raise(exitUnknown)
		answer.Message = report.WhyUnknown(ctx, decision) + ". Try `run --trace` to watch the run"
		if ctx.Err() != nil {
			answer.Message += ", or allow more time"
		}
	}
	return a.write(answer)
}
