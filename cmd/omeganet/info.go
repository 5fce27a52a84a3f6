package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/program"
	"github.com/omeganet/omeganet/cmd/internal/report"
)

func (a *app) infoCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "info MODEL",
		Short:   "Check a model's file and describe it",
		Example: "  omeganet info example:balance",
		Args:    program.Arguments(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			model, err := a.open(command.Context(), args[0])
			if err != nil {
				return err
			}
			standing, err := a.standingOf(command.Context(), args[0], model)
			if err != nil {
				return err
			}
			info, err := limit.Finish(command.Context(), a.timeout, "translating", func(ctx context.Context) (report.Report, error) {
				return report.Info(ctx, model, standing)
			})
			if err != nil {
				return err
			}
			return a.show(info)
		},
	}
}

// standingOf checks a model's certificate. It is an error only if the check is cut short, which says nothing of it.
func (a *app) standingOf(ctx context.Context, source string, model omeganet.Model) (report.Standing, error) {
	if model.Certificate() == nil || a.noCertificate {
		return report.Unchecked, nil
	}
	certified, err := a.certify(ctx, source, model)
	if certified.Standing == report.Unchecked {
		return report.Unchecked, err
	}
	return certified.Standing, nil
}
