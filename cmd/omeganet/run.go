package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets/analog"
)

const (
	maxSteps = 100_000_000
	// maxTrace is how many bytes a trace may take; exact values can grow at every step.
	maxTrace = 1 << 29
)

var errLongTrace = fmt.Errorf("the trace is longer than the limit of %d MiB; try fewer --steps", maxTrace>>20)

type runOptions struct {
	steps        int
	cells, trace bool
	// source has a trace show the configuration that a compiled model encodes.
	source bool
	// seed fixes the coins, if there are any.
	seed uint64
}

func (a *app) runCommand() *cobra.Command {
	var options runOptions
	var from string
	var runs int
	command := &cobra.Command{
		Use:   "run MODEL [STREAM]",
		Short: "Run a model on a stream or a finite word, in exact arithmetic",
		Example: "  omeganet run example:leaky '11(01)' --steps 8 --trace\n" +
			"  omeganet run example:unreliable '(1)' --steps 8 --runs 10000",
		Args: arguments(1, 2),
		RunE: func(command *cobra.Command, args []string) error {
			model, err := a.open(command.Context(), args[0])
			if err != nil {
				return err
			}
			stream, err := a.readStream(args[1:], from, model.Inputs())
			if err != nil {
				return err
			}
			if options.steps, err = stepsOn(stream, options.steps, command.Flags().Changed("steps")); err != nil {
				return err
			}
			if command.Flags().Changed("runs") {
				if options.cells || options.trace {
					return errors.New("--cells and --trace show one run, and do not go with --runs")
				}
				return a.showFrequencies(command.Context(), model, analog.Trial{Stream: stream, Steps: options.steps, Runs: runs, Seed: options.seed})
			}
			if options.trace && model.Certificate() != nil {
				_, options.source, _ = a.certify(command.Context(), args[0], model)
			}
			result, err := finishInTime(command.Context(), a.timeout, "running", func(ctx context.Context) (report, error) {
				return viewOf(model).run(ctx, stream, options)
			})
			if err != nil {
				return err
			}
			return a.show(result)
		},
	}
	flags := command.Flags()
	flags.IntVar(&options.steps, "steps", 0, "take `N` steps (default: a finite word's length, or a few rounds of the cycle)")
	flags.BoolVar(&options.cells, "cells", false, "show each cell, or each tape, after the last step")
	flags.BoolVar(&options.trace, "trace", false, "show each cell, or each tape, at every step")
	flags.Uint64Var(&options.seed, "seed", 1, "toss a network's coins from the seed `S`")
	flags.IntVar(&runs, "runs", 0, "take `N` runs, and show how often each output is 1 at each step")
	flags.StringVar(&from, "from", "", "read the stream from this `FILE`")
	return command
}

// stepsOn checks the number of steps that was asked for, or chooses one.
func stepsOn(stream automata.Lasso, steps int, asked bool) (int, error) {
	switch {
	case !asked:
		return defaultSteps(stream), nil
	case steps < 0 || steps > maxSteps:
		return 0, fmt.Errorf("--steps takes a number from 0 to %d", maxSteps)
	case len(stream.Cycle) == 0 && steps > len(stream.Prefix):
		return 0, fmt.Errorf("the word has %s, too few for %s; put a part that repeats in brackets", count(len(stream.Prefix), "letter"), count(steps, "step"))
	}
	return steps, nil
}

func defaultSteps(stream automata.Lasso) int {
	if len(stream.Cycle) == 0 {
		return len(stream.Prefix)
	}
	return len(stream.Prefix) + max(3*len(stream.Cycle), 20)
}

// letterAt returns letter t of a stream, unless it is a finite word that has ended.
func letterAt(stream automata.Lasso, t int) (letter automata.Letter, ok bool) {
	if len(stream.Cycle) == 0 && t >= len(stream.Prefix) {
		return "", false
	}
	return stream.At(t), true
}

// table prints rows in columns. It asks for each row twice, so that a long run is never held as text.
func (a *app) table(header []string, rows int, row func(i int) []string) {
	const widest = 40 // a longer entry pushes the rest of its own row aside
	widths := make([]int, len(header))
	each := func(visit func([]string)) {
		visit(header)
		for i := range rows {
			visit(row(i))
		}
	}
	each(func(entries []string) {
		for i, entry := range entries {
			widths[i] = max(widths[i], min(utf8.RuneCountInString(entry), widest))
		}
	})
	each(func(entries []string) {
		line := a.out.AvailableBuffer()
		for i, entry := range entries {
			line = append(line, entry...)
			for range 2 + max(widths[i]-utf8.RuneCountInString(entry), 0) {
				line = append(line, ' ')
			}
		}
		a.out.Write(append(bytes.TrimRight(line, " "), '\n'))
	})
}
