package nets_test

import (
	"fmt"
	"log"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
)

func Example() {
	network, err := nets.Parse("average.yaml", `
kind: network
inputs: [u]
sigmoid: {x: x/2 + u/2}
outputs: {y: 4/3*x}
`)
	if err != nil {
		log.Fatal(err)
	}
	run := network.Begin()
	for _, letter := range (automata.Word{"1", "1", "0", "0"}) {
		run.Step(letter)
		fmt.Println(run.Value(0), run.Outputs())
	}
	// Output:
	// 1/2 0
	// 3/4 0
	// 3/8 1
	// 3/16 0
}
