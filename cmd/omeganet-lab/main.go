// Command omeganet-lab lays out pictures of models, and serves a workbench for a browser.
//
// It is a program of its own so that omeganet need not carry Graphviz, or wait for it to start.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
)

// The exit codes are omeganet's.
const (
	exitError   = 2
	exitStopped = 4
)

func main() {
	root := &cobra.Command{
		Use:           "omeganet-lab",
		Short:         "Pictures of omeganet's models, and a workbench for a browser",
		Example:       "  omeganet-lab draw example:leaky -o leaky.png\n  omeganet-lab serve",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	if build, ok := debug.ReadBuildInfo(); ok {
		root.Version = build.Main.Version
	}
	root.AddCommand(drawCommand(), serveCommand())
	if err := root.ExecuteContext(limit.Interruptible()); err != nil {
		fmt.Fprintln(os.Stderr, "omeganet-lab:", display.Printable(err.Error()))
		if _, stopped := errors.AsType[limit.StoppedError](err); stopped {
			os.Exit(exitStopped)
		}
		os.Exit(exitError)
	}
}
