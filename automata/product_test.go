package automata_test

import (
	"errors"
	"runtime"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/internal/modeltest"
)

func TestPairSetNumbersAsAMapDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		set, numbers := automata.NewPairSet(r.IntN(12), r.IntN(12)), map[[2]int32]int32{}
		for range 200 {
			pair := [2]int32{int32(r.IntN(12) - 1), int32(r.IntN(12) - 1)}
			if _, known := numbers[pair]; !known {
				numbers[pair] = int32(len(numbers))
			}
			if got := set.Number(pair[0], pair[1]); got != numbers[pair] || set.Pairs[got] != pair {
				t.Fatalf("%v is number %d, want %d", pair, got, numbers[pair])
			}
		}
	})
}

func TestProductKeepsToItsMemoryWithinOneState(t *testing.T) {
	const edges, memory = 5000, 1 << 20
	b := automata.NewBuilder(t.Context(), nil, automata.Acceptance{})
	b.Start = []int32{0}
	for to := range int32(edges) {
		b.AddEdge(bdd.True, to, b.MarkSet(nil))
	}
	for range edges {
		b.EndState()
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := automata.Intersection(t.Context(), nil, []automata.Factor{{Automaton: b.Automaton}, {Automaton: b.Automaton}}, memory)
	if runtime.ReadMemStats(&after); !errors.Is(err, automata.ErrTooLarge) || after.TotalAlloc-before.TotalAlloc > 8*memory {
		t.Errorf("got %v after %d bytes", err, after.TotalAlloc-before.TotalAlloc)
	}
}
