package tapes

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// observe runs a machine by the definition, and takes the states of the last three quarters of the
// run for those that recur. That proves nothing, but it is right for nearly all small machines.
func observe(m *turing.Machine, lasso automata.Lasso, steps int) membership.Decision {
	reference, late := m.Begin(), make([]bool, len(m.States))
	for step := range steps {
		if reference.Step(lasso.At(reference.Read)) == nil {
			return membership.Decision{Verdict: membership.Rejected, Halted: true, HaltedAt: int64(step)}
		}
		late[reference.State] = step >= steps/4
	}
	var seen membership.Decision
	var recurring automata.Marks
	for state, marks := range m.Accept.StateMarks(len(m.States)) {
		if late[state] {
			seen.Attractor = append(seen.Attractor, m.States[state].Name)
			recurring.AddAll(marks)
		}
	}
	seen.Verdict = membership.VerdictOf(m.Accept.Accepts(recurring))
	return seen
}

// agrees reports whether all that a decision claims was seen.
func agrees(decision, seen membership.Decision) bool {
	if decision.Method == MethodOverApproximation && decision.Attractor == nil {
		return decision.Verdict == seen.Verdict && !decision.Halted
	}
	return decision.Verdict == seen.Verdict && decision.Halted == seen.Halted && decision.HaltedAt == seen.HaltedAt &&
		slices.Equal(decision.Attractor, seen.Attractor)
}

// checkAgainstRun fails unless a run bears the decision out. A short run settles most cases.
func checkAgainstRun(t rapid.TB, m *turing.Machine, lasso automata.Lasso, decision membership.Decision) {
	t.Helper()
	if decision.Verdict == membership.Unknown || agrees(decision, observe(m, lasso, 2000)) {
		return
	}
	if seen := observe(m, lasso, 1_000_000); !agrees(decision, seen) {
		t.Fatalf("on %v decided %+v, but a long run shows %+v\n%v", lasso, decision, seen, m)
	}
}

func TestRatesOnRandomMachines(t *testing.T) {
	for name, shape := range map[string]func(randmodel.Source) randmodel.MachineShape{
		"small": func(r randmodel.Source) randmodel.MachineShape { return randmodel.AnyMachineShape(r, 1+r.IntN(2)) },
		"larger": func(r randmodel.Source) randmodel.MachineShape {
			return randmodel.MachineShape{Inputs: 1, States: 6, Tapes: 1 + r.IntN(3), Symbols: 3, Rules: 6}
		},
	} {
		const machines, lassos = 1000, 8
		r, methods := randmodel.Seeded(1), map[string]int{}
		for range machines {
			m := randmodel.Machine(r, shape(r))
			decider := New(m).NewDecider()
			for range lassos {
				lasso := randmodel.Lasso(r, len(m.Inputs), 8)
				decision := decider.Decide(t.Context(), lasso, 1)
				checkAgainstRun(t, m, lasso, decision)
				methods[decision.Method]++
			}
		}
		report := fmt.Sprintf("%s machines, %d lassos: %d unknown", name, machines*lassos, methods[""])
		for _, method := range slices.Sorted(maps.Keys(methods)) {
			if method != "" {
				report += fmt.Sprintf(", %s %.2f%%", method, 100*float64(methods[method])/(machines*lassos))
			}
		}
		if t.Log(report); methods[""] > machines*lassos/100 {
			t.Errorf("under 99%% of the lassos of %s machines were decided", name)
		}
	}
}

// The compiled rules, the table and the tapes take the steps of the definition.
func TestRunMatchesDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		m := randmodel.Machine(r, randmodel.MachineShape{
			Inputs: r.IntN(4), States: 1 + r.IntN(6), Tapes: r.IntN(4), Symbols: []int{2, 3, 30}[r.IntN(3)], Rules: 1 + r.IntN(30),
		})
		lasso := randmodel.Lasso(r, len(m.Inputs), 8)
		d, reference := New(m).NewDecider().(*decider), m.Begin()
		d.begin(lasso)
		result := running
		for result != halted && d.work < 5000 {
			result = d.advance(t.Context(), 5000) // on through repeats, so that the table comes into use
		}
		for range d.steps {
			if reference.Step(lasso.At(reference.Read)) == nil {
				t.Fatalf("ran past a halt on %v\n%v", lasso, m)
			}
		}
		same := int(d.state) == reference.State && lasso.At(int(d.position)) == lasso.At(reference.Read)
		for i, tape := range d.tapes {
			same = same && tape.head == reference.Tapes[i].Head
			for offset, symbol := range tape.slice(tape.visited) {
				same = same && symbol == reference.Tapes[i].At(tape.visited.first+offset)
			}
		}
		if !same || result == halted && reference.Step(lasso.At(reference.Read)) != nil {
			t.Fatalf("parted from the definition within %d steps on %v\n%v", d.steps, lasso, m)
		}
	})
}

// A decider goes on from where its last call gave up, which must not show.
func TestEarlierCallsChangeNoDecision(t *testing.T) {
	prover := New(beaver(t, beaverFive, "true"))
	used := prover.NewDecider()
	for _, effort := range []membership.Effort{0, 1, 1, 0, 2} {
		got, want := used.Decide(t.Context(), noInput, effort), prover.NewDecider().Decide(t.Context(), noInput, effort)
		if got.Obstacle == "" || got.Obstacle != want.Obstacle {
			t.Errorf("at effort %d got %q, want %q", effort, got.Obstacle, want.Obstacle)
		}
	}
}

// From one checkpoint, the table stops at the same halt or repeat as the rules do.
func TestTheTableMissesNoRepeat(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		m := randmodel.Machine(r, randmodel.MachineShape{Inputs: 1, States: 1 + r.IntN(4), Tapes: 1 + r.IntN(4), Symbols: 2, Rules: 4})
		lasso, before := randmodel.Lasso(r, 1, 8), r.IntN(50)
		follow := func(p *Prover, work int64) (outcome, int64) {
			d := p.NewDecider().(*decider)
			d.begin(lasso)
			for range before {
				d.step()
			}
			d.checkpoint()
			d.work = workBeforeCruising
			return d.stepUntil(work), d.steps
		}
		plain := New(m)
		plain.table = func() *table { return nil }
		if want, wantSteps := follow(plain, 2000); want != running {
			if got, steps := follow(New(m), 20000); got != want || steps != wantSteps {
				t.Fatalf("on %v got outcome %d after %d steps, want %d after %d\n%v", lasso, got, steps, want, wantSteps, m)
			}
		}
	})
}
