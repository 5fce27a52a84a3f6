// Command omeganet is a model checker for recurrent neural networks on infinite streams.
//
// This package holds flags and printing only; every verdict comes from package checker.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/program"
	"github.com/omeganet/omeganet/nets/analog"
)

// The exit codes; 0 is a proof. With several answers the highest is used.
const (
	exitRefuted = 1
	exitError   = 2
	exitBounded = 3
	exitUnknown = 4
)

func exitCodeOf(err error) int {
	_, undetermined := errors.AsType[*analog.UndeterminedError](err)
	if _, stopped := errors.AsType[limit.StoppedError](err); stopped || undetermined {
		return exitUnknown
	}
	return exitError
}

func main() { os.Exit(execute(os.Args[1:])) }

func execute(args []string) int {
	a := &app{out: display.NewPrinter(os.Stdout), timeout: limit.DefaultTime}
	if err := program.Run(a.rootCommand(), args, a.out, flagChoices()); err != nil {
		fmt.Fprintln(os.Stderr, "omeganet:", display.Printable(err.Error()))
		return exitCodeOf(err) // and never the code of a verdict, which may not have reached its reader
	}
	return a.exit
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "omeganet",
		Short: "A model checker for recurrent neural networks on infinite streams",
		Long: `omeganet is a model checker for recurrent neural networks on infinite streams.

A MODEL is a YAML, JSON or HOA file, - for standard input, example:NAME,
a formula such as 'ltl:G(a -> F b)', an expression such as 're:(0|1)*0^w',
or a Turing machine in bbchallenge's format, such as bb:1RB1LB_1LA1RZ.
A STREAM such as 01(10) is 01 followed by 10 forever.

Exit codes: 0 accepted or equivalent, 1 rejected or different, 2 error,
3 bounded (no difference up to a size), 4 unknown.`,
		Example: "  omeganet equiv example:leaky example:leaky-8bit\n  omeganet examples",
	}
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print one JSON object per line")
	root.PersistentFlags().Var(&a.timeout, "timeout", "time allowed for each answer, such as 90s or 5m; 0 is no limit")
	root.PersistentFlags().BoolVar(&a.noCertificate, "no-certificate", false, "ignore certificates, and search a compiled model like any other")
	root.PersistentFlags().Var(alphabetFlag{&a.opener.Alphabet}, "alphabet", "assume that just one of these inputs is 1 at each step, and use them as bare letters")
	memory := defaultMemory
	memory.enforce()
	root.PersistentFlags().Var(&memory, "memory", "stop with unknown rather than take more memory than this, such as 500M or 8G")
	addGroup(root, "Compare models:", a.comparisonCommand(equivalence), a.comparisonCommand(inclusion), a.diffCommand(), a.checkCommand())
	addGroup(root, "Study one model:", a.infoCommand(), a.runCommand(), a.acceptsCommand(), a.classifyCommand(),
		a.attractorsCommand(), a.patternCommand(), a.drawCommand())
	addGroup(root, "Make a model:", a.examplesCommand(), a.importCommand(), a.translateCommand(), a.recognizerCommand())
	addGroup(root, "Reproduce the papers:", a.theoremsCommand(), a.noiseCommand())
	readDecimals(root)
	return root
}

// addGroup adds commands that the help lists under one title.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
	}
	root.AddCommand(commands...)
}
