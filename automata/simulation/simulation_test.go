package simulation_test

import (
	"context"
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/simulation"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// byDefinition strikes out pairs, letter by letter, until none fails.
func byDefinition(left, right *automata.Automaton, order simulation.Order) (fails map[[2]int32]bool) {
	fails = map[[2]int32]bool{}
	answered := func(edge, q int32, letter string) bool {
		for other := right.First[q]; other < right.First[q+1]; other++ {
			if right.Letters.Eval(right.Labels[other], letter) && !fails[[2]int32{left.To[edge], right.To[other]}] &&
				order(left.MarkSets[left.Marks[edge]], right.MarkSets[right.Marks[other]]) {
				return true
			}
		}
		return false
	}
	for before := -1; before < len(fails); {
		before = len(fails)
		for _, letter := range automata.Alphabet(len(left.Inputs)) {
			for p := range int32(left.Nodes()) {
				for edge := left.First[p]; edge < left.First[p+1]; edge++ {
					for q := range int32(right.Nodes()) {
						if left.Letters.Eval(left.Labels[edge], string(letter)) && !answered(edge, q, string(letter)) {
							fails[[2]int32{p, q}] = true
						}
					}
				}
			}
		}
	}
	return fails
}

func TestBetweenMatchesTheDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := randmodel.Seeded(rapid.Uint64().Draw(t, "seed"))
		// Seven inputs make too many classes of letters for masks.
		shape := randmodel.AutomatonShape{Inputs: []int{1, 1, 2, 7}[r.IntN(4)], States: randmodel.Between(r, 1, 6), Sets: r.IntN(2)}
		left := randmodel.Automaton(r, shape)
		for _, right := range []*automata.Automaton{left, randmodel.Automaton(r, shape)} {
			order := simulation.OrderOf(left.Acceptance)
			relation, fails := modeltest.Must(simulation.Between(context.Background(), left, right, order))(t), byDefinition(left, right, order)
			for p := range int32(left.Nodes()) {
				for q := range int32(right.Nodes()) {
					if relation.Holds(p, q) == fails[[2]int32{p, q}] {
						t.Fatalf("Holds(%d, %d) is %v", p, q, relation.Holds(p, q))
					}
				}
			}
		}
	})
}

func TestReduceKeepsTheLanguageAndASimulation(t *testing.T) {
	ctx := context.Background()
	rapid.Check(t, func(t *rapid.T) {
		r := randmodel.Seeded(rapid.Uint64().Draw(t, "seed"))
		for range 10 {
			a := randmodel.Layered(r, 1)
			reduced, relation, err := simulation.Reduce(ctx, a)
			if err != nil || reduced.Nodes() > a.Nodes() {
				t.Fatalf("it failed or grew: %v", err)
			}
			for range 20 {
				if lasso := randmodel.Lasso(r, 1, 6); modeltest.Must(a.Accepts(ctx, lasso))(t) != modeltest.Must(reduced.Accepts(ctx, lasso))(t) {
					t.Fatalf("they differ on %v", lasso)
				}
			}
			fails := byDefinition(reduced, reduced, simulation.OrderOf(a.Acceptance))
			for p, row := range relation {
				for q := range row.All() {
					if fails[[2]int32{int32(p), int32(q)}] || p != q && relation.Holds(int32(q), int32(p)) {
						t.Fatalf("%d is not strictly simulated by %d", p, q)
					}
				}
			}
		}
	})
}

func BenchmarkDirect(b *testing.B) {
	for _, states := range []int{500, 5000} {
		a := randmodel.Automaton(randmodel.Seeded(1), randmodel.AutomatonShape{Inputs: 2, States: states, Sets: 1})
		b.Run(fmt.Sprint(states), func(b *testing.B) {
			for b.Loop() {
				modeltest.Must(simulation.Direct(context.Background(), a))(b)
			}
		})
	}
}
