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
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/picture"
	"github.com/omeganet/omeganet/cmd/internal/report"
	"github.com/omeganet/omeganet/internal/suggest"
	"github.com/omeganet/omeganet/internal/textfile"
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

// claim is something that can be said of two models' languages.
type claim struct {
	use, short, example string
	report.Claim
	decide func(ctx context.Context, left, right checker.Model, options checker.Options) (*checker.Result, error)
}

var (
	equivalence = claim{
		"equiv A B...", "Decide whether A accepts the same streams as each B",
		"  omeganet equiv example:leaky example:leaky-8bit\n  omeganet equiv example:balance example:balance-stack --bound 10\n" +
			"  omeganet equiv key.hoa answers --bound 8 --csv marks.csv",
		report.Equivalence, checker.Equivalent,
	}
	inclusion = claim{
		"implies A B...", "Decide whether each B accepts every stream that A does",
		"  omeganet implies example:balance-capped example:balance --bound 10",
		report.Inclusion, checker.Implies,
	}
)

func (a *app) raiseFor(verdict checker.Verdict) {
	a.raise([]int{checker.Proved: exitProved, checker.Refuted: exitRefuted, checker.Bounded: exitBounded, checker.Unknown: exitUnknown}[verdict])
}

// searchFlags are those of every command that compares two models.
type searchFlags struct {
	checker.Options
	assume string
}

func (f *searchFlags) declareWiring(command *cobra.Command) {
	command.Flags().BoolVar(&f.ByPosition, "by-position", false, "match the models' inputs by their order, not their names")
	command.Flags().StringVar(&f.assume, "assume", "", "consider only the streams that this `MODEL` accepts")
}

func (f *searchFlags) declare(command *cobra.Command) {
	f.declareWiring(command)
	command.Flags().IntVar(&f.Bound, "bound", 0, "end the search through lassos at size `K`; proofs are not limited")
	command.Flags().Var(engineFlag{&f.Engine}, "engine", "sat and explicit run that search alone, and give a smallest witness")
}

// complete checks the flags, and opens the assumption.
func (f *searchFlags) complete(a *app, command *cobra.Command) (err error) {
	if command.Flags().Changed("bound") && f.Bound < 1 {
		return errors.New("--bound must be at least 1, the size of the smallest lasso")
	}
	if f.Alphabet = a.opener.Alphabet; f.assume != "" {
		f.Assume, err = a.openLanguage(command.Context(), f.assume)
	}
	return err
}

// comparison is one run of a command that tests a claim.
type comparison struct {
	*app
	claim
	searchFlags
	dimacs, csv string
	plotTo      plotFlag
	left        opened
}

func (a *app) comparisonCommand(claim claim) *cobra.Command {
	c := &comparison{app: a, claim: claim}
	command := &cobra.Command{
		Use:   claim.use,
		Short: claim.short,
		Long: fmt.Sprintf(`%s.

  %-10s  proved, on every infinite stream
  %-10s  with a witness that was decided on both models
  bounded     no lasso up to the size given is a witness
  unknown     some lasso could not be decided, or time ran out short of --bound

A B that is a folder stands for the files in it.`, claim.short, claim.Proved, claim.Refuted),
		Example: claim.example,
		Args:    arguments(2, -1),
		RunE: func(command *cobra.Command, args []string) error {
			if err := c.complete(a, command); err != nil {
				return err
			}
			return c.run(command.Context(), args[0], args[1:])
		},
	}
	c.declare(command)
	c.plotTo.declare(a, command, "both runs on the witness")
	command.Flags().StringVar(&c.csv, "csv", "", "write a table with a row for each B to this `FILE`, or with - to standard output")
	if claim.use == equivalence.use {
		command.Flags().StringVar(&c.dimacs, "dimacs", "", "also write the query up to --bound to this `FILE`, for another SAT solver")
	}
	return command
}

func (c *comparison) run(ctx context.Context, left string, given []string) (err error) {
	rights, err := withFoldersOpened(given, c.csv)
	several := c.csv != "" || len(rights) > 1 || !slices.Equal(rights, given)
	switch {
	case err != nil:
		return err
	case c.dimacs != "" && (c.Bound == 0 || several):
		return errors.New("--dimacs needs --bound, and just two models")
	case c.plotTo != "" && several:
		return errors.New("--plot needs just two models, and does not go with --csv")
	case c.csv == "-" && c.json:
		return errors.New("--csv - and --json would share standard output; name a file")
	}
	defer c.readAhead(ctx, rights[0])()
	if c.left, err = c.openForQuestions(ctx, left); err != nil {
		return err
	}
	if several {
		return c.withEach(ctx, rights)
	}
	right, result, err := c.compareWith(ctx, rights[0])
	if err != nil {
		return err
	}
	if err := c.show(c.word(right, result)); err != nil {
		return err
	}
	return c.plot(ctx, c.plotTo, c.drawWitness(right, result))
}

// withEach goes on past a model that cannot be read.
func (c *comparison) withEach(ctx context.Context, sources []string) error {
	var table marks
	for _, source := range sources {
		var answer report.Report
		row := mark{answer: source, verdict: "error"}
		right, result, err := c.compareWith(ctx, source)
		if err != nil {
			c.raise(exitCodeOf(err))
			if answer, row.message = (errorReport{source, err.Error()}), err.Error(); exitCodeOf(err) == exitUnknown {
				row.verdict = "unknown" // the answer is not at fault
			}
		} else {
			answer = c.word(right, result)
			row = c.markOf(right, result)
		}
		if c.csv != "" {
			if ctx.Err() != nil {
				return limit.StoppedWhile(ctx, "marking") // a table is whole or is not written
			} else if right.model != nil {
				row.form = c.formOf(ctx, right.model)
			}
			if table = append(table, row); !c.json {
				continue
			}
		} else if !c.json {
			c.out.Printf("%s: ", display.Printable(source))
		}
		if err := c.show(answer); err != nil {
			return err
		}
	}
	if c.csv == "" {
		return nil
	} else if err := c.writeCSV(c.csv, table.csvRows()); err != nil || c.json || c.csv == "-" {
		return err
	}
	return c.show(table)
}

func (c *comparison) compareWith(ctx context.Context, source string) (opened, *checker.Result, error) {
	right, err := c.openForQuestions(ctx, source)
	if err == nil && c.dimacs != "" {
		err = c.writeDIMACS(ctx, right.language)
	}
	if err != nil {
		return right, nil, err
	}
	result, err := watchSearch(ctx, c.timeout, c.Options, func(ctx context.Context, options checker.Options) (*checker.Result, error) {
		return c.decide(ctx, c.left.language, right.language, options)
	})
	if err == nil {
		c.raiseFor(result.Verdict)
	}
	return right, result, about(source, err)
}

func (c *comparison) word(right opened, result *checker.Result) report.Comparison {
	return report.OfComparison(c.Claim, result, c.left.source, right.source, c.Alphabet)
}

func (c *comparison) drawWitness(right opened, result *checker.Result) drawing {
	if result.Witness == nil {
		return nil
	}
	return func(ctx context.Context) (*picture.Figure, error) {
		upper := picture.Side{Title: c.left.source, Model: c.left.model, Stream: result.Replays[0].Stream}
		lower := picture.Side{Title: right.source, Model: right.model, Stream: result.Replays[1].Stream}
		return picture.OfPair(ctx, upper, lower, picture.Options{Alphabet: c.Alphabet})
	}
}

func (c *comparison) writeDIMACS(ctx context.Context, right checker.Model) error {
	text, err := limit.Finish(ctx, c.timeout, "building the query", func(ctx context.Context) (string, error) {
		var text strings.Builder
		err := checker.WriteDIMACS(ctx, &text, c.left.language, right, c.Options)
		return text.String(), err
	})
	if err != nil {
		return err
	}
	return textfile.Write(c.dimacs, text)
}

// watchSearch runs a search under the time limit, and shows how far it has got.
func watchSearch[Result any](ctx context.Context, allowed limit.Time, options checker.Options, search func(context.Context, checker.Options) (Result, error)) (Result, error) {
	ctx, cancel := allowed.Apply(ctx)
	defer cancel()
	var covered atomic.Int64
	options.Progress = func(size int) { covered.Store(int64(size)) }
	defer display.ShowProgress(func() string { return fmt.Sprint("no witness up to size ", covered.Load()) })()
	return search(ctx, options)
}

type errorReport struct {
	Right string `json:"right"`
	Error string `json:"error"`
}

func (r errorReport) Print(out *display.Printer) {
	out.Printf("error: %s\n", display.Printable(r.Error))
}
