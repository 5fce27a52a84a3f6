package analog_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
)

func TestModelGoesByWhatIsUsed(t *testing.T) {
	const weights = `reals: {r: sqrt(2), two: sqrt(4), c: {encodes: {}}}, evolving: {same: {prefix: [1/2], cycle: [0.5]}, w: {cycle: [0, 1]},
		v: {cycle: [1, 0]}, three: {prefix: [2], cycle: [0, 1]}, root: {cycle: [r, 0]}, bits: {encodes: {}},
		s: {script: "def weight(t): return t"}, sr: {script: "def weight(t): return 'r*%d' % t"}}, `
	for sum, want := range map[string]string{
		"u": "B/S-RNN[Q]", "two*u + same": "B/S-RNN[Q]", "r*r*u + r - r": "B/S-RNN[Q]", "(w + v)*u + s - s": "B/S-RNN[Q]",
		"u/r": "B/S-RNN[R]", "c": "B/S-RNN[R]",
		"(1 - w)*u": "Ev2-B/S-RNN[Q]", "bits": "Ev2-B/S-RNN[Q]", "r*root*u": "Ev2-B/S-RNN[Q]", "r*w*u": "Ev2-B/S-RNN[R]", "root": "Ev2-B/S-RNN[R]",
		"three*u": "Ev-B/S-RNN[Q]", "w + bits": "Ev-B/S-RNN[Q]", "s": "Ev-B/S-RNN[Q]", "three*u + r": "Ev-B/S-RNN[R]", "sr": "Ev-B/S-RNN[R]",
	} {
		n := network(t, weights+"outputs: {y: "+sum+"}")
		if got := modeltest.Must(n.Model(t.Context()))(t); got.String() != want {
			t.Errorf("%s: got %v, want %s", sum, got, want)
		}
		if again := modeltest.Must(parse(n.String()))(t); again.String() != n.String() {
			t.Errorf("%s is written back as\n%s", n, again)
		}
	}
}

func TestFaultsHaveTheirLine(t *testing.T) {
	squares := "reals: {r0: pi + e + 1"
	for i := range 40 {
		squares += fmt.Sprintf(", r%d: r%d*r%d", i+1, i, i)
	}
	for text, want := range map[string]string{
		"reals: {r: sqrt(1 - pi)}":                                             "is negative",
		"reals: {r: 1/(sqrt(4) - 2)}":                                          "division by zero",
		"reals: {r: 1/(sqrt(3 + 2*sqrt(2)) - sqrt(2) - 1)}":                    "cannot be told from 0",
		"reals: {r: later, later: 1}":                                          "the reals above it",
		"reals: {pi: 3}":                                                       "name of a constant",
		"reals: {u: 1}":                                                        "declared twice",
		squares + "}":                                                          "limit on its size",
		"evolving: {w: {prefix: [1]}}":                                         `"cycle" is missing`,
		"evolving: {w: {cycle: []}}":                                           "at least one value",
		"evolving: {w: {cycle: [1], script: x}}":                               "just one of",
		"evolving: {w: {script: x = 1}}":                                       "must define `def weight(t):`",
		"reals: {r: 0}\nsigmoid: {x: u/r}":                                     "division by zero",
		"evolving: {w: {cycle: [1]}}\nsigmoid: {x: u/w}":                       "cannot be a divisor",
		"sigmoid: {x: u/(1 + r)}\nreals: {r: 1}":                               "a name of its own",
		"sigmoid: {x: r*x*(r + u)}\nreals: {r: 1}":                             "multiplies two cells",
		"initial: {r: 1}\nreals: {r: 1}":                                       "is a weight",
		"sigmoid: {x: " + strings.Repeat("(1 + r)*", 40) + "u}\nreals: {r: 1}": "products",
	} {
		_, err := parse("kind: network\ninputs: [u]\noutputs: {y: u}\n" + text)
		if err == nil || !strings.HasPrefix(err.Error(), "net.yaml:4: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %q", text, err, want)
		}
	}
}

func TestAPlainNetworkNeverHasNamedWeights(t *testing.T) {
	if _, err := nets.Parse("net.yaml", "{kind: network, reals: {r: pi}, outputs: {y: r}}"); err == nil {
		t.Error("a real weight was dropped")
	}
}

func TestALongPeriodIsRefusedButStillRuns(t *testing.T) {
	cycle := func(length int) string { return "{cycle: [1" + strings.Repeat(", 0", length-1) + "]}" }
	n := network(t, "evolving: {v: "+cycle(67)+", w: "+cycle(71)+"}, outputs: {y: v + w}")
	if _, err := n.Reduce(t.Context()); err == nil || !strings.Contains(err.Error(), "limit of 4096 steps") {
		t.Errorf("got %v", err)
	}
	if got, err := outputs(t, n, 72); err != nil || got != "1"+strings.Repeat("0", 66)+"10001" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestFollowingWeightsIsLimitedInSizeAndTime(t *testing.T) {
	wide := func(cells int) *analog.Network {
		var sums []string
		for cell := range cells {
			sums = append(sums, fmt.Sprintf("x%d: w*x%[1]d", cell))
		}
		return network(t, "evolving: {w: {cycle: [1"+strings.Repeat(", 0", analog.MaxPhases-1)+"]}}, outputs: {y: x0}, sigmoid: {"+strings.Join(sums, ", ")+"}")
	}
	for name, follow := range map[string]func(context.Context, *analog.Network) error{
		"Reduce":  func(ctx context.Context, n *analog.Network) error { _, err := n.Reduce(ctx); return err },
		"Enclose": func(ctx context.Context, n *analog.Network) error { _, err := n.Enclose(ctx, 8); return err },
	} {
		// The first is refused before any phase is visited, and the second stopped within its first connection.
		ctx := &countdown{t.Context(), 2000}
		if err := follow(ctx, wide(600)); err == nil || !strings.Contains(err.Error(), "more than the limit") || ctx.left < 0 {
			t.Errorf("%s: got %v", name, err)
		}
		ctx = &countdown{t.Context(), 2000}
		if err := follow(ctx, wide(400)); !errors.Is(err, context.Canceled) || ctx.left < -2000 {
			t.Errorf("%s: got %v, after %d more looks at the context", name, err, -ctx.left)
		}
	}
}

// countdown is a context that ends once it has been asked some times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestCutGoesToTheNearestMultiple(t *testing.T) {
	cut := modeltest.Must(network(t, "reals: {r: pi, q: 1/3}, evolving: {w: {cycle: [-sqrt(2), 1/7]}}, outputs: {y: r + q + w}").Cut(t.Context(), 4))(t)
	if got := fmt.Sprint(cut.Weights[0].Value, cut.Weights[1].Value, cut.Weights[2].Cycle); got != "25/8 1/3 [-23/16 1/7]" {
		t.Error(got)
	}
}
