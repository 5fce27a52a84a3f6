package ltl_test

import (
	"context"
	"fmt"
	"log"

	"github.com/omeganet/omeganet/automata/ltl"
)

func ExampleCounterexample() {
	often, err := ltl.Parse("G F u")
	if err != nil {
		log.Fatal(err)
	}
	nearlyAlways, err := ltl.Parse("F G u")
	if err != nil {
		log.Fatal(err)
	}
	stream, err := ltl.Counterexample(context.Background(), often, nearlyAlways, 1<<24)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(often.Holds(*stream), nearlyAlways.Holds(*stream), len(stream.Cycle))
	// Output: true false 2
}
