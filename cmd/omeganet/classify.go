package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/program"
	"github.com/omeganet/omeganet/cmd/internal/report"
)

func (a *app) classifyCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "classify MODEL",
		Short:   "Place a language in the Borel and Wagner hierarchies",
		Example: "  omeganet classify 'ltl:GFa -> GFb'\n  omeganet classify example:balance",
		Args:    program.Arguments(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			model, err := a.openLanguage(command.Context(), args[0])
			if err != nil {
				return err
			}
			result, err := limit.Finish(command.Context(), a.timeout, "classifying", func(ctx context.Context) (*checker.Classification, error) {
				return checker.Classify(ctx, model, a.opener.Alphabet)
			})
			if err != nil {
				return about(args[0], err)
			}
			return a.show(report.OfClass(result, a.opener.Alphabet))
		},
	}
}
