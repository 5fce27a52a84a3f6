package minimise_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/determinise"
	"github.com/omeganet/omeganet/automata/hoa"
	"github.com/omeganet/omeganet/automata/minimise"
	"github.com/omeganet/omeganet/automata/wagner"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// exceeding returns a stream that a accepts and the deterministic b does not, or nil.
func exceeding(t rapid.TB, a, b *automata.Automaton) *automata.Lasso {
	ctx, wires := context.Background(), automata.SameWires(len(a.Inputs))
	product, accepts, err := automata.Product(ctx, a.Inputs, []automata.Factor{{Automaton: a, Wires: wires}, {Automaton: b, Wires: wires}}, math.MaxInt)
	product = modeltest.Must(product, err)(t)
	return modeltest.Must(product.FindLasso(ctx, automata.AllOf(accepts[0], accepts[1].Not())))(t)
}

// checked minimises an automaton and tests all that is promised of the result.
func checked(t rapid.TB, r randmodel.Source, a *automata.Automaton) *automata.Automaton {
	ctx := context.Background()
	small := modeltest.Must(minimise.Automaton(ctx, a))(t)
	if small.Nodes() > a.Nodes() || small.Acceptance.Sets > max(a.Acceptance.Sets, 1) {
		t.Fatalf("%d states and %d marks became %d and %d", a.Nodes(), a.Acceptance.Sets, small.Nodes(), small.Acceptance.Sets)
	}
	if modeltest.Must(a.Deterministic(ctx))(t) && !modeltest.Must(small.Deterministic(ctx))(t) {
		t.Fatal("determinism was lost")
	}
	if modeltest.Must(small.Trimmed(ctx))(t).Nodes() != small.Nodes() {
		t.Fatal("a state accepts nothing")
	}
	for range 10 {
		lasso := randmodel.Lasso(r, len(a.Inputs), 6)
		if modeltest.Must(a.Accepts(ctx, lasso))(t) != modeltest.Must(small.Accepts(ctx, lasso))(t) {
			t.Fatalf("the verdict on %v changed", lasso)
		}
	}
	for _, pair := range [][2]*automata.Automaton{{a, small}, {small, a}} {
		right, err := determinise.Automaton(ctx, pair[1], 1<<17)
		if errors.Is(err, automata.ErrTooLarge) {
			continue
		}
		if lasso := exceeding(t, pair[0], modeltest.Must(right, err)(t)); lasso != nil {
			t.Fatalf("the verdict on %v changed", lasso)
		}
	}
	return small
}

func TestLanguageIsKept(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := randmodel.Seeded(rapid.Uint64().Draw(t, "seed"))
		for range 5 {
			inputs := randmodel.Between(r, 1, 2)
			checked(t, r, randmodel.Automaton(r, randmodel.AutomatonShape{Inputs: inputs, States: randmodel.Between(r, 1, 8), Sets: r.IntN(6), Deterministic: true}))
			checked(t, r, randmodel.Automaton(r, randmodel.AutomatonShape{Inputs: inputs, States: randmodel.Between(r, 1, 4), Sets: r.IntN(4)}))
			layered := randmodel.Layered(r, inputs)
			checked(t, r, layered)
			if a, err := determinise.Automaton(context.Background(), layered, 1<<15); err == nil {
				checked(t, r, a)
			}
		}
	})
}

func TestWeakLanguagesGetOneStatePerResidual(t *testing.T) {
	ctx := context.Background()
	rapid.Check(t, func(t *rapid.T) {
		r := randmodel.Seeded(rapid.Uint64().Draw(t, "seed"))
		for range 10 {
			a, err := determinise.Automaton(ctx, randmodel.Layered(r, 1), 1<<15)
			if err != nil || modeltest.Must(wagner.Classify(ctx, a))(t).Chain > 1 {
				continue
			}
			small := checked(t, r, a)
			for p := range int32(small.Nodes()) {
				for q := range p {
					left, right := *small, *small
					left.Start, right.Start = []int32{p}, []int32{q}
					if exceeding(t, &left, &right) == nil && exceeding(t, &right, &left) == nil {
						t.Fatalf("states %d and %d have one language", p, q)
					}
				}
			}
		}
	})
}

func TestKnownSizes(t *testing.T) {
	for _, c := range []struct {
		name, acceptance, body string
		states, sets           int
	}{
		{"a transient state takes its successor's marks", "1 Inf(0)", "State: 0 [t] 1 State: 1 [0] 1 {0} [!0] 1", 1, 1},
		{"marks at every other u", "1 Inf(0)", "State: 0 [0] 1 [!0] 0 State: 1 [0] 0 {0} [!0] 1", 1, 1},
		{"two u in a row need memory", "1 Inf(0)", "State: 0 [0] 1 [!0] 0 State: 1 [0] 1 {0} [!0] 0", 2, 1},
		{"a safety language needs no marks", "2 Inf(0) | Fin(1)", "State: 0 [0] 1 {0} State: 1 [0] 0 [!0] 2 State: 2 [t] 2 {1}", 1, 0},
		{"twin, absent and absorbed marks", "5 Inf(0) & Inf(1) & Inf(2) & Fin(3) & (Inf(0) | Inf(4))", "State: 0 [0] 0 {0 2} [!0] 0 {1} [0] 0 {4}", 1, 2},
		{"a simulated branch", "1 Inf(0)", "State: 0 [t] 1 [t] 2 State: 1 [0] 1 {0} State: 2 [0] 2 {0} [!0] 2", 1, 1},
		{"nothing accepted", "1 Inf(0)", "State: 0 [t] 0", 0, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			text := fmt.Sprintf(`HOA: v1 Start: 0 AP: 1 "u" Acceptance: %s --BODY-- %s --END--`, c.acceptance, c.body)
			small := checked(t, randmodel.Seeded(1), modeltest.Must(hoa.Parse(t.Context(), "case", text, 0))(t).Automaton)
			if small.Nodes() != c.states || small.Acceptance.Sets != c.sets {
				t.Errorf("%d states and %d marks, want %d and %d", small.Nodes(), small.Acceptance.Sets, c.states, c.sets)
			}
		})
	}
}

// counter counts the letters u modulo states, and marks the multiples of period, which divides states.
func counter(states, period int) *automata.Automaton {
	b := automata.NewBuilder(context.Background(), []string{"u"}, automata.Acceptance{Sets: 1, Formula: automata.Var(0)})
	b.Start = []int32{0}
	u, plain, marked := b.Letters.Var(0), b.MarkSet(nil), b.MarkSet(automata.MarksOf(0))
	for state := range states {
		b.AddEdge(u, int32((state+1)%states), plain)
		if state%period == 0 {
			b.AddEdge(b.Letters.Not(u), int32(state), marked)
		} else {
			b.AddEdge(b.Letters.Not(u), int32(state), plain)
		}
		b.EndState()
	}
	return b.Automaton
}

func TestLongCounterKeepsOnePeriod(t *testing.T) {
	if small := modeltest.Must(minimise.Automaton(t.Context(), counter(30_000, 10_000)))(t); small.Nodes() != 10_000 {
		t.Errorf("%d states, want 10000", small.Nodes())
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := minimise.Automaton(ctx, counter(100, 10)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkMillionStates(b *testing.B) {
	random := randmodel.Automaton(randmodel.Seeded(1), randmodel.AutomatonShape{Inputs: 1, States: 1_400_000, Sets: 1, Deterministic: true})
	random.Acceptance = automata.Acceptance{Sets: 1, Formula: automata.Var(0)}
	for name, a := range map[string]*automata.Automaton{"counter": counter(1_000_000, 500_000), "random": random} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				modeltest.Must(minimise.Automaton(b.Context(), a))(b)
			}
			b.ReportMetric(float64(a.Nodes()), "states")
		})
	}
}
