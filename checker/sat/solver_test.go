package sat

import (
	"context"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/checker/circuit/aig"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// The 64 lanes of a simulation are the truth table of six variables.
func TestIncrementalCallsMatchTruthTables(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, g := modeltest.Source(t), aig.New()
		variables, solver := g.Vars(6), New(g)
		lits, guards := append([]aig.Lit{aig.False}, variables...), []Guard{solver.NewGuard(), solver.NewGuard()}
		allowed := map[aig.Lit]uint64{guards[0].Lit(): ^uint64(0), guards[1].Lit(): ^uint64(0)}
		draw := func() aig.Lit { return lits[r.IntN(len(lits))].NotIf(r.IntN(2) == 1) }
		table := func(conjuncts ...aig.Lit) uint64 {
			values, all := make(aig.Lanes, g.Len()), ^uint64(0)
			for lane := range 64 {
				for i, variable := range variables {
					values[variable.Node()] |= uint64(lane>>i&1) << lane
				}
			}
			g.Simulate(values)
			for _, lit := range conjuncts {
				if rows, isGuard := allowed[lit]; isGuard {
					all &= rows
				} else {
					all &= values.Of(lit)
				}
			}
			return all
		}
		for range 100 {
			lits = append(lits, g.And(draw(), draw()), g.Ite(draw(), draw(), draw()), g.Xor(draw(), draw()))
			guard := guards[r.IntN(2)]
			if a, b := draw(), draw(); randmodel.OneIn(r, 6) {
				solver.Add(guard, a, b)
				allowed[guard.Lit()] &= table(a) | table(b)
			} else if randmodel.OneIn(r, 100) {
				solver.Retire(guard)
				allowed[guard.Lit()] = 0
			}
			assumed := []aig.Lit{draw(), guard.Lit(), draw(), draw()}[:r.IntN(5)]
			result, rows := solver.Solve(context.Background(), assumed...), table(assumed...)
			row := 0
			for i, variable := range variables {
				if solver.Value(variable) {
					row |= 1 << i
				}
			}
			switch {
			case rows != 0 && (result != Satisfiable || rows>>row&1 == 0):
				t.Fatalf("result %d with model %06b, but the models are %064b", result, row, rows)
			case rows == 0 && result != Unsatisfiable:
				t.Fatalf("result %d, but there is no model", result)
			case rows == 0:
				failed := solver.Failed()
				if table(failed...) != 0 || slices.ContainsFunc(failed, func(lit aig.Lit) bool { return !slices.Contains(assumed, lit) }) {
					t.Fatalf("%v is no reason for %v to fail", failed, assumed)
				}
			}
		}
	})
}

// pigeons returns whether one more pigeon than there are holes can each have its own.
func pigeons(g *aig.Graph, holes int) aig.Lit {
	housed, taken := aig.True, make([]aig.Lit, holes)
	for range holes + 1 {
		in := g.Vars(holes)
		housed = g.And(housed, g.Any(in...))
		for hole := range in {
			housed, taken[hole] = g.And(housed, g.And(in[hole], taken[hole]).Not()), g.Or(taken[hole], in[hole])
		}
	}
	return housed
}

func TestSolverSurvivesBudgetsAndCancellation(t *testing.T) {
	g := aig.New()
	solver, hopeless, hard := New(g), pigeons(g, 16), pigeons(g, 7)
	if result, used := solver.SolveWithin(context.Background(), 3, hopeless); result != Unfinished || used != 3 {
		t.Fatalf("within 3 slices: result %d after %d", result, used)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Millisecond)
	defer cancel()
	if result := solver.Solve(ctx, hopeless); result != Unfinished {
		t.Fatalf("cancelled: result %d", result)
	}
	if result := solver.Solve(context.Background(), hard); result != Unsatisfiable || !slices.Equal(solver.Failed(), []aig.Lit{hard}) {
		t.Fatalf("afterwards: result %d", result)
	}
	if result := solver.Solve(context.Background(), hard.Not()); result != Satisfiable {
		t.Fatalf("afterwards: result %d", result)
	}
}

func TestModelsLargerThanASliceAreFound(t *testing.T) {
	g := aig.New()
	variables, odd := g.Vars(2*SliceWork), aig.False
	for _, variable := range variables {
		odd = g.Xor(odd, variable)
	}
	solver, hopeless := New(g), pigeons(g, 16)
	if result, _ := solver.SolveAbout(t.Context(), 3, odd, hopeless); result != Unfinished {
		t.Fatalf("within 3 slices: result %d", result)
	}
	result, _ := solver.SolveAbout(t.Context(), 1<<20, odd)
	if ones := slices.DeleteFunc(variables, func(v aig.Lit) bool { return !solver.Value(v) }); result != Satisfiable || len(ones)%2 == 0 {
		t.Fatalf("result %d, with %d ones", result, len(ones))
	}
}

func TestALongStretchUsesExactlyItsBudget(t *testing.T) {
	solve := func(budget int) (Result, int) {
		g := aig.New()
		solver := New(g)
		solver.SolveWithin(t.Context(), 0, pigeons(g, 7))
		return solver.solveAssumed(t.Context(), budget, longestStretch)
	}
	result, needed := solve(1 << 20)
	if result != Unsatisfiable || needed < 3 {
		t.Fatalf("result %d after %d slices", result, needed)
	}
	for budget, want := range map[int]Result{needed: Unsatisfiable, needed - 1: Unfinished, 2: Unfinished} {
		if result, used := solve(budget); result != want || used != budget {
			t.Errorf("within %d of the %d slices needed: result %d after %d", budget, needed, result, used)
		}
	}
}

func BenchmarkSmallCall(b *testing.B) {
	g := aig.New()
	left, right := g.Vars(16), g.Vars(16)
	solver, ordered := New(g), g.AtLeast(left, right)
	for i := 0; b.Loop(); i++ {
		solver.Solve(context.Background(), ordered, left[i%16].Not(), right[i%16])
	}
}
