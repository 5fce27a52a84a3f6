// Command omeganet-bench races omeganet against Spot, ABC, z3 and C programs, and prints a Markdown table.
// It runs in a checkout, which it builds. A peer that is not on the PATH is skipped by name.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/internal/bench"
	"github.com/omeganet/omeganet/internal/randmodel"
)

const meterArgument = "meter"

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	var err error
	if len(os.Args) > 4 && os.Args[1] == meterArgument {
		err = bench.Meter(os.Args[2:])
	} else {
		err = command().ExecuteContext(ctx)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "omeganet-bench:", err)
		os.Exit(2)
	}
}

type race struct {
	bench.Bench
	rules bench.Rules
	seed  uint64
	only  string
	out   io.Writer
}

func command() *cobra.Command {
	r := &race{}
	root := &cobra.Command{
		Use: "omeganet-bench", Short: "Race omeganet against its peers", Example: "  go run ./cmd/omeganet-bench --seed 5 --only diff",
		Args: cobra.NoArgs, SilenceUsage: true, SilenceErrors: true,
		RunE: func(command *cobra.Command, _ []string) error {
			r.Context, r.out = command.Context(), command.OutOrStdout()
			return r.run()
		},
	}
	flags := root.Flags()
	flags.Uint64Var(&r.seed, "seed", 1, "the seed of the workloads")
	flags.StringVar(&r.only, "only", "", "run only the workloads whose names match this `PATTERN`")
	flags.StringVar(&r.Omeganet, "omeganet", "", "time this `PROGRAM`, and build none")
	flags.StringVar(&r.Folder, "keep", "", "keep the inputs in this `FOLDER`")
	flags.BoolVar(&r.Small, "small", false, "use tiny inputs, to check only that the answers agree")
	flags.IntVar(&r.rules.Runs, "runs", 11, "the most runs of each program on each case; the median counts")
	flags.DurationVar(&r.rules.Patience, "patience", 500*time.Millisecond, "repeat a run only until it has taken this long in all")
	flags.DurationVar(&r.rules.Limit, "limit", 20*time.Second, "stop a program after this long")
	return root
}

func (r *race) run() error {
	only, err := regexp.Compile(r.only)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "omeganet-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if err := r.prepare(scratch); err != nil {
		return err
	}
	fmt.Fprintln(r.out, "| Workload | Case | omeganet | Best peer | Its time | Times faster | Goal | Memory, ours / peer's |\n|---|---|---|---|---|---|---|---|")
	for _, workload := range bench.Workloads() {
		if only.MatchString(workload.Name) {
			if err := r.race(workload); err != nil {
				return fmt.Errorf("%s: %w", workload.Name, err)
			}
		}
	}
	return nil
}

func (r *race) prepare(scratch string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	r.rules.Meter, r.rules.Runs, r.rules.Patience = []string{self, meterArgument}, max(r.rules.Runs, 1), max(r.rules.Patience, 1)
	if r.Folder == "" {
		r.Folder = scratch
	}
	if r.Omeganet == "" {
		r.Omeganet = filepath.Join(scratch, "omeganet")
		build := exec.CommandContext(r.Context, "go", "build", "-tags=netgo", "-o", r.Omeganet, "github.com/omeganet/omeganet/cmd/omeganet")
		if output, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("building omeganet: %w: %s", err, output)
		}
	}
	for _, path := range []*string{&r.Folder, &r.Omeganet} {
		if *path, err = filepath.Abs(*path); err != nil {
			return err
		}
	}
	return os.MkdirAll(r.Folder, 0o777)
}

func (r *race) row(entries ...string) { fmt.Fprintf(r.out, "| %s |\n", strings.Join(entries, " | ")) }

func (r *race) race(workload bench.Workload) error {
	r.Random = randmodel.Seeded(r.seed)
	cases, err := workload.Cases(&r.Bench)
	if missing, ok := errors.AsType[bench.MissingError](err); ok {
		r.row(workload.Name, "skipped: "+missing.Error(), "", "", "", "", "", "")
		return nil
	} else if err != nil {
		return err
	}
	var raced []bench.Outcome
	for _, c := range cases {
		outcome, err := r.Race(c, r.rules)
		if err != nil {
			return fmt.Errorf("%s: %w", c.Name, err)
		}
		r.report(workload, c, outcome)
		if outcome.Best != nil {
			raced = append(raced, outcome)
		}
	}
	if workload.Mean && len(raced) > 0 {
		r.reportMean(workload, raced)
	}
	return nil
}

// reportMean counts a case that omeganet did not answer at its time limit. That flatters the mean, so the row says so.
func (r *race) reportMean(workload bench.Workload, raced []bench.Outcome) {
	logarithm, worst, unanswered := 0.0, math.Inf(1), 0
	for _, o := range raced {
		logarithm += math.Log(o.Ratio()) / float64(len(raced))
		worst = min(worst, o.Ratio())
		if o.Ours.Answer == "" {
			unanswered++
		}
	}
	title := fmt.Sprintf("geometric mean of %d; the worst is %.2g", len(raced), worst)
	if unanswered > 0 {
		title += fmt.Sprintf("; omeganet gave no answer in %d", unanswered)
	}
	mean := math.Exp(logarithm)
	r.row(workload.Name, "**"+title+"**", "", "", "", figure(mean), judged(mean >= workload.Goal, workload.Goal), "")
}

func (r *race) report(workload bench.Workload, c bench.Case, o bench.Outcome) {
	peer, its, ratio, goal, memory := "", "", "", "", megabytes(o.Ours)
	if o.Best != nil {
		peer, its, ratio, memory = o.Best.Name, duration(*o.Best), figure(o.Ratio()), memory+" / "+megabytes(*o.Best)
		switch weAnswered, theyAnswered := o.Ours.Answer != "", o.Best.Answer != ""; {
		case !weAnswered && !theyAnswered:
			ratio = "neither"
		case !weAnswered:
			ratio = "< " + ratio
		case !theyAnswered:
			ratio = "> " + ratio
		}
		if !workload.Mean {
			goal = judged(o.Ours.Answer != "" && o.Ratio() >= workload.Goal, workload.Goal)
		}
	}
	if o.Missing != nil {
		peer += " (not installed: " + strings.Join(slices.Compact(o.Missing), ", ") + ")"
	}
	r.row(workload.Name, c.Name, duration(o.Ours), peer, its, ratio, goal, memory+" MB")
}

func judged(met bool, goal float64) string {
	if !met {
		return fmt.Sprintf("%g, **missed**", goal)
	}
	return fmt.Sprint(goal)
}

func figure(value float64) string {
	if value >= 100 {
		return fmt.Sprintf("%.0f", value)
	}
	return fmt.Sprintf("%.3g", value)
}

func duration(t bench.Timing) string {
	switch {
	case t.Answer == "":
		return "no answer in " + t.Time.Round(10*time.Millisecond).String()
	case t.Time < time.Second:
		return figure(t.Time.Seconds()*1000) + " ms"
	}
	return figure(t.Time.Seconds()) + " s"
}

func megabytes(t bench.Timing) string { return fmt.Sprint(t.Memory >> 20) }
