package tapes

import (
	"testing"

	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// Each machine has a halting rule, which n-grams alone do not rule out.
func TestTalliesRuleOutHalts(t *testing.T) {
	for _, code := range []string{
		"1RB1LA_1LA1RC_1RZ1RB", // a bouncer whose block has an even length
		"1RB---_0LC1RA_1LA0LD_0RB1LC",
		"1RB1LC_1RD1RA_---0LA_1LA0LB",
		"1RB0LC_1LD1RA_1RD---_0RA0LD",
		"1RB1LA_1LD0RE_0LE0LC_0RE1LB_---1RB",
		"1RB0LC_1LB1RA_---1LA_0RA1RC_0RE1LE",
	} {
		m := beaver(t, code, "true")
		got := New(m).NewDecider().Decide(t.Context(), noInput, 2)
		if got.Verdict == membership.Unknown {
			t.Errorf("%s: %s", code, got.Obstacle)
		}
		checkAgainstRun(t, m, noInput, got)
	}
}

// With every tally, the states and the scanned symbols of the rest of a run are a path in the graph.
func TestRunIsAPathWithEveryTally(t *testing.T) {
	r, followed := randmodel.Seeded(4), 0
	for range 500 {
		m, cells := randomBeaver(t, r), 1+r.IntN(3)
		d := New(m).NewDecider().(*decider)
		d.begin(noInput)
		for range r.IntN(200) {
			d.step()
		}
		f := focus{context: cells, core: 1 + r.IntN(3), tally: tallies[r.IntN(len(tallies))]}
		a, complete := abstract(t.Context(), &d.run, []int{0}, f, 1<<18)
		if !complete {
			continue
		}
		followed++
		for step, here := 0, map[int32]bool{0: true}; step < 200; step++ {
			next := map[int32]bool{}
			for from := range here {
				if n := a.nodes[from]; n.state == d.state && a.watches[0].scanned(n.windows[0]) == uint32(*d.tapes[0].scanned()) {
					for _, to := range a.graph.To[a.graph.First[from]:a.graph.First[from+1]] {
						next[to] = true
					}
				}
			}
			if len(next) == 0 {
				t.Fatalf("with %+v the run leaves the graph after %d steps\n%v", f, d.steps, m)
			}
			here = next
			d.step()
		}
	}
	if followed < 400 {
		t.Errorf("only %d graphs were complete", followed)
	}
}
