package wagner_test

import (
	"context"
	"errors"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/wagner"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// definition reads the hierarchy off the list of all cycles. The sink is the last state.
type definition struct {
	cycles  []cycle  // smaller ones first
	reaches []uint64 // by state, a set of states
}

type cycle struct {
	edges   uint64
	state   int
	accepts bool
	// chains has bit n set if a chain of n cycles ends in this one.
	chains uint64
}

type arrow struct {
	from, to int
	marks    automata.Marks
}

func closure(states int, arrows []arrow, edges uint64) []uint64 {
	reaches := make([]uint64, states)
	for state := range reaches {
		reaches[state] = 1 << state
	}
	for range states {
		for i, arrow := range arrows {
			if edges>>i&1 == 1 {
				reaches[arrow.from] |= reaches[arrow.to]
			}
		}
	}
	return reaches
}

func define(a *automata.Automaton) definition {
	sink := a.Nodes()
	var arrows []arrow
	for state := range sink {
		for _, letter := range automata.Alphabet(len(a.Inputs)) {
			next := arrow{state, sink, nil}
			for edge := a.First[state]; edge < a.First[state+1]; edge++ {
				if a.Letters.Eval(a.Labels[edge], string(letter)) {
					next.to, next.marks = int(a.To[edge]), a.MarkSets[a.Marks[edge]]
				}
			}
			arrows = append(arrows, next)
		}
	}
	arrows = append(arrows, arrow{sink, sink, nil})
	d := definition{reaches: closure(sink+1, arrows, math.MaxUint64)}
	inner := make([]uint64, sink+1) // the edges of each maximal cycle, under its least state
	for i, arrow := range arrows {
		if d.reaches[arrow.to]>>arrow.from&1 == 1 {
			inner[slices.Index(d.reaches, d.reaches[arrow.from])] |= 1 << i
		}
	}
	for _, all := range inner {
		for edges := all & -all; edges != 0; edges = (edges - all) & all {
			c, reaches := cycle{edges: edges, state: arrows[bits.TrailingZeros64(edges)].from, chains: 1 << 1}, closure(sink+1, arrows, edges)
			var marks automata.Marks
			connected := true
			for edge := range (automata.Marks{edges}).All() {
				connected = connected && reaches[c.state]>>arrows[edge].from&1 == 1 && reaches[arrows[edge].to]>>c.state&1 == 1
				marks.AddAll(arrows[edge].marks)
			}
			if !connected {
				continue
			}
			c.accepts = c.state != sink && a.Acceptance.Accepts(marks)
			for _, smaller := range d.cycles {
				if smaller.edges&^edges == 0 && smaller.accepts != c.accepts {
					c.chains |= smaller.chains << 1
				}
			}
			d.cycles = append(d.cycles, c)
		}
	}
	return d
}

// hasTree reports whether a state can reach an alternating tree of that length and sign.
func (d definition) hasTree(from int, length wagner.Ordinal, accepts bool) bool {
	if len(length) == 0 {
		return true
	}
	last, tried := length[len(length)-1], uint64(0)
	for _, c := range d.cycles {
		begins := c.accepts == (last.Exponent%2 == 0)
		if (d.reaches[from]&^tried)>>c.state&1 == 0 || c.chains>>(last.Exponent+1)&1 == 0 || begins != accepts {
			continue
		}
		tried |= 1 << c.state
		rest := slices.Clone(length)
		if rest[len(rest)-1].Coefficient--; last.Coefficient > 1 {
			if d.hasTree(c.state, rest, !accepts) {
				return true
			}
		} else if rest = rest[:len(rest)-1]; d.hasTree(c.state, rest, true) && d.hasTree(c.state, rest, false) {
			return true
		}
	}
	return false
}

// place finds the greatest length of a tree, one coefficient after another.
func (d definition) place(start int) (chain int, degree wagner.Ordinal, side wagner.Side, class wagner.Class) {
	for exponent := 16; exponent >= 0; exponent-- {
		for above, coefficient := slices.Clip(degree), 1; ; coefficient++ {
			longer := append(above, wagner.Term{Exponent: exponent, Coefficient: coefficient})
			if !d.hasTree(start, longer, true) && !d.hasTree(start, longer, false) {
				break
			}
			degree, chain = longer, max(chain, exponent+1)
		}
	}
	if side = wagner.Both; !d.hasTree(start, degree, true) {
		side = wagner.Rejecting
	} else if !d.hasTree(start, degree, false) {
		side = wagner.Accepting
	}
	// Landweber's conditions.
	open, closed, pi2, sigma2 := true, true, true, true
	for _, good := range d.cycles {
		for _, bad := range d.cycles {
			if good.accepts && !bad.accepts && d.reaches[start]>>bad.state&1 == 1 {
				open = open && d.reaches[good.state]>>bad.state&1 == 0
				closed = closed && d.reaches[bad.state]>>good.state&1 == 0
				pi2, sigma2 = pi2 && good.edges&^bad.edges != 0, sigma2 && bad.edges&^good.edges != 0
			}
		}
	}
	classes := []wagner.Class{wagner.Clopen, wagner.Open, wagner.Closed, wagner.Delta2, wagner.Pi2, wagner.Sigma2, wagner.BooleanPi2}
	return chain, degree, side, classes[slices.Index([]bool{open && closed, open, closed, pi2 && sigma2, pi2, sigma2, true}, true)]
}

// layered draws a deterministic automaton of small components that runs pass through in order.
func layered(r randmodel.Source) *automata.Automaton {
	layers, width, acceptance := randmodel.Between(r, 1, 6), randmodel.Between(r, 1, 2), randmodel.Acceptance(r, randmodel.Between(r, 1, 5))
	if randmodel.OneIn(r, 2) {
		acceptance = parity(randmodel.Between(r, 2, 4), true)
	}
	e := automata.NewExplorer[int](context.Background(), randmodel.Names("u", 2), acceptance, math.MaxInt)
	draw := func(layer int) int32 {
		state := layer*width + r.IntN(width)
		return e.Reach([]byte(strconv.Itoa(state)), func() int { return state })
	}
	e.Start = []int32{draw(0)}
	a, _ := e.Run(func(state int) error { // nothing limits it
		for _, letter := range automata.Alphabet(2) {
			layer := state / width
			if layer+1 < layers && r.IntN(layers) >= layer/2+layers/3 {
				layer = randmodel.Between(r, layer+1, layers-1)
			}
			marks := automata.MarksOf(r.IntN(acceptance.Sets))
			if randmodel.OneIn(r, 4) {
				marks = randmodel.Marks(r, acceptance.Sets)
			}
			if !randmodel.OneIn(r, 20) {
				e.AddEdge(automata.Minterm(letter).Diagram(e.Letters), draw(layer), e.MarkSet(marks))
			}
		}
		return nil
	})
	return a
}

// branching draws a graph of states whose only cycles are loops, more of them in later states, so that
// degrees often have several terms.
func branching(r randmodel.Source) *automata.Automaton {
	const states = 12
	e := automata.NewExplorer[int](context.Background(), randmodel.Names("u", 2), parity(4, true), math.MaxInt)
	reach := func(state int) int32 { return e.Reach([]byte{byte(state)}, func() int { return state }) }
	e.Start = []int32{reach(0)}
	a, _ := e.Run(func(state int) error { // nothing limits it
		var arrows []arrow
		outermost := r.IntN(2)
		for loop := range min(state/5+r.IntN(2)+state/(states-1), 3) {
			arrows = append(arrows, arrow{to: e.Nodes(), marks: automata.MarksOf(outermost + loop)})
		}
		for len(arrows) < 4 && state+1 < states && (state < states/2 || randmodel.OneIn(r, 3)) {
			arrows = append(arrows, arrow{to: int(reach(randmodel.Between(r, state+1, min(state+5, states-1))))})
		}
		spread(e.Builder, arrows)
		return nil
	})
	return a
}

func smallAutomata(r randmodel.Source) []*automata.Automaton {
	inputs := randmodel.Between(r, 1, 3)
	shape := randmodel.AutomatonShape{Inputs: inputs, States: randmodel.Between(r, 1, 10>>inputs), Sets: r.IntN(7), Deterministic: true}
	return []*automata.Automaton{layered(r), branching(r), randmodel.Automaton(r, shape)}
}

func TestAgreesWithTheDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := randmodel.Seeded(rapid.Uint64().Draw(t, "seed"))
		for range 30 {
			for _, a := range smallAutomata(r) {
				got := classified(t, a)
				chain, degree, side, class := define(a).place(int(a.Start[0]))
				if got.Chain != chain || !slices.Equal(got.Degree, degree) || got.Side != side || got.Class != class {
					t.Fatalf("got %d %v %s %s, want %d %v %s %s", got.Chain, got.Degree, got.Side, got.Class, chain, degree, side, class)
				}
			}
		}
	})
}

func requireBuchiFor(t rapid.TB, a, buchi *automata.Automaton) {
	ctx, wires := context.Background(), automata.SameWires(len(a.Inputs))
	if got := buchi.Acceptance; got.Sets != 1 || got.Formula.Op != automata.OpVar || !modeltest.Must(buchi.Deterministic(ctx))(t) {
		t.Fatal("the result is no deterministic Büchi automaton")
	}
	product, accepts, err := automata.Product(ctx, a.Inputs, []automata.Factor{{Automaton: a, Wires: wires}, {Automaton: buchi, Wires: wires}}, math.MaxInt)
	product = modeltest.Must(product, err)(t)
	differ := automata.AllOf(automata.AnyOf(accepts...), automata.AllOf(accepts...).Not())
	if lasso := modeltest.Must(product.FindLasso(ctx, differ))(t); lasso != nil {
		t.Fatalf("the verdict on %v changed", lasso)
	}
}

func TestBuchiExistsExactlyForPi2(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := randmodel.Seeded(rapid.Uint64().Draw(t, "seed"))
		for range 10 {
			generalised := randmodel.Automaton(r, randmodel.AutomatonShape{Inputs: 2, States: 2, Sets: 4, Deterministic: true})
			generalised.Acceptance = automata.Acceptance{Sets: 4, Formula: automata.And(automata.Var(0), automata.Var(1), automata.Or(automata.Var(2), automata.Var(3)))}
			for _, a := range append(smallAutomata(r), generalised) {
				_, _, _, class := define(a).place(int(a.Start[0]))
				buchi, err := wagner.Buchi(context.Background(), a)
				if class != wagner.Sigma2 && class != wagner.BooleanPi2 {
					requireBuchiFor(t, a, modeltest.Must(buchi, err)(t))
				} else if !errors.Is(err, wagner.ErrNotPi2) {
					t.Fatalf("a language of class %s gave %v", class, err)
				}
			}
		}
	})
}

// A parity condition fits exactly when cycles that share a state and a verdict give it to their union.
func TestPrioritiesExistExactlyWhenUnionsAgree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := randmodel.Seeded(rapid.Uint64().Draw(t, "seed"))
		for range 5 {
			for _, a := range smallAutomata(r) {
				cycles, verdicts, fits := define(a).cycles, map[uint64]bool{}, true
				for _, c := range cycles {
					verdicts[c.edges] = c.accepts
				}
				for i, c := range cycles {
					for _, other := range cycles[:i] {
						union, meet := verdicts[c.edges|other.edges]
						fits = fits && (!meet || c.accepts != other.accepts || union == c.accepts)
					}
				}
				found := modeltest.Must(wagner.Prioritise(context.Background(), a, math.MaxInt))(t)
				if fits != (found != nil) {
					t.Fatalf("a parity condition fits: %v, but got %v", fits, found)
				}
				if !fits {
					continue
				}
				b := *a
				b.Acceptance, b.Marks, b.MarkSets = parity(found.Count, found.EvenAccepts), nil, nil
				for edge, priority := range found.Priorities {
					b.Marks, b.MarkSets = append(b.Marks, int32(edge)), append(b.MarkSets, automata.MarksOf(max(int(priority), 0)))
				}
				if !slices.Equal(cycles, define(&b).cycles) {
					t.Fatal("a cycle's verdict changed")
				}
			}
		}
	})
}
