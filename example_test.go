package omeganet_test

import (
	"context"
	"fmt"
	"log"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/checker"
)

// Does a network survive 8-bit hardware?
func Example() {
	const leaky = `
kind: network
inputs: [u]
sigmoid: {x: x/2 + u/2}
outputs: {y: 3/2*x}
meaningful: Inf(y)
`
	ctx := context.Background()
	language := func(text string) checker.Model {
		model, err := omeganet.Parse(ctx, "leaky", text)
		if err != nil {
			log.Fatal(err)
		}
		language, err := model.Language()
		if err != nil {
			log.Fatal(err)
		}
		return language
	}
	result, err := checker.Equivalent(ctx, language(leaky), language(leaky+"precision: 8"), checker.Options{Bound: 10})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Witness, result.Replays[0].Verdict, result.Replays[1].Verdict)
	// Output: (01) rejected accepted
}
