package theorem2_test

import (
	"context"
	"fmt"
	"log"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/certificate/recognizer"
	"github.com/omeganet/omeganet/checker/language"
	"github.com/omeganet/omeganet/proofs/theorem2"
)

// The streams that begin with 1 get a network with one real weight, and the checker proves it right.
func Example() {
	l := language.OfSet(language.NewTable([]string{"u"}, [][]automata.Word{{{"1"}}}))
	r, err := theorem2.New(l)
	if err != nil {
		log.Fatal(err)
	}
	network, layout := r.Network(theorem2.Real)
	fmt.Println("outputs:", network.Rational.OutputNames())
	fmt.Println("fault:", recognizer.Check(context.Background(), l, network, layout))
	fmt.Println("64 bits last through tick", r.Horizon(64))
	// Output:
	// outputs: [accepted spent]
	// fault: <nil>
	// 64 bits last through tick 152
}
