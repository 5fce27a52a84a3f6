package tail_test

import (
	"context"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/membership/tail"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

func inputless(t *testing.T, sigmoid, initial, outputs string) *nets.Network {
	return modeltest.Network(t, fmt.Sprintf(
		"kind: network\ninputs: []\nsigmoid: {%s}\ninitial: {%s}\noutputs: {%s}\nmeaningful: Inf(y)\n", sigmoid, initial, outputs))
}

const (
	// golden has the roots (1 ± √5)/4, and tends to 0.
	golden = "a: a/2 + b/4, b: a"
	// spiral turns about (1/2, 1/2) by no fraction of a turn, and shrinks by half.
	spiral = "a: 1/2 + 3/10*(a - 1/2) - 4/10*(b - 1/2), b: 1/2 + 4/10*(a - 1/2) + 3/10*(b - 1/2)"
	drift  = "d: d + 1e-12"
)

// An output that reads itself is a latch: it records whether the pattern ever broke.
func TestEachKindOfRoot(t *testing.T) {
	for _, c := range []struct {
		name, sigmoid, initial, outputs, attractor string
		// run, if not 0, is the length of an exact run that confirms the attractor.
		run int
	}{
		{"no deviation", "a: a/2, b: b/2", "a: 1, b: 1", "y: 1 + a - b", "1", 100},
		{"deviation dies out", "a: 1/2, b: a, c: b, e: c, f: e, g: f", "a: 1/4, b: 1/4, c: 1/4, e: 1/4, f: 1/4, g: 1/4", "y: 2*g", "1", 100},
		{"limit just below 0", "a: a/2 - 1e-6, c: c/2", "a: 1, c: 1", "y: 1 + a - 2*c + 1e-6", "1", 100},
		{"one term, below", "a: a/2", "a: 1", "y: 1 - a", "0", 100},
		{"one term, above", "a: a/2", "a: 1", "y: 1 + a", "1", 100},
		{"negative ratio", "a: 3/4 - a/2", "", "y: 2*a", "0 1", 100},
		{"negative ratio, outweighed", "a: 3/4 - a/2, b: 3/5*b", "b: 1", "y: 2*a - b", "0", 100},
		{"negative ratio, tied", "a: 3/4 - a/2, b: b/2", "b: 1", "y: 2*a - b", "0 1", 100},
		{"negative ratio wins late", "a: 3/4 - a/2, b: 0.49*b", "a: 0.500001, b: 1", "y: 2*a - b", "0 1", 3000},
		{"slower term wins late", "a: a/2, b: 0.49*b", "a: 1e-9, b: 1", "y: 1 + a - b", "1", 3000},
		{"middle term wins for a while", "a: a/2, b: 0.49*b, c: 0.48*c", "a: 1e-12, b: 1e-4, c: 1", "y: 1 - a + b - c + 9*y, z: 1 - a + b - c", "10", 3000},
		{"middle term never wins", "a: a/2, b: 0.49*b, c: 0.48*c", "a: 1e-6, b: 1e-4, c: 1", "y: 1 - a + b - c + 9*y", "0", 3000},
		{"repeated root wins late", "a: a/2, b: b/2 + 1e-3*a", "a: 1", "y: 1 + b - a", "1", 3000},
		{"irrational root", golden, "a: 1", "y: 1 - a", "0", 100},
		{"irrational root wins late", golden + ", c: 0.8*c", "a: 1e-6, c: 1", "y: 1 + a - c", "1", 4000},
		{"irrational root loses late", golden + ", c: 0.81*c", "a: 1, c: 1e-1", "y: 1 + a - c", "0", 5000},
		{"complex pair inside", spiral, "a: 1/4", "y: 3*a", "1", 100},
		{"complex pair, outweighed", spiral + ", c: 0.51*c", "a: 1/4, c: 1e-3", "y: 2*a - c", "0", 2000},
		{"complex pair, unread", "a: 1 + 3/10*(a - 1) - 4/10*(b - 1/2), b: 1/2 + 4/10*(a - 1) + 3/10*(b - 1/2), c: c/2", "c: 1", "y: 1 - c", "0", 100},
		{"growing root", "a: 1.01*a", "a: 1e-9", "y: a", "1", 5000},
		{"slowly growing root", "a: 1.000001*a", "a: 1e-9", "y: a", "1", 0},
		{"growing negative root", "a: 1/2 - 1.01*(a - 1/2)", "a: 0.500001", "y: a", "0 1", 4000},
		{"growing complex pair", "a: 1/2 + 0.61*(a - 1/2) - 0.8*(b - 1/2), b: 1/2 + 0.8*(a - 1/2) + 0.61*(b - 1/2) - 9*y", "a: 0.5001, b: 1/2", "y: 1.1*a + y", "1", 4000},
		{"growing direction never entered", "a: 2*a - 3/2*b, b: b/2", "a: 1/2, b: 1/2", "y: 1 - a", "0", 100},
		{"slow contraction passes", "a: 0.999999*a + 1e-6", "", "y: 1.001*a", "1", 0},
		{"slow contraction falls short", "a: 0.999999*a + 1e-6", "", "y: a", "0", 0},
		{"slow irrational roots", "a: 0.999998*a + 1e-6*b + 5e-7, b: 0.999999*b + 1e-6*a", "", "y: 2.01*b", "1", 0},
		{"slow hump reaches", "a: 0.999999*a, b: 0.999999*b + 1e-6*a", "a: 1", "y: 2.72*b + y", "1", 0},
		{"slow hump falls short", "a: 0.999999*a, b: 0.999999*b + 1e-6*a", "a: 1", "y: 2.71*b + y", "0", 0},
		{"drift", drift, "", "y: d", "1", 0},
		{"tiny drift", "d: d + 1e-100", "", "y: d", "1", 0},
		{"drift meets one exact value", drift, "", "p: 2*d, q: 2 - 2*d, y: p/2 + q/2 + y", "101", 0},
		{"drift steps over that value", "d: d + 3e-12", "", "p: 2*d, q: 2 - 2*d, y: p/2 + q/2 + y", "100", 0},
		{"parabola touches", "v: v - 1e-6, a: a + 1e-6*(v - 1/2)", "v: 1", "y: 8*a + y", "1", 0},
		{"parabola misses", "v: v - 1e-6, a: a + 1e-6*(v - 1/2)", "v: 1", "y: 7.9999*a + y", "0", 0},
		{"drift beside a contraction", drift + ", a: a/3 + 1/3", "", "y: d/2 + 1.1*a", "1", 0},
		{"drift beside a boundary, below", drift + ", a: a/3 + 1/3", "", "y: d, z: 2*a", "10", 0},
		{"drift beside a boundary, above", drift + ", a: a/3 + 1/3", "a: 1", "y: d, z: 2*a", "11", 0},
		{"drift beside a negative ratio", drift + ", a: 3/4 - a/2", "", "y: d/2 + 1.1*a", "1", 0},
		{"drift beside a spiral", drift + ", " + spiral, "", "y: d/2 + 1.1*a", "1", 0},
		{"drift feeds a contraction", drift + ", a: a/2 + d/2", "", "y: a, z: 1.5*a", "01", 0},
		{"two drifts and a contraction", drift + ", e: e + 1e-13, a: a/3 + 1/3", "", "y: d/2 + e/2, z: 2*a", "10", 0},
		{"slow counter that is reset", drift + " - y, on: 1", "", "y: d, first: 1 - on", "00 10", 0},
		{"root −1", "a: 1 - a", "a: 1/3", "y: 1.4*a", "0", 100},
		{"root −1 on a boundary", "a: 1 - a, c: c/2", "a: 1/3, c: 1", "y: 1.5*a - c", "0", 100},
		{"fifth roots of unity", "a: b, b: c, c: e, e: f, f: a, g: g/2", "a: 0.1, b: 0.2, c: 0.3, e: 0.4, f: 0.5, g: 1", "y: 2*a - g", "0", 100},
		{"roots of unity and a drift", "a: b, b: c, c: a + 1e-9", "a: 0.1, b: 0.2, c: 0.3", "y: a", "1", 0},
		{"period above the cycle's", "a: b, b: c, c: a, g: g/2", "a: 1, g: 1", "y: a - g, z: a + g", "00 01", 100},
	} {
		t.Run(c.name, func(t *testing.T) {
			n := inputless(t, c.sigmoid, c.initial, c.outputs)
			lasso := modeltest.Lasso(t, "()", nil)
			if got := decide(n, lasso, 3); strings.Join(got.Attractor, " ") != c.attractor {
				t.Errorf("got %+v, want %s", got, c.attractor)
			}
			if late := strings.Join(lateStates(n, lasso, c.run), " "); c.run > 0 && late != c.attractor {
				t.Errorf("an exact run ends in %s", late)
			}
		})
	}
}

func TestUnknownSaysWhy(t *testing.T) {
	for _, c := range []struct{ sigmoid, initial, outputs, obstacle string }{
		{spiral, "a: 1/4", "y: 2*a", "pattern of saturation"},
		{"a: 1/2 + 3/5*(a - 1/2) - 4/5*(b - 1/2), b: 1/2 + 4/5*(a - 1/2) + 3/5*(b - 1/2)", "a: 1/4, b: 1/2", "y: a", "oscillates"},
		{"a: a/2, b: b/2 + 1e-15*a", "a: 1", "y: 1 + b - a", "too near a boundary"},
		{drift + ", a: a/3, b: b/3", "a: 1, b: 1", "y: d, z: 1 + a - b", "too near a boundary"},
	} {
		got := decide(inputless(t, c.sigmoid, c.initial, c.outputs), modeltest.Lasso(t, "()", nil), 1)
		if got.Verdict != membership.Unknown || !strings.Contains(got.Obstacle, c.obstacle) {
			t.Errorf("%v: got %+v", c, got)
		}
	}
}

func TestAnEndedContextGivesUnknown(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	decider := tail.New(inputless(t, spiral, "a: 1/4", "y: 2*a")).NewDecider()
	if got := decider.Decide(ctx, modeltest.Lasso(t, "()", nil), membership.MaxEffort); got.Verdict != membership.Unknown || got.Hopeless {
		t.Errorf("got %+v", got)
	}
}

func TestADecisionDoesNotDependOnEarlierOnes(t *testing.T) {
	r := randmodel.Seeded(3)
	for range 20 {
		prover := tail.New(compile(t, randmodel.Machine(r, randmodel.AnyMachineShape(r, 1))))
		used := prover.NewDecider()
		for range 10 {
			lasso := randmodel.Lasso(r, 1, 8)
			got, want := used.Decide(t.Context(), lasso, 0), prover.NewDecider().Decide(t.Context(), lasso, 0)
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("on %v: got %+v, but a fresh decider %+v", lasso, got, want)
			}
		}
	}
}
