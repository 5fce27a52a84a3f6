package tail_test

import (
	"context"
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
			got := decide(n, lasso, 1)
			if got.Verdict != membership.Unknown && !slices.Equal(got.Attractor, lateStates(n, lasso, 600)) {
				if want := lateStates(n, lasso, 20_000); !slices.Equal(got.Attractor, want) {
					t.Fatalf("%v on %v: got %+v, want %v", n, lasso, got, want)
				}
			}
		}
	})
}
