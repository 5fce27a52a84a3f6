package bdd_test

import (
	"context"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

func TestPartitionGroupsTheLettersThatNoSetTellsApart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, m := modeltest.Source(t), bdd.New(context.Background())
		within, sets := randmodel.Formula(r, 4, 2).Diagram(m), make([]bdd.Node, randmodel.Between(r, 1, 6))
		for i := range sets {
			sets[i] = randmodel.Formula(r, 4, 2).Diagram(m)
		}
		partition, want := m.Partition(within, sets, 16), map[string]bdd.Node{}
		for _, letter := range automata.Alphabet(4) {
			if m.Eval(within, string(letter)) {
				key := string(automata.MakeBits(len(sets), func(i int) bool { return m.Eval(sets[i], string(letter)) }))
				want[key] = m.Or(want[key], automata.Minterm(letter).Diagram(m))
			}
		}
		for class, letters := range partition.Classes {
			key := automata.MakeBits(len(sets), func(i int) bool { return slices.Contains(partition.Inside[i], int32(class)) })
			if want[string(key)] != letters {
				t.Fatalf("class %d has the wrong letters", class)
			}
		}
		if len(partition.Classes) != len(want) || m.Partition(within, sets, len(want)-1) != nil {
			t.Fatalf("%d classes, want %d and a refusal below that", len(partition.Classes), len(want))
		}
	})
}
