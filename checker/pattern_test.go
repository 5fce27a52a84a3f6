package checker_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/pattern"
	"github.com/omeganet/omeganet/internal/modeltest"
)

// modelFrom opens an example, or parses a model's text. Text that begins otherwise is the cells of a network
// with the input u and an output y.
func modelFrom(t *testing.T, source string) omeganet.Model {
	t.Helper()
	if strings.HasPrefix(source, "example:") {
		return modeltest.Must(omeganet.Open(t.Context(), source))(t)
	} else if !strings.HasPrefix(source, "kind:") {
		source = "{kind: network, inputs: [u], meaningful: Inf(y), " + source + "}"
	}
	return modeltest.Must(omeganet.Parse(t.Context(), "model.yaml", source))(t)
}

func patternOn(t *testing.T, model omeganet.Model, stream string) *checker.Pattern {
	t.Helper()
	language, fault, err := omeganet.Certified(t.Context(), model)
	if err = errors.Join(fault, err); err != nil {
		t.Fatal(err)
	}
	return modeltest.Must(checker.FiringPattern(t.Context(), language, modeltest.Lasso(t, stream, model.Inputs())))(t)
}

func describePattern(p *checker.Pattern) string {
	return fmt.Sprintf("settled %v, onset %v, %v %v gap %d", p.Settled, p.Onset, p.States, p.Spikes, p.Gap())
}

func TestFigure2(t *testing.T) {
	p := patternOn(t, modelFrom(t, `kind: network
inputs: [u]
threshold: {begun: 1, a: 1 - begun + c, b: a, c: b}
outputs: {y0: 1 - begun + b, y1: c, y2: 1 - begun + a + c}
meaningful: Inf(y1)`), "(0)")
	if got, want := describePattern(p), "settled 2, onset 2, [001 100 011] ⟨y2, y0, y1, y2; 1, 1, 0⟩ gap 1"; got != want || !p.Earliest || p.Period != 3 {
		t.Errorf("got %+v, want %s", p, want)
	}
	if want := []string{"001", "011", "100"}; !slices.Equal(p.Decision.Attractor, want) || p.Decision.Verdict != membership.Accepted {
		t.Errorf("got %+v, want the attractor %v", p.Decision, want)
	}
}

func TestFigure3(t *testing.T) {
	echo := modelFrom(t, "kind: network\ninputs: [a, b, c]\noutputs: {y0: a, y1: b, y2: c}\nmeaningful: Inf(y0)")
	sequence := modeltest.Must(pattern.Parse("⟨y0, y1, y1, y2; 5, 2, 0⟩"))(t)
	for stream, want := range map[string][]int{
		"111 (100 001 000 010 000 110 000 011 000)": {0},
		"111 (000 110 000 011 000 100 001 000 010)": {5}, // it ends in the next period
		"111 (110 011)": {0},
		"100 000 000 000 000 010 000 011 (100 000 010 000 010 001)": nil,
	} {
		if got := modeltest.Must(patternOn(t, echo, stream).Recurrences(sequence))(t); !slices.Equal(got, want) {
			t.Errorf("on %s it recurs at %v, want %v", stream, got, want)
		}
	}
}

func TestKnownPatterns(t *testing.T) {
	for _, c := range []struct{ source, stream, want string }{
		{"example:drift", "(0)", "settled 0, onset 0, [0] ⟨⟩ gap 0"},
		{"example:drift", "(1)", "settled 1000000000001, onset 1000000000001, [1] ⟨y⟩ gap 1"},
		{"example:drift", "00(10)", "settled 2000000000002, onset 2000000000002, [1] ⟨y⟩ gap 1"},
		{"example:blinking", "(1)", "settled 0, onset 1, [0 1] ⟨y⟩ gap 2"},
		{"example:irrational", "(1)", "settled 7, onset 7, [1] ⟨y⟩ gap 1"},
		{"example:leaky-8bit", "(110)", "settled 0, onset 3, [1 0 1] ⟨y, y; 2⟩ gap 1"},
		{"example:growing-gaps", "(0)", "settled 3, onset 3, [longer] ⟨⟩ gap 0"},
		{"precision: 40, sigmoid: {x: x + u/1099511627776}, outputs: {y: x}", "(1)", "settled 1099511627777, onset 1099511627777, [1] ⟨y⟩ gap 1"},
		{"sigmoid: {x: x + 1e-30*u}, outputs: {y: x + u - 1}", "(10)", "settled 0, onset 2" + strings.Repeat("0", 30) + ", [0 1] ⟨y⟩ gap 2"},
		// The outputs are periodic long before x stops.
		{"sigmoid: {x: x + 1e-12*u}, outputs: {y: 2*x}", "(10)", "settled 1000000000000, onset 1000000000000, [1] ⟨y⟩ gap 1"},
		// x first passes 1/2 at ⌈ln 2 / −ln(1 − 10⁻⁶)⌉ = 693147, with millions of digits.
		{"sigmoid: {x: x - 1e-6*x + 1e-6*u}, outputs: {y: 2*x}", "(1)", "settled 693148, onset 693148, [1] ⟨y⟩ gap 1"},
		// The reduction to static weights shows these outputs a step late.
		{"evolving: {w: {cycle: [0, 1]}}, sigmoid: {x: x + 1e-12*u}, outputs: {y: w*u + x - 1}", "(1)", "settled 0, onset 1000000000001, [0 1] ⟨y⟩ gap 2"},
		// The sum is exactly 1, which no enclosure can tell.
		{"reals: {r: sqrt(2)/2}, sigmoid: {x: r*u}, outputs: {y: 2*r*x}", "00(110)", "settled 0, onset 3, [0 1 1] ⟨y, y; 1⟩ gap 2"},
	} {
		p := patternOn(t, modelFrom(t, c.source), c.stream)
		if got := describePattern(p); got != c.want || !p.Earliest || p.Obstacle != "" {
			t.Errorf("%s on %s: got %s (%s), want %s", c.source, c.stream, got, p.Obstacle, c.want)
		}
		if silent := strings.Contains(c.want, "[0]"); p.Silent() != silent {
			t.Errorf("%s on %s: silence is %t", c.source, c.stream, p.Silent())
		}
	}
}

func TestAPeriodTooLongToListIsStillGiven(t *testing.T) {
	p := patternOn(t, modelFrom(t, "sigmoid: {x: x + 1e-12*u - 2*y}, outputs: {y: x}"), "(1)")
	if !p.Periodic || p.Period != 0 || p.Earliest || p.PeriodMultiple.String() != "1000000000003" || p.Settled.Sign() != 0 || !strings.Contains(p.Obstacle, "limit") {
		t.Errorf("got %+v", p)
	}
	if _, err := p.Recurrences(pattern.Sequence{{Cell: "y"}}); !errors.Is(err, checker.ErrNoPeriod) {
		t.Errorf("got %v, want ErrNoPeriod", err)
	}
}

// bouncer sweeps over a tape that grows by one cell each time, so its states have no period.
const bouncer = `kind: machine
inputs: [u]
tapes: [t]
start: right
states:
  right:
    - {read: {t: x}, move: {t: R}, goto: right}
    - {write: {t: x}, move: {t: L}, goto: left}
  left:
    - {read: {t: x}, move: {t: L}, goto: left}
    - {move: {t: R}, goto: right}
accept: Inf(left)`

func TestNoPeriodIsClaimedWithoutProof(t *testing.T) {
	for _, c := range []struct {
		model          omeganet.Model
		attractor, why string
	}{
		{modelFrom(t, bouncer), "[right left]", "not in what order"},
		{modeltest.Must(modelFrom(t, bouncer).ToNetwork(t.Context()))(t), "[]", "no period was proved"},
		{modelFrom(t, strings.Replace(bouncer, "    - {move: {t: R}, goto: right}\n", "", 1)), "[]", "halts at time 1"},
		{modelFrom(t, `kind: network
inputs: [u]
initial: {x: 1/7}
sigmoid: {x: 19/10*x - 19/5*over, over: 19/10*x - 19/5*over - 1/2}
outputs: {y: 2*x}
meaningful: Inf(y) | Inf(!y)`), "[]", "without telling which states recur"},
	} {
		p := patternOn(t, c.model, "(0)")
		if p.Periodic || p.Onset != nil || p.Decision.Verdict == membership.Unknown || fmt.Sprint(p.Decision.Attractor) != c.attractor || !strings.Contains(p.Obstacle, c.why) {
			t.Errorf("got %+v, want the attractor %s and %q", p, c.attractor, c.why)
		}
	}
}

func TestFiringPatternRefusesAndStops(t *testing.T) {
	ones := automata.Lasso{Cycle: automata.Word{"1"}}
	languageOf := func(source string) checker.Model {
		return modeltest.Must(modelFrom(t, source).Language(t.Context()))(t)
	}
	if _, err := checker.FiringPattern(t.Context(), languageOf("example:climbs"), ones); !errors.Is(err, checker.ErrNoRun) {
		t.Errorf("a language gives %v", err)
	}
	if _, err := checker.FiringPattern(t.Context(), languageOf("example:leaky"), automata.Lasso{Cycle: automata.Word{"11"}}); err == nil {
		t.Error("a letter of two bits was read")
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, source := range []string{"example:leaky", "example:drift", "example:irrational", "example:balance"} {
		if p := modeltest.Must(checker.FiringPattern(ended, languageOf(source), ones))(t); p.Earliest || p.Obstacle == "" {
			t.Errorf("%s with no time: got %+v", source, p)
		}
	}
}
