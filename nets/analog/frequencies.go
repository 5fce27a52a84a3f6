package analog

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
)

const (
	// MaxRuns is the most runs that Count takes.
	MaxRuns = 1_000_000_000
	// MaxCounts bounds the times multiplied by the outputs.
	MaxCounts = 1 << 20
	// batchSteps is about how many steps a worker claims at once.
	batchSteps = 1 << 12
	// shortRun is the number of steps up to which exact values cost less than filtering them.
	shortRun = 1 << 10
)

// Trial says which runs to take.
type Trial struct {
	// Stream has at least Steps letters.
	Stream      automata.Lasso
	Steps, Runs int
	Seed        uint64
	// Done, unless nil, counts the runs as they finish.
	Done *atomic.Int64
}

// Count returns in how many runs each output is 1, by time from 0 to Steps and then by output. It uses
// every core, and the result depends on the trial alone. So does the error, unless ctx ends.
func (s *Stochastic) Count(ctx context.Context, trial Trial) ([][]int, error) {
	outputs := s.driven.Rational.Count(nets.Output)
	switch {
	case trial.Runs < 1 || trial.Runs > MaxRuns:
		return nil, fmt.Errorf("the number of runs must be from 1 to %d", MaxRuns)
	case trial.Steps < 0 || trial.Steps >= MaxCounts/max(outputs, 1):
		return nil, fmt.Errorf("a frequency for each step and output is more than the limit of %d; try fewer steps", MaxCounts)
	}
	restarter, err := s.restarter(ctx, trial.Steps)
	if err != nil {
		return nil, err
	}
	if trial.Done == nil {
		trial.Done = new(atomic.Int64)
	}
	c := census{Trial: trial, outputs: outputs, batch: max(batchSteps/(trial.Steps+1), 1), total: make([]int, (trial.Steps+1)*outputs)}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), (trial.Runs+c.batch-1)/c.batch) {
		workers.Go(func() { c.work(ctx, restarter(), s.newTosser()) })
	}
	workers.Wait()
	if c.err != nil {
		return nil, fmt.Errorf("run %d: %w", c.failed+1, c.err)
	}
	counts := make([][]int, trial.Steps+1)
	for t := range counts {
		counts[t] = c.total[t*outputs : (t+1)*outputs : (t+1)*outputs]
	}
	return counts, nil
}

// countedRun is what Count needs of a run.
type countedRun interface {
	Step(ctx context.Context, letter automata.Letter) error
	Fires(output int) bool
}

type exactRun struct{ *nets.Run }

func (r exactRun) Step(_ context.Context, letter automata.Letter) error {
	r.Run.Step(letter)
	return nil
}

// restart returns a run at time 0, and may reuse the storage of the last one.
type restart func() countedRun

// restarter prepares the weights, and returns what makes each worker its restart.
func (s *Stochastic) restarter(ctx context.Context, steps int) (func() restart, error) {
	switch n := s.driven.Rational; {
	case len(s.driven.Products) > 0:
		start, err := s.driven.Begin(ctx)
		return func() restart { return func() countedRun { return start.Clone() } }, err
	case steps > shortRun && !n.Finite():
		return func() restart { return func() countedRun { return n.BeginFiltered() } }, nil
	default:
		start := n.Begin()
		return func() restart {
			run := start.Clone()
			return func() countedRun {
				run.Set(start)
				return exactRun{run}
			}
		}, nil
	}
}

// census is what the workers of one Count share. Batches are claimed in order and then finished, so the
// earliest run that fails is always found.
type census struct {
	Trial
	outputs, batch int
	claimed        atomic.Int64

	mutex  sync.Mutex
	total  []int
	err    error
	failed int // the run that err is of
}

func (c *census) work(ctx context.Context, begin restart, coins *tosser) {
	counts := make([]int, len(c.total))
	for {
		first := int(c.claimed.Add(int64(c.batch))) - c.batch
		if first >= c.Runs {
			break
		}
		end := min(first+c.batch, c.Runs)
		for number := first; number < end; number++ {
			coins.seed(c.Seed, uint64(number))
			if err := c.follow(ctx, begin(), coins, counts); err != nil {
				c.fail(number, err)
				return
			}
		}
		c.Done.Add(int64(end - first))
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for i, count := range counts {
		c.total[i] += count
	}
}

func (c *census) follow(ctx context.Context, run countedRun, coins *tosser, counts []int) error {
	for t := 0; ; t++ {
		for output := range c.outputs {
			if run.Fires(output) {
				counts[t*c.outputs+output]++
			}
		}
		if err := coins.toss(ctx); err != nil || t == c.Steps {
			return err
		}
		if err := run.Step(ctx, coins.after(c.Stream.At(t))); err != nil {
			return err
		}
	}
}

func (c *census) fail(run int, err error) {
	c.claimed.Store(int64(c.Runs))
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.err == nil || run < c.failed {
		c.err, c.failed = err, run
	}
}

// Wilson returns the 95% score interval for a probability, given how often its event came up in some
// runs (Wilson, 1927). It keeps a width when that was never or always.
func Wilson(count, runs int) (low, high float64) {
	const z = 1.959963984540054
	least := func(k, n float64) float64 {
		return k * k / n / (k + z*z/2 + z*math.Sqrt(k*(n-k)/n+z*z/4)) // the lower root, without cancellation
	}
	return least(float64(count), float64(runs)), 1 - least(float64(runs-count), float64(runs))
}
