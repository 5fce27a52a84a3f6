package tail_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/membership/tail"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

func decide(n *nets.Network, lasso automata.Lasso, most membership.Effort) membership.Decision {
	return membership.Escalate(context.Background(), tail.New(n).NewDecider(), lasso, 0, most)
}

// lateStates returns the Boolean states of the second half of an exact run.
func lateStates(n *nets.Network, lasso automata.Lasso, steps int) []string {
	seen := map[string]bool{}
	run := n.Begin()
	for t := range steps {
		if run.Step(lasso.At(t)); t >= steps/2 {
			seen[string(run.Outputs())] = true
		}
	}
	return slices.Sorted(maps.Keys(seen))
}

// agree checks a verdict against a run. One that has not settled in those steps gets many more.
func agree(t rapid.TB, n *nets.Network, lasso automata.Lasso, steps int) {
	got := decide(n, lasso, 1)
	if got.Verdict != membership.Unknown && !slices.Equal(got.Attractor, lateStates(n, lasso, steps)) {
		if want := lateStates(n, lasso, 30*steps); !slices.Equal(got.Attractor, want) {
			t.Fatalf("%v on %v: got %+v, want %v", n, lasso, got, want)
		}
	}
}

func TestKnownCases(t *testing.T) {
	for _, row := range modeltest.Rows(t, modeltest.Path("accepts.tsv")) {
		if !strings.HasPrefix(row[0], "nets/") {
			continue
		}
		n := modeltest.Network(t, row[0])
		got := decide(n, modeltest.Lasso(t, row[1], n.Inputs), 1)
		if n.Rounded && (got.Verdict != membership.Unknown || !got.Hopeless) || !n.Rounded && (got.Verdict.String() != row[2] || got.Method != tail.Method) {
			t.Errorf("%v: got %+v", row, got)
		}
	}
}

func TestAgreesWithALongRun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		for range 10 {
			shape := randmodel.AnyNetworkShape(r, 1, 6)
			shape.Precision, shape.Sigmoid, shape.Threshold = 0, shape.Sigmoid+shape.Threshold, r.IntN(2)
			n, lasso := randmodel.Network(r, shape), randmodel.Lasso(r, 1, 5)
			agree(t, n, lasso, 600)
		}
	})
}

// slowNetwork has a drift or a slow contraction that other cells and latches read, so that a wrong
// jump leaves a lasting trace. All is over within a few thousand steps.
func slowNetwork(t rapid.TB, r randmodel.Source) *nets.Network {
	weight := func() string { return fmt.Sprintf("(%d/6)", randmodel.Between(r, -4, 4)) }
	sum := func() string {
		return fmt.Sprintf("%s*d + %s*a + %s*b + %s*u + %d/6", weight(), weight(), weight(), weight(), r.IntN(7))
	}
	slow := []string{"d + 1/600", "d + u/500 + a/700", "299/300*d + 1/250", "151/150*d + 1/9000"}[r.IntN(4)]
	return modeltest.Network(t, fmt.Sprintf(`kind: network
inputs: [u]
sigmoid: {d: %s, a: %s, b: %s}
outputs: {p: %s + 1/3, q: %s + 1/3, y: 9*y + p - q, z: 9*z + q/2 + p/2}
meaningful: Inf(y)`, slow, sum(), sum(), sum(), sum()))
}

func TestJumpsAgreeWithALongRun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		n, lasso := slowNetwork(t, r), randmodel.Lasso(r, 1, 3)
		agree(t, n, lasso, 3000)
	})
}
