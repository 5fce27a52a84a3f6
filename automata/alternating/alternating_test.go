package alternating_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/alternating"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// game is the acceptance game on a lasso. A state may always give up, and move to the lost node.
type game struct {
	acceptance automata.Acceptance
	next       [][]int
	universal  []bool
	marks      []automata.Marks // the lost node has the mark Sets
}

func (g *game) add(universal bool, marks automata.Marks, next ...int) int {
	g.next, g.universal, g.marks = append(g.next, next), append(g.universal, universal), append(g.marks, marks)
	return len(g.next) - 1
}

// attractor returns the nodes of an arena from which a player forces a visit to the target.
func (g *game) attractor(arena, target automata.Marks, universal bool) automata.Marks {
	forced := slices.Clone(target)
	for again := true; again; {
		again = false
		for node := range arena.Minus(forced).All() {
			some := slices.ContainsFunc(g.next[node], forced.Has)
			all := !slices.ContainsFunc(g.next[node], func(to int) bool { return arena.Has(to) && !forced.Has(to) })
			if all || some && g.universal[node] == universal {
				forced.Add(node)
				again = true
			}
		}
	}
	return forced
}

// won returns the nodes of an arena that the automaton wins, by McNaughton's algorithm.
func (g *game) won(arena automata.Marks) automata.Marks {
	var present automata.Marks
	for node := range arena.All() {
		present.AddAll(g.marks[node])
	}
	accepted := !present.Has(g.acceptance.Sets) && g.acceptance.Accepts(present)
	for mark := range present.All() {
		var marked automata.Marks
		for node := range arena.All() {
			if g.marks[node].Has(mark) {
				marked.Add(node)
			}
		}
		rest := arena.Minus(g.attractor(arena, marked, !accepted))
		opposed := g.won(rest)
		if accepted {
			opposed = rest.Minus(opposed)
		}
		if opposed.Count() > 0 {
			if opposed = g.attractor(arena, opposed, accepted); accepted {
				return g.won(arena.Minus(opposed))
			}
			return g.won(arena.Minus(opposed)).Plus(opposed)
		}
	}
	if accepted {
		return arena
	}
	return nil
}

func acceptsByGame(a *alternating.Automaton, lasso automata.Lasso) bool {
	g := &game{acceptance: a.Acceptance}
	lost := g.add(false, automata.MarksOf(a.Acceptance.Sets), 0)
	nodes := func(states []int32, position int) (list []int) {
		for _, state := range states {
			list = append(list, 1+int(state)*lasso.Size()+position)
		}
		return list
	}
	for range len(a.Edges) * lasso.Size() {
		g.add(false, nil, lost)
	}
	for state, edges := range a.Edges {
		for position := range lasso.Size() {
			from := 1 + state*lasso.Size() + position
			for _, edge := range edges {
				if a.Letters.Eval(edge.Label, string(lasso.At(position))) {
					chosen := g.add(true, edge.Marks, nodes(edge.To, lasso.After(position))...)
					g.next[from] = append(g.next[from], chosen)
				}
			}
		}
	}
	var arena automata.Marks
	for node := range g.next {
		arena.Add(node)
	}
	won := g.won(arena)
	return slices.ContainsFunc(a.Start, func(start []int32) bool { return automata.MarksOf(nodes(start, 0)...).SubsetOf(won) })
}

// draw makes an automaton whose edges lead at most back states backward.
func draw(r randmodel.Source, states, back, widest int, acceptance automata.Acceptance) *alternating.Automaton {
	a := &alternating.Automaton{Inputs: randmodel.Names("u", 2), Letters: bdd.New(context.Background()), Edges: make([][]alternating.Edge, states), Acceptance: acceptance}
	conjunction := func(least, widest int) (all []int32) {
		for range randmodel.Between(r, 1, widest) {
			all = append(all, int32(randmodel.Between(r, least, states-1)))
		}
		return all
	}
	for range randmodel.Between(r, 1, 2) {
		a.Start = append(a.Start, append(conjunction(0, 1), 0))
	}
	for state := range a.Edges {
		for range randmodel.Between(r, 2, 3) {
			label := bdd.True
			if !randmodel.OneIn(r, 3) {
				label = randmodel.Formula(r, 2, 1).Diagram(a.Letters)
			}
			a.Edges[state] = append(a.Edges[state], alternating.Edge{Label: label, To: conjunction(max(state-back, 0), widest), Marks: randmodel.Marks(r, acceptance.Sets)})
		}
	}
	return a
}

func TestRemoveMatchesTheAcceptanceGame(t *testing.T) {
	inf := automata.Var
	families := map[string]func(randmodel.Source) *alternating.Automaton{
		"very weak": func(r randmodel.Source) *alternating.Automaton {
			return draw(r, randmodel.Between(r, 1, 5), 0, 3, randmodel.Acceptance(r, 3))
		},
		"generalised Büchi": func(r randmodel.Source) *alternating.Automaton {
			clauses := []automata.Formula{inf(0), automata.Or(inf(1), inf(2)), inf(3)}
			return draw(r, randmodel.Between(r, 2, 5), 1, 2, automata.Acceptance{Sets: 4, Formula: automata.And(clauses[:randmodel.Between(r, 1, 3)]...)})
		},
		"co-Büchi": func(r randmodel.Source) *alternating.Automaton {
			return draw(r, randmodel.Between(r, 2, 4), 2, 2, automata.Acceptance{Sets: 1, Formula: automata.Not(inf(0))})
		},
		"only starts branch": func(r randmodel.Source) *alternating.Automaton { return draw(r, 2, 2, 1, randmodel.Acceptance(r, 2)) },
		"any": func(r randmodel.Source) *alternating.Automaton {
			return draw(r, randmodel.Between(r, 2, 3), 2, 2, randmodel.Acceptance(r, randmodel.Between(r, 1, 3)))
		},
	}
	for name, family := range families {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			r := modeltest.Source(t)
			a := family(r)
			result, err := alternating.Remove(t.Context(), a, 1<<21)
			if errors.Is(err, automata.ErrTooLarge) {
				t.Skip(err)
			}
			modeltest.Must(result, err)(t)
			for range 15 {
				lasso := randmodel.Lasso(r, 2, 4)
				if want := acceptsByGame(a, lasso); modeltest.Must(result.Accepts(t.Context(), lasso))(t) != want {
					t.Fatalf("on %v the game says %v", lasso, want)
				}
			}
		}))
	}
}

// A branch waits in state 1 as long as it likes. If it keeps returning to state 0, it must see both marks
// there. Were the choice of mark to depend on the time alone, some branch could wait for the same one always.
func TestChoicesThatNeedMemory(t *testing.T) {
	edge := func(marks automata.Marks, to ...int32) alternating.Edge {
		return alternating.Edge{Label: bdd.True, To: to, Marks: marks}
	}
	a := &alternating.Automaton{
		Start: [][]int32{{0}}, Letters: bdd.New(t.Context()),
		Acceptance: automata.Acceptance{Sets: 2, Formula: automata.Not(automata.Xor(automata.Var(0), automata.Var(1)))},
		Edges:      [][]alternating.Edge{{edge(automata.MarksOf(0), 1), edge(automata.MarksOf(1), 1)}, {edge(nil, 0, 1)}},
	}
	result := modeltest.Must(alternating.Remove(t.Context(), a, 1<<30))(t)
	if !modeltest.Must(result.Accepts(t.Context(), automata.Lasso{Cycle: automata.Word{""}}))(t) {
		t.Error("the only stream is rejected")
	}
}

// fairness returns the very weak co-Büchi automaton for GF u0 & GF u1 & ….
func fairness(inputs int) *alternating.Automaton {
	a := &alternating.Automaton{
		Inputs: randmodel.Names("u", inputs), Letters: bdd.New(context.Background()), Start: [][]int32{nil},
		Edges:      [][]alternating.Edge{{{Label: bdd.True, To: []int32{0}}}},
		Acceptance: automata.Acceptance{Sets: 1, Formula: automata.Not(automata.Var(0))},
	}
	for input := range inputs {
		always, eventually, u := int32(len(a.Edges)), int32(len(a.Edges)+1), a.Letters.Var(input)
		a.Start[0] = append(a.Start[0], always)
		a.Edges = append(a.Edges,
			[]alternating.Edge{{Label: u, To: []int32{always}}, {Label: bdd.True, To: []int32{always, eventually}}},
			[]alternating.Edge{{Label: u, To: []int32{0}}, {Label: bdd.True, To: []int32{eventually}, Marks: automata.MarksOf(0)}})
	}
	return a
}

func TestVeryWeakAutomataComeOutSmall(t *testing.T) {
	if states := modeltest.Must(alternating.Remove(t.Context(), fairness(5), 1<<30))(t).Nodes(); states != 1 {
		t.Errorf("%d states", states)
	}
}

func TestLimits(t *testing.T) {
	if _, err := alternating.Remove(t.Context(), fairness(30), 1<<20); !errors.Is(err, automata.ErrTooLarge) {
		t.Errorf("with little memory: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := alternating.Remove(ctx, fairness(30), 1<<40); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func BenchmarkFairness(b *testing.B) {
	a := fairness(10)
	for b.Loop() {
		modeltest.Must(alternating.Remove(b.Context(), a, 1<<30))(b)
	}
}
