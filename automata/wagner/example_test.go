package wagner_test

import (
	"context"
	"fmt"
	"log"

	"github.com/omeganet/omeganet/automata/ltl"
	"github.com/omeganet/omeganet/automata/wagner"
)

func ExampleClassify() {
	ctx := context.Background()
	formula, err := ltl.Parse("G F u")
	if err != nil {
		log.Fatal(err)
	}
	a, err := formula.Deterministic(ctx, 1<<24)
	if err != nil {
		log.Fatal(err)
	}
	result, err := wagner.Classify(ctx, a)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Class, result.Degree, result.Side)
	// Output: pi2 w rejecting
}
