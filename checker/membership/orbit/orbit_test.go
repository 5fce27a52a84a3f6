package orbit_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/membership/orbit"
	"github.com/omeganet/omeganet/internal/modeltest"
)

func decide(t *testing.T, model, stream string, most membership.Effort) membership.Decision {
	t.Helper()
	n := modeltest.Network(t, model)
	return membership.Escalate(t.Context(), orbit.New(n).NewDecider(), modeltest.Lasso(t, stream, n.Inputs), 0, most)
}

func network(body string) string { return "{kind: network, inputs: [u], " + body + "}" }

func TestKnownCases(t *testing.T) {
	for _, row := range modeltest.Rows(t, modeltest.Path("accepts.tsv")) {
		if strings.HasPrefix(row[0], "nets/") {
			if got := decide(t, row[0], row[1], 2); got.Verdict.String() != row[2] {
				t.Errorf("%v: got %+v", row, got)
			}
		}
	}
}

// tent makes a follow the tent map of slope 1.9, which is chaotic; b is its excess over 1/2.
const tent = "a: 1.9*a - 3.8*b, b: 1.9*a - 3.8*b - 1/2"

// spiral is a damped rotation about (1/2, 1/2). The sizes of its weights add up to 1.2.
const spiral = "p: 0.6*p - 0.6*q + 1/2, q: 0.6*p + 0.6*q - 0.1"

// counter returns a binary counter of threshold cells, whose output y is a flag that latches when
// it overflows. The carries of a count settle at one step, and its bits change at the next.
func counter(bits int) string {
	cells, below := "tick: 1 - tick", "tick"
	for i := range bits {
		cells += fmt.Sprintf(", carry%[1]d: %[2]s + bit%[1]d - %[1]d - 1, flip%[1]d: %[2]s - %[1]d, bit%[1]d: bit%[1]d + flip%[1]d - 2*carry%[1]d", i, below)
		below += fmt.Sprintf(" + bit%d", i)
	}
	return fmt.Sprintf("threshold: {%s}, outputs: {y: y + carry%d, top: bit%[2]d}, meaningful: Inf(y)", cells, bits-1)
}

func TestEachMethodFindsJustWhatRecurs(t *testing.T) {
	const chaos = "initial: {a: 0.3}, sigmoid: {" + tent
	for _, c := range []struct {
		name, body, stream string
		verdict            membership.Verdict
		method, attractor  string
	}{
		{"thirds", "sigmoid: {x: u/3}, outputs: {y: 3*x}, meaningful: Inf(y)", "(01)", membership.Accepted, orbit.ExactRepeat, "0 1"},
		{"a start off the grid", "sigmoid: {x: 0}, initial: {x: 1/3}, outputs: {y: y + 3*x}, precision: 8, meaningful: Inf(y)", "(0)", membership.Accepted, orbit.ExactRepeat, "1"},
		{"a long transient and period", counter(12), "(0)", membership.Accepted, orbit.ExactRepeat, "10 11"},
		{"200 bits on a boundary", "sigmoid: {x: x/2 + 1/2}, outputs: {y: x}, precision: 200, meaningful: Inf(y)", "(0)", membership.Accepted, orbit.ExactRepeat, "1"},
		{"4096 bits on a boundary", "sigmoid: {x: x/2 + 1/2}, outputs: {y: x}, precision: 4096, meaningful: Inf(y)", "(0)", membership.Accepted, orbit.ExactRepeat, "1"},
		{"a drift of 48 bits", "sigmoid: {x: x + 1e-12*u}, outputs: {y: x}, precision: 48, meaningful: Inf(y)", "(01)", membership.Accepted, orbit.ExactRepeat, "1"},
		{"a drift that stops short", "sigmoid: {x: x + 1e-12 - 1e-12*z}, outputs: {y: x, z: 2*x}, precision: 48, meaningful: Inf(y)", "(0)", membership.Rejected, orbit.ExactRepeat, "01"},
		{"a 32-bit counter that wraps", "sigmoid: {x: x + u/4294967296 - 2*y}, outputs: {y: x, z: 2*x}, precision: 32, meaningful: Inf(y)", "(1)", membership.Accepted, orbit.ExactRepeat, "00 01 11"},
		{"the other of two basins", "sigmoid: {x: 3*x - 1 + 2*u, p: p/3 + x/3}, outputs: {y: 3*p}, meaningful: Inf(y)", "1(0)", membership.Accepted, orbit.InvariantBox, "1"},
		{"a late crossing", "sigmoid: {x: 0.999*x + 0.0005}, outputs: {y: 2.0001*x}, meaningful: Inf(y)", "(0)", membership.Accepted, orbit.InvariantBox, "1"},
		{"a slow escape", "sigmoid: {x: 1.1*x + 1e-15}, outputs: {y: x}, meaningful: Inf(y)", "(0)", membership.Accepted, "", "1"},
		{"an escape below the bounds", "sigmoid: {x: 2*x + 1e-40}, outputs: {y: x}, meaningful: Inf(y)", "(0)", membership.Accepted, "", "1"},
		{"a latch", "sigmoid: {x: x/3 + u/3, l: l}, initial: {l: 1/2}, outputs: {y: 2*l, z: x}, meaningful: Inf(y)", "(01)", membership.Accepted, orbit.InvariantBox, "10"},
		{"a spiral", "sigmoid: {" + spiral + "}, outputs: {y: p + 0.4999}, meaningful: Inf(y)", "(0)", membership.Rejected, orbit.InvariantBox, "0"},
		{"a spiral of 4096 bits", "sigmoid: {" + spiral + "}, outputs: {y: p + 0.4999}, precision: 4096, meaningful: Inf(y)", "(0)", membership.Rejected, orbit.InvariantBox, "0"},
		{"a spiral that opens", "sigmoid: {p: 0.8*p - 0.8*q + 1/2, q: 0.8*p + 0.8*q - 0.3}, initial: {p: 0.50000001, q: 0.5}, outputs: {y: p + 0.4}, precision: 40, meaningful: Inf(y)", "(0)", membership.Accepted, "", "0 1"},
		{"chaos that no output reads", chaos + "}, outputs: {y: u}, meaningful: Inf(y)", "(01)", membership.Accepted, orbit.ExactRepeat, "0 1"},
		{"chaos too faint to matter", chaos + "}, outputs: {y: 2*u + a/2}, meaningful: Inf(y)", "(01)", membership.Accepted, orbit.InvariantBox, "0 1"},
		{"chaos in an unread output", chaos + ", x: x/2 + u/2}, outputs: {z: 2*a, y: 3/2*x}, meaningful: Inf(y)", "(01)", membership.Rejected, "affine tail", ""},
		{"chaos that cannot matter", chaos + "}, outputs: {z: 2*a, y: u}, meaningful: Inf(y | z)", "(01)", membership.Accepted, orbit.InvariantBox, ""},
		{"chaos under a table", chaos + `}, outputs: {z: 2*a, y: u}, meaningful: [["00"], ["10", "00"]]`, "(01)", membership.Rejected, orbit.InvariantBox, ""},
		{"chaos under a constant condition", chaos + `}, outputs: {z: 2*a}, meaningful: "Inf(z) | Inf(!z)"`, "(0)", membership.Accepted, "", ""},
	} {
		got := decide(t, network(c.body), c.stream, 3)
		if got.Verdict != c.verdict || c.method != "" && got.Method != c.method ||
			!slices.Equal(got.Attractor, strings.Fields(c.attractor)) || (got.Attractor == nil) != (c.attractor == "") {
			t.Errorf("%s: got %+v", c.name, got)
		}
	}
}

func TestAnUnknownSaysWhatStoodInTheWay(t *testing.T) {
	for body, want := range map[string]string{
		"initial: {a: 0.3}, sigmoid: {" + tent + "}, outputs: {z: 2*a}, meaningful: Inf(z)":         "chaotic",
		"initial: {a: 0.3}, sigmoid: {" + tent + `}, outputs: {z: 2*a}, meaningful: [["0"], ["1"]]`: "chaotic",
		counter(30): "finitely many states",
		"sigmoid: {x: x/2 + 1/2}, outputs: {y: x}, precision: 4096, meaningful: Inf(y)": "the sum of y",
		"sigmoid: {x: x + 1e-12}, outputs: {y: x}, precision: 100, meaningful: Inf(y)":  "still moving",
	} {
		if got := decide(t, network(body), "(0)", 0); got.Verdict != membership.Unknown || !strings.Contains(got.Obstacle, want) {
			t.Errorf("%s: got %+v, want an obstacle with %q", body, got, want)
		}
	}
}

func TestAnEndedContextStopsTheSearch(t *testing.T) {
	n := modeltest.Network(t, network(counter(60)))
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	got := orbit.New(n).NewDecider().Decide(ctx, modeltest.Lasso(t, "(0)", n.Inputs), membership.MaxEffort)
	if got.Verdict != membership.Unknown || got.Hopeless || !strings.Contains(got.Obstacle, "time ran out") {
		t.Errorf("got %+v", got)
	}
}

func TestAPrefixLongerThanTheTrailIsReadInFull(t *testing.T) {
	n := modeltest.Network(t, network("threshold: {seen: seen + u}, outputs: {y: seen}, meaningful: Inf(y)"))
	decider, zeros := orbit.New(n).NewDecider(), strings.Repeat("0", 30000)
	for _, stream := range []string{zeros + "1(0)", zeros + "0(0)", "(" + zeros + "1)", "(" + zeros + "0)", "1" + zeros + "(0)", zeros + "(0)"} {
		got := decider.Decide(t.Context(), modeltest.Lasso(t, stream, n.Inputs), 2)
		if got.Verdict != membership.VerdictOf(strings.Contains(stream, "1")) {
			t.Errorf("with the 1 at %d, got %+v", strings.Index(stream, "1"), got)
		}
	}
}

func TestANegativeEffortCountsAsZero(t *testing.T) {
	n := modeltest.Network(t, "nets/leaky.yaml")
	if got := orbit.New(n).NewDecider().Decide(t.Context(), modeltest.Lasso(t, "(01)", n.Inputs), -1); got.Verdict != membership.Rejected {
		t.Errorf("got %+v", got)
	}
}
