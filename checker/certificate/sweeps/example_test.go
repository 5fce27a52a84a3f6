package sweeps_test

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"github.com/omeganet/omeganet/checker/certificate/sweeps"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/proofs/theorem1/tomachine"
)

func ExampleCheck() {
	n, err := nets.Parse("leaky", "{kind: network, inputs: [u], sigmoid: {x: x/2 + u/2}, outputs: {y: 3/2*x}, meaningful: Inf(y)}")
	if err != nil {
		log.Fatal(err)
	}
	machine, layout, err := tomachine.Compile(n)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sweeps.Check(context.Background(), n, machine, layout))

	n.Cells[0].Sum.Bias = big.NewRat(1, 2) // the machine is no longer this network's
	fmt.Println(sweeps.Check(context.Background(), n, machine, layout))
	// Output:
	// <nil>
	// cell "x": a step does not leave its next value on its tape
}
