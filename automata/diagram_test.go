package automata

import (
	"testing"

	"github.com/omeganet/omeganet/automata/bdd"
)

func TestAConjunctionTakesFewNodesInAnyOrder(t *testing.T) {
	const variables = 2000
	var literals []Formula
	for i := range variables {
		literals = append(literals, Var(i*777%variables))
	}
	// Nodes are numbered as they are made.
	if last := And(literals...).Diagram(bdd.New(t.Context())); last > 3*variables {
		t.Errorf("%d literals took %d nodes", variables, last)
	}
}
