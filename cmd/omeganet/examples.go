package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/program"
	"github.com/omeganet/omeganet/internal/examples"
)

func (a *app) examplesCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "examples [NAME]",
		Short:     "List the built-in models, or print one",
		Example:   "  omeganet examples\n  omeganet examples leaky > mine.yaml",
		Args:      program.Arguments(0, 1),
		ValidArgs: examples.Names(),
		RunE: func(_ *cobra.Command, args []string) error {
			names := examples.Names()
			if len(args) == 1 {
				names = []string{strings.TrimPrefix(args[0], "example:")}
			}
			for _, name := range names {
				text, err := examples.Text(name)
				if err != nil {
					return err
				}
				example := exampleReport{Name: name, Description: examples.Summary(text)}
				if len(args) == 1 {
					example.Text = text
				}
				if err := a.show(example); err != nil {
					return err
				}
			}
			return nil
		},
	}
}

type exampleReport struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Text        string `json:"text,omitempty"`
}

func (r exampleReport) Print(out *display.Printer) {
	if r.Text != "" {
		out.Printf("%s", r.Text)
	} else {
		out.Printf("%-16s %s\n", r.Name, r.Description)
	}
}
