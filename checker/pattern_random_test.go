package checker_test

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math/big"
	"slices"
	"testing"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
	"github.com/omeganet/omeganet/nets/reals"
	"github.com/omeganet/omeganet/proofs/theorem1"
)

var patternScale = flag.Int("pattern-scale", 1, "multiplies the number of random models whose patterns are tested")

// runner is a model, with a way to get the first states of its run by the definition.
type runner struct {
	model  checker.Model
	text   fmt.Stringer
	states func(lasso automata.Lasso, count int) []string
	// source is that of a certificate, or nil.
	source checker.Model
}

func networkRunner(t *testing.T, n *nets.Network) runner {
	return runner{model: modeltest.Must(checker.Network(n))(t), text: n, states: func(lasso automata.Lasso, count int) (states []string) {
		for run := n.Begin(); len(states) < count; run.Step(lasso.At(len(states) - 1)) {
			states = append(states, string(run.Outputs()))
		}
		return states
	}}
}

func analogRunner(t *testing.T, n *analog.Network, model checker.Model) runner {
	return runner{model: model, text: n, states: func(lasso automata.Lasso, count int) (states []string) {
		run := modeltest.Must(n.Begin(t.Context()))(t)
		for time := range count {
			states = append(states, string(run.Outputs()))
			if err := run.Step(t.Context(), lasso.At(time)); err != nil {
				t.Fatal(err)
			}
		}
		return states
	}}
}

// drawSlow draws a network whose cells creep, so that its proofs leap. Its outputs may reset them.
func drawSlow(r randmodel.Source, precision int) *nets.Network {
	n := randmodel.Network(r, randmodel.NetworkShape{Inputs: 1, Sigmoid: 1 + r.IntN(2), Outputs: 2, Denominator: 2, Spread: 4, Precision: precision})
	for i := range n.Hidden() {
		cells := []nets.Term{{From: i, Weight: big.NewRat(1, 1)}}
		if randmodel.OneIn(r, 2) {
			cells = append(cells, nets.Term{From: n.Hidden() + r.IntN(2), Weight: big.NewRat(-2, 1)})
		}
		n.Cells[i].Sum = nets.NewSum([]nets.Term{{Weight: big.NewRat(int64(1+r.IntN(3)), 2048)}}, cells, big.NewRat(int64(r.IntN(3)-1), 2048))
	}
	return n
}

// runnerFamily has as many cases as are worth their time, and a least share of the decided that get a pattern.
type runnerFamily struct {
	name           string
	cases, percent int
	draw           func(randmodel.Source) runner
}

func runnerFamilies(t *testing.T) []runnerFamily {
	pi := analog.Weight{Name: "r", Value: reals.Pi()}
	return []runnerFamily{
		{"any small network", 600, 99, func(r randmodel.Source) runner {
			return networkRunner(t, randmodel.Network(r, randmodel.AnyNetworkShape(r, 1, 6)))
		}},
		{"creeping, exact", 60, 99, func(r randmodel.Source) runner { return networkRunner(t, drawSlow(r, 0)) }},
		{"creeping, rounded", 60, 99, func(r randmodel.Source) runner { return networkRunner(t, drawSlow(r, 11)) }},
		{"periodic weights", 100, 99, func(r randmodel.Source) runner {
			n := drawFinite(r)
			return analogRunner(t, n, modeltest.Must(checker.Analog(t.Context(), n))(t))
		}},
		{"real and periodic weights, enclosed", 100, 95, func(r randmodel.Source) runner {
			n := drawFinite(r, pi)
			if randmodel.OneIn(r, 2) {
				n = randmodel.Analog(r, randmodel.Network(r, randmodel.NetworkShape{Inputs: 1, Sigmoid: 2, Outputs: 2, Denominator: 8, Spread: 3}), pi)
			}
			return analogRunner(t, n, checker.Enclosed(n))
		}},
		{"compiled and certified", 40, 85, func(r randmodel.Source) runner {
			m := randmodel.Machine(r, randmodel.AnyMachineShape(r, 1))
			n, layout, err := theorem1.ToNetwork(m)
			compiled := networkRunner(t, modeltest.Must(n, err)(t))
			compiled.source = checker.Machine(m)
			compiled.model = modeltest.Must(checker.CertifyStacks(t.Context(), compiled.source, compiled.model, layout))(t)
			return compiled
		}},
		{"machines", 400, 95, func(r randmodel.Source) runner {
			m := randmodel.Machine(r, randmodel.AnyMachineShape(r, 1))
			return runner{model: checker.Machine(m), text: m, states: func(lasso automata.Lasso, count int) (states []string) {
				for run := m.Begin(); len(states) < count; run.Step(lasso.At(run.Read)) {
					states = append(states, m.States[run.State].Name)
				}
				return states
			}}
		}},
	}
}

// refute checks each claim of a pattern by its definition, on a run that goes far past the onset.
func refute(p *checker.Pattern, states []string) error {
	onset, settled, period := int(p.Onset.Int64()), int(p.Settled.Int64()), p.Period
	late := states[onset:]
	for time, state := range late {
		if state != p.States[time%period] {
			return fmt.Errorf("the state at %d is %s", onset+time, state)
		}
	}
	for shorter := 1; shorter < period; shorter++ {
		if period%shorter == 0 && slices.Equal(late[shorter:], late[:len(late)-shorter]) {
			return fmt.Errorf("%d is a period", shorter)
		}
	}
	if onset > 0 && states[onset-1] == states[onset-1+period] {
		return errors.New("the onset is not the earliest")
	}
	recurs := func(state string) bool { return slices.Contains(p.Decision.Attractor, state) }
	if slices.ContainsFunc(states[settled:], func(state string) bool { return !recurs(state) }) || settled > 0 && recurs(states[settled-1]) {
		return errors.New("the run settles at another time")
	}
	return nil
}

// mutants returns patterns that each have one false claim.
func mutants(p checker.Pattern) []checker.Pattern {
	later, doubled, unsettled, changed := p, p, p, p
	later.Onset, later.States = big.NewInt(p.Onset.Int64()+1), slices.Concat(p.States[1:], p.States[:1])
	doubled.Period, doubled.States = 2*p.Period, slices.Repeat(p.States, 2)
	unsettled.Settled = big.NewInt(p.Settled.Int64() + 1)
	changed.States = append(slices.Clone(p.States[:p.Period-1]), "other")
	all := []checker.Pattern{later, doubled, unsettled, changed}
	if sooner := p; p.Onset.Sign() > 0 {
		sooner.Onset, sooner.States = big.NewInt(p.Onset.Int64()-1), slices.Concat(p.States[p.Period-1:], p.States[:p.Period-1])
		all = append(all, sooner)
	}
	return all
}

func TestPatternsAreThoseOfALongExactRun(t *testing.T) {
	for seed, family := range runnerFamilies(t) {
		r, decided, found := randmodel.Seeded(uint64(seed)), 0, 0
		for range family.cases * *patternScale {
			subject, lasso := family.draw(r), randmodel.Lasso(r, 1, 6)
			// A lasso that stays unknown would never return.
			if membership.Escalate(t.Context(), cmp.Or(subject.source, subject.model).NewDecider(), lasso, 0, 1).Verdict == membership.Unknown {
				continue
			}
			p := modeltest.Must(checker.FiringPattern(t.Context(), subject.model, lasso))(t)
			if p.Decision.Halted {
				continue
			}
			if decided++; !p.Earliest {
				t.Logf("%s, %v: %s", family.name, lasso, p.Obstacle)
				continue
			}
			found++
			states := subject.states(lasso, 2*int(p.Onset.Int64())+4*p.Period+200)
			if err := refute(p, states); err != nil {
				t.Fatalf("%v on %v: %v, against %+v", subject.text, lasso, err, p)
			}
			for _, mutant := range mutants(*p) {
				if refute(&mutant, states) == nil {
					t.Fatalf("%+v passes for %+v", mutant, p)
				}
			}
		}
		if t.Logf("%s: %d of %d decided lassos have a pattern", family.name, found, decided); found*100 < decided*family.percent || decided < family.cases/2 {
			t.Errorf("%s: too few patterns", family.name)
		}
	}
}
