package tail_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/membership/tail"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/proofs/theorem1"
)

func compile(t rapid.TB, m *turing.Machine) *nets.Network {
	n, _, err := theorem1.ToNetwork(m)
	return modeltest.Must(n, err)(t)
}

// lateVerdict judges a machine by the second half of a long run.
func lateVerdict(m *turing.Machine, lasso automata.Lasso) membership.Verdict {
	const steps = 4000
	var recurring automata.Marks
	run, marks := m.Begin(), m.Accept.StateMarks(len(m.States))
	for t := range steps {
		if run.Step(lasso.At(run.Read)) == nil {
			return membership.Rejected
		}
		if t >= steps/2 {
			recurring.AddAll(marks[run.State])
		}
	}
	return membership.VerdictOf(m.Accept.Accepts(recurring))
}

func TestCompiledMachinesKeepTheirVerdicts(t *testing.T) {
	const cases = 300
	r, decided := randmodel.Seeded(1), 0
	for range cases {
		inputs := randmodel.Between(r, 1, 2)
		m, lasso := randmodel.Machine(r, randmodel.AnyMachineShape(r, inputs)), randmodel.Lasso(r, inputs, 6)
		if got := decide(compile(t, m), lasso, 2); got.Verdict != membership.Unknown {
			if decided++; got.Verdict != lateVerdict(m, lasso) {
				t.Fatalf("%v on %v: got %+v", m, lasso, got)
			}
		}
	}
	if decided < cases*95/100 {
		t.Errorf("decided only %d of %d", decided, cases)
	}
}

// measure reports the share of drawn cases that is decided by effort 2, and the spread of times.
func measure(b *testing.B, draw func(randmodel.Source) *nets.Network) {
	r, decided := randmodel.Seeded(2), 0
	var times []time.Duration
	for b.Loop() {
		n := draw(r)
		lasso, start := randmodel.Lasso(r, len(n.Inputs), 6), time.Now()
		if got := decide(n, lasso, 2); got.Verdict != membership.Unknown {
			decided++
		} else {
			b.Log(got.Obstacle)
		}
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	b.ReportMetric(100*float64(decided)/float64(len(times)), "%decided")
	b.ReportMetric(times[len(times)/2].Seconds()*1e3, "median-ms")
	b.ReportMetric(times[len(times)*9/10].Seconds()*1e3, "p90-ms")
}

func BenchmarkCompiledMachines(b *testing.B) {
	b.Run("small", func(b *testing.B) {
		measure(b, func(r randmodel.Source) *nets.Network {
			return compile(b, randmodel.Machine(r, randmodel.AnyMachineShape(r, 1)))
		})
	})
	b.Run("larger", func(b *testing.B) {
		measure(b, func(r randmodel.Source) *nets.Network {
			return compile(b, randmodel.Machine(r, randmodel.MachineShape{Inputs: 2, States: 6, Tapes: 2, Symbols: 3, Rules: 5}))
		})
	})
}

func BenchmarkRandomNetworks(b *testing.B) {
	measure(b, func(r randmodel.Source) *nets.Network {
		shape := randmodel.AnyNetworkShape(r, 1, 1)
		shape.Precision, shape.Threshold, shape.Sigmoid, shape.FanIn = 0, 0, randmodel.Between(r, 4, 16), r.IntN(4)
		return randmodel.Network(r, shape)
	})
}

func BenchmarkOneCell(b *testing.B) {
	for name, known := range map[string][2]string{
		"boundary": {"nets/leaky.yaml", "0110(01)"},
		"drift":    {"nets/drift.yaml", "(01)"},
	} {
		b.Run(name, func(b *testing.B) {
			n := modeltest.Network(b, known[0])
			decider, lasso := tail.New(n).NewDecider(), modeltest.Lasso(b, known[1], n.Inputs)
			b.ReportAllocs()
			for b.Loop() {
				if got := membership.Escalate(context.Background(), decider, lasso, 0, 1); got.Verdict == membership.Unknown {
					b.Fatal(got.Obstacle)
				}
			}
		})
	}
}
