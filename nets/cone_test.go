package nets_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

func TestAConeKeepsJustWhatItsOutputsRead(t *testing.T) {
	n := modeltest.Network(t, "{kind: network, inputs: [u], sigmoid: {idle: x, x: x/2 + a}, outputs: {a: u, b: idle, c: x}, meaningful: Inf(c)}")
	part := n.Cone([]int{2})
	if !slices.Equal(part.CellNames(), []string{"x", "a", "c"}) || part.Cells[1].Kind != nets.Threshold {
		t.Errorf("got %v", part)
	}
	if !slices.Equal(part.Meaningful.Atoms[0].Variables(), []int{0}) {
		t.Errorf("the condition reads %v", part.Meaningful.Atoms[0].Variables())
	}
	if n.Observable() != n {
		t.Error("a network with no idle cell was copied")
	}
}

func TestAConeFiresAsTheWholeNetworkDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		n := *randmodel.Network(r, randmodel.AnyNetworkShape(r, 1, 6))
		n.Meaningful = nil
		output, lasso := r.IntN(n.Count(nets.Output)), randmodel.Lasso(r, 1, 8)
		whole, part := n.Begin(), n.Cone([]int{output}).Begin()
		for time := range 20 {
			whole.Step(lasso.At(time))
			if part.Step(lasso.At(time)); part.Fires(0) != whole.Fires(output) {
				t.Fatalf("output %d differs at step %d of %v\n%v", output, time, lasso, &n)
			}
		}
	})
}
