package inclusion

import (
	"context"
	"errors"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/determinise"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

const memory = 1 << 28

// drawLeft makes a left side that is often included in right, or nearly so.
func drawLeft(t rapid.TB, r randmodel.Source, right, deterministic *automata.Automaton) *automata.Automaton {
	ctx, wires := context.Background(), automata.SameWires(len(right.Inputs))
	other := randmodel.Layered(r, len(right.Inputs))
	switch r.IntN(6) {
	case 0:
		return deterministic
	case 1:
		return modeltest.Must(determinise.Buchi(ctx, right, memory))(t)
	case 2:
		return modeltest.Must(automata.Intersection(ctx, right.Inputs, []automata.Factor{{Automaton: other, Wires: wires}, {Automaton: right, Wires: wires}}, memory))(t)
	case 3:
		mutant := *right
		if mutant.Marks = append([]int32(nil), right.Marks...); len(mutant.Marks) > 0 {
			mutant.Marks[r.IntN(len(mutant.Marks))] = int32(r.IntN(len(mutant.MarkSets)))
		}
		return &mutant
	}
	return other
}

func TestEveryRouteAgreesWithFullDeterminisation(t *testing.T) {
	ctx := context.Background()
	verdicts := map[bool]int{}
	rapid.Check(t, func(t *rapid.T) {
		r := randmodel.Seeded(rapid.Uint64().Draw(t, "seed"))
		for range 20 {
			right := randmodel.Layered(r, randmodel.Between(r, 1, 2))
			deterministic, err := determinise.Automaton(ctx, right, 1<<16)
			if errors.Is(err, automata.ErrTooLarge) {
				continue
			}
			left := drawLeft(t, r, right, modeltest.Must(deterministic, err)(t))
			included := modeltest.Must(againstDeterministic(ctx, left, deterministic, memory))(t) == nil
			verdicts[included]++
			check := func(lasso *automata.Lasso, err error) {
				if err != nil || (lasso == nil) != included {
					t.Fatalf("got %v, %v; included is %v", lasso, err, included)
				}
				if lasso != nil && (!modeltest.Must(left.Accepts(ctx, *lasso))(t) || modeltest.Must(right.Accepts(ctx, *lasso))(t)) {
					t.Fatalf("%v is no counterexample", lasso)
				}
			}
			check(Counterexample(ctx, left, right, memory))
			check(againstNondeterministic(ctx, left, right, memory, 1))
			pruned := modeltest.Must(newPrunedSearch(ctx, left, modeltest.Must(determinise.NewLazy(ctx, right, memory))(t), memory))(t)
			if err := pruned.surveyRight(r.IntN(200)); err != nil {
				t.Fatal(err)
			}
			lasso, _, err := pruned.run(math.MaxInt)
			check(lasso, err)
		}
	})
	if verdicts[true] == 0 || verdicts[false] == 0 {
		t.Fatalf("the draws are one-sided: %v", verdicts)
	}
}

// randomBuchi draws an automaton that is far too large to determinise.
func randomBuchi(seed uint64, states int) *automata.Automaton {
	a := randmodel.Automaton(randmodel.Seeded(seed), randmodel.AutomatonShape{Inputs: 2, States: states, Sets: 1})
	a.Acceptance = automata.Acceptance{Sets: 1, Formula: automata.Var(0)}
	return a
}

func TestSimulationProvesWhatDeterminisingCannot(t *testing.T) {
	ctx, a := context.Background(), randomBuchi(1, 200)
	if _, err := determinise.Automaton(ctx, a, 1<<22); !errors.Is(err, automata.ErrTooLarge) {
		t.Fatalf("the automaton is too easy: %v", err)
	}
	if lasso, err := Counterexample(ctx, a, a, 1<<22); lasso != nil || err != nil {
		t.Fatalf("got %v, %v", lasso, err)
	}
}

func BenchmarkRandomBuchi(b *testing.B) {
	left, right := randomBuchi(1, 200), randomBuchi(2, 200)
	for name, right := range map[string]*automata.Automaton{"same": left, "other": right} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				modeltest.Must(Counterexample(context.Background(), left, right, memory))(b)
			}
		})
	}
}
