package suite

import (
	"math/big"
	"testing"

	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets/noise/advice"
)

func TestLemma1sChecksCanFail(t *testing.T) {
	if checkRecovery(t.Context(), randmodel.Seeded(1), advice.Plain, "10000000") == nil {
		t.Error("plain binary passed")
	}
	for total, right := range map[advice.Comparison]bool{{Ones: 10_000, Different: 200}: true, {Ones: 10_000, Different: 600}: false, {Ones: 12_000}: false} {
		if err := judgeSimulation(total, big.NewRat(1, 4), 4000, 10, 1.0/16); (err == nil) != right {
			t.Errorf("%+v: %v", total, err)
		}
	}
}

func BenchmarkLemma1(b *testing.B) {
	for b.Loop() {
		for _, s := range noiseStatements(&Instances{coins: 20}) {
			s.check(b.Context(), 1)
		}
	}
}
