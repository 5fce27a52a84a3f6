package inclusion_test

import (
	"context"
	"fmt"
	"log"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/inclusion"
	"github.com/omeganet/omeganet/automata/regex"
)

func ExampleCounterexample() {
	const memory = 1 << 24
	ctx := context.Background()
	automaton := func(text string) *automata.Automaton {
		expression, err := regex.Parse(text, nil)
		if err != nil {
			log.Fatal(err)
		}
		a, err := expression.Automaton(ctx, memory)
		if err != nil {
			log.Fatal(err)
		}
		return a
	}
	stream, err := inclusion.Counterexample(ctx, automaton("1? 0^w"), automaton("0* 1 (0|1)^w"), memory)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(stream)
	// Output: (0)
}
