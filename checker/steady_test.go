package checker_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/ltl"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/modeltest/pairs"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// mark is all of a result that a table of marks shows.
func mark(t *testing.T, left, right checker.Model, options checker.Options) string {
	result := modeltest.Must(checker.Equivalent(t.Context(), left, right, options))(t)
	return fmt.Sprint(result.Verdict, result.Method, result.Bound, result.Witness, result.Obstacle)
}

// stall holds up the engine that reports progress, now and then.
func stall(int) {
	if rand.IntN(4) == 0 {
		time.Sleep(3 * time.Millisecond)
	}
}

func TestBoundedResultsDoNotDependOnScheduling(t *testing.T) {
	marks := func(cores int, progress func(int)) (all []string) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		for seed := range 45 {
			// At a bound of 1 or 2, many witnesses lie above it, where several engines compete.
			r := randmodel.Seeded(uint64(seed))
			left, right := pairs.Draw(r, 1+seed%2)
			all = append(all, mark(t, left, right, checker.Options{Bound: []int{1, 2, 5}[seed%3], Progress: progress}))
			shape := randmodel.AutomatonShape{Inputs: 1, States: 3, Sets: 2}
			draw := func() checker.Model {
				return modeltest.Must(checker.Automaton(t.Context(), randmodel.Automaton(r, shape), nil))(t)
			}
			all = append(all, mark(t, draw(), draw(), checker.Options{Bound: 1, Progress: progress}))
		}
		for _, pair := range [][2]string{{"near-a", "near-b"}, {"wide", "wide-locked"}, {"pair-sigmoid", "pair-boolean"}} {
			all = append(all, mark(t, open(t, "nets/"+pair[0]+".yaml"), open(t, "nets/"+pair[1]+".yaml"), checker.Options{Bound: 8, Progress: progress}))
		}
		return all
	}
	if difference := cmp.Diff(marks(1, nil), marks(8, stall)); difference != "" {
		t.Error(difference)
	}
}

func TestTheFirstWitnessWinsHoweverLateItIsFound(t *testing.T) {
	left, right := open(t, "nets/near-a.yaml"), open(t, "nets/near-b.yaml")
	first := mark(t, left, right, checker.Options{Bound: 10, Engine: checker.Explicit})
	late := checker.Options{Bound: 10, Progress: func(int) { time.Sleep(2 * time.Millisecond) }}
	if got := mark(t, left, right, late); got != first {
		t.Errorf("got %s, want %s", got, first)
	}
}

// unlisted is a model whose states take until the end of the context to list.
type unlisted struct{ puppet }

func (unlisted) Finite() bool { return false }

func (unlisted) Automaton(ctx context.Context, _ int) (*automata.Automaton, error) {
	<-ctx.Done()
	return nil, ctx.Err()
}

func TestBoundedWithAProofUnfinishedIsCutShort(t *testing.T) {
	model := func(verdicts map[string]membership.Verdict) checker.Model { return unlisted{rejectsAllBut(verdicts)} }
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options := checker.Options{Bound: 4, Progress: func(covered int) {
		if covered == 4 {
			cancel()
		}
	}}
	if result := modeltest.Must(checker.Equivalent(ctx, model(nil), model(nil), options))(t); result.Verdict != checker.Bounded || result.CutShort == nil {
		t.Errorf("got %+v", result)
	}
}

// BenchmarkMarking marks 80 small answers against a key, as `equiv KEY FILE... --bound 8` does.
func BenchmarkMarking(b *testing.B) {
	machine := func(name string) checker.Model {
		return checker.Machine(modeltest.Machine(b, "machines/"+name+".yaml"))
	}
	network := func(name string) checker.Model { return pairs.Language(modeltest.Network(b, "nets/"+name+".yaml")) }
	answers := []checker.Model{
		machine("balance"), machine("balance-stack"), machine("balance-capped"), machine("growing-gaps"),
		network("pair-boolean"), network("pair-sigmoid"), network("leaky"), network("leaky-halved"), network("leaky-8bit"),
		checker.LTL(modeltest.Must(ltl.Parse("GF(u & Xu)"))(b)),
	}
	for _, key := range []string{"machines/balance", "nets/pair-boolean", "nets/leaky"} {
		b.Run(key, func(b *testing.B) {
			folder, name, _ := strings.Cut(key, "/")
			model, bounded := map[string]func(string) checker.Model{"machines": machine, "nets": network}[folder](name), 0
			for b.Loop() {
				bounded = 0
				for i := range 80 {
					if modeltest.Must(checker.Equivalent(b.Context(), model, answers[i%len(answers)], checker.Options{Bound: 8}))(b).Verdict == checker.Bounded {
						bounded++
					}
				}
			}
			b.ReportMetric(float64(bounded), "bounded")
		})
	}
}

// BenchmarkProofAfterInduction compares a pair that listing proves soon, and on which induction runs out of work.
func BenchmarkProofAfterInduction(b *testing.B) {
	r := randmodel.Seeded(25)
	n := randmodel.Network(r, randmodel.NetworkShape{Inputs: 5, Outputs: 1, Sigmoid: 3, FanIn: 3, Denominator: 10, Spread: 12, Precision: 4})
	left, right := pairs.Language(n), pairs.Language(pairs.Nudged(r, n))
	for b.Loop() {
		if result := modeltest.Must(checker.Equivalent(b.Context(), left, right, checker.Options{Bound: 2}))(b); result.Verdict != checker.Proved {
			b.Fatalf("got %+v", result)
		}
	}
}
