package recognizer_test

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/language"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/proofs/theorem2"
)

// mutator changes one thing in a claim.
type mutator struct {
	randmodel.Source
	*claim
}

func pick[T any](r randmodel.Source, items []T) T { return items[r.IntN(len(items))] }

func (m mutator) amount() *big.Rat {
	return big.NewRat(pick(m, []int64{-4, -1, 1, 2}), pick(m, []int64{1, 1, 2, 3, 1 << 30}))
}

// anyCell favours the readers and outputs, which are few.
func (m mutator) anyCell() string {
	return pick(m, pick(m, [][]string{m.Rational.CellNames(), pick(m, m.layout.Sets).Reader, m.Rational.CellNames(), m.Rational.OutputNames()}))
}

// besides returns a set other than the one with that number.
func (m mutator) besides(set int) language.Set {
	if randmodel.OneIn(m, 3) {
		return m.source.Sets[(set+1)%len(m.source.Sets)]
	}
	return language.NewTable(m.source.Inputs, [][]automata.Word{{randmodel.Word(m, 1, m.IntN(3))}})
}

func (m mutator) oldWeight() {
	name, from := m.anyCell(), []string{""}
	for _, term := range m.cell(name).Sum.Cells {
		from = append(from, m.Rational.Cells[term.From].Name)
	}
	m.add(name, m.amount(), pick(m, from))
}

func (m mutator) newWeight() {
	m.add(m.anyCell(), m.amount(), pick(m, []string{m.anyCell(), m.anyCell(), m.anyCell(), "u"}))
}

func (m mutator) namedWeight() {
	switch set := m.IntN(len(m.Weights)); m.IntN(3) {
	case 0:
		m.Weights[set].Evolving = !m.Weights[set].Evolving
	case 1:
		m.Products[set].Sum = nets.NewSum(nil, nil, m.amount())
	default:
		m.Products = append(m.Products, nets.Product{Cell: m.index(m.anyCell()), Times: []int{set}, Sum: nets.NewSum(nil, nil, m.amount())})
	}
}

func (m mutator) initial() { m.cell(m.anyCell()).Initial = big.NewRat(1, 1) }

func (m mutator) encodes() {
	set := m.IntN(len(m.Weights))
	m.Weights[set].Code = language.NewCode(m.besides(set))
}

func (m mutator) sourceSet() {
	set := m.IntN(len(m.source.Sets))
	m.source.Sets[set] = m.besides(set)
}

func (m mutator) formula() { m.source.Formula = randmodel.Formula(m, len(m.source.Sets), 2) }

func (m mutator) condition() {
	if condition := m.Rational.Meaningful; randmodel.OneIn(m, 2) {
		condition.Formula = randmodel.Formula(m, condition.Sets, 2)
	} else {
		condition.Atoms[m.IntN(condition.Sets)] = randmodel.Formula(m, len(m.Rational.OutputNames()), 2)
	}
}

func (m mutator) layoutEntry() {
	set, machine := &m.layout.Sets[m.IntN(len(m.layout.Sets))], m.layout.Machine
	other, state := pick(m, m.layout.Sets), &machine.States[m.IntN(len(machine.States))]
	entry := pick(m, []*string{
		&m.layout.Spent, &set.Name, &set.Weight, &set.Bit, &set.Prefix, &set.Output, &set.Reader[m.IntN(len(set.Reader))],
		&machine.Halted, &state.Cell, &state.Fits[m.IntN(len(state.Fits))],
	})
	names := []string{other.Name, other.Weight, other.Bit, other.Prefix, "", m.anyCell(), strings.TrimPrefix(m.anyCell(), set.Prefix)}
	*entry = pick(m, slices.DeleteFunc(names, func(name string) bool { return name == *entry }))
}

// harm compares a claim with the true recognizer of the source that it now has: the codes, the sets' outputs tick by
// tick, and the verdict on each attractor that pulses could make.
func harm(t *testing.T, c *claim, r randmodel.Source) error {
	const ticks = 400
	truth, sets := build(t, c.source, theorem2.Evolving), len(c.source.Sets)
	for i, weight := range truth.Weights {
		if !slices.Equal(modeltest.Must(weight.Code.Bits(t.Context(), ticks))(t), modeltest.Must(c.Weights[i].Code.Bits(t.Context(), ticks))(t)) {
			return fmt.Errorf("%s has other bits", weight.Name)
		}
	}
	// Both sets pulse early on a stream that begins so.
	stream := automata.Lasso{Prefix: automata.Word{"1", "1"}, Cycle: randmodel.Word(r, 1, 3)}
	got := modeltest.Must(theorem2.Outputs(t.Context(), c.Network, stream, ticks))(t)
	for tick, want := range modeltest.Must(theorem2.Outputs(t.Context(), truth.Network, stream, ticks))(t) {
		if got[tick][:sets] != want[:sets] {
			return fmt.Errorf("on %v the outputs part at tick %d", stream, tick)
		}
	}
	states := automata.Alphabet(sets + 1)
	for chosen := range 1 << (len(states) - 1) {
		attractor := []automata.Bits{states[0]}
		for i, state := range states[1:] {
			if chosen>>i&1 == 1 {
				attractor = append(attractor, state)
			}
		}
		recurs := func(set int) bool {
			return slices.ContainsFunc(attractor, func(s automata.Bits) bool { return s.Has(set) })
		}
		if c.Rational.Meaningful.AcceptsAttractor(attractor) != c.source.Formula.Eval(recurs) {
			return fmt.Errorf("the attractor %v is misjudged", attractor)
		}
	}
	return nil
}

func TestMutantsFailOrAreHarmless(t *testing.T) {
	mutations := []func(mutator){
		mutator.oldWeight, mutator.newWeight, mutator.namedWeight, mutator.initial, mutator.encodes,
		mutator.sourceSet, mutator.formula, mutator.condition, mutator.layoutEntry,
	}
	l, passed, harmful := parse(t, twoSets), 0, make([]bool, len(mutations))
	const mutants = 1008
	for seed := range mutants {
		r, kind := randmodel.Seeded(uint64(seed)), seed%len(mutations)
		c := build(t, l, pick(r, []theorem2.Weights{theorem2.Real, theorem2.Evolving}))
		mutations[kind](mutator{r, c})
		if c.check(t.Context()) != nil {
			harmful[kind] = harmful[kind] || kind < len(mutations)-1 && harm(t, c, r) != nil
			continue
		}
		passed++
		if err := harm(t, c, r); err != nil {
			t.Errorf("mutant %d passes, but %v", seed, err)
		}
	}
	t.Logf("%d of %d mutants pass", passed, mutants)
	// A layout is no part of the network, so a change to it does no harm.
	if blind := slices.Index(harmful[:len(mutations)-1], false); blind >= 0 {
		t.Errorf("no harm was ever seen from mutation %d", blind)
	}
}
