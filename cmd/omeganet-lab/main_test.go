package main

import (
	"context"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/shell"

	"github.com/omeganet/omeganet/internal/modeltest"
)

// The server's examples get a free port, and are interrupted from the start.
func TestHelpExamples(t *testing.T) {
	t.Chdir(t.TempDir())
	root := rootCommand()
	for _, command := range append(root.Commands(), root) {
		if !strings.Contains(command.Example, command.CommandPath()) {
			t.Errorf("%s has no example", command.CommandPath())
		}
		for line := range strings.Lines(command.Example) {
			args := modeltest.Must(shell.Fields(line, nil))(t)[1:]
			ctx, cancel := context.WithCancel(t.Context())
			if args[0] == "serve" {
				args = append(args, "--port", "0")
				cancel()
			}
			fresh := rootCommand()
			fresh.SetArgs(args)
			if err := fresh.ExecuteContext(ctx); err != nil {
				t.Errorf("%s: %v", line, err)
			}
			cancel()
		}
	}
}
