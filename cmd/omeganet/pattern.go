package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/pattern"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/program"
	"github.com/omeganet/omeganet/cmd/internal/report"
)

func (a *app) patternCommand() *cobra.Command {
	var find string
	command := &cobra.Command{
		Use:   "pattern NETWORK [STREAM]",
		Short: "Prove the periodic firing pattern that a stream ends in, with its intervals",
		Long: `Prove the periodic firing pattern that a stream ends in, with its intervals.

A pattern lists the cells that fire, and then the steps from each spike to the next.
The exit code is 0 if a period is proved, 1 if the run halts or the sequence of --find
does not recur, and 4 if neither is known.`,
		Example: "  omeganet pattern example:figure2 '(100)'\n  omeganet pattern example:leaky '(0111)' --find 'y,y;1'",
		Args:    program.Arguments(1, 2),
		RunE: func(command *cobra.Command, args []string) (err error) {
			var sought pattern.Sequence
			if command.Flags().Changed("find") {
				if sought, err = pattern.Parse(find); err != nil {
					return about("--find", err)
				}
			}
			return a.showPattern(command.Context(), args[0], args[1:], sought)
		},
	}
	command.Flags().StringVar(&find, "find", "", "decide whether this `SEQUENCE` of spikes recurs, such as 'y0,y1,y1,y2;5,2,0'")
	return command
}

func (a *app) showPattern(ctx context.Context, source string, typed []string, sought pattern.Sequence) error {
	model, err := a.open(ctx, source)
	if err != nil {
		return err
	}
	passOnNote(source, model)
	model, ownLanguage := report.WithSomeLanguage(model)
	certified, err := a.certify(ctx, source, model)
	if err != nil {
		return err
	}
	streams, err := a.readLassos(typed, "", model.Inputs())
	if err != nil {
		return err
	}
	lasso, _, _ := report.ParseLasso(streams[0], model.Inputs(), a.opener.Alphabet) // it was just checked
	ctx, cancel := a.timeout.Apply(ctx)
	defer cancel()
	stop := display.ShowProgress(func() string { return "seeking the period" })
	proved, err := checker.FiringPattern(ctx, certified.Language, lasso)
	stop()
	if err != nil {
		return about(source, err)
	}
	answer := report.OfPattern(a.opener.Alphabet.Format(lasso, model.Inputs()), proved, ownLanguage)
	if proved.Decision.Halted {
		a.raise(exitRefuted)
	} else if !proved.Periodic {
		a.raise(exitUnknown)
	}
	if sought != nil {
		switch offsets, err := proved.Recurrences(sought); {
		case errors.Is(err, checker.ErrNoPeriod):
			a.raise(exitUnknown)
		case err != nil:
			return about("--find", err)
		default:
			answer.Found = &report.Found{Sequence: sought.String(), Recurs: len(offsets) > 0, Offsets: append([]int{}, offsets...)}
			if !answer.Found.Recurs {
				a.raise(exitRefuted)
			}
		}
	}
	return a.show(answer)
}
