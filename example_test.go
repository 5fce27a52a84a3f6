package omeganet_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/checker"
)

// Does a network survive 8-bit hardware?
func Example() {
	net := omeganet.Builder{Inputs: []string{"u"}, Meaningful: "Inf(y)"}
	net.Sigmoid("x", omeganet.Weights{"x": 0.5, "u": 0.5})
	net.Output("y", omeganet.Weights{"x": 1.5})
	result, err := omeganet.Equivalent(context.Background(), net, net.Rounded(8), omeganet.Options{Bound: 10})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Inputs, result.Witness)
	// Output: [u] (01)
}

// A model of any kind can be compared with any other, and a witness comes with its fate on each.
func ExampleImplies() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	formula, err := omeganet.Open(ctx, "ltl:GFu")
	if err != nil {
		log.Fatal(err)
	}
	network, err := omeganet.Parse(ctx, "copy", "{kind: network, inputs: [u], outputs: {y: u}, meaningful: Fin(y)}")
	if err != nil {
		log.Fatal(err)
	}
	result, err := omeganet.Implies(ctx, formula, network, omeganet.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Witness, result.Replays[0].Verdict, result.Replays[1].Verdict)
	// Output: (1) accepted rejected
}

// Quantise a network, and find a shortest word after which its outputs change.
func ExampleRoundWeights() {
	ctx := context.Background()
	model, err := omeganet.Parse(ctx, "sum", "{kind: network, inputs: [u], sigmoid: {x: x + 0.3*u}, outputs: {y: x}}")
	if err != nil {
		log.Fatal(err)
	}
	coarse, err := omeganet.RoundWeights(ctx, model, 1)
	if err != nil {
		log.Fatal(err)
	}
	left, _ := omeganet.BareNetwork(model) // both are networks
	right, _ := omeganet.BareNetwork(coarse)
	pair, err := checker.NewDiff(ctx, left, right, checker.Options{Bound: 10})
	if err != nil {
		log.Fatal(err)
	}
	result, err := pair.OnAllWords(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Verdict, "at step", len(result.Parting.Word))
	// Output: refuted at step 3
}
