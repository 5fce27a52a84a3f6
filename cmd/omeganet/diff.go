package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/picture"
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
		Args:    arguments(2, 3),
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

func (d *diffRun) onAllWords(ctx context.Context, report *diffReport) error {
	if d.Bound = d.steps; d.stepsGiven && d.steps < 1 {
		return errors.New("--steps must be at least 1")
	}
	var pair *checker.Diff
	result, err := watchSearch(ctx, d.timeout, d.Options, func(ctx context.Context, options checker.Options) (_ *checker.DiffResult, err error) {
		if pair, err = checker.NewDiff(ctx, d.left, d.right, options); err != nil {
			return nil, err
		}
		report.setNames(pair)
		return pair.OnAllWords(ctx)
	})
	if err != nil {
		return err
	}
	d.raiseFor(result.Verdict)
	report.Verdict, report.Method, report.Bound = equivalence.VerdictName(result.Verdict), result.Method, &result.Bound
	switch result.Verdict {
	case checker.Proved:
		report.summary = "the outputs agree at every step of every stream, proved by " + result.Method
	case checker.Bounded:
		report.summary = "the outputs agree on every word of " + display.Count(result.Bound, "letter") + "; nothing is proved about longer ones"
	case checker.Unknown:
		report.Message = fmt.Sprintf("%s among the words of %s. Try higher limits, or fewer --steps", result.Stopped, display.Count(result.Bound+1, "letter"))
		report.Message = cmp.Or(result.Obstacle, report.Message)
		report.summary = report.Message + "."
	case checker.Refuted:
		report.setParting(result.Parting)
		d.shown = new(pair.Streams(automata.Lasso{Prefix: result.Parting.Word}))
		report.Word, report.Shortest = new(d.Alphabet.Format(automata.Lasso{Prefix: result.Parting.Word}, report.Inputs)), new(len(result.Parting.Word) <= result.Bound+1)
		report.summary = fmt.Sprintf("the outputs part at step %d, after the word %q (inputs: %s)", *report.Step, *report.Word, display.Listed(report.Inputs))
		if !*report.Shortest {
			report.Message = fmt.Sprintf("%s in the search for a shorter word; there is none of up to %s", result.Stopped, display.Count(result.Bound, "letter"))
			report.summary += "\n  Note: " + report.Message
		}
	}
	return nil
}

func (d *diffRun) onStream(ctx context.Context, typed []string, report *diffReport) error {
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
	steps, err := stepsOn(stream, d.steps, d.stepsGiven || usual)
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
	report.setNames(pair)
	report.Method, d.shown = "exact run", new(pair.Streams(stream))
	report.Steps, report.Share = &steps, big.NewRat(int64(found.differing), int64(max(steps, 1))).RatString()
	if found.first == nil {
		report.Verdict, report.summary = "agree", "the outputs are the same in all "+display.Count(steps, "step")+" of this stream"
		return nil
	}
	d.raise(exitRefuted)
	report.setParting(found.first)
	report.Verdict = equivalence.Refuted
	report.summary = fmt.Sprintf("first at step %d, and in %d of %s (%.3g%%)", *report.Step, found.differing, display.Count(steps, "step"), 100*float64(found.differing)/float64(max(steps, 1)))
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
		upper := picture.Side{Title: r.Left, Model: modelOf(d.left), Stream: d.shown[0]}
		lower := picture.Side{Title: r.Right, Model: modelOf(d.right), Stream: d.shown[1]}
		return picture.OfPair(ctx, upper, lower, options)
	}
}

// modelOf undoes openNetwork, but for the certificate and the note.
func modelOf(n *analog.Network) omeganet.Model {
	if len(n.Products) == 0 {
		return &omeganet.Network{Net: n.Rational}
	}
	return &omeganet.Analog{Net: n}
}

type diffReport struct {
	Left      string   `json:"left"`
	Right     string   `json:"right"`
	Verdict   string   `json:"verdict"`
	Method    string   `json:"method"`
	Bound     *int     `json:"bound,omitempty"`
	Inputs    []string `json:"inputs"`
	Outputs   []string `json:"outputs"`
	Unmatched []string `json:"unmatched,omitempty"`
	Word      *string  `json:"word,omitempty"`
	Shortest  *bool    `json:"shortest,omitempty"`
	Step      *int     `json:"step,omitempty"`
	Output    string   `json:"output,omitempty"`
	Sums      []string `json:"sums,omitempty"`
	Steps     *int     `json:"steps,omitempty"`
	Share     string   `json:"share,omitempty"`
	Message   string   `json:"message,omitempty"`
	summary   string
	parting   *checker.Parting
}

func (r *diffReport) setNames(pair *checker.Diff) {
	r.Inputs, r.Outputs, r.Unmatched = display.OrEmpty(pair.Inputs), pair.Outputs, pair.Unmatched
}

func (r *diffReport) setParting(parting *checker.Parting) {
	r.parting, r.Step, r.Output = parting, new(len(parting.Word)), parting.Output
	r.Sums = []string{parting.Sums[0].String(), parting.Sums[1].String()}
}

func (r diffReport) Print(out *display.Printer) {
	out.Printf("%s: %s\n", r.Verdict, r.summary)
	if len(r.Unmatched) > 0 {
		out.Printf("  Not compared, since only one network has them: %s\n", display.Listed(r.Unmatched))
	}
	if r.parting == nil {
		out.Printf("  Outputs compared: %s\n", display.Listed(r.Outputs))
		return
	}
	sources := []string{display.Printable(r.Left), display.Printable(r.Right)}
	names := []string{r.parting.Output, r.parting.RightOutput}
	for i, sum := range r.parting.Sums {
		value, text := 0, r.Sums[i]
		if r.parting.Fires[i] {
			value = 1
		}
		if len(text) > 60 {
			text = "about " + sum.Low.FloatString(12) + " (--json has it exactly)"
		} else if sum.Exact != nil && (!sum.Low.IsInt() || !sum.High.IsInt()) {
			text += " (about " + sum.Low.FloatString(6) + ")"
		}
		out.Printf("  %-*s  %s = %d, from the sum %s\n", max(len(sources[0]), len(sources[1])), sources[i], names[i], value, text)
	}
}
