package checker

import (
	"math/big"
	"slices"
	"testing"

	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/randmodel"
)

func TestReadingStretchesBackFindsTheOnsetOfTheirPattern(t *testing.T) {
	r := randmodel.Seeded(1)
	for range 5000 {
		var log membership.Log
		var last membership.Stretch
		states := []string{"start"}
		for range 1 + r.IntN(4) {
			last = membership.Stretch{Times: big.NewInt(int64(1 + r.IntN(5)))}
			for _, letter := range randmodel.Word(r, 1, 1+r.IntN(4)) {
				last.States = append(last.States, string(letter))
			}
			log.Add(last)
			states = append(states, slices.Repeat(last.States, int(last.Times.Int64()))...)
		}
		period := len(last.States)
		onset := len(states) - period
		for states[onset-1] == states[onset-1+period] {
			onset--
		}
		var p Pattern
		p.readBack(log.Repeats(big.NewInt(int64(period))), map[string]bool{"0": true, "1": true})
		if p.Onset.Int64() != int64(onset) || p.Earliest != (onset > 1) || !slices.Equal(slices.Repeat(p.States, period/p.Period), states[onset:onset+period]) {
			t.Fatalf("%v with period %d: got %+v, want the onset %d", states, period, p, onset)
		}
	}
}
