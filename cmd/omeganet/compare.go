package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/picture"
	"github.com/omeganet/omeganet/cmd/internal/program"
	"github.com/omeganet/omeganet/cmd/internal/report"
	"github.com/omeganet/omeganet/internal/textfile"
)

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
		Args:    program.Arguments(2, -1),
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
	}
	if err := c.checkCSV(c.csv); err != nil {
		return err
	}
	defer c.readAhead(ctx, rights[0])()
	if c.left, err = c.openForQuestions(ctx, left); err != nil {
		return err
	}
	if c.csv != "" {
		return c.markEach(ctx, rights)
	} else if several {
		return c.showEach(ctx, rights)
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
