package aiger_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/circuit/aiger"
	"github.com/omeganet/omeganet/checker/ic3"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/modeltest/pairs"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

type writer func(io.Writer, *nets.Network, bool) error

func export(t rapid.TB, write writer, n *nets.Network, binary bool) []byte {
	var data bytes.Buffer
	if err := write(&data, n, binary); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func finiteNetwork(r randmodel.Source) *nets.Network {
	shape := randmodel.AnyNetworkShape(r, randmodel.Between(r, 1, 2), 3)
	shape.Precision = randmodel.Between(r, 1, 3)
	return randmodel.Network(r, shape)
}

func TestOutputsAreTheNetworks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		n := finiteNetwork(r)
		f := read(t, export(t, []writer{aiger.Write, aiger.WriteOutputs}[r.IntN(2)], n, randmodel.OneIn(r, 2)))
		state, values := f.start(), n.Start()
		for _, inputs := range randmodel.Word(r, f.inputs, 20) {
			next, got := f.step(state, inputs, f.outputs)
			if got != n.Outputs(values) {
				t.Fatalf("got %v, want %v", got, n.Outputs(values))
			}
			state, values = next, n.Next(values, inputs[:len(n.Inputs)])
		}
	})
}

// hasFairJustRun looks for a cycle in the graph of the file's states and the lasso's positions.
func hasFairJustRun(t *rapid.T, f *file, lasso automata.Lasso) bool {
	type place struct {
		state    automata.Bits
		position int
	}
	needed := slices.Concat(f.justice, f.fairness)
	places, graph := []place{{f.start(), 0}}, automata.Graph{First: []int32{0}}
	numbers := map[place]int32{places[0]: 0}
	for i := 0; i < len(places); i++ {
		letter := lasso.At(places[i].position)
		for _, choices := range automata.Alphabet(f.inputs - len(letter)) {
			state, met := f.step(places[i].state, letter+choices, needed)
			next := place{state, lasso.After(places[i].position)}
			if _, known := numbers[next]; !known {
				numbers[next], places = int32(len(places)), append(places, next)
			}
			var marks automata.Marks
			for mark := range needed {
				if met.Has(mark) {
					marks.Add(mark)
				}
			}
			graph.To, graph.Marks = append(graph.To, numbers[next]), append(graph.Marks, int32(len(graph.MarkSets)))
			graph.MarkSets = append(graph.MarkSets, marks)
		}
		graph.First = append(graph.First, int32(len(graph.To)))
	}
	var goal automata.Goal
	for mark := range needed {
		goal = automata.AllOf(goal, automata.Recurs(mark))
	}
	return modeltest.Must(graph.FindCycle(t.Context(), goal))(t) != nil
}

func TestFairJustRunsAreTheAcceptedStreams(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		n := finiteNetwork(r)
		f, lasso := read(t, export(t, aiger.Write, n, randmodel.OneIn(r, 2))), randmodel.Lasso(r, len(n.Inputs), 4)
		want := modeltest.Must(checker.Accepts(t.Context(), pairs.Language(n), lasso))(t).Verdict
		if got := membership.VerdictOf(hasFairJustRun(t, f, lasso)); got != want {
			t.Fatalf("on %v got %v, want %v", lasso, got, want)
		}
	})
}

func TestNamesAreSafeAndDistinct(t *testing.T) {
	n := modeltest.Network(t, `{kind: network, inputs: ["a b", "a+b", "[settle]"], outputs: {y: y}, meaningful: Fin(y)}`)
	got := read(t, export(t, aiger.Write, n, false)).symbols
	for position, want := range map[string]string{"i0": "a+b", "i1": "a%2Bb", "i2": "%5Bsettle%5D", "i3": "[settle]", "l0": "y[0]", "o0": "y"} {
		if got[position] != want {
			t.Errorf("%s is %q, want %q", position, got[position], want)
		}
	}
}

func TestAnInfiniteNetworkIsRefused(t *testing.T) {
	var data bytes.Buffer
	err := aiger.Write(&data, modeltest.Network(t, "{kind: network, inputs: [u], sigmoid: {x: x/2 + u/2}, outputs: {y: 2*x}}"), false)
	if !errors.Is(err, aiger.ErrNotFinite) || data.Len() > 0 {
		t.Errorf("got %v and %d bytes", err, data.Len())
	}
}

// abc runs commands on the networks, as 0.aig and 1.aig, and reports which of two phrases it printed.
func abc(t *testing.T, commands, yes, no string, write writer, networks ...*nets.Network) bool {
	if _, err := exec.LookPath("berkeley-abc"); err != nil {
		t.Skip(err)
	}
	command := exec.CommandContext(t.Context(), "berkeley-abc", "-q", commands)
	command.Dir = t.TempDir()
	for i, n := range networks {
		if err := os.WriteFile(filepath.Join(command.Dir, []string{"0.aig", "1.aig"}[i]), export(t, write, n, true), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	said := strings.ToLower(string(modeltest.Must(command.CombinedOutput())(t)))
	if strings.Contains(said, yes) == strings.Contains(said, no) {
		t.Fatalf("ABC said: %s", said)
	}
	return strings.Contains(said, yes)
}

func TestABCAgreesOnOutputs(t *testing.T) {
	answers := map[bool]int{}
	for seed := range uint64(16) {
		r := randmodel.Seeded(seed)
		left := finiteNetwork(r)
		right := pairs.Nudged(r, left)
		same, _, err := ic3.SameOutputs(t.Context(), left, right)
		if got := abc(t, "dsec 0.aig 1.aig", "are equivalent", "not equivalent", aiger.WriteOutputs, left, right); got != same || err != nil {
			t.Errorf("seed %d: ABC says %v, and we %v, %v", seed, got, same, err)
		}
		answers[same]++
	}
	if len(answers) < 2 {
		t.Errorf("only one answer: %v", answers)
	}
}

func TestABCAgreesOnEmptiness(t *testing.T) {
	answers := map[bool]int{}
	for seed := range uint64(16) {
		n := finiteNetwork(randmodel.Seeded(seed))
		automaton, _, err := n.Automaton(t.Context(), 1<<24)
		if err != nil {
			t.Fatal(err)
		}
		empty := modeltest.Must(automaton.FindLasso(t.Context(), automaton.Acceptance.Goal(0, true)))(t) == nil
		if got := abc(t, "read 0.aig; pdr", "property proved", "was asserted", aiger.WriteSafety, n); got != empty {
			t.Errorf("seed %d: ABC says %v, and we %v", seed, got, empty)
		}
		answers[empty]++
	}
	if len(answers) < 2 {
		t.Errorf("only one answer: %v", answers)
	}
}
