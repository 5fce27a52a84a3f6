package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/report"
)

func (a *app) infoCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "info MODEL",
		Short:   "Check a model's file and describe it",
		Example: "  omeganet info example:balance",
		Args:    arguments(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			model, err := a.open(command.Context(), args[0])
			if err != nil {
				return err
			}
			certificate := ""
			if model.Certificate() != nil && !a.noCertificate {
				_, passed, _ := a.certify(command.Context(), args[0], model)
				certificate = map[bool]string{true: "passes", false: "fails"}[passed]
			}
			info, err := limit.Finish(command.Context(), a.timeout, "translating", func(ctx context.Context) (report.Report, error) {
				return report.Info(ctx, model, certificate)
			})
			if err != nil {
				return err
			}
			return a.show(info)
		},
	}
}
