package main

import (
	"fmt"
	"os"
	"os/signal"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/cmd/internal/workbench"
)

func serveCommand() *cobra.Command {
	var port uint16
	var worker bool
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve the workbench to a browser on this computer",
		Long: `Serve the workbench to a browser on this computer, until Ctrl-C.

There you can edit a model, step through its runs, compare it, translate it and classify it.
It listens on 127.0.0.1 only, reads no files, and needs no network.`,
		Example: "  omeganet-lab serve\n  omeganet-lab serve --port 0",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if worker {
				signal.Ignore(os.Interrupt) // Ctrl-C reaches the server too, which ends its workers
				return workbench.Work(os.Stdin, os.Stdout)
			}
			program, err := os.Executable()
			if err != nil {
				return err
			}
			listener, err := workbench.Listen(port)
			if err != nil {
				return fmt.Errorf("%w; choose another --port, or 0 for any that is free", err)
			}
			fmt.Printf("The workbench is at http://%s/ until Ctrl-C.\n", listener.Addr())
			return workbench.Serve(command.Context(), listener, []string{program, "serve", "--worker"})
		},
	}
	command.Flags().Uint16Var(&port, "port", 8642, "listen on port `N`; 0 picks a free one")
	command.Flags().BoolVar(&worker, "worker", false, "answer a server's questions on standard input")
	_ = command.Flags().MarkHidden("worker") // the flag exists
	return command
}
