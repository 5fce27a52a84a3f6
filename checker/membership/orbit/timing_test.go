package orbit_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/membership/orbit"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

// checkRepetition compares a claim, and the states that come with it, with the exact run.
func checkRepetition(n *nets.Network, lasso automata.Lasso, claim *membership.Repetition) error {
	from, period := int(claim.From.Int64()), int(claim.Period.Int64())
	run, states := n.Begin(), make([]string, from+2*period+200)
	for time := range states {
		if states[time] = string(run.Outputs()); time >= from+period && states[time] != states[time-period] {
			return fmt.Errorf("the state at %d breaks the period %d from %d", time, period, from)
		}
		run.Step(lasso.At(time))
	}
	var recent []string
	for _, stretch := range claim.Recent {
		recent = append(recent, slices.Repeat(stretch.States, int(stretch.Times.Int64()))...)
	}
	if len(recent) > from+period || !slices.Equal(recent, states[from+period-len(recent):from+period]) {
		return fmt.Errorf("the %d states before %d are not the run's", len(recent), from+period)
	}
	return nil
}

func TestEveryAttractorComesWithATrueRepetition(t *testing.T) {
	for seed, family := range families() {
		r, decided, timed := randmodel.Seeded(uint64(100+seed)), 0, 0
		for i := range 24 {
			n := randmodel.Network(r, family.shape(2+i%8))
			timer := orbit.New(n).NewTimer()
			for _, size := range []int{3, 6, 8, 8, 40, 150} {
				lasso := randmodel.Lasso(r, 1, size)
				decision, claim := timer.Time(t.Context(), lasso, 0)
				if diff := cmp.Diff(timer.Decide(t.Context(), lasso, 0), decision); diff != "" || (claim == nil) != (decision.Attractor == nil) {
					t.Fatalf("%v on %v: %+v with %+v\n%s", n, lasso, decision, claim, diff)
				}
				if decision.Verdict != membership.Unknown {
					decided++
				}
				if claim == nil {
					continue
				}
				timed++
				if err := checkRepetition(n, lasso, claim); err != nil {
					t.Fatalf("%v on %v by %s: %v", n, lasso, decision.Method, err)
				}
			}
		}
		t.Logf("%s: %d of %d decided lassos have a period", family.name, timed, decided)
	}
}

func TestLeapsAndJumpsKeepTime(t *testing.T) {
	for _, cells := range []string{
		"precision: 15, sigmoid: {x: x + u/32768}, outputs: {y: x + u - 1}",
		"precision: 15, sigmoid: {x: x + u/32768 - 2*y}, outputs: {y: 3*x}",
		"sigmoid: {x: x + u/30000}, outputs: {y: x + u - 1}",
		"sigmoid: {x: x + u/30000 - 2*y}, outputs: {y: x}",
		"initial: {z: 1/8}, sigmoid: {x: x + u/30000, z: 1/2 - z}, outputs: {y: x + z/1000}",
		"sigmoid: {x: x + u/30000, z: 1/2 - z + x/4}, outputs: {y: 2*z}",
	} {
		n := modeltest.Network(t, "{kind: network, inputs: [u], meaningful: Inf(y), "+cells+"}")
		for _, stream := range []string{"(1)", "001(110)"} {
			lasso := modeltest.Lasso(t, stream, n.Inputs)
			timer := orbit.New(n).NewTimer()
			decision, claim := timer.Time(t.Context(), lasso, 0)
			if claim == nil {
				decision, claim = timer.Time(t.Context(), lasso, 1)
			}
			if claim == nil || claim.Recent == nil {
				t.Errorf("%s on %s: no leap in %+v", cells, stream, decision)
			} else if err := checkRepetition(n, lasso, claim); err != nil {
				t.Errorf("%s on %s: %v", cells, stream, err)
			}
		}
	}
}

// A signal runs down a line of cells and then sets the output for good. Over all lengths of the line, it arrives at
// each moment of a search, and so also on the very step from which a box counts.
func TestABoxClaimsNoPeriodBeforeTheLastChange(t *testing.T) {
	for _, c := range []struct {
		name, sigmoid, noise string
		shortest, longest    int
	}{
		{"a box that repeats", "a: a/2", "0", 1, 20},
		{"a box that is coarsened around chaos", tent, "a/2", 140, 180},
	} {
		for length := c.shortest; length <= c.longest; length++ {
			line := "line1: line1 + u"
			for i := 2; i <= length; i++ {
				line += fmt.Sprintf(", line%d: line%d", i, i-1)
			}
			n := modeltest.Network(t, network(fmt.Sprintf("initial: {a: 0.3}, sigmoid: {%s}, threshold: {%s}, outputs: {y: line%d + %s}, meaningful: Inf(y)",
				c.sigmoid, line, length, c.noise)))
			decision, claim := orbit.New(n).NewTimer().Time(t.Context(), modeltest.Lasso(t, "001(0)", n.Inputs), 1)
			onset := int64(length + 3)
			if claim == nil || claim.From.Int64() < onset {
				t.Fatalf("%s: y first fires at %d, but got %+v with %+v", c.name, onset, decision, claim)
			}
		}
	}
}
