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
	f.Alphabet = a.opener.Alphabet
	if f.assume != "" {
		f.Assume, err = a.openLanguage(command.Context(), f.assume)
	}
	return err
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
