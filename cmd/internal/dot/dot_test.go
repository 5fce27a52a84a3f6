package dot

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/proofs/theorem2"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// open takes a source, or the text of a file.
func open(source string) omeganet.Model {
	if strings.Contains(source, "\n") {
		return must(omeganet.Parse(context.Background(), "model", source))
	}
	return must(omeganet.Open(context.Background(), source))
}

func TestWhatIsShown(t *testing.T) {
	const hoa = "HOA: v1 Start: 0 AP: 1 \"p\"\n"
	for _, c := range []struct {
		source        string
		shown, hidden []string
	}{
		{"example:leaky-8bit", []string{`input0 -> cell0 [label=" 1/2 "]`, "meaningful: Inf(y)", "round to 8 bits"}, []string{"inhibits", "threshold"}},
		{"example:unreliable", []string{`coin0 -> cell1 [label=" −1 ", arrowhead=dot`, "p = 1/3", "shape=diamond"}, []string{"meaningful"}},
		{"example:irrational", []string{`" 2·r ", arrowhead=empty`, "r = 1/2*sqrt(2)"}, nil},
		{"example:blinking", []string{" w(t) ", "w(t) = 0, 1 repeated"}, nil},
		{"example:budding-yeast", []string{"no label: ±1"}, []string{`label=" 1 "`}},
		{"kind: network\ninputs: [u]\nreals: {r: pi}\nsigmoid: {x: u/r - u/2 + r*x - x - 3}\noutputs: {y: x}\ninitial: {x: 1/4}\nmeaningful: [['0'], ['0', '1']]\n",
			[]string{" −1/2 + 1/r ", " −1 + r ", "bias −3", "starts at 1/4", "{{0}, {0, 1}} over y"}, nil},
		{"example:balance", []string{`" 2. u / t R \n 3. else / t L "`, `" u / t R \n else / t L "`, "t←o, stay", `label="level", shape=ellipse, margin="0.04,0.05", peripheries=2`, "to_state0 -> state0"}, nil},
		{"example:balance-stack", []string{" s=⊔ / stay "}, []string{"1. ", "numbered"}},
		{"example:stops-reading", []string{"accept: Fin(reading)"}, []string{"peripheries"}},
		{"example:mixed", []string{"ltl:G F u", "a table of prefixes in 2 rows", "ones ∧ ¬gaps ∨ starts", `label="not"`}, nil},
		{"ltl:FGa", []string{"ltl:FGa", "peripheries=2", "a double circle recurs"}, []string{"{0}"}},
		{"ltl:GFa & GFb", []string{"a ∧ b  {0, 1}", "Inf(0) ∧ Inf(1)"}, []string{"peripheries"}},
		{"kind: automaton\ninputs: [u]\nstart: [a, b]\nstates: {a: [{goto: b}], b: [{when: u, goto: a}], c: []}\naccept: [[a, b]]\n",
			[]string{"{{a, b}}", "to_state0", "to_state1", "1 unreachable state"}, []string{"peripheries"}},
		{hoa + "Acceptance: 1 Fin(0) --BODY-- State: 0 {0} [0] 0 --END--", []string{">{0}<", "Fin(0)"}, []string{"peripheries"}},
		{hoa + "Acceptance: 1 Inf(0) --BODY-- State: 0 [0] 0 {0} [!0] 0 --END--", []string{" p  {0} "}, []string{"peripheries"}},
	} {
		text := must(Of(t.Context(), open(c.source), Options{}))
		for _, piece := range slices.Concat(c.shown, c.hidden) {
			if want := slices.Contains(c.shown, piece); strings.Contains(text, piece) != want {
				t.Errorf("%q should be shown: %v, in\n%s", piece, want, text)
			}
		}
	}
}

func TestNumbersAreExactOrMarked(t *testing.T) {
	for value, want := range map[string]string{
		"3/4": "3/4", "1/1024": "1/1024", "0.1495": "0.1495", "1e-12": "1e-12", "1000/3001": "1000/3001",
		"1.00000000000000000001": "≈1", "1e-400": "≈1e-400", "123456789/987654323": "≈0.125",
	} {
		if got := number(must(nets.ParseNumber(value))); got != want {
			t.Errorf("%s is written %s, want %s", value, got, want)
		}
	}
}

func TestTypesetLeavesNamesAlone(t *testing.T) {
	if got, want := typeset(`!"a\"!" & "b\\" | !c`), `¬"a\"!" ∧ "b\\" ∨ ¬c`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

var edgeLine = regexp.MustCompile(`(?m)^\t(\w+) -> (\w+) \[(?:label=" (.*?) ")?(.*)\]$`)

// The weights that are read back from the picture are the network's.
func TestEdgesAreTheWeights(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		net := randmodel.Network(r, randmodel.AnyNetworkShape(r, r.IntN(3), 6))
		want := map[string]*big.Rat{}
		for i, cell := range net.Cells {
			for kind, terms := range map[Kind][]nets.Term{Input: cell.Sum.Inputs, Cell: cell.Sum.Cells} {
				for _, term := range terms {
					want[fmt.Sprintf("%s%d cell%d", kind, term.From, i)] = term.Weight
				}
			}
		}
		edges := edgeLine.FindAllStringSubmatch(must(Of(t.Context(), &omeganet.Network{Net: net}, Options{Full: true})), -1)
		if len(edges) != len(want) {
			t.Fatalf("%d edges for %d weights", len(edges), len(want))
		}
		for _, e := range edges {
			weight, size := want[e[1]+" "+e[2]], strings.TrimPrefix(e[3], "−")
			if size == "" {
				size = "1"
			}
			if must(nets.ParseNumber(size)).Cmp(new(big.Rat).Abs(weight)) != 0 || strings.Contains(e[4], "arrowhead=dot") != (weight.Sign() < 0) {
				t.Fatalf("%s stands for %v", e[0], weight)
			}
		}
	})
}

// Rules lose their numbers only if at most one of them fits at each step, a last "else" aside.
func TestUnnumberedRulesExcludeEachOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		m := randmodel.Machine(r, randmodel.AnyMachineShape(r, 2))
		for run, steps := m.Begin(), 0; steps < 50; steps++ {
			letter, rules, fitting := randmodel.Bits(r, 2), m.States[run.State].Rules, 0
			for i, rule := range rules {
				misreads := func(a turing.Action) bool {
					return a.Read != turing.Any && a.Read != run.Tapes[a.Tape].At(run.Tapes[a.Tape].Head)
				}
				if rule.When.Holds(letter) && !slices.ContainsFunc(rule.Actions, misreads) && !(i == len(rules)-1 && alwaysFits(rule)) {
					fitting++
				}
			}
			if fitting > 1 && !orderMatters(rules, bdd.New(t.Context())) {
				t.Fatalf("%d rules fit in state %d of\n%s", fitting, run.State, m)
			}
			run.Step(letter)
		}
	})
}

// ring is a machine of that many states, with two rules in each.
func ring(states int) omeganet.Model {
	text := "kind: machine\ninputs: [u]\nstart: s0\naccept: Inf(s0)\nstates:\n"
	for i := range states {
		text += fmt.Sprintf("  s%d: [{when: u, goto: s%d}, {goto: s%[1]d}]\n", i, (i+1)%states)
	}
	return open(text)
}

func TestParts(t *testing.T) {
	ctx := t.Context()
	compiled := must(open("example:balance-stack").ToNetwork(ctx))
	recognizer := must(omeganet.NewRecognizer(ctx, open("ltl:GFu"))).Network(theorem2.Real)
	layers := "kind: network\ninputs: [u]\noutputs: {y: clock_1}\nsigmoid:\n"
	for i := range 20 {
		layers += fmt.Sprintf("  clock_%d: h%[1]d\n  h%[1]d: u\n", i)
	}
	for _, c := range []struct {
		model omeganet.Model
		parts string
	}{
		{compiled, "clock control queue stacks_s"},
		{&omeganet.Network{Net: compiled.Net.WithPrecision(8)}, "clock control queue stacks"},
		{recognizer, "reader1 set1_clock set1_control set1_queue set1_stacks"},
		{must(open("example:leaky").ToMachine(ctx)), "start_0 scale_1 x_2 x_3 y_4 x_5 y_6 scale_7"},
		{open(layers), "clock h"},
		{ring(50), "rest"},
	} {
		full, overview := must(Draw(ctx, c.model, Options{Full: true})), must(Draw(ctx, c.model, Options{}))
		ids := map[string]string{}
		for _, n := range full.Nodes {
			ids[n.Name] = n.ID
		}
		var parts, covered []string
		for _, n := range overview.Nodes {
			if n.Kind != Part {
				covered = append(covered, n.ID)
				continue
			}
			parts = append(parts, n.Name)
			opened := must(Draw(ctx, c.model, Options{Part: n.Name}))
			for _, member := range n.Members {
				covered = append(covered, ids[member])
				if !slices.ContainsFunc(opened.Nodes, func(m Node) bool { return m.Name == member && m.ID == ids[member] }) {
					t.Errorf("part %s does not show %s as %s", n.Name, member, ids[member])
				}
			}
		}
		if got := strings.Join(parts, " "); got != c.parts {
			t.Errorf("the parts are %s, want %s", got, c.parts)
		}
		if slices.Sort(covered); len(covered) != len(full.Nodes) || len(slices.Compact(covered)) != len(full.Nodes) {
			t.Errorf("the overview with %s does not hold each of %d nodes once", c.parts, len(full.Nodes))
		}
	}
}

func TestOverviewCountsEveryConnectionOnce(t *testing.T) {
	compiled := must(open("example:balance-stack").ToNetwork(t.Context()))
	want, got := 0, 0
	for _, cell := range compiled.Net.Cells {
		want += len(cell.Sum.Inputs) + len(cell.Sum.Cells)
	}
	text := must(Of(t.Context(), compiled, Options{}))
	for _, inside := range regexp.MustCompile(`cells, (\d+) connections`).FindAllStringSubmatch(text, -1) {
		got += must(strconv.Atoi(inside[1]))
	}
	for _, e := range edgeLine.FindAllStringSubmatch(text, -1) {
		count := 1
		fmt.Sscanf(e[3], "(%d)", &count)
		got += count
	}
	if got != want || !strings.Contains(text, fmt.Sprintf("%d cells and %d connections", len(compiled.Net.Cells), want)) {
		t.Errorf("counted %d of %d connections in\n%s", got, want, text)
	}
}

func TestOnlyTangledGraphsUseSprings(t *testing.T) {
	for states, want := range map[int]bool{readableEdges / 2: false, readableEdges: true} {
		if text := must(Of(t.Context(), ring(states), Options{Full: true})); strings.Contains(text, "neato") != want {
			t.Errorf("a ring of %d states should use springs: %v", states, want)
		}
	}
}

func TestFalseLayoutStillDraws(t *testing.T) {
	machine := must(open("example:leaky").ToMachine(t.Context()))
	machine.Origin.(*omeganet.SweepCertificate).Layout.Read = "missing"
	if text := must(Of(t.Context(), machine, Options{})); !strings.Contains(text, "the rest") {
		t.Errorf("want the states near the start, got\n%s", text)
	}
}

func TestCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, model := range []omeganet.Model{open("example:leaky"), open("example:mixed"), open("ltl:GFa"), ring(50)} {
		if _, err := Draw(ctx, model, Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("%T: got %v", model, err)
		}
	}
}

func BenchmarkOverview(b *testing.B) {
	model := must(omeganet.NewRecognizer(b.Context(), open("example:mixed"))).Network(theorem2.Real)
	for b.Loop() {
		must(Draw(b.Context(), model, Options{}))
	}
}
