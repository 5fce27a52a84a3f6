package tomachine_test

import (
	"fmt"
	"log"

	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/proofs/theorem1/tomachine"
)

func ExampleCompile() {
	n, err := nets.Parse("leaky", "{kind: network, inputs: [u], sigmoid: {x: x/2 + u/2}, outputs: {y: 3/2*x}, meaningful: Inf(y)}")
	if err != nil {
		log.Fatal(err)
	}
	m, layout, err := tomachine.Compile(n)
	if err != nil {
		log.Fatal(err)
	}
	decoder, err := layout.Decoder(m)
	if err != nil {
		log.Fatal(err)
	}
	for run := m.Begin(); run.Read < 4; run.Step("1") {
		if decoder.AtBoundary(run) {
			fmt.Println(decoder.Values(run))
		}
	}
	// Output:
	// [0/1 0/1] <nil>
	// [1/2 0/1] <nil>
	// [3/4 0/1] <nil>
	// [7/8 1/1] <nil>
}
