package program

import (
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/omeganet/omeganet/internal/examples"
	"github.com/omeganet/omeganet/internal/suggest"
)

// Shells lists the shells that have a completion script.
func Shells() []string { return []string{"bash", "zsh", "fish", "powershell"} }

// WriteCompletion writes a shell's script for the program of that name. The script asks the program
// for each completion, and so holds nothing else about it.
func WriteCompletion(w io.Writer, name, shell string) error {
	root := &cobra.Command{Use: name}
	switch shell {
	case "bash":
		return root.GenBashCompletionV2(w, true)
	case "zsh":
		return root.GenZshCompletion(w)
	case "fish":
		return root.GenFishCompletion(w, true)
	case "powershell":
		return root.GenPowerShellCompletionWithDesc(w)
	}
	return suggest.Unknown("shell", shell, Shells())
}

func completionCommand(name string) *cobra.Command {
	return &cobra.Command{
		Use:   "completion bash|zsh|fish|powershell",
		Short: "Write the script that lets Tab complete commands, flags and models",
		Long: strings.ReplaceAll(`Write the script that lets Tab complete commands, flags and models.
Put the line for your shell in its start-up file:

  bash        source <(NAME completion bash)    # needs the package bash-completion
  zsh         source <(NAME completion zsh)     # after compinit
  fish        NAME completion fish | source
  powershell  NAME completion powershell | Out-String | Invoke-Expression`, "NAME", name),
		Example: "  " + name + " completion bash > " + name + ".bash",
		Args:    Arguments(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			return WriteCompletion(command.OutOrStdout(), name, args[0])
		},
	}
}

// Choices gives what a flag takes, by a key such as "translate --to", or "--engine" for any command.
// A value is written as in a usage line: MODEL, FILE, or words joined by |. A flag that is not
// listed takes what its help says, and so does every argument.
type Choices map[string]string

func (c Choices) register(command *cobra.Command) {
	if command.ValidArgs == nil && command.ValidArgsFunction == nil && !command.HasSubCommands() {
		command.ValidArgsFunction = func(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			return complete(placeholderAt(command.Use, len(args)), typed)
		}
	}
	command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		placeholder, _ := pflag.UnquoteUsage(flag)
		for _, key := range []string{"--" + flag.Name, command.Name() + " --" + flag.Name} {
			if choice, listed := c[key]; listed {
				placeholder = choice
			}
		}
		// It fails only for a flag that has a function of its own, which stands.
		_ = command.RegisterFlagCompletionFunc(flag.Name, func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
			return complete(placeholder, typed)
		})
	})
	for _, child := range command.Commands() {
		c.register(child)
	}
}

// placeholderAt returns the word of a usage line that stands for an argument, or "" past the last.
func placeholderAt(usage string, index int) string {
	for i, word := range strings.Fields(usage)[1:] {
		word, repeats := strings.CutSuffix(strings.Trim(word, "[]"), "...")
		if strings.HasPrefix(word, "-") {
			break
		} else if i == index || repeats {
			return word
		}
	}
	return ""
}

const examplePrefix = "example:"

// complete returns the candidates for a placeholder that begin with what is typed.
func complete(placeholder, typed string) (candidates []string, _ cobra.ShellCompDirective) {
	takesFiles := false
	alternatives := strings.Split(placeholder, "|")
	for _, word := range alternatives {
		switch word {
		case "MODEL", "NETWORK", "NET", "A", "B":
			takesFiles = true
			candidates = append(candidates, exampleModels(typed)...)
		case "FILE":
			takesFiles = true
		default:
			if len(alternatives) > 1 {
				candidates = append(candidates, word)
			}
		}
	}
	candidates = slices.DeleteFunc(candidates, func(word string) bool { return !strings.HasPrefix(word, typed) })
	if takesFiles && len(candidates) == 0 {
		return nil, cobra.ShellCompDirectiveDefault
	} else if takesFiles { // a shell offers files only if it is given nothing else
		candidates = append(candidates, filesHere(typed)...)
	}
	if slices.ContainsFunc(candidates, func(word string) bool { return word == examplePrefix || strings.HasSuffix(word, "/") }) {
		return candidates, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	}
	return candidates, cobra.ShellCompDirectiveNoFileComp
}

// exampleModels holds back the names until their prefix is typed, so that they do not bury the user's files.
func exampleModels(typed string) (models []string) {
	if !strings.HasPrefix(typed, examplePrefix) {
		return []string{examplePrefix}
	}
	for _, name := range examples.Names() {
		models = append(models, examplePrefix+name)
	}
	return models
}

func filesHere(prefix string) (names []string) {
	entries, _ := os.ReadDir(".") // what cannot be listed is not offered
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasPrefix(name, prefix) || strings.HasPrefix(name, ".") || strings.ContainsAny(name, "\t\n") {
			continue
		}
		if entry.IsDir() {
			name += "/"
		}
		names = append(names, name)
	}
	return names
}
