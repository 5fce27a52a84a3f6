package wagner_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"testing"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/wagner"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// parity lets the least mark decide; a cycle with none counts as having the last.
func parity(sets int, evenAccepts bool) automata.Acceptance {
	formula := automata.True()
	if (sets%2 == 1) != evenAccepts {
		formula = automata.False()
	}
	for mark := sets - 2; mark >= 0; mark-- {
		if (mark%2 == 0) == evenAccepts {
			formula = automata.Or(automata.Var(mark), formula)
		} else {
			formula = automata.And(automata.Literal(mark, false), formula)
		}
	}
	return automata.Acceptance{Sets: sets, Formula: formula}
}

// spread gives a state one edge for each arrow, and the last arrow all the letters that are left.
func spread(b *automata.Builder, arrows []arrow) {
	for i, letter := range automata.Alphabet(len(b.Inputs)) {
		arrow := arrows[min(i, len(arrows)-1)]
		b.AddEdge(automata.Minterm(letter).Diagram(b.Letters), int32(arrow.to), b.MarkSet(arrow.marks))
	}
}

// canonical builds Wagner's complete automaton for a degree: a state with n+1 alternating loops for
// each chain, in the shape of the tree.
func canonical(degree wagner.Ordinal, side wagner.Side) *automata.Automaton {
	type place struct {
		term, chains int // the chains that are left in the term, this one included
		accepts      bool
	}
	sets := degree[0].Exponent + 2
	e := automata.NewExplorer[place](context.Background(), randmodel.Names("u", bits.Len(uint(sets))), parity(sets, true), math.MaxInt)
	reach := func(p place) arrow { return arrow{to: int(e.Reach(fmt.Append(nil, p), func() place { return p }))} }
	enter := func(term int, accepts bool) arrow { return reach(place{term, degree[term].Coefficient, accepts}) }
	if e.Start = []int32{0}; side == wagner.Both {
		reach(place{term: len(degree)})
	} else {
		enter(len(degree)-1, side == wagner.Accepting)
	}
	a, _ := e.Run(func(p place) error { // nothing limits it
		var arrows []arrow
		if p.term < len(degree) {
			innermost := degree[p.term].Exponent
			outermost := 0
			if (innermost%2 == 0) != p.accepts {
				outermost = 1
			}
			for loop := range innermost + 1 {
				arrows = append(arrows, arrow{to: e.Nodes(), marks: automata.MarksOf(outermost + loop)})
			}
		}
		if p.chains > 1 {
			arrows = append(arrows, reach(place{p.term, p.chains - 1, !p.accepts}))
		} else if p.term > 0 {
			arrows = append(arrows, enter(p.term-1, true), enter(p.term-1, false))
		}
		spread(e.Builder, arrows)
		return nil
	})
	return a
}

func TestCanonicalAutomata(t *testing.T) {
	for code := 1; code < 4*4*4*4; code++ {
		var degree wagner.Ordinal
		for exponent := 3; exponent >= 0; exponent-- {
			if coefficient := code >> (2 * exponent) & 3; coefficient > 0 {
				degree = append(degree, wagner.Term{Exponent: exponent, Coefficient: coefficient})
			}
		}
		for _, side := range []wagner.Side{wagner.Accepting, wagner.Rejecting, wagner.Both} {
			if got := classified(t, canonical(degree, side)); !slices.Equal(got.Degree, degree) || got.Side != side {
				t.Errorf("got %v %s, want %v %s", got.Degree, got.Side, degree, side)
			}
		}
	}
}

func TestOrdinalString(t *testing.T) {
	if got := (wagner.Ordinal{{Exponent: 5, Coefficient: 1}, {Exponent: 2, Coefficient: 3}, {Exponent: 1, Coefficient: 1}, {Coefficient: 1}}).String(); got != "w^5+w^2*3+w+1" {
		t.Error(got)
	}
}

// flower has one state, with a loop for each mark, and perhaps one with none.
func flower(acceptance automata.Acceptance, unmarked bool) *automata.Automaton {
	b := automata.NewBuilder(context.Background(), randmodel.Names("u", bits.Len(uint(acceptance.Sets))), acceptance)
	b.Start = []int32{0}
	var loops []arrow
	for mark := range acceptance.Sets {
		loops = append(loops, arrow{marks: automata.MarksOf(mark)})
	}
	if unmarked {
		loops = append(loops, arrow{})
	}
	spread(b, loops)
	b.EndState()
	return b.Automaton
}

func rabin(pairs int) automata.Acceptance {
	var terms []automata.Formula
	for pair := range pairs {
		terms = append(terms, automata.And(automata.Literal(2*pair, false), automata.Var(2*pair+1)))
	}
	return automata.Acceptance{Sets: 2 * pairs, Formula: automata.Or(terms...)}
}

func streett(pairs int) automata.Acceptance {
	return automata.Acceptance{Sets: 2 * pairs, Formula: automata.Not(rabin(pairs).Formula)}
}

// nestedTable accepts the first 1, 3, 5, … marks.
func nestedTable(rows int) automata.Acceptance {
	table := []automata.Marks{automata.MarksOf(0)}
	for row := 1; row < rows; row++ {
		table = append(table, table[row-1].Plus(automata.MarksOf(2*row-1, 2*row)))
	}
	return automata.Acceptance{Sets: 2 * rows, Table: automata.NewTable(table)}
}

func TestLadders(t *testing.T) {
	check := func(name string, a *automata.Automaton, chain int, side wagner.Side) {
		want := wagner.Ordinal{{Exponent: chain - 1, Coefficient: 1}}
		if got := classified(t, a); !slices.Equal(got.Degree, want) || got.Side != side {
			t.Errorf("%s: got %v %s, want %v %s", name, got.Degree, got.Side, want, side)
		}
	}
	for _, n := range []int{1, 2, 3, 4, 16, 40} {
		check("parity", flower(parity(2*n, true), false), 2*n, wagner.Rejecting)
		check("parity", flower(parity(2*n+1, true), false), 2*n+1, wagner.Accepting)
		check("Rabin", flower(rabin(n), true), 2*n+1, wagner.Rejecting)
		check("Rabin, every loop marked", flower(rabin(n), false), 2*n, wagner.Accepting)
		check("Streett", flower(streett(n), true), 2*n+1, wagner.Accepting)
		check("table", flower(nestedTable(4*n), false), 8*n, wagner.Accepting)
	}
}

func TestRefusals(t *testing.T) {
	a := flower(rabin(2), true)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := wagner.Classify(ctx, a); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
	if _, err := wagner.Prioritise(t.Context(), a, 0); !errors.Is(err, automata.ErrTooLarge) {
		t.Errorf("with no budget: %v", err)
	}
	a.Labels[0] = a.Labels[1]
	if _, err := wagner.Classify(t.Context(), a); !errors.Is(err, wagner.ErrNondeterministic) {
		t.Errorf("with two edges on a letter: %v", err)
	}
}

func BenchmarkClassify(b *testing.B) {
	random := func(states int, acceptance automata.Acceptance) *automata.Automaton {
		a := randmodel.Automaton(randmodel.Seeded(1), randmodel.AutomatonShape{Inputs: 2, States: states, Sets: 1, Deterministic: true})
		r := randmodel.Seeded(2)
		a.Acceptance, a.MarkSets = acceptance, flower(acceptance, true).MarkSets
		for edge := range a.Marks {
			a.Marks[edge] = int32(r.IntN(len(a.MarkSets)))
		}
		return a
	}
	for _, c := range []struct {
		name string
		make func() *automata.Automaton
	}{
		{"weak 100000", func() *automata.Automaton { return canonical(wagner.Ordinal{{Coefficient: 100_000}}, wagner.Both) }},
		{"parity 8 on 1000000 states", func() *automata.Automaton { return random(1_000_000, parity(8, true)) }},
		{"Rabin 16 on 100 states", func() *automata.Automaton { return random(100, rabin(16)) }},
		{"Streett 10 on 1000 states", func() *automata.Automaton { return random(1000, streett(10)) }},
		{"table of 500 rows", func() *automata.Automaton { return flower(nestedTable(500), false) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for a := c.make(); b.Loop(); {
				modeltest.Must(wagner.Classify(b.Context(), a))(b)
			}
		})
	}
}
