package recurrence

import (
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/checker/membership/work"
)

// Krylov finds the minimal polynomial of a vector v under a matrix M of whole numbers, given v, Mv,
// M²v, … and never M. It is Bareiss's fraction-free elimination, a row at a time: degree k costs k²
// row operations. The zero value is ready for v.
type Krylov struct{ rows []row }

// row is a reduced vector, followed by the weights that make it from the given vectors.
type row struct {
	entries []*big.Int
	pivot   int
}

// Add takes the next vector, and returns the polynomial if that depends on the ones before. After
// the meter has stopped it returns nil.
func (k *Krylov) Add(vector []*big.Int, meter *work.Meter) Polynomial {
	entries := zeros(len(vector) + len(k.rows) + 1)
	for i, entry := range vector {
		entries[i].Set(entry)
	}
	previous := big.NewInt(1)
	var factor, left, right big.Int
	for _, earlier := range k.rows {
		pivot := earlier.entries[earlier.pivot]
		factor.Set(entries[earlier.pivot])
		for i, above := range earlier.entries {
			if !meter.Product(pivot, entries[i]) || !meter.Product(&factor, above) || !meter.Product(previous, entries[i]) {
				return nil
			}
			left.Sub(left.Mul(pivot, entries[i]), right.Mul(&factor, above))
			entries[i].QuoRem(&left, previous, &right)
		}
		previous = pivot
	}
	entries[len(entries)-1].Set(previous)
	if pivot := slices.IndexFunc(entries[:len(vector)], func(entry *big.Int) bool { return entry.Sign() != 0 }); pivot >= 0 {
		k.rows = append(k.rows, row{entries, pivot})
		return nil
	}
	// The polynomial divides M's characteristic one, so by Gauss's lemma these divisions are exact.
	weights := entries[len(vector):]
	for _, weight := range weights {
		weight.Quo(weight, previous)
	}
	return weights
}
