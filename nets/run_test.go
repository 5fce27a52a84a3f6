package nets_test

import (
	"bytes"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

// awkwardNetwork draws a network that may be large and sparse, round to any number of bits, or have
// weights that fit no machine word.
func awkwardNetwork(r randmodel.Source) *nets.Network {
	shape := randmodel.AnyNetworkShape(r, r.IntN(3), []int{3, 6, 6, 45}[r.IntN(4)])
	n := randmodel.Network(r, shape)
	if randmodel.OneIn(r, 4) {
		n.Rounded, n.Precision = true, []int{0, 8, 24, 53, 56, 58, 59, 60, 61, 62, 64, 200, nets.MaxPrecision}[r.IntN(13)]
	}
	if randmodel.OneIn(r, 2) {
		factors := []string{"1e-12", "0.987654321987654321", "1e300", "1e-300", "1e9", "4294967296", "1/3", "1e17", "1/1099511627776"}
		for range randmodel.Between(r, 1, 3) {
			cell := &n.Cells[r.IntN(len(n.Cells))]
			cell.Sum = cell.Sum.Map(func(weight *big.Rat) *big.Rat {
				if !randmodel.OneIn(r, 2) {
					return weight
				}
				factor, _ := new(big.Rat).SetString(factors[r.IntN(len(factors))])
				return factor.Mul(factor, weight)
			})
		}
	}
	return n
}

func sameValues(a, b nets.Values) bool {
	return slices.EqualFunc(a, b, func(x, y *big.Rat) bool { return x.Cmp(y) == 0 })
}

func TestARunFollowsTheDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		n := awkwardNetwork(r)
		run, values := n.Begin(), n.Start()
		var runs []*nets.Run
		var history []nets.Values
		for time, letter := range randmodel.Word(r, len(n.Inputs), 16) {
			if !sameValues(run.Values(), values) || run.Outputs() != n.Outputs(values) {
				t.Fatalf("at time %d got %v, want %v\n%v", time, run.Values(), values, n)
			}
			for earlier, other := range runs {
				want := sameValues(values, history[earlier])
				if run.Equal(other) != want || bytes.Equal(run.AppendKey(nil), other.AppendKey(nil)) != want {
					t.Fatalf("times %d and %d: equal should be %v\n%v", earlier, time, want, n)
				}
			}
			runs, history = append(runs, run.Clone()), append(history, values)
			if randmodel.OneIn(r, 8) {
				back := r.IntN(len(runs))
				run.Set(runs[back])
				values = history[back]
			}
			run.Step(letter)
			values = n.Next(values, letter)
		}
	})
}
