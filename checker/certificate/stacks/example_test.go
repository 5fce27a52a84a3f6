package stacks_test

import (
	"context"
	"fmt"
	"log"

	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/certificate/stacks"
	"github.com/omeganet/omeganet/proofs/theorem1"
)

func ExampleCheck() {
	m, err := turing.Parse("ones", "{kind: machine, inputs: [u], start: p, states: {p: [{when: u, goto: p}]}, accept: Inf(p)}")
	if err != nil {
		log.Fatal(err)
	}
	network, layout, err := theorem1.ToNetwork(m)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(stacks.Check(context.Background(), m, network, layout))

	m.States[0].Rules[0].Stay = true // the network is no longer this machine's
	fmt.Println(stacks.Check(context.Background(), m, network, layout))
	// Output:
	// <nil>
	// the effect "control_do_advance" may not be 0 when rule 1 of state "p" is the first to fit
}
