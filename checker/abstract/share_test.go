package abstract_test

import (
	"fmt"
	"testing"

	"github.com/omeganet/omeganet/checker/abstract"
	"github.com/omeganet/omeganet/checker/explicit"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/internal/modeltest/pairs"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

// contracting draws a dense network whose rows have absolute sums of about gain/100.
func contracting(seed uint64, cells, gain int) *nets.Network {
	r := randmodel.Seeded(seed)
	n := randmodel.Network(r, randmodel.NetworkShape{Inputs: 1, Sigmoid: cells, Outputs: 1, Denominator: 1000, Spread: 20 * gain / cells})
	n.Meaningful = &infinitelyOften
	return n
}

// BenchmarkQuantisedCopies reports what becomes, within the work of a search with a bound, of the pairs
// that no lasso of size 8 tells apart. Networks that accept all of the shortest lassos, or none, are left out.
func BenchmarkQuantisedCopies(b *testing.B) {
	for _, cells := range []int{2, 4, 8} {
		for _, setting := range [][2]int{{60, 8}, {60, 16}, {90, 8}, {90, 16}, {130, 8}, {130, 16}} {
			gain, bits := setting[0], setting[1]
			b.Run(fmt.Sprintf("cells=%d/gain=%d/bits=%d", cells, gain, bits), func(b *testing.B) {
				var alike []*query.Query
				for seed := uint64(0); len(alike) < 30; seed++ {
					n := contracting(seed, cells, gain)
					if !isVaried(b, n) {
						continue
					}
					search := &query.Search{Query: pairs.Difference(pairs.Language(n), pairs.Language(n.WithWeightBits(bits).WithPrecision(bits))), Bound: 8}
					if explicit.Search(b.Context(), search) == nil && search.Findings().Witness == nil {
						alike = append(alike, search.Query)
					}
				}
				var outcomes map[string]float64
				for b.Loop() {
					outcomes = map[string]float64{"proved": 0, "refuted": 0, "open": 0}
					for _, q := range alike {
						search := &query.Search{Query: q, Bound: 8}
						if abstract.Search(b.Context(), search) != nil {
							outcomes["open"]++
						} else if search.Findings().Proved {
							outcomes["proved"]++
						} else {
							outcomes["refuted"]++
						}
					}
				}
				for name, count := range outcomes {
					b.ReportMetric(count, name)
				}
			})
		}
	}
}

// Plain boxes prove about half of these; the rest need the ties between cells.
func TestMostDenseNetworksEqualTheirSixteenBitCopies(t *testing.T) {
	proved := 0
	for seed, drawn := uint64(0), 0; drawn < 20; seed++ {
		if n := contracting(seed, 8, 90); isVaried(t, n) {
			search := &query.Search{Query: pairs.Difference(pairs.Language(n), pairs.Language(n.WithWeightBits(16).WithPrecision(16))), Bound: 1}
			if drawn++; abstract.Search(t.Context(), search) == nil && search.Findings().Proved {
				proved++
			}
		}
	}
	if proved < 18 {
		t.Errorf("proved %d of 20", proved)
	}
}
