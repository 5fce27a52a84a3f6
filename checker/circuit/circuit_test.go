package circuit

import (
	"errors"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/circuit/aig"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

// concrete is one run of a System, stepped both by simulating its Graph and by folding constants.
type concrete struct {
	system *System
	runs   *Simulation
	state  []aig.Lit
}

func begin(system *System) *concrete { return &concrete{system, system.Simulate(), system.Start} }

func (c *concrete) step(t rapid.TB, letter automata.Letter) Frame {
	lits, words := make([]aig.Lit, len(letter)), make([]uint64, len(letter))
	for i := range lits {
		if letter.Has(i) {
			lits[i], words[i] = aig.True, 1<<63
		}
	}
	g := aig.New()
	frame := c.system.Step(g, c.state, lits)
	c.runs.Step(words)
	for latch, next := range frame.Next {
		if next != aig.Lit(c.runs.State[latch]>>63) {
			t.Fatalf("latch %d: Step and the flat graph disagree", latch)
		}
	}
	if c.state = frame.Next; c.system.Exact && unsure(g, frame) != aig.False {
		t.Fatal("an exact system is unsure")
	}
	return frame
}

func (t Truth) allows(fact bool) bool {
	return t == Exactly(aig.Constant(fact)) || t == Truth{aig.False, aig.True}
}

func (n Number) value(state []aig.Lit) *big.Rat {
	units := new(big.Int)
	for place, latch := range n.In(state) {
		if latch == aig.True {
			units.Add(units, power(max(place-1, 0)))
		}
	}
	return new(big.Rat).SetFrac(units, power(n.Bits))
}

func (c Cell) bounds(state []aig.Lit) (least, most *big.Rat) {
	if c.Exact {
		return c.Value.value(state), c.Value.value(state)
	}
	return c.Value.value(state), new(big.Rat).Sub(big.NewRat(1, 1), c.Complement.value(state))
}

func TestNetworksMatchOrEncloseTheirRuns(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		shape := randmodel.AnyNetworkShape(r, r.IntN(3), 5)
		if scale := []int{0, 1, 1, 1, 99991}[r.IntN(5)]; scale == 0 {
			shape.Denominator, shape.Spread = 1, 2
		} else {
			shape.Denominator, shape.Spread = scale*shape.Denominator, scale*shape.Spread
		}
		n := randmodel.Network(r, shape)
		system := modeltest.Must(OfNetwork(n, r.IntN(3)))(t)
		if (n.Rounded || shape.Sigmoid == 0) && !system.Exact {
			t.Fatal("a finite network is not exact")
		}
		run, values := begin(system), n.Start()
		var history [][]aig.Lit
		for time, letter := range randmodel.Word(r, shape.Inputs, 14) {
			for i, cell := range system.Cells {
				least, most := cell.bounds(run.state)
				if (time > 0 || !n.Rounded) && (least.Cmp(values[i]) > 0 || most.Cmp(values[i]) < 0) {
					t.Fatalf("time %d: %s = %v is outside [%v, %v]", time, n.Cells[i].Name, values[i], least, most)
				}
			}
			history = append(history, run.state)
			frame, outputs := run.step(t, letter), n.Outputs(values)
			for i, truth := range slices.Concat(frame.Outputs, frame.Marks) {
				if i < len(outputs) && !truth.allows(outputs.Has(i)) || i >= len(outputs) && !truth.allows(n.Meaningful.Marks(outputs).Has(i-len(outputs))) {
					t.Fatalf("time %d: output or mark %d is %v on %s", time, i, truth, outputs)
				}
			}
			values = n.Next(values, letter)
		}
		for _, earlier := range history[1:] {
			inside := !slices.ContainsFunc(system.Cells, func(cell Cell) bool {
				outerLeast, outerMost := cell.bounds(earlier)
				least, most := cell.bounds(run.state)
				return least.Cmp(outerLeast) < 0 || most.Cmp(outerMost) > 0
			})
			if whole, _ := system.Contains(aig.New(), earlier, run.state); whole != aig.Constant(inside) {
				t.Fatalf("Contains should be %v", inside)
			}
		}
	})
}

func TestIntervalsAreTight(t *testing.T) {
	for refinement := range 3 {
		system := modeltest.Must(OfNetwork(modeltest.Network(t, "nets/leaky.yaml"), refinement))(t)
		run := begin(system)
		for _, letter := range randmodel.Word(randmodel.Seeded(1), 1, 40) {
			run.step(t, letter)
		}
		least, most := system.Cells[0].bounds(run.state)
		if width := most.Sub(most, least); width.Cmp(big.NewRat(1, 64<<(4*refinement))) != 0 {
			t.Errorf("refinement %d: width %v", refinement, width)
		}
	}
}

func TestAStartOffTheGridIsNotZero(t *testing.T) {
	n := modeltest.Network(t, "{kind: network, inputs: [], precision: 1, sigmoid: {x: 0*x}, initial: {x: 1/3}, outputs: {y: 1 - 3*x}, meaningful: Inf(y)}")
	system := modeltest.Must(OfNetwork(n, 0))(t)
	run := begin(system)
	run.step(t, "")
	if whole, marks := system.Contains(aig.New(), system.Start, run.state); whole != aig.False || marks[0] != aig.False {
		t.Error("the start contains the state in which x is 0")
	}
	if run.step(t, "").Outputs[0] != Exactly(aig.False) || run.step(t, "").Outputs[0] != Exactly(aig.True) {
		t.Error("the start was rounded")
	}
}

func TestMachinesMatchOrEncloseTheirRuns(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		shape := randmodel.AnyMachineShape(r, 1+r.IntN(2))
		m, refinement := randmodel.Machine(r, shape), r.IntN(2)
		system := modeltest.Must(OfMachine(m, refinement))(t)
		if shape.Tapes == 0 && !system.Exact {
			t.Fatal("a machine with no tape is not exact")
		}
		run, reference, halted := begin(system), m.Begin(), false
		word, marks := randmodel.Word(r, shape.Inputs, 80), m.Accept.StateMarks(len(m.States))
		for time := range word {
			frame := run.step(t, word[reference.Read])
			if lost := unsure(aig.New(), frame) == aig.True; lost && time <= 2<<refinement {
				t.Fatalf("lost at time %d, inside the window", time)
			} else if lost || halted && frame.Halted.allows(true) {
				return
			}
			for mark, truth := range frame.Marks {
				if truth != Exactly(aig.Constant(marks[reference.State].Has(mark))) || frame.Halted != Exactly(aig.Constant(halted)) {
					t.Fatalf("time %d: mark %d is %v, halted is %v", time, mark, truth, frame.Halted)
				}
			}
			rule := reference.Step(word[reference.Read])
			if halted = rule == nil; !halted && run.state[reference.State] == aig.True && frame.Reads != aig.Constant(!rule.Stay) {
				t.Fatalf("time %d: Reads is %v", time, frame.Reads)
			}
			for tape, w := range system.Dynamics.(*machine).windows {
				for offset := -time - 1; offset <= time+1 && w.slots > 0 && !slices.Contains(run.state[len(m.States):][:2], aig.True); offset++ {
					content := &reference.Tapes[tape]
					if w.slot(run.state, min(max(w.slots/2+offset, 0), w.slots-1))[content.At(content.Head+offset)] != aig.True {
						t.Fatalf("time %d: tape %d excludes its symbol at offset %d", time, tape, offset)
					}
				}
			}
		}
	})
}

func TestLargeNetworksAreRefused(t *testing.T) {
	for _, shape := range []randmodel.NetworkShape{
		{Inputs: 1, Sigmoid: 200, Outputs: 1, Denominator: 1000, Spread: 999},
		{Inputs: 1, Threshold: 5000, Outputs: 1, FanIn: 20, Denominator: 1, Spread: 5},
		{Inputs: 1, Sigmoid: 20, Outputs: 1, Denominator: 7, Spread: 9, Precision: nets.MaxPrecision},
	} {
		if _, err := OfNetwork(randmodel.Network(randmodel.Seeded(1), shape), 0); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%+v: %v", shape, err)
		}
	}
}

// unsure returns whether some output or mark, or halting, is possible but not sure.
func unsure(g *aig.Graph, f Frame) aig.Lit {
	doubt := aig.False
	for _, truths := range [][]Truth{f.Outputs, f.Marks, {f.Halted}} {
		for _, truth := range truths {
			doubt = g.Or(doubt, g.And(truth.Possible, truth.Sure.Not()))
		}
	}
	return doubt
}
