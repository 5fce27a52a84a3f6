package nets_test

import (
	"math/big"
	"testing"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/nets"
)

// Equal weights of a file share one number, so a change in place would spread to other cells.
func TestWeightsAreNeverChangedInPlace(t *testing.T) {
	const text = `
kind: network
inputs: [u, v]
sigmoid:
  x: x/3 + z/3 + u/3 + 1/3 - v/3
  z: -x/3 + z/3 + v/3 + 1/3
  idle: u/3 + u/3
outputs: {y: x + z + 1/3}
initial: {x: 1/3}
meaningful: Inf(y)
`
	n := modeltest.Must(nets.Parse("shared.yaml", text))(t)
	before, word := n.String(), automata.Lasso{Cycle: automata.Alphabet(2)}.Take(200)
	if got, want := n.Cells[2].Sum.Format(n.Inputs, nil), "2/3*u"; got != want {
		t.Errorf("the sum of two equal terms is %s, want %s", got, want)
	}
	for _, cell := range n.Cells {
		nets.Total(cell.Sum, cell.Sum.Times(big.NewRat(-2, 1)), cell.Sum)
	}
	rounded := n.WithPrecision(3)
	for _, derived := range []*nets.Network{n, rounded, n.WithWeightBits(3), n.Observable(), n.Rewired(n.Inputs, []int{0, 0})} {
		values, run, filtered, stepper := derived.Start(), derived.Begin(), derived.BeginFiltered(), derived.NewBoxStepper()
		box := run.AppendBox(nil)
		for _, letter := range word {
			values = derived.Next(values, letter)
			run.Step(letter)
			stepper.Step(box, letter)
			if err := filtered.Step(t.Context(), letter); err != nil {
				t.Fatal(err)
			}
		}
		derived.ShrinksBalls(t.Context())
	}
	if _, _, err := rounded.Automaton(t.Context(), 1<<24); err != nil {
		t.Fatal(err)
	}
	if after := n.String(); after != before {
		t.Errorf("the network was\n%s\nand now is\n%s", before, after)
	}
}
