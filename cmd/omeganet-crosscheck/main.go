// Command omeganet-crosscheck runs package crosscheck, and prints its disagreements and what it compared.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/internal/crosscheck"
)

// The exit codes.
const (
	exitAgreed    = 0
	exitDisagreed = 1
	exitError     = 2
	exitStopped   = 4
)

type run struct {
	out          *display.Printer
	seed         uint64
	first, cases int
	limit        limit.Time
	json         bool
	exit         int
}

func main() {
	// A crash then names its case. The runtime reads this setting again whenever it is changed.
	os.Setenv("GODEBUG", "tracebacklabels=1,"+os.Getenv("GODEBUG"))
	debug.SetGCPercent(800) // little outlives a case, so the heap stays small
	os.Exit(execute(os.Args[1:], display.NewPrinter(os.Stdout)))
}

func execute(args []string, out *display.Printer) int {
	r := &run{out: out, limit: limit.Time(crosscheck.DefaultLimit)}
	root := &cobra.Command{
		Use:   "omeganet-crosscheck",
		Short: "Ask every engine and translation the same questions about random models",
		Long: `Ask every engine and translation the same questions about random models.

Exit codes: 0 no disagreement, 1 a disagreement, 2 error, 4 stopped early with none.`,
		Example: "  omeganet-crosscheck --cases 100000\n  omeganet-crosscheck --seed 7 --case 4312 --limit 1s",
		Args:    cobra.NoArgs, SilenceUsage: true, SilenceErrors: true,
	}
	flags := root.Flags()
	flags.Uint64Var(&r.seed, "seed", 1, "the seed of all cases")
	flags.IntVar(&r.cases, "cases", 1000, "run this many cases")
	flags.IntVar(&r.first, "case", 0, "run only case `N`, or with --cases, begin there")
	flags.Var(&r.limit, "limit", "time allowed for each answer")
	flags.BoolVar(&r.json, "json", false, "print one JSON object for each disagreement, and then one with the counts")
	root.RunE = func(command *cobra.Command, _ []string) error {
		if flags.Changed("case") && !flags.Changed("cases") {
			r.cases = 1
		}
		if r.cases < 1 || r.first < 0 || r.limit == 0 {
			return errors.New("--cases and --limit must be positive, and --case counts from 0")
		}
		return r.check(command.Context())
	}
	root.SetArgs(args)
	if err := cmp.Or(root.ExecuteContext(limit.Interruptible()), out.Flush()); err != nil {
		fmt.Fprintln(os.Stderr, "omeganet-crosscheck:", display.Printable(err.Error()))
		return exitError
	}
	return r.exit
}

func (r *run) check(ctx context.Context) error {
	checker := crosscheck.New(r.seed, time.Duration(r.limit))
	var done, disagreements atomic.Int64
	stop := display.ShowProgress(func() string {
		return fmt.Sprintf("%d of %d cases, %s", done.Load(), r.cases, display.Count(disagreements.Load(), "disagreement"))
	})
	var err error
	for ; done.Load() < int64(r.cases) && ctx.Err() == nil && err == nil; done.Add(1) {
		if found := checker.Case(ctx, r.first+int(done.Load())); found != nil {
			disagreements.Add(1)
			r.printDisagreement(found)
			err = r.out.Flush()
		}
	}
	stop()
	if disagreements.Load() > 0 {
		r.exit = exitDisagreed
	} else if ctx.Err() != nil {
		r.exit = exitStopped
	}
	r.printSummary(summary{Seed: r.seed, Cases: done.Load(), Disagreements: disagreements.Load(), Counts: rows(checker.Tally)})
	return err
}
