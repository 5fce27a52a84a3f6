package orbit

import (
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

func TestAZonotopeHoldsTheExactRunFromEachCornerOfItsBox(t *testing.T) {
	r := randmodel.Seeded(1)
	for range 1500 {
		n := *randmodel.Network(r, randmodel.AnyNetworkShape(r, 1, 6))
		forms := newForms(&n)
		if forms == nil {
			continue
		}
		n.Cells = slices.Clone(n.Cells)
		box, radius := n.Begin().AppendBox(nil), nets.BoxUnit>>r.IntN(40)
		for i := range n.Count(nets.Sigmoid) {
			box[i] = box[i].Inflate(radius)
			n.Cells[i].Initial = big.NewRat([]int64{box[i].Low, box[i].High}[r.IntN(2)], nets.BoxUnit)
		}
		shape, run, lasso := newZonotope(forms), n.Begin(), randmodel.Lasso(r, 1, 8)
		shape.load(box)
		for time := 0; time < 80 && shape.step(lasso.At(time)); time++ {
			if run.Step(lasso.At(time)); !shape.hull.Contains(run.AppendBox(nil)) {
				t.Fatalf("step %d of %v leaves %v for %v\n%v", time, lasso, shape.hull, run.Values(), &n)
			}
		}
	}
}

// checkLeaps compares the first leaps with the exact run, and counts the long ones.
func checkLeaps(t *testing.T, n *nets.Network, lasso automata.Lasso) (leaps int) {
	d := New(n).NewDecider().(*decider)
	d.lasso = lasso
	d.budget.reset(t.Context(), 2)
	d.reach(0, d.lasso.Size())
	run, time := d.start.Clone(), 0
	for ; time < d.lasso.Size(); time++ {
		run.Step(d.lasso.At(time))
	}
	for range 3 {
		d.record.reset()
		d.leap()
		// The first time that the run is there may come before the leap's, but only in a cycle.
		for rounds := 0; rounds == 0 || !slices.Equal(run.AppendBox(nil), d.now); rounds++ {
			if rounds == driftRounds {
				leaps++
			}
			for _, letter := range d.lasso.Cycle {
				run.Step(letter)
				if rounds > 4000 || !slices.ContainsFunc(d.record.seen, func(s *state) bool { return s.bits == string(run.Outputs()) }) {
					t.Fatalf("on %v the leap to %v is wrong after %d rounds\n%v", d.lasso, d.now, rounds, n)
				}
			}
		}
	}
	return leaps
}

// Both ends of each doubled stretch have y = 0, which is 1 only where x is 3 modulo 7.
func TestALeapDoesNotCrossUnevenRounding(t *testing.T) {
	n := modeltest.Network(t, `{kind: network, inputs: [u], precision: 7, initial: {x: 12/128},
		sigmoid: {x: x + u/128, seventh: x/7 - 2*u, whole: x - 2*u}, outputs: {y: 43*whole - 301*seventh}, meaningful: Inf(y)}`)
	checkLeaps(t, n, modeltest.Lasso(t, "(011)", n.Inputs))
}

func TestALeapLandsOnTheExactRunAndMissesNoOutputs(t *testing.T) {
	leaps, r := 0, randmodel.Seeded(2)
	for range 3000 {
		n := randmodel.Network(r, randmodel.NetworkShape{Inputs: 1, Sigmoid: 1 + r.IntN(3), Outputs: 2, Denominator: 1 + r.IntN(2), Spread: 2, Precision: 7})
		for i := range n.Count(nets.Sigmoid) {
			n.Cells[i].Sum.Bias = big.NewRat(int64(r.IntN(9)-3+256*r.IntN(2)), 256)
			for j := range n.Cells[i].Sum.Inputs {
				n.Cells[i].Sum.Inputs[j].Weight = big.NewRat(int64(1+r.IntN(3)), 256)
			}
		}
		leaps += checkLeaps(t, n, randmodel.Lasso(r, 1, 3))
	}
	if leaps < 100 {
		t.Errorf("only %d leaps were long", leaps)
	}
}

func TestAllRotationsOfACycleShareABasin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		n := randmodel.Network(r, randmodel.NetworkShape{Inputs: 2, Sigmoid: 3, Outputs: 1, Denominator: 10, Spread: 3})
		d := New(n).NewDecider().(*decider)
		d.lasso = randmodel.Lasso(r, 2, 8)
		first, _ := d.basinOfCycle(true)
		for range d.lasso.Cycle {
			d.lasso.Cycle = slices.Concat(d.lasso.Cycle[1:], d.lasso.Cycle[:1])
			if next, _ := d.basinOfCycle(true); next != first {
				t.Fatalf("%v has a basin of its own", d.lasso)
			}
		}
	})
}
