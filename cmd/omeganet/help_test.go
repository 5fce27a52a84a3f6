package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"mvdan.cc/sh/v3/interp"

	"github.com/omeganet/omeganet/internal/modeltest"
)

func eachCommand(command *cobra.Command, visit func(*cobra.Command)) {
	visit(command)
	for _, child := range command.Commands() {
		eachCommand(child, visit)
	}
}

// TestHelpExamples runs each command's examples in a folder with the files of testdata/help.txtar.
// They may end in any verdict, and the long ones at a time-out, but none in an error.
func TestHelpExamples(t *testing.T) {
	files := modeltest.Must(txtar.ParseFile(modeltest.Path("help.txtar")))(t)
	readings := []byte("voltage\n")
	for i, x := 0, 0.3; i < 3000; i, x = i+1, 3.9*x*(1-x) {
		readings = fmt.Appendf(readings, "%.5f\n", x)
	}
	files.Files = append(files.Files, txtar.File{Name: "readings.csv", Data: readings})
	eachCommand(new(app).rootCommand(), func(command *cobra.Command) {
		path, example := command.CommandPath(), command.Example
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			if !strings.Contains(example+" ", path+" ") {
				t.Fatal("the help has no example of this command")
			}
			folder := t.TempDir()
			if err := txtar.Write(files, folder); err != nil {
				t.Fatal(err)
			}
			var p page
			p.shell = modeltest.Must(interp.New(interp.Dir(folder), interp.StdIO(nil, &p.output, &p.output), interp.ExecHandlers(p.programs)))(t)
			modeltest.Must(p.run(t.Context(), `omeganet() { command omeganet "$@" --timeout 300ms; }`, false))(t)
			for _, line := range linesOf(strings.ReplaceAll(example, "\\\n", "")) {
				if strings.HasPrefix(line, "  omeganet-lab ") {
					continue
				}
				printed := modeltest.Must(p.run(t.Context(), line, false))(t)
				if strings.Contains(textOf(printed), "[exit ") {
					t.Errorf("%s\n%s", line, textOf(printed))
				} else if strings.Contains(textOf(printed), "--timeout and --memory set the limits") {
					return // the next line may need this one's file
				}
			}
		})
	})
}

func TestEachListedChoiceIsOfAFlag(t *testing.T) {
	unused := flagChoices()
	eachCommand(new(app).rootCommand(), func(command *cobra.Command) {
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			delete(unused, "--"+flag.Name)
			delete(unused, command.Name()+" --"+flag.Name)
		})
	})
	for key := range unused {
		t.Errorf("there is no %s", key)
	}
}
