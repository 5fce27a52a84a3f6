// Command omeganet-lab lays out pictures of models, and serves a workbench for a browser.
//
// It is a program of its own so that omeganet need not carry Graphviz, or wait for it to start.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/program"
)

// The exit codes are omeganet's.
const (
	exitError   = 2
	exitStopped = 4
)

func main() {
	if err := program.Run(rootCommand(), os.Args[1:], display.NewPrinter(os.Stdout), nil); err != nil {
		fmt.Fprintln(os.Stderr, "omeganet-lab:", display.Printable(err.Error()))
		if _, stopped := errors.AsType[limit.StoppedError](err); stopped {
			os.Exit(exitStopped)
		}
		os.Exit(exitError)
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:     "omeganet-lab",
		Short:   "Pictures of omeganet's models, and a workbench for a browser",
		Example: "  omeganet-lab draw example:leaky -o leaky.png\n  omeganet-lab serve",
	}
	root.AddCommand(drawCommand(), serveCommand())
	return root
}
