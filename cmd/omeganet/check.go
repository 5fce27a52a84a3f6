package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/program"
	"github.com/omeganet/omeganet/cmd/internal/report"
	"github.com/omeganet/omeganet/nets/analog"
)

func (a *app) checkCommand() *cobra.Command {
	var flags searchFlags
	command := &cobra.Command{
		Use:   "check NETWORK FORMULA",
		Short: "Decide whether every run of a network satisfies an LTL formula",
		Long: `Decide whether every run of a network satisfies an LTL formula over its inputs and outputs.

Position t of a run has the input u(t) and the output y(t), so an output answers an input one step
later at the earliest. FORMULA may also be any ω-regular MODEL. The verdicts are those of implies.`,
		Example: "  omeganet check example:leaky 'G(u & Xu -> XXXy)'",
		Args:    program.Arguments(2, 2),
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			network, err := a.openNetwork(ctx, args[0])
			if err != nil {
				return err
			}
			a.opener.Names = slices.Concat(network.Rational.Inputs, network.Rational.OutputNames())
			if err := flags.complete(a, command); err != nil {
				return err
			}
			property, err := a.openLanguage(ctx, propertySource(args[1]))
			if err != nil {
				return err
			}
			result, err := watchSearch(ctx, a.timeout, flags.Options, func(ctx context.Context, options checker.Options) (*checker.Result, error) {
				return checker.Check(ctx, network, property, options)
			})
			if err != nil {
				return err
			}
			a.raiseFor(result.Verdict)
			answer := checkReport{Comparison: report.OfComparison(report.Inclusion, result, args[0], args[1], a.opener.Alphabet)}
			if result.Witness != nil {
				if err := answer.trace(ctx, network, *result.Witness); err != nil {
					return err
				}
			}
			return a.show(answer)
		},
	}
	flags.declare(command)
	command.Flags().Lookup("by-position").Hidden = true
	return command
}

// propertySource takes a text for a formula unless it names a model.
func propertySource(text string) string {
	if _, missing := os.Stat(text); missing == nil || omeganet.IsInline(text) || text == "-" || strings.HasPrefix(text, "example:") ||
		strings.ContainsAny(text, ".#") && !strings.ContainsAny(text, `"[`) {
		return text
	}
	return "ltl:" + text
}

type checkReport struct {
	report.Comparison
	// Outputs are the first Boolean states of the run on the witness.
	Outputs []automata.Bits `json:"outputs,omitempty"`
	Replay  string          `json:"replay,omitempty"`
	run     report.Report
}

// trace runs the network on a witness whose first inputs are the network's.
func (r *checkReport) trace(ctx context.Context, n *analog.Network, witness automata.Lasso) error {
	stream := witness.Project(automata.SameWires(len(n.Rational.Inputs)))
	steps := len(stream.Prefix) + max(3*len(stream.Cycle), 10)
	run, err := report.Run(context.WithoutCancel(ctx), omeganet.ModelOf(n), stream, report.RunOptions{Steps: steps})
	if err != nil {
		return err
	}
	r.run, r.Outputs, r.AcceptedBy = run, slices.Collect(run.(report.NetworkRun).Outputs.All()), "left"
	r.Replay = fmt.Sprintf("omeganet run %s %s --steps %d --trace", display.ShellWord(r.Left), display.ShellWord(stream.String()), steps)
	return nil
}

func (r checkReport) Print(out *display.Printer) {
	r.Comparison.Print(out)
	if r.run != nil {
		r.run.Print(out)
		out.Printf("The run goes on forever. To see more of it:\n  %s\n", r.Replay)
	}
}
