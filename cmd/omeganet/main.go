// Command omeganet is a model checker for recurrent neural networks on infinite streams.
//
// This package holds flags and printing only; every verdict comes from package checker.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/nets/analog"
)

// The exit codes. With several answers the highest is used.
const (
	exitProved  = 0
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
	root := a.rootCommand()
	root.SetArgs(args)
	err := root.ExecuteContext(limit.Interruptible())
	if err == nil {
		err = a.out.Flush()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "omeganet:", display.Printable(err.Error()))
		a.raise(exitCodeOf(err))
	}
	return a.exit
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "omeganet",
		Short: "A model checker for recurrent neural networks on infinite streams",
		Long: `omeganet is a model checker for recurrent neural networks on infinite streams.

A MODEL is a YAML, JSON or HOA file, - for standard input, example:NAME,
a formula such as 'ltl:G(a -> F b)', or an expression such as 're:(0|1)*0^w'.
A STREAM such as 01(10) is 01 followed by 10 forever.

Exit codes: 0 accepted or equivalent, 1 rejected or different, 2 error,
3 bounded (no difference up to a size), 4 unknown.`,
		Example:       "  omeganet equiv example:leaky example:leaky-8bit",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	if build, ok := debug.ReadBuildInfo(); ok {
		root.Version = build.Main.Version
	}
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print one JSON object per line")
	root.PersistentFlags().Var(&a.timeout, "timeout", "time allowed for each answer, such as 90s or 5m; 0 is no limit")
	root.PersistentFlags().BoolVar(&a.noCertificate, "no-certificate", false, "ignore certificates, and search a compiled model like any other")
	root.PersistentFlags().Var(alphabetFlag{&a.opener.Alphabet}, "alphabet", "assume that just one of these inputs is 1 at each step, and use them as bare letters")
	memory := defaultMemory
	memory.enforce()
	root.PersistentFlags().Var(&memory, "memory", "stop with unknown rather than take more memory than this, such as 500M or 8G")
	root.AddCommand(a.infoCommand(), a.runCommand(), a.acceptsCommand(),
		a.comparisonCommand(equivalence), a.comparisonCommand(inclusion), a.diffCommand(), a.checkCommand(), a.classifyCommand(),
		a.attractorsCommand(), a.patternCommand(), a.drawCommand(),
		a.translateCommand(), a.recognizerCommand(), a.theoremsCommand(), a.noiseCommand(), a.examplesCommand())
	return root
}

// arguments accepts from least to most arguments, or any number from least if most is negative.
func arguments(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return fmt.Errorf("usage: %s", command.UseLine())
		}
		return nil
	}
}
