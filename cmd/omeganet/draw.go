package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/dot"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/program"
	"github.com/omeganet/omeganet/internal/textfile"
)

func (a *app) drawCommand() *cobra.Command {
	var options dot.Options
	var output string
	command := &cobra.Command{
		Use:   "draw MODEL",
		Short: "Write a model's graph in Graphviz's DOT language",
		Example: "  omeganet draw example:leaky -o leaky.dot\n" +
			"  omeganet-lab draw example:leaky -o leaky.svg",
		Args: program.Arguments(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			if slices.Contains([]string{".svg", ".png", ".pdf", ".jpg", ".jpeg"}, strings.ToLower(filepath.Ext(output))) {
				return fmt.Errorf("this command writes DOT; for a picture use `omeganet-lab draw %s -o FILE.svg` or FILE.png", display.ShellWord(args[0]))
			}
			model, err := a.open(command.Context(), args[0])
			if err != nil {
				return err
			}
			drawing, err := limit.Finish(command.Context(), a.timeout, "drawing", func(ctx context.Context) (dot.Drawing, error) {
				return dot.Draw(ctx, model, options)
			})
			if err != nil {
				return about(args[0], err)
			}
			result := drawnReport{Drawing: drawing}
			if output != "" && output != "-" {
				if err := textfile.Write(output, drawing.DOT); err != nil {
					return err
				}
				result.File = output
			}
			return a.show(result)
		},
	}
	command.Flags().StringVarP(&output, "output", "o", "", "write to this `FILE` and not to standard output")
	options.Bind(command)
	return command
}

// drawnReport is a graph, and where it was written if not to standard output.
type drawnReport struct {
	dot.Drawing
	File string `json:"file,omitempty"`
}

func (r drawnReport) Print(out *display.Printer) {
	if r.File == "" {
		out.Printf("%s", r.DOT)
	} else {
		out.Printf("wrote %s\n", display.Printable(r.File))
	}
}
