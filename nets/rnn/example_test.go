package rnn_test

import (
	"context"
	"fmt"
	"log"

	"github.com/omeganet/omeganet/nets/rnn"
)

func Example() {
	ctx := context.Background()
	layer, _, err := rnn.Files{
		Recurrent: rnn.File{Name: "w.txt", Text: "0.5 -0.25\n0.1 0\n"},
		Input:     rnn.File{Name: "u.txt", Text: "1\n-1\n"},
		Readout:   rnn.File{Name: "r.txt", Text: "1 0.5\n"},
	}.Read(ctx)
	if err != nil {
		log.Fatal(err)
	}
	layer.Activation, layer.Meaningful = rnn.Hardtanh, "Inf(y)"
	network, err := layer.Network(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(network)
	// Output:
	// kind: network
	// format: 1
	// inputs: [u]
	// sigmoid:
	//   x0: 1/2*x0 - 1/4*x1 + 1/2*u + 3/8
	//   x1: 1/10*x0 - 1/2*u + 9/20
	// outputs:
	//   "y": 2*x0 + x1 - 1/2
	// initial: {x0: 1/2, x1: 1/2}
	// meaningful: Inf(y)
}
