package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/dot"
	"github.com/omeganet/omeganet/cmd/internal/layout"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/report"
	"github.com/omeganet/omeganet/internal/textfile"
)

// drawingMemory is omeganet's default for --memory.
const drawingMemory = 4 << 30

// format turns DOT into a picture's file.
type format func(ctx context.Context, dot string) ([]byte, error)

func drawCommand() *cobra.Command {
	var options dot.Options
	var opener omeganet.Opener
	var output string
	timeout := limit.DefaultTime
	command := &cobra.Command{
		Use:   "draw MODEL -o FILE.svg|png",
		Short: "Draw a model's graph, with no Graphviz installed",
		Long: fmt.Sprintf("Draw a model's graph, with no Graphviz installed. A MODEL is as for omeganet.\n"+
			"A large model is drawn by its parts. The limits are %d nodes and %d edges.", layout.MaxNodes, layout.MaxEdges),
		Example: "  omeganet-lab draw example:leaky -o leaky.png\n  omeganet-lab draw 'ltl:G(a -> F b)' -o response.svg",
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 || output == "" {
				return fmt.Errorf("usage: %s", command.UseLine())
			}
			render := map[string]format{".svg": layout.SVG, ".png": layout.PNG}[strings.ToLower(filepath.Ext(output))]
			if render == nil {
				return fmt.Errorf("%s: a picture's name ends in .svg or .png; `omeganet draw` writes DOT", output)
			}
			debug.SetMemoryLimit(drawingMemory)
			picture, err := limit.Finish(command.Context(), timeout, "drawing", func(ctx context.Context) ([]byte, error) {
				model, err := opener.Open(ctx, args[0])
				if err != nil {
					return nil, err
				}
				picture, err := draw(ctx, model, options, render)
				if err != nil {
					err = fmt.Errorf("%s: %w", textfile.Name(args[0]), err)
				}
				return picture, err
			})
			if stopped, is := errors.AsType[limit.StoppedError](err); is {
				cause, _, _ := strings.Cut(string(stopped), ";") // the rest names --memory, which is no flag here
				return limit.StoppedError(cause + "; --timeout sets the time allowed")
			}
			if err == nil {
				err = textfile.Write(output, string(picture))
			}
			if err == nil {
				_, err = fmt.Println("wrote", display.Printable(output))
			}
			return err
		},
	}
	flags := command.Flags()
	flags.StringVarP(&output, "output", "o", "", "the `FILE` to write, which ends in .svg or .png")
	flags.Var(&timeout, "timeout", "time allowed, such as 90s or 5m; 0 is no limit")
	flags.Func("alphabet", "let an expression use the inputs `a,b,c` as bare letters", func(text string) (err error) {
		opener.Alphabet, err = report.ParseAlphabet(text)
		return err
	})
	options.Bind(command)
	return command
}

func draw(ctx context.Context, model omeganet.Model, options dot.Options, render format) ([]byte, error) {
	graph, err := dot.Of(ctx, model, options)
	if err != nil {
		return nil, err
	}
	picture, err := render(ctx, graph)
	if errors.Is(err, layout.ErrTooLarge) {
		err = fmt.Errorf("%w; `omeganet draw` writes DOT of any size", err)
	}
	return picture, err
}
