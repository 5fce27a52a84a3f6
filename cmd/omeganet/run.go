package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/picture"
	"github.com/omeganet/omeganet/cmd/internal/program"
	"github.com/omeganet/omeganet/cmd/internal/report"
	"github.com/omeganet/omeganet/nets/analog"
)

const maxSteps = 100_000_000

func (a *app) runCommand() *cobra.Command {
	var options report.RunOptions
	var from string
	var runs int
	var plot plotFlag
	command := &cobra.Command{
		Use:   "run MODEL [STREAM]",
		Short: "Run a model on a stream or a finite word, in exact arithmetic",
		Example: "  omeganet run example:leaky '11(01)' --steps 8 --trace\n" +
			"  omeganet run example:figure2 '(100)' --plot raster.svg\n" +
			"  omeganet run example:unreliable '(1)' --steps 8 --runs 10000",
		Args: program.Arguments(1, 2),
		RunE: func(command *cobra.Command, args []string) error {
			if err := plot.checkSteps(command, options.Steps); err != nil {
				return err
			}
			model, err := a.open(command.Context(), args[0])
			if err != nil {
				return err
			}
			stream, err := a.readStream(args[1:], from, model.Inputs())
			if err != nil {
				return err
			}
			if options.Steps, err = a.stepsOn(command.Context(), model, stream, options.Steps, command.Flags().Changed("steps")); err != nil {
				return err
			}
			if command.Flags().Changed("runs") {
				if options.Cells || options.Trace || plot != "" {
					return errors.New("--cells, --trace and --plot show one run, and do not go with --runs")
				}
				return a.showFrequencies(command.Context(), model, analog.Trial{Stream: stream, Steps: options.Steps, Runs: runs, Seed: options.Seed})
			}
			draw := func(ctx context.Context) (*picture.Figure, error) {
				drawn := picture.Options{Title: args[0], Seed: options.Seed, Alphabet: a.opener.Alphabet}
				if command.Flags().Changed("steps") {
					drawn.Steps = options.Steps
				}
				return picture.OfRun(ctx, model, stream, drawn)
			}
			if err := a.plot(command.Context(), plot, draw); err != nil || plot != "" && !a.json && !options.Cells && !options.Trace {
				return err // the picture stands for the plain table
			}
			if options.Trace && model.Certificate() != nil {
				certified, _ := a.certify(command.Context(), args[0], model) // a run needs no language
				options.Source = certified.Standing == report.Passes
			}
			result, err := limit.Finish(command.Context(), a.timeout, "running", func(ctx context.Context) (report.Report, error) {
				return report.Run(ctx, model, stream, options)
			})
			if err != nil {
				return err
			}
			return a.show(result)
		},
	}
	flags := command.Flags()
	flags.IntVar(&options.Steps, "steps", 0, "take `N` steps (default: to the end of a finite word, or a few rounds of the cycle)")
	flags.BoolVar(&options.Cells, "cells", false, "show each cell, or each tape, after the last step")
	flags.BoolVar(&options.Trace, "trace", false, "show each cell, or each tape, at every step")
	flags.Uint64Var(&options.Seed, "seed", 1, "toss a network's coins from the seed `S`")
	flags.IntVar(&runs, "runs", 0, "take `N` runs, and show how often each output is 1 at each step")
	flags.StringVar(&from, "from", "", "read the stream from this `FILE`")
	plot.declare(a, command, "the run")
	return command
}

// stepsOn checks the number of steps that was asked for, or chooses one.
func (a *app) stepsOn(ctx context.Context, model omeganet.Model, stream automata.Lasso, steps int, asked bool) (int, error) {
	switch {
	case steps < 0 || steps > maxSteps:
		return 0, fmt.Errorf("--steps takes a number from 0 to %d", maxSteps)
	case len(stream.Cycle) > 0 && !asked:
		return report.DefaultSteps(stream), nil
	case len(stream.Cycle) > 0 || asked && steps <= len(stream.Prefix):
		return steps, nil
	}
	return limit.Finish(ctx, a.timeout, "running", func(ctx context.Context) (int, error) {
		most := maxSteps
		if asked {
			most = steps
		}
		lasts, spent := report.WordSteps(ctx, model, stream.Prefix, most)
		if !asked {
			return lasts, ctx.Err()
		}
		if spent && steps > lasts {
			return 0, fmt.Errorf("%w; put a part that repeats in brackets", report.TooFewLetters(stream.Prefix, steps))
		}
		return steps, ctx.Err()
	})
}
