package orbit_test

import (
	"context"
	"fmt"
	"log"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/membership/orbit"
	"github.com/omeganet/omeganet/nets"
)

// On the first two streams the sum of y tends to its threshold: from below, and then from above.
func Example() {
	n, err := nets.Parse("leaky", "{kind: network, inputs: [u], sigmoid: {x: x/2 + u/2}, outputs: {y: 3/2*x}, meaningful: Inf(y)}")
	if err != nil {
		log.Fatal(err)
	}
	decider := orbit.New(n).NewDecider()
	for _, stream := range []string{"(01)", "11(01)", "(011)"} {
		lasso, err := automata.ParseLasso(stream, n.Inputs)
		if err != nil {
			log.Fatal(err)
		}
		decision := membership.Escalate(context.Background(), decider, lasso, 0, membership.MaxEffort)
		fmt.Println(stream, decision.Verdict, decision.Attractor, "by", decision.Method)
	}
	// Output:
	// (01) rejected [0] by affine tail
	// 11(01) accepted [0 1] by affine tail
	// (011) accepted [0 1] by invariant box
}
