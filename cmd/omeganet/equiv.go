package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/suggest"
)

// engineFlag is the value of --engine.
type engineFlag struct{ engine *checker.Engine }

var engineNames = []string{checker.Auto: "auto", checker.SAT: "sat", checker.Explicit: "explicit"}

func (f engineFlag) String() string { return engineNames[*f.engine] }

func (f engineFlag) Type() string { return strings.Join(engineNames, "|") }

func (f engineFlag) Set(name string) error {
	index := slices.Index(engineNames, strings.ToLower(name))
	if index < 0 {
		return suggest.Unknown("engine", name, engineNames)
	}
	*f.engine = checker.Engine(index)
	return nil
}

func (a *app) equivCommand() *cobra.Command {
	var options checker.Options
	command := &cobra.Command{
		Use:   "equiv A B...",
		Short: "Decide whether two models accept the same streams",
		Long: `Decide whether A accepts the same infinite streams as each B.

  equivalent  proved, on every stream
  different   with a witness that was decided on both models
  bounded     they agree on every lasso up to the size given
  unknown     some lasso could not be decided, or time ran out short of --bound`,
		Example: "  omeganet equiv example:leaky example:leaky-8bit\n  omeganet equiv example:balance example:balance-stack --bound 10",
		Args:    arguments(2, -1),
		RunE: func(command *cobra.Command, args []string) error {
			if command.Flags().Changed("bound") && options.Bound < 1 {
				return errors.New("--bound must be at least 1, the size of the smallest lasso")
			}
			left, err := a.openLanguage(command.Context(), args[0])
			if err != nil {
				return err
			}
			for _, right := range args[1:] {
				var answer report
				if answer, err = a.equiv(command.Context(), left, args[0], right, options); err != nil {
					if len(args) == 2 {
						return err
					}
					a.raise(exitError)
					answer = errorReport{right, err.Error()}
				}
				if len(args) > 2 && !a.json {
					a.printf("%s: ", printable(right))
				}
				if err := a.show(answer); err != nil {
					return err
				}
			}
			return nil
		},
	}
	flags := command.Flags()
	flags.IntVar(&options.Bound, "bound", 0, "end the search through lassos at size `K`; proofs are not limited")
	flags.Var(engineFlag{&options.Engine}, "engine", "sat and explicit run that search alone, and give a smallest witness")
	flags.BoolVar(&options.ByPosition, "by-position", false, "match the models' inputs by their order, not their names")
	return command
}

func (a *app) equiv(ctx context.Context, left checker.Model, leftSource, rightSource string, options checker.Options) (report, error) {
	right, err := a.openLanguage(ctx, rightSource)
	if err != nil {
		return nil, err
	}
	ctx, cancel := a.timeout.apply(ctx)
	defer cancel()
	var covered atomic.Int64
	options.Progress = func(size int) { covered.Store(int64(size)) }
	stop := showProgress(func() string { return fmt.Sprint("no witness up to size ", covered.Load()) })
	result, err := checker.Equivalent(ctx, left, right, options)
	stop()
	if err != nil {
		return nil, about(rightSource, err)
	}
	a.raise([]int{checker.Proved: exitProved, checker.Refuted: exitRefuted, checker.Bounded: exitBounded, checker.Unknown: exitUnknown}[result.Verdict])
	return reportComparison(result, leftSource, rightSource), nil
}

type errorReport struct {
	Right string `json:"right"`
	Error string `json:"error"`
}

func (r errorReport) print(a *app) { a.printf("error: %s\n", printable(r.Error)) }

type comparisonReport struct {
	Left       string       `json:"left"`
	Right      string       `json:"right"`
	Verdict    string       `json:"verdict"`
	Method     string       `json:"method"`
	Bound      int          `json:"bound"`
	Inputs     []string     `json:"inputs"`
	Witness    string       `json:"witness,omitempty"`
	AcceptedBy string       `json:"accepted_by,omitempty"`
	Sides      []sideReport `json:"sides,omitempty"`
	Message    string       `json:"message,omitempty"`
	verdict    checker.Verdict
}

// sideReport is the witness on one model.
type sideReport struct {
	decisionReport
	Replay string `json:"replay"`
}

var sideNames = []string{"left", "right"}

func reportComparison(result *checker.Result, left, right string) comparisonReport {
	report := comparisonReport{
		Left: left, Right: right, Method: result.Method, Bound: result.Bound, Inputs: orEmpty(result.Inputs), verdict: result.Verdict,
		Verdict: []string{checker.Proved: "equivalent", checker.Refuted: "different", checker.Bounded: "bounded", checker.Unknown: "unknown"}[result.Verdict],
	}
	if result.Verdict == checker.Unknown {
		report.Message = result.Obstacle + ". " + adviceOn(result)
	}
	for i, replay := range result.Replays {
		if replay.Verdict == membership.Accepted {
			report.Witness, report.AcceptedBy = result.Witness.String(), sideNames[i]
		}
		steps := defaultSteps(replay.Stream)
		if replay.Halted {
			steps = int(replay.HaltedAt) + 1
		}
		command := fmt.Sprintf("omeganet run %s %s --steps %d", shellWord([]string{left, right}[i]), shellWord(replay.Stream.String()), steps)
		report.Sides = append(report.Sides, sideReport{reportDecision(replay.Stream, replay.Decision), command})
	}
	return report
}

func adviceOn(result *checker.Result) string {
	advice := "Try a longer --timeout"
	if result.Undecided != nil {
		advice = "Try `accepts` on that stream, which spends all its time on it"
	}
	if result.Bound > 0 {
		advice += fmt.Sprintf(", or settle for --bound %d", result.Bound)
	}
	return advice
}

func (r comparisonReport) print(a *app) {
	switch r.verdict {
	case checker.Proved:
		a.printf("%s: proved on every stream, by %s\n", r.Verdict, r.Method)
	case checker.Bounded:
		a.printf("%s: no lasso of size up to %d is a witness; nothing is proved about other streams\n", r.Verdict, r.Bound)
	case checker.Unknown:
		a.printf("%s: %s.\n", r.Verdict, r.Message)
		if r.Bound > 0 {
			a.printf("  No lasso of size up to %d is a witness.\n", r.Bound)
		}
	case checker.Refuted:
		a.printf("%s: on the stream %s (inputs: %s)\n", r.Verdict, r.Witness, listed(r.Inputs))
		sources := []string{printable(r.Left), printable(r.Right)}
		for i, side := range r.Sides {
			a.printf("  %-*s  %s: %s\n", max(len(sources[0]), len(sources[1])), sources[i], side.Verdict, side.grounds())
		}
		a.printf("  To replay it:\n")
		for _, side := range r.Sides {
			a.printf("    %s\n", side.Replay)
		}
	}
}
