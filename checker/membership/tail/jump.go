package tail

import (
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/checker/membership/tail/recurrence"
	"github.com/omeganet/omeganet/checker/membership/work"
)

// column returns the first terms of one number of the track's points.
func (t *track) column(index int) []*big.Int {
	terms := make([]*big.Int, len(t.points))
	for round, at := range t.points {
		terms[round] = at[index]
	}
	return terms
}

func (t *track) termAfter(rounds *big.Int) *big.Int {
	return new(big.Int).Sub(rounds, big.NewInt(int64(t.skipped)))
}

// jump returns the corners at the forecast's horizon, which is past every skipped round, or nil if it
// cannot bound them. They are exact images if that adds no more than exactBits to their numbers.
func (f *forecast) jump(exactBits int, meter *work.Meter) []point {
	added := new(big.Int).Mul(f.Terms, big.NewInt(int64(f.tracks[0].growth.BitLen())))
	if added.Cmp(big.NewInt(int64(exactBits))) > 0 {
		return f.enclose()
	}
	corners := make([]point, len(f.tracks))
	for i, t := range f.tracks {
		weights := t.polynomial.Leap(t.termAfter(f.Terms), meter)
		if weights == nil {
			return nil
		}
		for index := range t.points[0] {
			corners[i] = append(corners[i], recurrence.Dot(weights, t.column(index), meter))
		}
	}
	return corners
}

// enclose returns a simplex that has the state at the horizon strictly inside it. Its first corner has
// every cell at the Near end of its interval, and all others lie on the Far side of that one, so a cell
// that nears a boundary stays on its own side. Cells that only drift are exact.
func (f *forecast) enclose() []point {
	var near, far []*big.Rat
	var loose []int
	for index := range len(f.tracks[0].points[0]) - 1 {
		var hull recurrence.Interval
		for i, t := range f.tracks {
			interval, ok := t.solver.Enclose(t.column(index), t.points[0].scale(), t.termAfter(f.Terms))
			if !ok {
				return nil
			}
			if i == 0 {
				hull = interval
			}
			hull = hull.Join(interval)
		}
		near, far = append(near, hull.Near), append(far, hull.Far)
		if hull.Near.Cmp(hull.Far) != 0 {
			loose = append(loose, index)
		}
	}
	corners := []point{pointOf(near)}
	for _, index := range loose {
		reach := new(big.Rat).Sub(far[index], near[index])
		reach.Mul(reach, big.NewRat(int64(len(loose)), 1))
		values := slices.Clone(near)
		values[index] = reach.Add(reach, near[index])
		corners = append(corners, pointOf(values))
	}
	return corners
}
