// Package program is what omeganet and omeganet-lab share on the command line: --version, the
// wording of a misspelt command or flag, and shell completion. Completion is set up only when a shell
// asks for it, so that it costs a start nothing.
package program

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/internal/suggest"
)

// The linker sets these in a release.
var version, commit string

// Help lists commands in the order in which they were added. Cobra would sort them when first asked for them.
func init() { cobra.EnableCommandSorting = false }

// Run executes a command line until it ends or is interrupted. Help and the like go to out, so that
// losing them is an error too.
func Run(root *cobra.Command, args []string, out *display.Printer, choices Choices) error {
	root.SilenceUsage, root.SilenceErrors = true, true
	build, _ := debug.ReadBuildInfo()
	root.Version = describe(build)
	root.SetOut(out)
	root.SetArgs(args)
	root.SetFlagErrorFunc(explainFlag)
	root.AddCommand(completionCommand(root.Name()))
	root.SetHelpCommand(helpCommand(root))
	refuseStrayWords(root)
	if len(args) > 0 && strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) {
		choices.register(root)
	}
	if err := root.ExecuteContext(limit.Interruptible()); err != nil {
		return err
	}
	return out.Flush()
}

// describe gives the version, the commit if it is known, and the Go that built the program.
func describe(build *debug.BuildInfo) string {
	version, commit := version, commit
	if version == "" && build != nil {
		version = build.Main.Version
		for _, setting := range build.Settings {
			if setting.Key == "vcs.revision" {
				commit = setting.Value
			}
		}
	}
	if commit != "" {
		commit = fmt.Sprintf("commit %.12s, ", commit)
	}
	return fmt.Sprintf("%s (%s%s, %s/%s)", strings.Trim(version, "()"), commit, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

// refuseStrayWords has each command that only holds others show its help, or name the nearest of them.
func refuseStrayWords(command *cobra.Command) {
	if !command.HasSubCommands() {
		return
	}
	command.Args = func(_ *cobra.Command, args []string) error {
		if len(args) > 0 {
			return unknownCommand(command, args[0])
		}
		return nil
	}
	command.RunE = func(*cobra.Command, []string) error { return command.Help() }
	for _, child := range command.Commands() {
		refuseStrayWords(child)
	}
}

func unknownCommand(parent *cobra.Command, name string) error {
	var names []string
	for _, child := range parent.Commands() {
		if slices.Contains(child.SuggestFor, name) {
			return fmt.Errorf("unknown command %q; did you mean %q?", name, child.Name())
		}
		if !child.Hidden {
			names = append(names, child.Name())
		}
	}
	for _, known := range names {
		if len(known) > 3 && strings.HasPrefix(name, known) { // as in "equivalent"
			return fmt.Errorf("unknown command %q; did you mean %q?", name, known)
		}
	}
	return suggest.Unknown("command", name, names)
}

func explainFlag(command *cobra.Command, err error) error {
	missing, is := errors.AsType[*pflag.NotExistError](err)
	if !is {
		return err
	}
	if words := command.Flags().Args(); command.HasSubCommands() && len(words) > 0 {
		return unknownCommand(command, words[0]) // the flag may well be one of the command that was meant
	}
	given := "--" + missing.GetSpecifiedName()
	if letters := missing.GetSpecifiedShortnames(); letters != "" {
		given = "-" + letters
	}
	var names []string
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if !flag.Hidden {
			names = append(names, "--"+flag.Name)
		}
	})
	return suggest.Unknown("flag", given, names)
}

// helpCommand stands in for cobra's, which reports success on an unknown topic.
func helpCommand(root *cobra.Command) *cobra.Command {
	return &cobra.Command{
		Use:     "help [COMMAND...]",
		Short:   "Show a command's flags and examples",
		Example: "  " + root.Name() + " help completion",
		RunE: func(_ *cobra.Command, args []string) error {
			command, rest, err := root.Find(args)
			if err != nil {
				return err
			} else if len(rest) > 0 && command.HasSubCommands() {
				return unknownCommand(command, rest[0])
			}
			command.InitDefaultHelpFlag()
			command.InitDefaultVersionFlag()
			return command.Help()
		},
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
			if command, rest, _ := root.Find(args); len(rest) == 0 {
				for _, child := range command.Commands() {
					if child.IsAvailableCommand() {
						names = append(names, child.Name())
					}
				}
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
	}
}

// Arguments accepts from least to most arguments, or any number from least if most is negative.
func Arguments(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return fmt.Errorf("usage: %s", command.UseLine())
		}
		return nil
	}
}
