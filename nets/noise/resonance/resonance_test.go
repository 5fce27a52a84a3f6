package resonance

import (
	"context"
	"fmt"
	"math"
	"testing"

	"github.com/omeganet/omeganet/internal/modeltest"
)

func Example() {
	ratios, _ := Well{Signal: 0.1, Periods: 400}.Measure(context.Background(), []float64{0.08, 0.25, 2}, 1)
	fmt.Println(ratios[0].Measured < ratios[1].Measured, ratios[1].Measured > ratios[2].Measured)
	// Output: true true
}

func TestTheRatioFollowsAnIndependentSimulationAndTheTheory(t *testing.T) {
	well, want := Well{Signal: 0.1, Periods: 1000}, []float64{0.003, 0.016, 0.024, 0.018, 0.011}
	for i, ratio := range modeltest.Must(well.Measure(t.Context(), []float64{0.08, 0.15, 0.25, 0.5, 1}, 1))(t) {
		if math.Abs(ratio.Measured-want[i]) > 4*ratio.StandardError || ratio.StandardError > want[i]/4 || math.Abs(well.TwoState(ratio.Noise)/want[i]-1) > 0.45 {
			t.Errorf("got %+v, want %v; theory %v", ratio, want[i], well.TwoState(ratio.Noise))
		}
	}
}

func TestNoSignalGivesZeroAndNoCrossingGivesNothing(t *testing.T) {
	ratios := modeltest.Must(Well{Periods: 500}.Measure(t.Context(), []float64{0.25, 0.001}, 1))(t)
	if !(math.Abs(ratios[0].Measured) < 0.001) || !math.IsNaN(ratios[1].Measured) {
		t.Errorf("got %+v", ratios)
	}
}

func TestDitherGainsHalfTheClaimedBits(t *testing.T) {
	precisions := modeltest.Must(Dither(t.Context(), 1000, 4000, 1))(t)
	for _, p := range precisions {
		if math.Abs(p.Error/p.Theory()-1) > 0.05 {
			t.Errorf("got %+v, want %v", p, p.Theory())
		}
	}
	if len(precisions) != 6 || math.Abs(BitsGained(precisions[4].Error)-3.5) > 0.1 || BitsGained(precisions[4].Claimed()) != 8 {
		t.Errorf("got %+v", precisions)
	}
}
