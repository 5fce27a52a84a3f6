package attractor

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

func find(t rapid.TB, n *nets.Network, options Options) *Result {
	return modeltest.Must(Find(context.Background(), n, options))(t)
}

func names(result *Result, name func([]automata.Bits) string) (all []string) {
	for _, entry := range result.Attractors {
		all = append(all, name(entry.States))
	}
	slices.Sort(all)
	return all
}

func smallFiniteNetwork(r randmodel.Source) *nets.Network {
	return randmodel.Network(r, randmodel.NetworkShape{
		Inputs: r.IntN(4), Sigmoid: r.IntN(2), Threshold: r.IntN(3), Outputs: 1 + r.IntN(3),
		Denominator: 1 + r.IntN(4), Spread: 6, Precision: 1 + r.IntN(2), Initial: randmodel.OneIn(r, 2), Feedback: true,
	})
}

func TestListsMatchBruteForce(t *testing.T) {
	sets, cycles := 0, 0
	for seed := range uint64(300) {
		r := randmodel.Seeded(seed)
		n, anyStart := smallFiniteNetwork(r), randmodel.OneIn(r, 2)
		starts := []nets.Values{n.Start()}
		if anyStart {
			starts = allStarts(n)
		}
		want := newReference(n, starts, 48)
		if want == nil {
			continue
		}
		compare := func(options Options, name func([]automata.Bits) string, want []string) {
			result := find(t, n, options)
			if got := names(result, name); !result.Complete || !slices.Equal(got, want) {
				t.Fatalf("seed %d, %+v: got %v, want %v\n%v", seed, options, got, want, n)
			}
			for _, entry := range result.Attractors[:min(len(want), 8)] {
				if got := recurring(n, entry); got != setName(entry.States) {
					t.Fatalf("seed %d: %v recurs on the witness of %v", seed, got, entry)
				}
			}
		}
		wantSets := want.sets()
		compare(Options{AnyStart: anyStart}, setName, wantSets)
		sets += len(wantSets)
		if wantCycles, finished := want.cycles(); finished {
			compare(Options{AnyStart: anyStart, Cycles: true}, cycleName, wantCycles)
			cycles += len(wantCycles)
		}
	}
	if t.Log(sets, "sets and", cycles, "cycles"); sets < 500 || cycles < 500 {
		t.Error("the networks are too dull")
	}
}

func TestBasinsMatchBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := smallFiniteNetwork(modeltest.Source(t))
		n.Inputs = nil
		for i := range n.Cells {
			n.Cells[i].Sum.Inputs = nil
		}
		starts := allStarts(n)
		graph, want := newReference(n, starts, len(starts)), map[string]int{}
		for start := range starts {
			want[graph.settled(start)]++
		}
		for _, entry := range append(find(t, n, Options{AnyStart: true}).Attractors, find(t, n, Options{}).Attractors...) {
			if entry.Basin != want[setName(entry.States)] {
				t.Fatalf("got %v, want %v", entry, want)
			}
		}
	})
}

func TestGridStepsAsDefined(t *testing.T) {
	for _, n := range []*nets.Network{
		modeltest.Network(t, "kind: network\ninputs: [u]\nthreshold:\n  x: 1 - 1e-30*y\noutputs:\n  y: 1e30*x - 1e30*u\n"),
		randmodel.Network(randmodel.Seeded(1), randmodel.NetworkShape{Inputs: 1, Sigmoid: 3, Threshold: 2, Outputs: 2, Denominator: 6, Spread: 7, Precision: 2, Feedback: true}),
	} {
		space := modeltest.Must(newGrid(n))(t)
		g := modeltest.Must(space.graph(t.Context()))(t)
		for edge, to := range g.to {
			want := n.Next(space.values(edge/len(g.letters)), g.letters[edge%len(g.letters)])
			if got := space.values(int(to)); fmt.Sprint(got) != fmt.Sprint(want) {
				t.Fatalf("edge %d leads to %v, want %v", edge, got, want)
			}
		}
	}
}

// The search for networks that cannot be listed must agree with the graph on those that can.
func TestEmptinessQueriesCloseTheList(t *testing.T) {
	for seed := range uint64(40) {
		r := randmodel.Seeded(seed)
		n := randmodel.Network(r, randmodel.NetworkShape{Inputs: 1 + r.IntN(2), Threshold: 3, Outputs: 2, Denominator: 2, Spread: 6, Feedback: true})
		found := &list{index: map[string]int{}}
		if err := newLassoSearch(n, found).close(t.Context()); err != nil {
			t.Fatal(seed, err)
		}
		if got, want := names(&found.Result, setName), names(find(t, n, Options{}), setName); !slices.Equal(got, want) {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
	}
}

func TestInfiniteNetworks(t *testing.T) {
	const leaky = "kind: network\ninputs: [u]\nsigmoid:\n  x: x/2 + u/2\noutputs:\n"
	for model, want := range map[string]string{
		"nets/leaky.yaml":                "[[0 1] [0] [1]]",
		leaky + "  y: x/2\n":             "[[0]]",
		leaky + "  y: 3*x\n  z: 5/4*x\n": "[[00 10 11] [00 10] [00] [10 11] [10] [11]]",
		leaky + "  y: 3/2*x + y\n":       "[[0] [1]]",
		"kind: network\ninputs: []\nsigmoid:\n  x: x/2 + 1/2\noutputs:\n  y: x\n": "[[0]]",
	} {
		result := find(t, modeltest.Network(t, model), Options{})
		if got := fmt.Sprint(names(result, setName)); got != want || !result.Complete {
			t.Errorf("%s: got %s, complete %v, want %s", model, got, result.Complete, want)
		}
	}
}

func TestPublishedCounts(t *testing.T) {
	ganglia := modeltest.Network(t, "nets/basal-ganglia.yaml")
	for options, want := range map[Options]int{{}: 357, {Limit: 357}: 357, {Cycles: true}: 22, {Cycles: true, Limit: 22}: 22} {
		if result := find(t, ganglia, options); len(result.Attractors) != want || !result.Complete {
			t.Errorf("%+v: got %d, want all %d", options, len(result.Attractors), want)
		}
		options.Limit = want - 1
		if result := find(t, ganglia, options); len(result.Attractors) != want-1 || result.Complete || !result.Limited {
			t.Errorf("%+v: the list is not cut at the limit", options)
		}
	}
	var basins []int
	for _, entry := range find(t, modeltest.Network(t, "nets/budding-yeast.yaml"), Options{AnyStart: true}).Attractors {
		basins = append(basins, entry.Basin)
	}
	if !slices.Equal(basins, []int{1764, 151, 109, 9, 7, 7, 1}) {
		t.Error(basins)
	}
}

func TestEndedContextIsIncomplete(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, model := range []string{"nets/basal-ganglia.yaml", "nets/budding-yeast.yaml"} {
		for _, options := range []Options{{}, {Cycles: true}, {AnyStart: true}} {
			result := modeltest.Must(Find(ctx, modeltest.Network(t, model), options))(t)
			if result.Complete || !strings.Contains(result.Obstacle, "interrupted") {
				t.Errorf("%s, %+v: %+v", model, options, result)
			}
		}
	}
}

func TestConfirmRefusesFalseWitnesses(t *testing.T) {
	n := modeltest.Network(t, "kind: network\ninputs: [u]\nthreshold:\n  x: u\noutputs:\n  y: x\n")
	for stream, want := range map[string]bool{"(0)": true, "11(1)": false, "(1)": false} {
		entry := Attractor{States: []automata.Bits{"0"}, Witness: modeltest.Lasso(t, stream, n.Inputs)}
		if err := confirm(t.Context(), n, entry); (err == nil) != want {
			t.Errorf("%s: %v", stream, err)
		}
	}
}

// shiftRegister has 2^length states, all of them outputs, joined as in a de Bruijn graph.
func shiftRegister(b *testing.B, length int) *nets.Network {
	text := "kind: network\ninputs: [u]\noutputs:\n  y0: u\n"
	for i := 1; i < length; i++ {
		text += fmt.Sprintf("  y%d: y%d\n", i, i-1)
	}
	return modeltest.Network(b, text)
}

func BenchmarkFind(b *testing.B) {
	dense := randmodel.Network(randmodel.Seeded(1), randmodel.NetworkShape{Outputs: 24, Denominator: 1, Spread: 5, Feedback: true})
	for _, c := range []struct {
		name    string
		network *nets.Network
		options Options
	}{
		{"basal-ganglia", modeltest.Network(b, "nets/basal-ganglia.yaml"), Options{}},
		{"sets-16", shiftRegister(b, 16), Options{Limit: 1000}},
		{"cycles-16", shiftRegister(b, 16), Options{Cycles: true, Limit: 1000}},
		{"basins-24", dense, Options{AnyStart: true}},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				find(b, c.network, c.options)
			}
		})
	}
}
