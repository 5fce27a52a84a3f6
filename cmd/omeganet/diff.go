package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/picture"
	"github.com/omeganet/omeganet/cmd/internal/program"
	"github.com/omeganet/omeganet/nets/analog"
)

// diffRun is one run of the diff command.
type diffRun struct {
	*app
	searchFlags
	steps       int
	stepsGiven  bool
	from        string
	left, right *analog.Network
	plotTo      plotFlag
	// shown is the stream that a picture shows, as each network reads it, if there is one.
	shown *[2]automata.Lasso
}

func (a *app) diffCommand() *cobra.Command {
	d := &diffRun{app: a}
	command := &cobra.Command{
		Use:   "diff NET NET [STREAM]",
		Short: "Decide whether two networks give the same outputs, step by step",
		Long: `Decide whether two networks give the same outputs, step by step. They need no "meaningful".

Without a stream, find a shortest word after which the outputs differ, or prove that there is none.
With a stream or a file of letters, give the first step and the share of steps that differ.`,
		Example: "  omeganet diff example:leaky example:leaky-8bit\n  omeganet diff example:leaky example:leaky-8bit '(01)' --steps 1000",
		Args:    program.Arguments(2, 3),
		RunE: func(command *cobra.Command, args []string) (err error) {
			ctx := command.Context()
			d.stepsGiven = command.Flags().Changed("steps")
			if err := cmp.Or(d.plotTo.checkSteps(command, d.steps), d.complete(a, command)); err != nil {
				return err
			}
			defer a.readAhead(ctx, args[1])()
			if d.left, err = a.openNetwork(ctx, args[0]); err != nil {
				return err
			}
			if d.right, err = a.openNetwork(ctx, args[1]); err != nil {
				return err
			}
			result := diffReport{Left: args[0], Right: args[1]}
			if len(args) == 3 || d.from != "" {
				err = d.onStream(ctx, args[2:], &result)
			} else {
				err = d.onAllWords(ctx, &result)
			}
			if err != nil {
				return err
			}
			if err := a.show(result); err != nil {
				return err
			}
			return a.plot(ctx, d.plotTo, d.drawRuns(result))
		},
	}
	d.declareWiring(command)
	d.plotTo.declare(a, command, "both runs on the word or the stream")
	command.Flags().IntVar(&d.steps, "steps", 0, "search only words of up to `N` letters, or take N steps of the stream")
	command.Flags().StringVar(&d.from, "from", "", "read the stream from this `FILE`")
	return command
}

func (d *diffRun) onAllWords(ctx context.Context, r *diffReport) error {
	d.Bound = d.steps
	if d.stepsGiven && d.steps < 1 {
		return errors.New("--steps must be at least 1")
	}
	var pair *checker.Diff
	result, err := watchSearch(ctx, d.timeout, d.Options, func(ctx context.Context, options checker.Options) (_ *checker.DiffResult, err error) {
		if pair, err = checker.NewDiff(ctx, d.left, d.right, options); err != nil {
			return nil, err
		}
		r.setNames(pair)
		return pair.OnAllWords(ctx)
	})
	if err != nil {
		return err
	}
	d.raiseFor(result.Verdict)
	r.setSearch(result, d.Alphabet)
	if result.Verdict == checker.Refuted {
		d.shown = new(pair.Streams(automata.Lasso{Prefix: result.Parting.Word}))
	}
	return nil
}

func (d *diffRun) onStream(ctx context.Context, typed []string, r *diffReport) error {
	if d.assume != "" {
		return errors.New("--assume confines a search; it does not go with a stream")
	}
	pair, err := checker.NewDiff(ctx, d.left, d.right, d.Options)
	if err != nil {
		return err
	}
	var stream automata.Lasso
	if stream, err = d.readStream(typed, d.from, pair.Inputs); err != nil {
		return err
	}
	usual := len(stream.Cycle) > 0 && !d.stepsGiven
	if usual {
		d.steps = len(stream.Prefix) + max(10*len(stream.Cycle), 1000)
	}
	steps, err := d.stepsOn(ctx, omeganet.ModelOf(d.left), stream, d.steps, d.stepsGiven || usual)
	if err != nil {
		return err
	}
	type tally struct {
		first     *checker.Parting
		differing int
	}
	found, err := limit.Finish(ctx, d.timeout, "running", func(ctx context.Context) (tally, error) {
		first, differing, err := pair.OnStream(ctx, stream, steps)
		return tally{first, differing}, err
	})
	if err != nil {
		return err
	}
	r.setNames(pair)
	r.setRun(steps, found.first, found.differing)
	d.shown = new(pair.Streams(stream))
	if found.first != nil {
		d.raise(exitRefuted)
	}
	return nil
}

func (d *diffRun) drawRuns(r diffReport) drawing {
	if d.shown == nil {
		return nil
	}
	options := picture.Options{Alphabet: d.Alphabet}
	if r.Step != nil {
		options.Mark = &picture.Mark{Step: *r.Step, Output: r.Output, LowerOutput: r.parting.RightOutput}
	}
	if d.stepsGiven && r.Steps != nil {
		options.Steps = *r.Steps
	}
	return func(ctx context.Context) (*picture.Figure, error) {
		upper := picture.Side{Title: r.Left, Model: omeganet.ModelOf(d.left), Stream: d.shown[0]}
		lower := picture.Side{Title: r.Right, Model: omeganet.ModelOf(d.right), Stream: d.shown[1]}
		return picture.OfPair(ctx, upper, lower, options)
	}
}
