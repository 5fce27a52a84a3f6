package stacks_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/certificate/stacks"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/internal/yamldoc"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/proofs/theorem1"
	"github.com/omeganet/omeganet/proofs/theorem1/tomachine"
)

type certificate struct {
	source *turing.Machine
	target *nets.Network
	layout *stacks.Layout
}

func compile(t testing.TB, m *turing.Machine) *certificate {
	t.Helper()
	target, layout, err := theorem1.ToNetwork(m)
	if err != nil {
		t.Fatal(err)
	}
	return &certificate{m, target, layout}
}

func (c *certificate) check() error {
	return stacks.Check(context.Background(), c.source, c.target, c.layout)
}

func (c *certificate) layoutText() string {
	var w yamldoc.Writer
	c.layout.Encode(&w, c.source)
	return string(w.Bytes())
}

func (c *certificate) readBack(t testing.TB) *certificate {
	t.Helper()
	source := modeltest.Must(turing.Parse("source", c.source.String()))(t)
	node := modeltest.Must(yamldoc.Parse("layout", c.layoutText()))(t)
	return &certificate{source, modeltest.Must(nets.Parse("target", c.target.String()))(t), modeltest.Must(stacks.DecodeLayout(node, source))(t)}
}

func mustPass(t *testing.T, m *turing.Machine) {
	t.Helper()
	c := compile(t, m)
	back := c.readBack(t)
	for i, c := range []*certificate{c, back, {c.source, back.target, back.layout}, {back.source, c.target, c.layout}} {
		if err := c.check(); err != nil {
			t.Fatalf("variant %d: %v\n%.3000v", i, err, m.String())
		}
	}
}

// randomMachine draws a small machine, now and then with many rules and symbols, or with deep guards.
func randomMachine(seed int) *turing.Machine {
	r := randmodel.Seeded(uint64(seed))
	shape := randmodel.AnyMachineShape(r, r.IntN(4))
	if seed%5 == 0 {
		shape.Tapes, shape.Symbols, shape.Rules = randmodel.Between(r, 1, 3), randmodel.Between(r, 1, 6), 12
	}
	m := randmodel.Machine(r, shape)
	if seed%3 == 0 {
		for q := range m.States {
			rules := slices.Clone(m.States[q].Rules)
			rules[0].When = randmodel.Formula(r, shape.Inputs, 5)
			if _, later, err := turing.Shadowed(rules); err == nil && later < 0 {
				m.States[q].Rules = rules
			}
		}
	}
	return m
}

func machineOfNetwork(t testing.TB, seed uint64, shape randmodel.NetworkShape) *turing.Machine {
	m, _, err := tomachine.Compile(randmodel.Network(randmodel.Seeded(seed), shape))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// manyRules has one state whose rules compare that many bits of input with each number in turn.
func manyRules(bits int) *turing.Machine {
	m := &turing.Machine{Inputs: randmodel.Names("u", bits), States: []turing.State{{Name: "p"}, {Name: "q"}}}
	for i, letter := range automata.Alphabet(bits) {
		m.States[0].Rules = append(m.States[0].Rules, turing.Rule{When: automata.Minterm(letter), Goto: i % 2, Stay: i%3 == 0})
	}
	m.Accept = automata.TableCondition([][]int{{0}}, automata.Var)
	return m
}

func TestRandomMachinesPass(t *testing.T) {
	for seed := range 200 {
		mustPass(t, randomMachine(seed))
	}
}

func TestKnownMachinesPass(t *testing.T) {
	files := modeltest.Must(filepath.Glob(modeltest.Path("machines/*.yaml")))(t)
	if len(files) == 0 {
		t.Fatal("no machines under testdata")
	}
	for _, file := range files {
		mustPass(t, modeltest.Machine(t, "machines/"+filepath.Base(file)))
	}
}

func TestMachinesOfNetworksPass(t *testing.T) {
	for seed := range uint64(6) {
		mustPass(t, machineOfNetwork(t, seed, randmodel.AnyNetworkShape(randmodel.Seeded(seed), 2, 3)))
	}
}

func TestAwkwardMachinesPass(t *testing.T) {
	for _, text := range []string{
		`inputs: [u], tapes: [t], start: q, states: {q: []}, accept: "true"`,
		`start: q, states: {q: [{goto: q}]}, accept: []`,
		`start: q, states: {q: [{goto: q}]}, accept: "false"`,
		`start: q, states: {q: [{goto: q}]}, accept: Inf(true) & (Inf(false) | Inf(q) & Fin(!q))`,
		`inputs: [u, v], start: q, accept: Inf(p), states: {
			q: [{when: u & u & (v | !v), goto: p}, {when: "!(u | v)", goto: q}, {when: v, goto: p}],
			p: [{when: "!(u & !u) & !v", stay: true, goto: q}, {goto: p}],
			never: [{when: "false", goto: q}], opposed: [{when: (u | v) & !(u | v), goto: q}]}`,
		`inputs: [u, v], start: q, accept: Inf(q), states: {q: [{when: u | v & !v, goto: q}]}`,
		`inputs: [halted, "a: b"], tapes: ["#"], start: halted, accept: 'Inf(halted) & Fin("true")', states: {
			halted: [{when: '"a: b" | halted', write: {"#": "x, y"}, goto: "true"}], "true": [{read: {"#": z}, goto: halted}]}`,
	} {
		mustPass(t, modeltest.Machine(t, "{kind: machine, "+text+"}"))
	}
	mustPass(t, manyRules(7))
	m := randmodel.Machine(randmodel.Seeded(2), randmodel.MachineShape{Inputs: 1, States: 115, Rules: 2})
	var rows [][]int
	for state := 0; state < 110; state += 2 {
		rows = append(rows, []int{state, state + 1})
	}
	m.Accept = automata.TableCondition(rows, automata.Var)
	mustPass(t, m)
}

func TestOrderDoesNotMatter(t *testing.T) {
	c := compile(t, modeltest.Machine(t, example))
	hidden := c.target.Hidden()
	slices.Reverse(c.target.Cells[:hidden])
	for i := range c.target.Cells {
		sum := &c.target.Cells[i].Sum
		for j := range sum.Cells {
			sum.Cells[j].From = hidden - 1 - sum.Cells[j].From
		}
		slices.Reverse(sum.Cells)
	}
	slices.Reverse(c.layout.States)
	slices.Reverse(c.layout.Queue.Tracks)
	slices.Reverse(c.layout.Tapes[0].Left)
	if err := c.check(); err != nil {
		t.Fatal(err)
	}
}

func TestCheckObeysItsContext(t *testing.T) {
	c := compile(t, modeltest.Machine(t, example))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := stacks.Check(ctx, c.source, c.target, c.layout); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
}

func TestDamagedLayoutFiles(t *testing.T) {
	c := compile(t, modeltest.Machine(t, example))
	for _, edit := range [][2]string{{"start:", "begin:"}, {"start: ", "start: -"}, {"bit: u", "bit: w"}, {"window: [", "window: [x, "}, {"base: 8", "base: x"}} {
		node := modeltest.Must(yamldoc.Parse("layout", strings.Replace(c.layoutText(), edit[0], edit[1], 1)))(t)
		if _, err := stacks.DecodeLayout(node, c.source); err == nil {
			t.Errorf("%q is read", edit[1])
		}
	}
}

func BenchmarkCheck(b *testing.B) {
	run := func(name string, machines ...*turing.Machine) {
		var all []*certificate
		states, tapes, cells := 0, 0, 0
		for _, m := range machines {
			c := compile(b, m)
			all, states, tapes, cells = append(all, c), states+len(m.States), tapes+len(m.Tapes), cells+len(c.target.Cells)
		}
		b.Run(fmt.Sprintf("%s/states=%d/tapes=%d/cells=%d", name, states, tapes, cells), func(b *testing.B) {
			for b.Loop() {
				for _, c := range all {
					if err := c.check(); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
	var small []*turing.Machine
	for seed := range 200 {
		small = append(small, randomMachine(seed))
	}
	run("200 small", small...)
	for _, cells := range []int{10, 40} {
		run("of a network", machineOfNetwork(b, 1, randmodel.NetworkShape{Inputs: 2, Sigmoid: cells, Outputs: 2, FanIn: 4, Denominator: 8, Spread: 8}))
	}
	run("4096 rules in a state", manyRules(12))
}

const example = `
kind: machine
inputs: [u, v]
tapes: [t]
start: p
states:
  p:
    - {when: u, read: {t: _}, write: {t: a}, move: {t: R}, goto: q}
    - {when: u | v, write: {t: b}, goto: p}
    - {move: {t: L}, goto: p}
  q:
    - {when: "!u", stay: true, move: {t: L}, goto: p}
    - {read: {t: a}, goto: q}
accept: Inf(p) & Fin(q)
`
