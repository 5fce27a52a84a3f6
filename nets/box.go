package nets

import (
	"math/big"
	"slices"
)

// BoxBits is the number of binary places in the bounds of a Box, and BoxUnit stands for 1.
const (
	BoxBits       = 60
	BoxUnit int64 = 1 << BoxBits
)

// Doubt stands in a letter or a Boolean state for a bit that may be 0 or 1.
const Doubt = '?'

// Interval is the values from Low/BoxUnit to High/BoxUnit, with 0 ≤ Low ≤ High ≤ BoxUnit.
type Interval struct{ Low, High int64 }

// IsPoint reports whether the interval holds one value.
func (v Interval) IsPoint() bool { return v.Low == v.High }

// Contains reports whether other lies within v.
func (v Interval) Contains(other Interval) bool { return v.Low <= other.Low && other.High <= v.High }

// Inflate moves both bounds outward, as far as 0 and 1 allow. The margin is not negative.
func (v Interval) Inflate(margin int64) Interval {
	margin = min(margin, BoxUnit)
	return Interval{max(v.Low-margin, 0), min(v.High+margin, BoxUnit)}
}

// Box is a set of states: an Interval for each cell. The bounds of a Boolean cell are 0 or BoxUnit.
type Box []Interval

// IsPoint reports whether the box holds one state.
func (b Box) IsPoint() bool {
	return !slices.ContainsFunc(b, func(v Interval) bool { return !v.IsPoint() })
}

// Contains reports whether other lies within b.
func (b Box) Contains(other Box) bool {
	for i, v := range b {
		if !v.Contains(other[i]) {
			return false
		}
	}
	return true
}

// Width returns the length of the longest side.
func (b Box) Width() int64 {
	var width int64
	for _, v := range b {
		width = max(width, v.High-v.Low)
	}
	return width
}

// Widen makes b contain other. A bound that has to move goes further by margin: 0 gives the least
// box around both, and BoxUnit ends any chain of widenings within two for each cell.
func (b Box) Widen(other Box, margin int64) {
	for i, v := range other {
		beyond := v.Inflate(margin)
		if v.Low < b[i].Low {
			b[i].Low = beyond.Low
		}
		if v.High > b[i].High {
			b[i].High = beyond.High
		}
	}
}

// AppendBox appends the least box that holds the run's state.
func (r *Run) AppendBox(box Box) Box {
	var shifted, low, rest big.Int
	for _, level := range r.levels {
		if level < 0 {
			low.QuoRem(shifted.Lsh(r.numerators[^level], BoxBits), &r.scale, &rest)
			box = append(box, Interval{low.Int64(), low.Int64() + int64(rest.Sign())})
		} else {
			level <<= BoxBits - r.levelBits
			box = append(box, Interval{level, level})
		}
	}
	return box
}
