package tomachine_test

import (
	"math/big"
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

func toNetwork(t rapid.TB, m *turing.Machine) (*nets.Network, *stacks.Layout) {
	t.Helper()
	n, layout, err := theorem1.ToNetwork(m)
	if err != nil {
		t.Fatal(err)
	}
	return n, layout
}

// mustHold fails unless a decoded configuration is that of the run.
func mustHold(t rapid.TB, got *stacks.Configuration, layout *stacks.Layout, m *turing.Machine, run *turing.Run) {
	t.Helper()
	if want := m.States[run.State].Name; got.State != want || got.Read >= 0 && got.Read != run.Read {
		t.Fatalf("in state %q after %d letters, not %q after %d", got.State, got.Read, want, run.Read)
	}
	for i, content := range got.Tapes {
		tape := slices.IndexFunc(m.Tapes, func(tape turing.Tape) bool { return tape.Name == layout.Tapes[i].Name })
		first, last := run.Tapes[tape].Span()
		var want []string
		for position := first; position <= last; position++ {
			want = append(want, m.Tapes[tape].Symbols[run.Tapes[tape].At(position)])
		}
		if !slices.Equal(content.Symbols, want) || content.Head != run.Tapes[tape].Head-first {
			t.Fatalf("tape %s holds %v, not %v", m.Tapes[tape].Name, content, want)
		}
	}
}

// networkRoundTrip follows a network to a machine and back, for some steps of the source.
func networkRoundTrip(t rapid.TB, n *nets.Network, stream automata.Lasso, steps int) {
	t.Helper()
	c := compile(t, n)
	back, layout := toNetwork(t, c.machine)
	t.Logf("%s then %d cells", size(c.machine), len(back.Cells))
	numbers, tapes := modeltest.Must(c.layout.Decoder(c.machine))(t), stacks.NewDecoder(layout, back)
	source, middle, target, tick := n.Start(), c.machine.Begin(), back.Begin(), 0
	for taken := 0; middle.Read <= steps; taken++ {
		for ; tick < layout.Boundary(taken); tick++ {
			target.Step(stream.At(tick))
		}
		if numbers.AtBoundary(middle) {
			mustHold(t, modeltest.Must(tapes.Decode(taken, target.Value))(t), layout, c.machine, middle)
			if got := modeltest.Must(numbers.Values(middle))(t); !equalValues(got, source) {
				t.Fatalf("at time %d the values are %v, not %v", middle.Read, got, source)
			}
			if middle.Read == steps {
				return
			}
			source = n.Next(source, stream.At(middle.Read))
		}
		middle.Step(stream.At(middle.Read))
	}
	t.Fatal("the machine skips a boundary")
}

// machineRoundTrip follows a machine to a network and back, for some steps of the source.
func machineRoundTrip(t rapid.TB, m *turing.Machine, stream automata.Lasso, steps int) {
	t.Helper()
	n, layout := toNetwork(t, m)
	c := compile(t, n)
	t.Logf("%d cells, then %s %d sweeps a step", len(n.Cells), size(c.machine), len(c.layout.Step))
	numbers, tapes := modeltest.Must(c.layout.Decoder(c.machine))(t), stacks.NewDecoder(layout, n)
	source, target, halted := m.Begin(), c.machine.Begin(), false
	for taken := range steps + 1 {
		for target.Read < layout.Boundary(taken) || !numbers.AtBoundary(target) {
			if target.Step(stream.At(target.Read)) == nil {
				t.Fatal("the compiled machine halts")
			}
		}
		got := modeltest.Must(tapes.Decode(taken, valueOf(modeltest.Must(numbers.Values(target))(t))))(t)
		if halted {
			if got.State != "" {
				t.Fatalf("in state %q after the source has halted", got.State)
			}
			return
		}
		mustHold(t, got, layout, m, source)
		halted = source.Step(stream.At(source.Read)) == nil
	}
}

func valueOf(values nets.Values) func(int) *big.Rat {
	return func(cell int) *big.Rat { return values[cell] }
}

func TestNetworkRoundTrips(t *testing.T) {
	stream := modeltest.Lasso(t, "11(01)", []string{"u"})
	networkRoundTrip(t, modeltest.Network(t, "nets/leaky.yaml"), stream, 5)
	for seed := range uint64(8) {
		r := randmodel.Seeded(seed)
		networkRoundTrip(t, randmodel.Network(r, randmodel.AnyNetworkShape(r, 1, 2)), randmodel.Lasso(r, 1, 4), 2)
	}
}

func TestMachineRoundTrips(t *testing.T) {
	stream := modeltest.Lasso(t, "10(011)", []string{"u"})
	machineRoundTrip(t, modeltest.Machine(t, "machines/balance.yaml"), stream, 7)
	for seed := range uint64(10) {
		r := randmodel.Seeded(seed)
		machineRoundTrip(t, randmodel.Machine(r, randmodel.AnyMachineShape(r, 1)), randmodel.Lasso(r, 1, 4), 3)
	}
}
