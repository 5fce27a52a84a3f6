package tomachine

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

func TestPlannedSizeIsAnUpperBound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		n := randmodel.Network(r, randmodel.AnyNetworkShape(r, 2, 6))
		m, _, err := Compile(n)
		if err != nil {
			t.Fatal(err)
		}
		if bound := newPlan(n).size; m.RuleCount() > bound {
			t.Fatalf("%d rules, planned at most %d", m.RuleCount(), bound)
		}
	})
}
