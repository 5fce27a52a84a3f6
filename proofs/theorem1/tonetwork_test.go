package theorem1_test

import (
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/proofs/theorem1"
)

func ExampleToNetwork() {
	machine, _ := turing.Parse("flip.yaml", `
kind: machine
inputs: [u]
start: even
states:
  even: [{when: u, goto: odd}]
  odd: [{goto: even}]
accept: Fin(!odd)`)
	network, layout, _ := theorem1.ToNetwork(machine)
	fmt.Println(network.Strict(), layout.Start, network.Meaningful.Format(network.OutputNames()))
	// Output: true 8 Fin(!odd) & Fin(halted)
}

// mustJudgeAlike compares the conditions on one set of recurring states, with and without halting.
func (c compiled) mustJudgeAlike(t rapid.TB, shown []automata.Bits, recurring automata.Marks) {
	t.Helper()
	stateMarks := c.machine.Accept.StateMarks(len(c.machine.States))
	var marks automata.Marks
	var attractor []automata.Bits
	for state := range recurring.All() {
		marks.AddAll(stateMarks[state])
		attractor = append(attractor, shown[state])
	}
	if want := c.machine.Accept.Accepts(marks); c.network.Meaningful.AcceptsAttractor(attractor) != want {
		t.Fatalf("the attractor %v should be judged %v\n%v", attractor, want, c.machine)
	}
	if c.network.Meaningful.AcceptsAttractor(shown[len(shown)-1:]) {
		t.Fatalf("halting is meaningful\n%v", c.machine)
	}
	if (c.network.Meaningful.Table == nil) != (c.machine.Accept.Table == nil) {
		t.Fatal("a table must stay a table, and a formula a formula")
	}
}

func TestConditionsCorrespondOnEverySetOfStates(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		c := compile(t, randmodel.Machine(r, randmodel.MachineShape{States: randmodel.Between(r, 1, 6), Rules: 1}))
		shown := c.shown()
		for set := uint64(1); set < 1<<len(c.machine.States); set++ {
			c.mustJudgeAlike(t, shown, automata.Marks{set})
		}
	})
}

func TestLargeTablesHaveFewOutputs(t *testing.T) {
	const listed = 110
	r := randmodel.Seeded(2)
	m := randmodel.Machine(r, randmodel.MachineShape{Inputs: 1, States: listed + 5, Rules: 2})
	var rows [][]int
	for state := 0; state < listed; state += 2 {
		rows = append(rows, []int{state, state + 1})
	}
	m.Accept = automata.TableCondition(rows, automata.Var)
	c := compile(t, m)
	if outputs := c.network.Count(nets.Output); outputs != 11+11+1 {
		t.Fatalf("%d outputs", outputs)
	}
	shown := c.shown()
	for first := range m.States {
		for second := range first + 1 {
			c.mustJudgeAlike(t, shown, automata.MarksOf(first, second))
		}
	}
	c.mustSimulate(t, r, 40)
}

// mustSurviveFiles writes and reads both models, after which the same layout must still fit them.
func (c compiled) mustSurviveFiles(t rapid.TB, r randmodel.Source) {
	t.Helper()
	network := modeltest.Must(nets.Parse("network", c.network.String()))(t)
	if network.String() != c.network.String() {
		t.Fatalf("wrote\n%v\nand read\n%v", c.network, network)
	}
	compiled{modeltest.Machine(t, c.machine.String()), network, c.layout}.mustSimulate(t, r, 20)
}

func TestLayoutSurvivesFiles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		compile(t, randmodel.Machine(r, randmodel.AnyMachineShape(r, r.IntN(3)))).mustSurviveFiles(t, r)
	})
}

func TestAwkwardMachines(t *testing.T) {
	for name, text := range map[string]string{
		"no rules at all": `{inputs: [u], tapes: [t], start: q, states: {q: []}, accept: "true"}`,
		"no inputs":       `{tapes: [t], start: q, states: {q: [{write: {t: a}, move: {t: L}, goto: q}]}, accept: Fin(!q)}`,
		"an empty table":  `{start: q, states: {q: [{goto: q}]}, accept: []}`,
		"constant and repeated guards": `{inputs: [u, v], start: q, accept: Inf(p), states: {
			q: [{when: u & u & (v | !v), goto: p}, {when: "!(u | v)", goto: q}, {when: v, goto: p}],
			p: [{when: "!(u & !u) & !v", stay: true, goto: q}, {goto: p}],
			never: [{when: "false", goto: q}]}}`,
		"an input whose weights cancel": `{inputs: [u, v], start: q, accept: Inf(q), states: {q: [{when: u | v & !v, goto: q}]}}`,
		"a symbol never written": `{inputs: [u], tapes: [t], start: q, accept: Inf(q), states: {
			q: [{read: {t: z}, goto: q}, {when: u, move: {t: R}, write: {t: a}, goto: q}, {move: {t: L}, goto: q}]}}`,
		"names that clash": `{inputs: [halted, halted_2, q, clock_on], tapes: [goto, "goto_left"], start: halted,
			accept: 'Inf(halted) & Fin(q | "true" | "a b")', states: {
			halted: [{when: q, write: {goto: "x y"}, move: {goto_left: L}, goto: left}, {goto: q}],
			q: [{when: halted | clock_on, goto: "true"}, {goto: halted}],
			left: [{goto: "a b"}], "a b": [{goto: halted}], "true": [{when: "!halted_2", goto: q}, {goto: left}]}}`,
	} {
		t.Run(name, func(t *testing.T) {
			c, r := compile(t, modeltest.Machine(t, "{kind: machine, "+text[1:])), randmodel.Seeded(3)
			for range 8 {
				c.mustSurviveFiles(t, r)
			}
			c.mustJudgeAlike(t, c.shown(), automata.MarksOf(0))
		})
	}
}

// A checker relies on these two facts about the wiring, which no run shows.
func TestRegistersAreReadWholeAndArrivingCellsFeedForward(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := compile(t, anyMachine(modeltest.Source(t)))
		names, arriving := c.network.CellNames(), c.layout.Queue.Arriving
		for _, cell := range c.network.Cells {
			weights := map[string]string{}
			for _, term := range cell.Sum.Cells {
				weights[names[term.From]] = term.Weight.RatString()
				if at := slices.Index(arriving, cell.Name); at >= 0 && !slices.Contains(arriving[:at], names[term.From]) {
					t.Fatalf("%s reads %s", cell.Name, names[term.From])
				}
			}
			for _, register := range c.registers() {
				if slices.ContainsFunc(register, func(part string) bool { return weights[part] != weights[register[0]] }) {
					t.Fatalf("%s reads the cells of %v unequally", cell.Name, register)
				}
			}
		}
	})
}

func TestInputsMayHaveTheNameOfAnyCell(t *testing.T) {
	m := modeltest.Machine(t, "machines/balance.yaml")
	for range 2 {
		m.Inputs = append(m.Inputs, compile(t, m).network.CellNames()...)
	}
	compile(t, m).mustSurviveFiles(t, randmodel.Seeded(4))
}

// ladder returns a machine of one state whose rule i asks for input i. Any set of them may fit.
func ladder(rules int) *turing.Machine {
	m := &turing.Machine{
		Inputs: randmodel.Names("u", rules),
		Tapes:  []turing.Tape{{Name: "t", Symbols: append([]string{turing.BlankName}, randmodel.Names("s", rules)...)}},
		States: []turing.State{{Name: "q"}},
	}
	for i := range rules {
		action := turing.Action{Read: turing.Any, Write: turing.Symbol(i + 1), Move: turing.Move(i%3 - 1)}
		m.States[0].Rules = append(m.States[0].Rules, turing.Rule{When: automata.Var(i), Actions: []turing.Action{action}})
	}
	return m
}

func TestFirstRuleOutvotesAllLaterOnes(t *testing.T) {
	const rules = 70 // more than a machine word of shares
	var stream automata.Lasso
	for first := range rules {
		stream.Cycle = append(stream.Cycle, automata.MakeBits(rules, func(i int) bool { return i >= first }))
	}
	if err := compile(t, ladder(rules)).simulate(stream, rules); err != nil {
		t.Fatal(err)
	}
}

func weights(n *nets.Network) int {
	count := 0
	for _, cell := range n.Cells {
		count += len(cell.Sum.Inputs) + len(cell.Sum.Cells)
	}
	return count
}

// fileSize counts what a machine's file mentions: states, rules, tapes, symbols, actions and guards.
func fileSize(m *turing.Machine) int {
	size := len(m.States)
	for _, tape := range m.Tapes {
		size += 1 + len(tape.Symbols)
	}
	for _, state := range m.States {
		for _, rule := range state.Rules {
			size += 1 + len(rule.Actions) + len(rule.When.Variables())
		}
	}
	return size
}

func TestSizeIsLinear(t *testing.T) {
	random := func(states, tapes, symbols int) *turing.Machine {
		return randmodel.Machine(randmodel.Seeded(5), randmodel.MachineShape{Inputs: 2, States: states, Tapes: tapes, Symbols: symbols, Rules: 4})
	}
	for name, family := range map[string]func(n int) *turing.Machine{
		"states":                    func(n int) *turing.Machine { return random(n, 2, 3) },
		"tapes":                     func(n int) *turing.Machine { return random(3, n, 3) },
		"states and symbols":        func(n int) *turing.Machine { return random(n, 1, n) },
		"rules, guards and symbols": ladder,
	} {
		for _, n := range []int{10, 100, 1000} {
			m := family(n)
			network, size := compile(t, m).network, fileSize(m)
			if len(network.Cells) > 12*size || weights(network) > 30*size {
				t.Errorf("%d %s: %d cells and %d weights for a machine of size %d", n, name, len(network.Cells), weights(network), size)
			}
		}
	}
}

func TestTwoRulesOnEightTapes(t *testing.T) {
	// The most symbols that two rules can mention.
	m := &turing.Machine{Inputs: []string{"u"}, States: []turing.State{{Name: "q", Rules: []turing.Rule{{When: automata.Var(0)}, {}}}}}
	for tape, name := range randmodel.Names("t", 8) {
		m.Tapes = append(m.Tapes, turing.Tape{Name: name, Symbols: []string{"_", "a", "b", "c", "d", "unused"}})
		for i := range m.States[0].Rules {
			rule := &m.States[0].Rules[i]
			rule.Actions = append(rule.Actions, turing.Action{Tape: tape, Read: turing.Symbol(1 + 2*i), Write: turing.Symbol(2 + 2*i), Move: turing.Move(2*i - 1)})
		}
	}
	cells := len(compile(t, m).network.Cells)
	t.Logf("%d cells", cells)
	if cells >= 600 {
		t.Fatalf("%d cells", cells)
	}
}

func TestLimits(t *testing.T) {
	deep := ladder(2000)
	guard := &deep.States[0].Rules[0].When
	for i := range 600 {
		*guard = automata.Not(automata.And(automata.Var(i), *guard))
	}
	for want, m := range map[string]*turing.Machine{"4097 rules": ladder(theorem1.MaxRulesPerState + 1), "600 deep": deep} {
		if _, _, err := theorem1.ToNetwork(m); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %s", err, want)
		}
	}
}

func TestCompilingIsRepeatableAndLeavesTheMachineAlone(t *testing.T) {
	m := modeltest.Machine(t, "machines/balance-stack.yaml")
	before, first, second := m.String(), compile(t, m), compile(t, m)
	if m.String() != before || first.network.String() != second.network.String() || !reflect.DeepEqual(first.layout, second.layout) {
		t.Fatal("two compilations differ")
	}
}

// The comparison above is worth something only if it notices a damaged network.
func TestSimulationNoticesEveryInvertedCell(t *testing.T) {
	c := compile(t, modeltest.Machine(t, "machines/balance-stack.yaml"))
	stream := modeltest.Lasso(t, "(110001)", c.machine.Inputs)
	for i, cell := range c.network.Cells {
		network := *c.network
		network.Cells = slices.Clone(network.Cells)
		network.Cells[i].Sum = nets.Total(nets.NewSum(nil, nil, big.NewRat(1, 1)), cell.Sum.Times(big.NewRat(-1, 1)))
		if (compiled{c.machine, &network, c.layout}).simulate(stream, 20) == nil {
			t.Errorf("inverting %s went unnoticed", cell.Name)
		}
	}
}

func BenchmarkToNetwork(b *testing.B) {
	for _, states := range []int{20, 20_000} {
		m := randmodel.Machine(randmodel.Seeded(6), randmodel.MachineShape{Inputs: 2, States: states, Tapes: 24, Symbols: 3, Rules: 4})
		b.Run(fmt.Sprint(states, "states"), func(b *testing.B) {
			var network *nets.Network
			for b.Loop() {
				network = compile(b, m).network
			}
			b.ReportMetric(float64(len(network.Cells)), "cells")
			b.ReportMetric(float64(weights(network)), "weights")
		})
	}
}
