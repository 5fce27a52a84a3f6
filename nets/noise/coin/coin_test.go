package coin

import (
	"context"
	"errors"
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/internal/modeltest"
)

func Example() {
	quarter, _ := New(0.25)
	runs, _ := quarter.Shake(context.Background(), Shaking{Noise: 32}, PaperSteps, 1, 1)
	fmt.Printf("%.2f\n", float64(Sample(runs, PaperSamples, 1))/PaperSamples)
	// Output: 0.25
}

// printed is Eq. (4) as the paper has it.
func printed(theta, x float64) float64 {
	switch {
	case x < 0:
		return math.Sin(math.Acos(2*x+1)-theta) / 2
	case x < 1:
		return math.Sin(math.Acos(2*x-1)+theta) / 2
	}
	return math.Sin(math.Acos(3-2*x)+theta) / 2
}

func TestThePotentialAndItsSlopeAreThePapers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const h = 1e-6
		c := modeltest.Must(New(rapid.Float64Range(LeastP, MostP).Draw(t, "p")))(t)
		x, theta := (float64(rapid.IntRange(-500, 1499).Draw(t, "x"))+0.5)/1000, c.Angle()
		slope := min(max((printed(theta, x+h)-printed(theta, x-h))/(2*h), -2), 2)
		left, right := c.Barriers()
		for i, miss := range []float64{c.Potential(x-4) - printed(theta, x), c.slope(fromHeads(x)) - slope, printed(theta, left) - 0.5, printed(theta, right) - 0.5} {
			if !(math.Abs(miss) < 1e-6) {
				t.Fatalf("check %d misses by %v", i, miss)
			}
		}
	})
}

func TestSharesMatchAnIndependentSimulation(t *testing.T) {
	for _, row := range []struct {
		p                           float64
		shaking                     Shaking
		share, deviation, boltzmann float64
	}{
		{0.5, Shaking{1, 0.5}, 0.5, 0.016, 0.5},
		{0.25, Shaking{0, 32}, 0.2487, 0.0012, 0.2482},
		{0.25, Shaking{0, 1}, 0.188, 0.008, 0.1877},
		{0.25, Shaking{2.5, 0.0107}, 0.242, 0.023, 0},
	} {
		c := modeltest.Must(New(row.p))(t)
		for _, run := range modeltest.Must(c.Shake(t.Context(), row.shaking, PaperSteps, 5, 1))(t) {
			if math.Abs(run.Share()-row.share) > 4*row.deviation || !(math.Abs(c.Boltzmann(row.shaking.Noise)-row.boltzmann) < 1e-4) {
				t.Errorf("%+v: share %v, Boltzmann %v", row, run.Share(), c.Boltzmann(row.shaking.Noise))
			}
		}
	}
}

func TestThePathIsThatOfTheFirstRun(t *testing.T) {
	c, shaking := modeltest.Must(New(0.25))(t), Shaking{2.5, 0.01}
	heads, hops, well := 0, 0, 0.0
	for _, x := range modeltest.Must(c.Path(t.Context(), shaking, 25_001, 1, 7))(t) {
		if x > 0.75 && x < 1.25 {
			heads++
		}
		if math.Abs(x-(1-well)) < 0.04 {
			hops, well = hops+1, 1-well
		}
	}
	if run := modeltest.Must(c.Shake(t.Context(), shaking, 25_001, 6, 7))(t)[0]; run != (Run{25_001, heads, hops}) || hops == 0 {
		t.Errorf("got %+v, want %d heads and %d hops", run, heads, hops)
	}
}

func TestTuningCarriesOverToFreshNoise(t *testing.T) {
	c := modeltest.Must(New(0.35))(t)
	tuned := modeltest.Must(c.Tune(t.Context(), Bistable(), 1))(t)
	runs := modeltest.Must(c.Shake(t.Context(), tuned.Shaking, PaperSteps, 8, 1))(t)
	heads := 0
	for _, run := range runs {
		heads += run.Heads
	}
	if share := float64(heads) / (8 * PaperSteps); math.Abs(share-0.35) > 0.02 || math.Abs(share-tuned.Share) < 1e-9 {
		t.Errorf("%+v gives %v", tuned, share)
	}
}

func TestTuningObeysItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := modeltest.Must(New(0.25))(t).Tune(ctx, Bistable(), 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkShake(b *testing.B) {
	c, _ := New(0.25)
	for b.Loop() {
		_, _ = c.Shake(b.Context(), Shaking{2.5, 0.01}, PaperSteps, lanes, 1)
	}
}
