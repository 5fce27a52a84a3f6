package theorem1_test

import (
	"fmt"
	"math/big"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/certificate/stacks"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/proofs/theorem1"
)

// compiled is a machine beside its network.
type compiled struct {
	machine *turing.Machine
	network *nets.Network
	layout  *stacks.Layout
}

func compile(t rapid.TB, m *turing.Machine) compiled {
	t.Helper()
	network, layout, err := theorem1.ToNetwork(m)
	if err != nil {
		t.Fatal(err)
	}
	if !network.Strict() || !slices.Equal(network.Inputs, m.Inputs) {
		t.Fatalf("the network is not strict, or has other inputs:\n%v", network)
	}
	return compiled{m, network, layout}
}

// expected returns what the network should hold after that many steps.
func (c compiled) expected(run *turing.Run, halted bool, steps int, stream automata.Lasso) *stacks.Configuration {
	want := &stacks.Configuration{Read: -1}
	if !halted {
		want.State = c.machine.States[run.State].Name
	}
	for i, tape := range run.Tapes {
		first, last := tape.Span()
		content := stacks.Content{Head: tape.Head - first}
		for position := first; position <= last; position++ {
			content.Symbols = append(content.Symbols, c.machine.Tapes[i].Symbols[tape.At(position)])
		}
		want.Tapes = append(want.Tapes, content)
	}
	if tracks := c.layout.Queue.Tracks; len(tracks) > 0 {
		want.Read = run.Read
		for time := run.Read; time < stacks.Period*(steps+1); time++ {
			want.Queue = append(want.Queue, automata.MakeBits(len(tracks), func(i int) bool { return tracks[i].Bit.Holds(stream.At(time)) }))
		}
	}
	return want
}

// shown returns the Boolean state that stands for each state and, last, for halting: the outputs
// that follow when that cell alone is 1.
func (c compiled) shown() []automata.Bits {
	var shown []automata.Bits
	names, outputs := c.network.CellNames(), c.network.Cells[c.network.Hidden():]
	for _, state := range append(slices.Clone(c.layout.States), stacks.State{Cell: c.layout.Halted}) {
		values := c.network.Start()
		values[slices.Index(names, state.Cell)] = big.NewRat(1, 1)
		shown = append(shown, automata.MakeBits(len(outputs), func(i int) bool {
			return outputs[i].Sum.At(values, "").Cmp(big.NewRat(1, 1)) >= 0
		}))
	}
	return shown
}

// scratch returns the hidden cells that the layout says are 0 at a boundary.
func (c compiled) scratch() []int {
	live := slices.Concat(c.layout.Ones, c.layout.Queue.End, []string{c.layout.Halted})
	for _, state := range c.layout.States {
		live = append(live, state.Cell)
	}
	for _, tape := range c.layout.Tapes {
		live = append(append(live, tape.Left...), tape.Right...)
		for _, symbol := range tape.Symbols {
			live = append(live, symbol.Scanned...)
		}
	}
	names := c.network.CellNames()
	var feedsWindow automata.Marks
	var visit func(cell int)
	visit = func(cell int) {
		feedsWindow.Add(cell)
		for _, term := range c.network.Cells[cell].Sum.Cells {
			if !feedsWindow.Has(term.From) {
				visit(term.From)
			}
		}
	}
	for _, track := range c.layout.Queue.Tracks {
		live = append(append(live, track.Current...), track.Waiting...)
		visit(slices.Index(names, track.Window[0]))
	}
	var scratch []int
	for cell, name := range names[:c.network.Hidden()] {
		if !feedsWindow.Has(cell) && !slices.Contains(live, name) {
			scratch = append(scratch, cell)
		}
	}
	return scratch
}

// simulate runs both side by side, and reports the first tick at which the network is wrong.
func (c compiled) simulate(stream automata.Lasso, steps int) error {
	decoder, shown, scratch, names := stacks.NewDecoder(c.layout, c.network), c.shown(), c.scratch(), c.network.CellNames()
	machine, network, halted := c.machine.Begin(), c.network.Begin(), false
	outputs := automata.MakeBits(len(shown[0]), func(int) bool { return false })
	for tick := 0; tick <= c.layout.Boundary(steps); tick++ {
		if got := network.Outputs(); got != outputs {
			return fmt.Errorf("tick %d: the outputs are %s, want %s", tick, got, outputs)
		}
		if step, boundary := c.layout.Steps(tick); boundary {
			got, err := decoder.Decode(step, network.Value)
			if want := c.expected(machine, halted, step, stream); !reflect.DeepEqual(got, want) {
				return fmt.Errorf("step %d: decoded %+v, %v; want %+v", step, got, err, want)
			}
			want := map[int]bool{}
			for _, cell := range scratch {
				want[cell] = false
			}
			for _, name := range c.layout.Ones {
				want[slices.Index(names, name)] = true
			}
			for _, track := range c.layout.Queue.Tracks {
				for i, name := range track.Window {
					want[slices.Index(names, name)] = track.Bit.Holds(stream.At(stacks.Period*(step+1) + i))
				}
			}
			for cell, on := range want {
				if value := network.Value(cell); !value.IsInt() || (value.Sign() != 0) != on {
					return fmt.Errorf("step %d: %s is %v", step, names[cell], value)
				}
			}
			if outputs = shown[machine.State]; halted {
				outputs = shown[len(shown)-1]
			}
			halted = machine.Step(stream.At(machine.Read)) == nil
		}
		network.Step(stream.At(tick))
	}
	return nil
}

func (c compiled) mustSimulate(t rapid.TB, r randmodel.Source, steps int) {
	t.Helper()
	stream := randmodel.Lasso(r, len(c.machine.Inputs), 20)
	if err := c.simulate(stream, steps); err != nil {
		t.Fatalf("on %v: %v\n%v", stream, err, c.machine)
	}
}

// anyMachine draws a machine, now and then with many rules and symbols, or with deep guards.
func anyMachine(r randmodel.Source) *turing.Machine {
	shape := randmodel.AnyMachineShape(r, r.IntN(4))
	if randmodel.OneIn(r, 3) {
		shape.Tapes, shape.Symbols, shape.Rules = randmodel.Between(r, 1, 3), randmodel.Between(r, 1, 6), 12
	}
	m := randmodel.Machine(r, shape)
	if randmodel.OneIn(r, 3) {
		for _, state := range m.States {
			for i := range state.Rules[1:] {
				state.Rules[i].When = randmodel.Formula(r, shape.Inputs, 5)
			}
		}
	}
	return m
}

func TestRandomMachinesRunStepForStep(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		c := compile(t, anyMachine(r))
		for range 3 {
			c.mustSimulate(t, r, 30)
		}
	})
}

func TestKnownMachinesRunStepForStep(t *testing.T) {
	files := modeltest.Must(filepath.Glob(modeltest.Path("machines/*.yaml")))(t)
	if len(files) == 0 {
		t.Fatal("no machines under testdata")
	}
	r := randmodel.Seeded(1)
	for _, file := range files {
		c := compile(t, modeltest.Machine(t, "machines/"+filepath.Base(file)))
		for range 12 {
			c.mustSimulate(t, r, 60)
		}
	}
}
