package theorem1_test

import (
	"cmp"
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

func (c compiled) registers() []stacks.Register {
	registers := []stacks.Register{c.layout.Queue.End}
	for _, tape := range c.layout.Tapes {
		registers = append(registers, tape.Left, tape.Right)
		for _, symbol := range tape.Symbols {
			registers = append(registers, symbol.Scanned)
		}
	}
	for _, track := range c.layout.Queue.Tracks {
		registers = append(registers, track.Current, track.Waiting)
	}
	return registers
}

// scratch returns the hidden cells that the layout says are 0 at a boundary.
func (c compiled) scratch() []string {
	live := slices.Concat(c.layout.Ones, c.layout.Queue.Arriving, []string{c.layout.Halted}, slices.Concat(c.registers()...))
	for _, state := range c.layout.States {
		live = append(live, state.Cell)
	}
	return slices.DeleteFunc(c.network.CellNames()[:c.network.Hidden()], func(name string) bool { return slices.Contains(live, name) })
}

// claims gives the values that some Boolean cells should have, by name.
type claims map[string]bool

// atBoundary returns what the layout claims after that many steps, beside the configuration.
func (c compiled) atBoundary(scratch []string, steps int, stream automata.Lasso) claims {
	want := claims{}
	for _, name := range scratch {
		want[name] = false
	}
	for _, name := range c.layout.Ones {
		want[name] = true
	}
	for _, track := range c.layout.Queue.Tracks {
		for i, name := range track.Window {
			want[name] = track.Bit.Holds(stream.At(stacks.Period*(steps+1) + i))
		}
	}
	return want
}

// fitting returns what the layout claims one tick after a boundary.
func (c compiled) fitting(run *turing.Run, letter automata.Letter, halted bool) claims {
	want := claims{}
	for i, state := range c.machine.States {
		for j, rule := range state.Rules {
			fits := !halted && i == run.State && rule.When.Holds(letter)
			for _, action := range rule.Actions {
				tape := &run.Tapes[action.Tape]
				fits = fits && (action.Read == turing.Any || action.Read == tape.At(tape.Head))
			}
			want[c.layout.States[i].Fits[j]] = fits
		}
	}
	return want
}

// effects returns what the layout claims on the last tick of a step that takes this rule, or none.
func (c compiled) effects(taken *turing.Rule) claims {
	rule := cmp.Or(taken, &turing.Rule{Stay: true, Goto: -1})
	want := claims{string(c.layout.Proceeds): taken != nil}
	if advance := c.layout.Queue.Advance; advance != "" {
		want[string(advance)] = !rule.Stay
	}
	for i, state := range c.layout.States {
		want[string(state.Enter)] = rule.Goto == i
	}
	for i, tape := range c.layout.Tapes {
		action := rule.On(i)
		want[string(tape.MovesLeft)], want[string(tape.MovesRight)] = action.Move == turing.Left, action.Move == turing.Right
		want[string(tape.Writes)] = action.Write != turing.Keep
		for _, symbol := range tape.Symbols {
			want[string(symbol.Write)] = action.Write != turing.Keep && c.machine.Tapes[i].Symbols[action.Write] == symbol.Name
		}
	}
	return want
}

// simulate runs both side by side, and reports the first tick at which the network is wrong.
func (c compiled) simulate(stream automata.Lasso, steps int) error {
	decoder, shown, scratch := stacks.NewDecoder(c.layout, c.network), c.shown(), c.scratch()
	cells := map[string]int{}
	for i, name := range c.network.CellNames() {
		cells[name] = i
	}
	machine, network, halted := c.machine.Begin(), c.network.Begin(), false
	outputs := automata.MakeBits(len(shown[0]), func(int) bool { return false })
	due := map[int]claims{} // by tick
	for tick := 0; tick <= c.layout.Boundary(steps); tick++ {
		if got := network.Outputs(); got != outputs {
			return fmt.Errorf("tick %d: the outputs are %s, want %s", tick, got, outputs)
		}
		if step, boundary := c.layout.Steps(tick); boundary {
			got, err := decoder.Decode(step, network.Value)
			if want := c.expected(machine, halted, step, stream); !reflect.DeepEqual(got, want) {
				return fmt.Errorf("step %d: decoded %+v, %v; want %+v", step, got, err, want)
			}
			if outputs = shown[machine.State]; halted {
				outputs = shown[len(shown)-1]
			}
			letter := stream.At(machine.Read)
			due[tick], due[tick+1] = c.atBoundary(scratch, step, stream), c.fitting(machine, letter, halted)
			rule := machine.Step(letter)
			due[tick+stacks.Period-1], halted = c.effects(rule), rule == nil
		}
		for name, on := range due[tick] {
			if value := network.Value(cells[name]); !value.IsInt() || (value.Sign() != 0) != on {
				return fmt.Errorf("tick %d: %s is %v", tick, name, value)
			}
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
