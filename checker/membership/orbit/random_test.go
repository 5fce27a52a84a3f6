package orbit_test

import (
	"context"
	"flag"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/membership/orbit"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

// lateStates returns the Boolean states in the second half of an exact run.
func lateStates(n *nets.Network, lasso automata.Lasso, steps int) []string {
	run, late := n.BeginFiltered(), map[string]bool{}
	for time := range steps {
		if run.Step(context.Background(), lasso.At(time)) == nil && time >= steps/2 {
			late[string(run.Outputs())] = true
		}
	}
	return slices.Sorted(maps.Keys(late))
}

// agrees reports whether a long run bears a decision out. It runs longer before it says no, since
// the run may not have settled.
func agrees(n *nets.Network, lasso automata.Lasso, decision membership.Decision) bool {
	for steps := 400; steps <= 102400; steps *= 4 {
		late := lateStates(n, lasso, steps)
		var states []automata.Bits
		for _, state := range late {
			states = append(states, automata.Bits(state))
		}
		if decision.Verdict == membership.VerdictOf(n.Meaningful.AcceptsAttractor(states)) &&
			(decision.Attractor == nil || slices.Equal(decision.Attractor, late)) {
			return true
		}
	}
	return false
}

// edgeOfChaos names the family in which about a fifth of the runs never become periodic, so that no
// method here applies. It is held to a rate of its own.
const edgeOfChaos = "critical, dense, dyadic"

var mostEffort = flag.Int("effort", 1, "the highest effort at which to measure the rates")

// family draws networks of one kind, given their number of cells.
type family struct {
	name  string
	shape func(cells int) randmodel.NetworkShape
}

func families() []family {
	sigmoid := func(cells, fanIn, denominator, spread int) randmodel.NetworkShape {
		return randmodel.NetworkShape{Inputs: 1, Sigmoid: cells, Outputs: 2, FanIn: fanIn, Denominator: denominator, Spread: spread}
	}
	rounded := func(precision int) func(int) randmodel.NetworkShape {
		return func(cells int) randmodel.NetworkShape {
			shape := sigmoid(cells, 4, 10, 9)
			shape.Precision = precision
			return shape
		}
	}
	return []family{
		{"contracting, dense", func(cells int) randmodel.NetworkShape { return sigmoid(cells, 0, 100, 150/cells) }},
		{"contracting, sparse, dyadic", func(cells int) randmodel.NetworkShape { return sigmoid(cells, 3, 8, 4) }},
		{"contracting only with signs", func(cells int) randmodel.NetworkShape { return sigmoid(cells, 0, 100, 45-cells) }},
		{"critical, sparse, thirds", func(cells int) randmodel.NetworkShape { return sigmoid(cells, 3, 3, 3) }},
		{edgeOfChaos, func(cells int) randmodel.NetworkShape { return sigmoid(cells, 0, 16, 10) }},
		{"expanding, sparse, dyadic", func(cells int) randmodel.NetworkShape { return sigmoid(cells, 3, 4, 8) }},
		{"expanding, dense", func(cells int) randmodel.NetworkShape { return sigmoid(cells, 0, 10, 15) }},
		{"mixed, with feedback", func(cells int) randmodel.NetworkShape {
			shape := sigmoid(cells-cells/3, 3, 6, 7)
			shape.Threshold, shape.Feedback, shape.Initial = cells/3, true, true
			return shape
		}},
		{"8 bits", rounded(8)}, {"53 bits", rounded(53)}, {"200 bits", rounded(200)},
	}
}

func TestNearlyAllShortLassosAreDecidedAsALongRunSuggests(t *testing.T) {
	const networks, lassos = 26, 5
	undecided, chaotic := 0, 0
	for seed, family := range families() {
		r, methods := randmodel.Seeded(uint64(seed)), map[string]int{}
		var times []time.Duration
		for i := range networks {
			n := randmodel.Network(r, family.shape(4+i%13))
			decider := orbit.New(n).NewDecider()
			for range lassos {
				lasso, began := randmodel.Lasso(r, 1, 8), time.Now()
				decision := membership.Escalate(t.Context(), decider, lasso, 0, membership.Effort(*mostEffort))
				times = append(times, time.Since(began))
				if decision.Verdict == membership.Unknown {
					undecided++
					decision.Method = "unknown"
					t.Logf("%s, network %d, %v: %s", family.name, i, lasso, decision.Obstacle)
				} else if !agrees(n, lasso, decision) {
					t.Fatalf("on %v a long run contradicts %+v\n%v", lasso, decision, n)
				}
				methods[decision.Method]++
			}
		}
		if family.name == edgeOfChaos {
			chaotic = methods["unknown"]
		}
		slices.Sort(times)
		t.Logf("%s: %v; median %v, 99th percentile %v", family.name, methods, times[len(times)/2], times[len(times)*99/100])
	}
	total := networks * lassos * len(families())
	t.Logf("decided %d of %d", total-undecided, total)
	if 100*(undecided-chaotic) > 3*(total-networks*lassos) {
		t.Error("under 97% were decided away from the edge of chaos")
	}
	if 100*chaotic > 30*networks*lassos {
		t.Error("under 70% were decided at the edge of chaos")
	}
}

func TestADecisionIsRightAndOwesNothingToEarlierCalls(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		n := randmodel.Network(r, randmodel.AnyNetworkShape(r, r.IntN(3), 6))
		prover := orbit.New(n)
		used := prover.NewDecider()
		for range 6 {
			lasso := randmodel.Lasso(r, len(n.Inputs), 5)
			decision := used.Decide(t.Context(), lasso, 0)
			if diff := cmp.Diff(prover.NewDecider().Decide(t.Context(), lasso, 0), decision); diff != "" {
				t.Fatalf("on %v a used decider differs: %s\n%v", lasso, diff, n)
			}
			if decision.Verdict != membership.Unknown && !agrees(n, lasso, decision) {
				t.Fatalf("on %v a long run contradicts %+v\n%v", lasso, decision, n)
			}
		}
	})
}

// BenchmarkLassosInOrder decides the lassos of size 14 in dictionary order, on networks of 8 cells.
func BenchmarkLassosInOrder(b *testing.B) {
	const size, networks = 14, 8
	for seed, family := range families() {
		b.Run(family.name, func(b *testing.B) {
			r := randmodel.Seeded(uint64(seed))
			var deciders [networks]membership.Decider
			for i := range deciders {
				deciders[i] = orbit.New(randmodel.Network(r, family.shape(8))).NewDecider()
			}
			letters, word := automata.Alphabet(1), make(automata.Word, size)
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				prefix, number := i/networks%size, i/networks/size
				for time := range word {
					word[time] = letters[(number+5000)>>(size-1-time)&1]
				}
				deciders[i%networks].Decide(b.Context(), automata.Lasso{Prefix: word[:prefix], Cycle: word[prefix:]}, 0)
			}
		})
	}
}
