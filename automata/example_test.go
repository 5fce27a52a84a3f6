package automata_test

import (
	"context"
	"fmt"
	"log"

	"github.com/omeganet/omeganet/automata"
)

// An automaton for "u is 1 infinitely often", built edge by edge.
func Example() {
	ctx := context.Background()
	b := automata.NewBuilder(ctx, []string{"u"}, automata.Acceptance{Sets: 1, Formula: automata.Var(0)})
	b.Start = []int32{0}
	b.AddEdge(b.Letters.Var(0), 0, b.MarkSet(automata.MarksOf(0)))
	b.AddEdge(b.Letters.Not(b.Letters.Var(0)), 0, b.MarkSet(nil))
	b.EndState()
	for _, text := range []string{"1(0)", "0(01)"} {
		stream, err := automata.ParseLasso(text, b.Inputs)
		if err != nil {
			log.Fatal(err)
		}
		accepted, err := b.Accepts(ctx, stream)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(stream, accepted)
	}
	// Output:
	// 1(0) false
	// 0(01) true
}
