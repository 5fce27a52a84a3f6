package determinise_test

import (
	"context"
	"errors"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/determinise"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

const memory = 1 << 20

// shortLassos lists every stream with a lasso of at most that many letters.
func shortLassos(width, size int) []automata.Lasso {
	var lassos []automata.Lasso
	words := []automata.Word{nil}
	for range size {
		var longer []automata.Word
		for _, word := range words {
			for _, letter := range automata.Alphabet(width) {
				word := append(word[:len(word):len(word)], letter)
				longer = append(longer, word)
				for cut := range word {
					if lasso := (automata.Lasso{Prefix: word[:cut], Cycle: word[cut:]}); lasso.IsShortest() {
						lassos = append(lassos, lasso)
					}
				}
			}
		}
		words = longer
	}
	return lassos
}

func requireDisjoint(t rapid.TB, a, b *automata.Automaton) {
	ctx, wires := context.Background(), automata.SameWires(len(a.Inputs))
	product, accepts, err := automata.Product(ctx, a.Inputs, []automata.Factor{{Automaton: a, Wires: wires}, {Automaton: b, Wires: wires}}, 1<<30)
	if err != nil {
		t.Fatal(err)
	}
	if lasso := modeltest.Must(product.FindLasso(ctx, automata.AllOf(accepts...)))(t); lasso != nil {
		t.Fatalf("%v is in a language and its complement", lasso)
	}
}

func TestResultsHaveTheRightLanguage(t *testing.T) {
	ctx := context.Background()
	lassos := [][]automata.Lasso{1: shortLassos(1, 5), 2: shortLassos(2, 3)}
	rapid.Check(t, func(t *rapid.T) {
		r := randmodel.Seeded(rapid.Uint64().Draw(t, "seed"))
		for range 7 {
			a := randmodel.Layered(r, randmodel.Between(r, 1, 2))
			complement, err := determinise.Complement(ctx, a, memory)
			if errors.Is(err, automata.ErrTooLarge) {
				continue
			}
			complement = modeltest.Must(complement, err)(t)
			deterministic := modeltest.Must(determinise.Automaton(ctx, a, memory))(t)
			buchi := modeltest.Must(determinise.Buchi(ctx, a, 1<<30))(t)
			if !modeltest.Must(deterministic.Deterministic(ctx))(t) || !modeltest.Must(complement.Deterministic(ctx))(t) {
				t.Fatal("the result is not deterministic")
			}
			if got := buchi.Acceptance; got.Sets != 1 || got.Table != nil || got.Formula.Op != automata.OpVar {
				t.Fatalf("%v is not Inf(0)", got)
			}
			for _, lasso := range lassos[len(a.Inputs)] {
				accepts := func(a *automata.Automaton) bool { return modeltest.Must(a.Accepts(ctx, lasso))(t) }
				if want := accepts(a); accepts(buchi) != want || accepts(deterministic) != want || accepts(complement) == want {
					t.Fatalf("on %v: original %v, Büchi %v, deterministic %v, complement %v", lasso, want, accepts(buchi), accepts(deterministic), accepts(complement))
				}
			}
			requireDisjoint(t, a, complement)
			requireDisjoint(t, buchi, complement)
		}
	})
}
