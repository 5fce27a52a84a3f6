package sweeps_test

import (
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"testing"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/certificate/sweeps"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

// mutator changes one thing in a certificate.
type mutator struct {
	*certificate
	r randmodel.Source
}

func pick[T any](r randmodel.Source, list []T) *T {
	if len(list) == 0 {
		return new(T)
	}
	return &list[r.IntN(len(list))]
}

// rearranged returns a list with one item dropped, repeated elsewhere, or swapped with another.
func rearranged[T any](r randmodel.Source, list []T) []T {
	if len(list) == 0 {
		return list
	}
	list, i, j := slices.Clone(list), r.IntN(len(list)), r.IntN(len(list))
	switch r.IntN(3) {
	case 0:
		return slices.Delete(list, i, i+1)
	case 1:
		return slices.Insert(list, j, list[i])
	}
	list[i], list[j] = list[j], list[i]
	return list
}

func (m mutator) nudge() int        { return *pick(m.r, []int{-2, -1, 1, 2}) }
func (m mutator) anyTape() string   { return pick(m.r, m.target.Tapes).Name }
func (m mutator) anyState() string  { return pick(m.r, m.target.States).Name }
func (m mutator) oneOf(f ...func()) { (*pick(m.r, f))() }

// someState favours the few states outside the sweeps.
func (m mutator) someState() *turing.State {
	if randmodel.OneIn(m.r, 4) {
		first, last := m.state(m.layout.Boundary), m.state(m.layout.Step[0].State)
		return &m.target.States[*pick(m.r, []int{m.state(m.layout.Read), first, first + m.r.IntN(last-first), first + m.r.IntN(last-first)})]
	}
	return pick(m.r, m.target.States)
}

func (m mutator) partOfRule() {
	rule := pick(m.r, m.someState().Rules)
	action := func() *turing.Action {
		if len(rule.Actions) == 0 || randmodel.OneIn(m.r, 5) {
			return m.action(rule, m.anyTape())
		}
		return pick(m.r, rule.Actions)
	}
	another := func(old turing.Symbol) turing.Symbol { return (old+2+turing.Symbol(m.r.IntN(3)))%4 - 1 }
	m.oneOf(
		func() { rule.Stay = !rule.Stay },
		func() { rule.Goto = m.r.IntN(len(m.target.States)) },
		func() { rule.Goto += m.nudge() },
		func() { rule.When = randmodel.Formula(m.r, max(1, len(m.target.Inputs)), 1) },
		func() { rule.Actions = rearranged(m.r, rule.Actions) },
		func() { action().Tape += m.nudge() },
		func() { a := action(); a.Read = another(a.Read) },
		func() { a := action(); a.Write = another(a.Write) },
		func() { a := action(); a.Move = (a.Move+2+turing.Move(m.r.IntN(2)))%3 - 1 },
	)
}

func (m mutator) listOfRules() {
	state := m.someState()
	m.oneOf(
		func() { state.Rules = rearranged(m.r, state.Rules) },
		func() {
			state.Rules = slices.Insert(state.Rules, m.r.IntN(len(state.Rules)+1), *pick(m.r, m.someState().Rules))
		},
	)
}

func (m mutator) startState() { m.target.Start = 1 + m.r.IntN(len(m.target.States)-1) }

func (m mutator) network() {
	cell := pick(m.r, m.source.Cells)
	shift := func(weight **big.Rat) {
		if *weight != nil {
			*weight = new(big.Rat).Add(*weight, new(big.Rat).SetFrac(big.NewInt(int64(m.nudge())), cell.Sum.Denominator()))
		}
	}
	m.oneOf(
		func() { shift(&cell.Sum.Bias) },
		func() { shift(&pick(m.r, cell.Sum.Cells).Weight) },
		func() { shift(&pick(m.r, cell.Sum.Inputs).Weight) },
		func() { pick(m.r, cell.Sum.Cells).From += m.nudge() },
		func() { cell.Initial = big.NewRat(int64(m.r.IntN(7)), 6) },
		func() { cell.Kind = (cell.Kind + 1 + nets.Kind(m.r.IntN(2))) % 3 },
		func() { m.source.Rounded = !m.source.Rounded },
		func() { m.source.Rounded, m.source.Precision = true, m.source.Precision+m.nudge() },
	)
}

func (m mutator) condition(c *automata.Condition, anyAtom func() automata.Formula) {
	if c.Table != nil && !randmodel.OneIn(m.r, 3) {
		rows := slices.Clone(c.Table.Rows)
		m.oneOf(
			func() { rows = rearranged(m.r, rows) },
			func() { *pick(m.r, rows) = randmodel.Marks(m.r, c.Sets) },
			func() { rows = append(rows, randmodel.Marks(m.r, c.Sets)) },
		)
		c.Table = automata.NewTable(rows)
		return
	}
	part := &c.Formula
	for len(part.Args) > 0 && !randmodel.OneIn(m.r, 3) {
		part.Args = slices.Clone(part.Args) // the two conditions share their parts
		part = pick(m.r, part.Args)
	}
	m.oneOf(
		func() { *pick(m.r, c.Atoms) = anyAtom() },
		func() { *part = automata.Not(*part) },
		func() { part.Args = rearranged(m.r, part.Args) },
	)
}

func (m mutator) meaningful() {
	m.condition(m.source.Meaningful, func() automata.Formula { return randmodel.Formula(m.r, m.source.Count(nets.Output), 1) })
}

func (m mutator) accept() {
	m.condition(&m.target.Accept, func() automata.Formula {
		return automata.Var(m.state(*pick(m.r, append([]string{m.someState().Name}, m.layout.Marks...))))
	})
}

func (m mutator) names() {
	l := m.layout
	m.oneOf(
		func() { l.Scale = m.anyTape() },
		func() { pick(m.r, l.Cells).Tape = m.anyTape() },
		func() { cell := pick(m.r, l.Cells); cell.Scaled = !cell.Scaled },
		func() { l.Cells = rearranged(m.r, l.Cells) },
		func() { l.Boundary = m.someState().Name },
		func() { l.Read = m.anyState() },
		func() { *pick(m.r, l.Marks) = m.someState().Name },
		func() { l.Marks = rearranged(m.r, l.Marks) },
		func() { pick(m.r, l.Step).State = m.anyState() },
	)
}

func (m mutator) sweep() {
	list := *pick(m.r, []*[]sweeps.Sweep{&m.layout.Start, &m.layout.Step, &m.layout.Step, &m.layout.Step})
	sweep := pick(m.r, *list)
	term := pick(m.r, sweep.Terms)
	m.oneOf(
		func() { *list = rearranged(m.r, *list) },
		func() { sweep.To = m.anyTape() },
		func() { sweep.Constant = new(big.Int).Add(sweep.Constant, big.NewInt(int64(m.nudge()))) },
		func() { sweep.Divisor += m.nudge() },
		func() { sweep.Terms = rearranged(m.r, sweep.Terms) },
		func() { term.Weight += m.nudge() },
		func() { term.Tape = m.anyTape() },
		func() {
			term.Gate = *pick(m.r, []sweeps.Gate{{}, {Flag: m.anyTape()}, {Input: *pick(m.r, m.source.Inputs)}})
		},
	)
}

// text shows all that a mutation can change in the source and the layout, and works on malformed models too.
func (c *certificate) text() string {
	return fmt.Sprint(c.source.Cells, c.source.Rounded, c.source.Precision, c.source.Meaningful.Atoms, c.source.Meaningful.AsFormula(), *c.layout)
}

// TestMutants holds every mutant that passes to an oracle that knows nothing of the checker.
func TestMutants(t *testing.T) {
	const each = 250
	originals := map[int]*certificate{}
	for index, kind := range []struct {
		name      string
		mutate    func(mutator)
		contracts bool // whether the rules are taken on trust
	}{
		{"part of a rule", mutator.partOfRule, false},
		{"list of rules", mutator.listOfRules, false},
		{"start state", mutator.startState, false},
		{"network", mutator.network, false},
		{"meaningful", mutator.meaningful, false},
		{"accept", mutator.accept, false},
		{"names in the layout", mutator.names, false},
		{"sweep in the layout", mutator.sweep, false},
		{"sweep with rules to match", mutator.sweep, true},
	} {
		passed := 0
		for seed, made := 0, 0; made < each; seed++ {
			if originals[seed] == nil {
				originals[seed] = compile(t, randomNetwork(seed))
			}
			original := originals[seed]
			m := mutator{compile(t, randomNetwork(seed)), randmodel.Seeded(uint64(1_000_000*(index+1) + seed))}
			if kind.mutate(m); m.text() == original.text() && reflect.DeepEqual(m.target, original.target) {
				continue
			}
			made++
			check, oracle := m.check, m.simulate
			if kind.contracts {
				check, oracle = m.checkContracts, m.evaluate
			}
			if check() != nil {
				continue
			}
			passed++
			if err := oracle(randmodel.Word(m.r, len(m.source.Inputs), 16)); err != nil {
				t.Fatalf("%s, seed %d: the mutant passes, but %v", kind.name, seed, err)
			}
		}
		if t.Logf("%s: %d of %d mutants pass, and are harmless", kind.name, passed, each); passed == each {
			t.Errorf("%s: no mutant is refused", kind.name)
		}
	}
}

func TestOraclesCanFail(t *testing.T) {
	word := automata.Word{"10", "00", "10", "10", "00", "00"}
	c := compile(t, modeltest.Network(t, specimen))
	if err := errors.Join(c.simulate(word), c.evaluate(word)); err != nil {
		t.Fatal(err)
	}
	if c.target.Accept.Formula = automata.Not(c.target.Accept.Formula); c.simulate(word) == nil {
		t.Error("a negated condition goes unseen")
	}
	c = compile(t, c.source)
	if c.source.Cells[0].Sum.Bias = big.NewRat(1, 8); c.simulate(word) == nil || c.evaluate(word) == nil {
		t.Error("a changed bias goes unseen")
	}
}
