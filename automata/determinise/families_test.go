package determinise_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/automata/determinise"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// michel is the Büchi automaton of Michel (1988), whose complement needs n! states. Letter i sets
// input i alone.
func michel(n, inputs int) *automata.Automaton {
	b := automata.NewBuilder(context.Background(), randmodel.Names("u", inputs), automata.Acceptance{Sets: 1, Formula: automata.Var(0)})
	letter := func(i int) bdd.Node {
		return automata.Minterm(automata.MakeBits(inputs, func(input int) bool { return input == i })).Diagram(b.Letters)
	}
	b.Start = []int32{0}
	for i := range n {
		b.AddEdge(letter(i), int32(i+1), b.MarkSet(automata.MarksOf(0)))
	}
	b.EndState()
	for i := range n {
		b.AddEdge(bdd.True, int32(i+1), b.MarkSet(nil))
		b.AddEdge(letter(i), 0, b.MarkSet(nil))
		b.EndState()
	}
	return b.Automaton
}

func TestUnusedLettersCostNothing(t *testing.T) {
	narrow := modeltest.Must(determinise.Automaton(context.Background(), michel(3, 3), memory))(t)
	wide := modeltest.Must(determinise.Automaton(context.Background(), michel(3, 60), memory))(t)
	if wide.Nodes() != narrow.Nodes() || len(wide.To) != len(narrow.To) {
		t.Fatalf("%d states over 60 inputs, %d over 3", wide.Nodes(), narrow.Nodes())
	}
}

func TestLimitsEndTheWork(t *testing.T) {
	if _, err := determinise.Automaton(context.Background(), michel(9, 9), memory); !errors.Is(err, automata.ErrTooLarge) {
		t.Errorf("without room: %v", err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	if _, err := determinise.Automaton(ctx, michel(9, 9), 1<<30); !errors.Is(err, context.Canceled) {
		t.Errorf("when cancelled: %v", err)
	}
}

// The Büchi form of this union is exponential in the pairs, so its two halves must be kept as they are.
func TestUnionOfStreettAutomataWithManyPairs(t *testing.T) {
	const pairs, states = 100, 6
	ctx, r := context.Background(), randmodel.Seeded(1)
	var conjuncts []automata.Formula
	for pair := range pairs {
		conjuncts = append(conjuncts, automata.Or(automata.Not(automata.Var(2*pair)), automata.Var(2*pair+1)))
	}
	b := automata.NewBuilder(ctx, []string{"u"}, automata.Acceptance{Sets: 2 * pairs, Formula: automata.And(conjuncts...)})
	b.Start = []int32{0, states}
	for state := range 2 * states {
		for _, next := range [][2]int{{0, state + 1}, {1, r.IntN(states)}} {
			marks := randmodel.Marks(r, 2*pairs).Plus(randmodel.Marks(r, 2*pairs))
			b.AddEdge(automata.Literal(0, next[0] == 1).Diagram(b.Letters), int32(state/states*states+next[1]%states), b.MarkSet(marks))
		}
		b.EndState()
	}
	deterministic := modeltest.Must(determinise.Automaton(ctx, b.Automaton, memory))(t)
	if deterministic.Nodes() > states*states {
		t.Errorf("%d states is more than the product", deterministic.Nodes())
	}
	verdicts := map[bool]int{}
	for _, lasso := range shortLassos(1, 6) {
		want := modeltest.Must(b.Accepts(ctx, lasso))(t)
		if verdicts[want]++; modeltest.Must(deterministic.Accepts(ctx, lasso))(t) != want {
			t.Fatalf("they differ on %v", lasso)
		}
	}
	if len(verdicts) < 2 {
		t.Errorf("the lassos are one-sided: %v", verdicts)
	}
}

func BenchmarkMichel(b *testing.B) {
	for n := 3; n <= 5; n++ {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(float64(modeltest.Must(determinise.Automaton(context.Background(), michel(n, n), 1<<30))(b).Nodes()), "states")
			}
		})
	}
}
