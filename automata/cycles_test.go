package automata_test

import (
	"cmp"
	"slices"
	"testing"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"
	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// cycleMarks returns the marks of a set of edges, if gonum finds it strongly connected.
func cycleMarks(g *automata.Graph, edges []int32) (marks automata.Marks, cyclic bool) {
	oracle := simple.NewDirectedGraph()
	for _, edge := range edges {
		from := 0
		for g.First[from+1] <= edge {
			from++
		}
		middle := simple.Node(-1 - edge) // gonum has no self-loops
		oracle.SetEdge(simple.Edge{F: simple.Node(from), T: middle})
		oracle.SetEdge(simple.Edge{F: middle, T: simple.Node(g.To[edge])})
		marks.AddAll(g.MarkSets[g.Marks[edge]])
	}
	return marks, len(topo.TarjanSCC(oracle)) == 1
}

// stretched returns the graph with each edge made a path of that length, which changes the marks of no cycle.
func stretched(g *automata.Graph, length int) *automata.Graph {
	long := &automata.Graph{First: slices.Clone(g.First), Marks: slices.Clone(g.Marks), MarkSets: g.MarkSets}
	for edge := range g.To {
		long.To = append(long.To, int32(g.Nodes()+edge*length))
	}
	for edge, to := range g.To {
		for range length {
			long.To, long.Marks = append(long.To, int32(long.Nodes()+1)), append(long.Marks, g.Marks[edge])
			long.First = append(long.First, int32(len(long.To)))
		}
		long.To[len(long.To)-1] = to
	}
	return long
}

// Only a large graph is searched with its nodes merged first.
func TestFindCycleAnswersAlikeOnAStretchedGraph(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		a := randmodel.Automaton(r, randmodel.AutomatonShape{Inputs: 1, States: 5, Sets: 6})
		long := stretched(&a.Graph, randmodel.Between(r, 600, 3000)/max(len(a.To), 1))
		for range 20 {
			goal := automata.AllOf(randmodel.Acceptance(r, 6).Goal(0, true), randmodel.Acceptance(r, 4).Goal(2, false))
			want, got := modeltest.Must(a.FindCycle(t.Context(), goal))(t), modeltest.Must(long.FindCycle(t.Context(), goal))(t)
			got = slices.DeleteFunc(got, func(edge int32) bool { return int(edge) >= len(a.To) })
			if marks, cyclic := cycleMarks(&a.Graph, got); (want != nil) != (got != nil) || got != nil && !(cyclic && goal.Holds(marks)) {
				t.Fatalf("found %v, and in the short graph %v", got, want)
			}
		}
	})
}

func TestFindCycleMatchesTryingEverySetOfEdges(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		nodes, g := randmodel.Between(r, 1, 4), automata.Graph{First: []int32{0}}
		for range nodes {
			for range randmodel.Between(r, 1, 8/nodes) {
				g.To, g.Marks = append(g.To, int32(r.IntN(nodes))), append(g.Marks, int32(len(g.To)))
				g.MarkSets = append(g.MarkSets, automata.MarksOf(r.IntN(4), 62+r.IntN(4)))
			}
			g.First = append(g.First, int32(len(g.To)))
		}
		var cycles []automata.Marks
		for subset := 1; subset < 1<<len(g.To); subset++ {
			var edges []int32
			for edge := range (automata.Marks{uint64(subset)}).All() {
				edges = append(edges, int32(edge))
			}
			if marks, cyclic := cycleMarks(&g, edges); cyclic {
				cycles = append(cycles, marks)
			}
		}
		for range 40 {
			sides := []automata.Acceptance{randmodel.Acceptance(r, 4), randmodel.Acceptance(r, 4)}
			shape := randmodel.Formula(r, 2, 2)
			holds := func(marks automata.Marks) bool {
				return shape.Eval(func(side int) bool {
					var own automata.Marks
					for mark := range 4 {
						if marks.Has(62*side + mark) {
							own.Add(mark)
						}
					}
					return sides[side].Accepts(own)
				})
			}
			want := false
			for _, marks := range cycles {
				want = want || holds(marks)
			}
			goal := automata.GoalOf(shape, func(side int) automata.Goal { return sides[side].Goal(62*side, true) })
			edges := modeltest.Must(g.FindCycle(t.Context(), goal))(t)
			if marks, cyclic := cycleMarks(&g, edges); want != (edges != nil) || want && !(cyclic && holds(marks)) {
				t.Fatalf("found %v, but a good cycle exists: %v", edges, want)
			}
		}
	})
}

// maximalCycleMarks returns the marks of each maximal cycle that avoids some marks, by gonum.
func maximalCycleMarks(g *automata.Graph, avoided automata.Marks) map[int]automata.Marks {
	oracle := simple.NewDirectedGraph()
	eachEdge := func(visit func(from, to int64, marks automata.Marks)) {
		for from := range g.Nodes() {
			for edge := g.First[from]; edge < g.First[from+1]; edge++ {
				if marks := g.MarkSets[g.Marks[edge]]; !marks.Meets(avoided) {
					visit(int64(from), int64(g.To[edge]), marks)
				}
			}
		}
	}
	eachEdge(func(from, to int64, _ automata.Marks) {
		if from != to {
			oracle.SetEdge(simple.Edge{F: simple.Node(from), T: simple.Node(to)})
		}
	})
	component, cycles := map[int64]int{}, map[int]automata.Marks{}
	for i, nodes := range topo.TarjanSCC(oracle) {
		for _, node := range nodes {
			component[node.ID()] = i + 1
		}
	}
	eachEdge(func(from, to int64, marks automata.Marks) {
		if id := cmp.Or(component[from], -1-int(from)); from == to || id == component[to] {
			cycles[id] = cycles[id].Plus(marks)
		}
	})
	return cycles
}

// Large graphs take shortcuts that the small ones above never reach.
func TestFindCycleMatchesAvoidingEverySetOfMarks(t *testing.T) {
	const sets, nodes = 3, 600
	rapid.Check(t, func(t *rapid.T) {
		r := randmodel.Seeded(rapid.Uint64().Draw(t, "seed"))
		g, rarity := automata.Graph{First: []int32{0}}, []int{2, 20, 300}[r.IntN(3)]
		for range randmodel.Between(r, 2, 6) {
			g.MarkSets = append(g.MarkSets, randmodel.Marks(r, sets))
		}
		for node := range nodes {
			targets := []int{(node + 1) % nodes}
			if randmodel.OneIn(r, rarity) {
				targets = append(targets, max(node-r.IntN(6), 0))
			}
			for _, to := range targets {
				g.To, g.Marks = append(g.To, int32(to)), append(g.Marks, int32(r.IntN(len(g.MarkSets))))
			}
			g.First = append(g.First, int32(len(g.To)))
		}
		goal, want := automata.AllOf(randmodel.Acceptance(r, sets).Goal(0, true), randmodel.Acceptance(r, sets).Goal(0, false)), false
		for avoided := range uint64(1 << sets) {
			for _, marks := range maximalCycleMarks(&g, automata.Marks{avoided}) {
				want = want || goal.Holds(marks)
			}
		}
		if edges := modeltest.Must(g.FindCycle(t.Context(), goal))(t); want != (edges != nil) {
			t.Fatalf("found %v, but a good cycle exists: %v", edges, want)
		}
	})
}
