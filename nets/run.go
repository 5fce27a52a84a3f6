package nets

import (
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/automata"
)

// Run is the exact state of a network at one time. A step costs a word operation for each weight
// that reads a cell other than 0, and time linear in Bits for each cell that is left strictly
// between 0 and 1. Only Step and Set change a Run.
//
// A state has just one representation, so runs are compared without arithmetic.
type Run struct {
	*wiring
	// levels holds each cell's value times unit, or for a long value the complement of its index
	// in numerators. Unless the wiring is onGrid, every value but 0 and 1 is long.
	levels []int64
	// active lists the cells that are not 0.
	active []int32
	// Long values are numerators over scale. In an exact network these have no common factor. In a
	// rounded one scale is 2^Precision, or a multiple of that at time 0.
	numerators []*big.Int
	scale      big.Int
	work       *workspace // made by the first Step
}

// push lengthens a list by one entry and returns it. It reuses the storage of an entry that was dropped, so the
// entry may hold anything.
func push[T any](list *[]*T) *T {
	count := len(*list)
	*list = slices.Grow(*list, 1)[:count+1]
	if (*list)[count] == nil {
		(*list)[count] = new(T)
	}
	return (*list)[count]
}

// Begin returns the run at time 0. It prepares the weights, so to start again use Clone or Set.
func (n *Network) Begin() *Run {
	r := &Run{wiring: n.wire(), levels: make([]int64, len(n.Cells))}
	scale := big.NewInt(1)
	if n.Rounded {
		scale.Lsh(scale, uint(n.Precision))
	}
	for i := range n.Cells {
		if start := n.Cells[i].Initial; start != nil {
			scale = LCM(scale, start.Denom())
		}
	}
	r.scale.Set(scale)
	unit := big.NewInt(r.unit)
	for i := range n.Cells {
		start := n.Cells[i].Initial
		if start == nil || start.Sign() == 0 {
			continue
		}
		r.active = append(r.active, int32(i))
		if start.IsInt() || r.onGrid && new(big.Int).Rem(unit, start.Denom()).Sign() == 0 {
			r.levels[i] = Scaled(start, unit).Int64()
		} else {
			r.levels[i] = ^int64(len(r.numerators))
			push(&r.numerators).Set(Scaled(start, scale))
		}
	}
	return r
}

// Clone returns an independent run in the same state.
func (r *Run) Clone() *Run {
	clone := new(Run)
	clone.Set(r)
	return clone
}

// Set puts the run in the state of another, and reuses its own storage.
func (r *Run) Set(other *Run) {
	if r == other {
		return
	}
	if r.wiring != other.wiring {
		r.wiring, r.work = other.wiring, nil
	}
	r.levels = append(r.levels[:0], other.levels...)
	r.active = append(r.active[:0], other.active...)
	r.numerators = r.numerators[:0]
	for _, numerator := range other.numerators {
		push(&r.numerators).Set(numerator)
	}
	r.scale.Set(&other.scale)
}

// Equal reports whether two runs of one network give every cell the same value.
func (r *Run) Equal(other *Run) bool {
	if len(r.active) != len(other.active) || r.scale.Cmp(&other.scale) != 0 {
		return false
	}
	for _, cell := range r.active {
		mine, theirs := r.levels[cell], other.levels[cell]
		if mine < 0 && theirs < 0 {
			if r.numerators[^mine].Cmp(other.numerators[^theirs]) != 0 {
				return false
			}
		} else if mine != theirs {
			return false
		}
	}
	return true
}

// AppendKey appends bytes that are the same for two runs of one network exactly when they are
// Equal. No key is a prefix of another.
func (r *Run) AppendKey(key []byte) []byte {
	for cell := 0; cell < len(r.levels); cell++ {
		switch level := r.levels[cell]; {
		case level < 0:
			key = appendNumber(append(key, 2), r.numerators[^level])
		case level == 0: // most cells of a large network are, so a stretch of them is written as its length
			first := cell
			for cell+1 < len(r.levels) && r.levels[cell+1] == 0 {
				cell++
			}
			key = binary.AppendUvarint(append(key, 0), uint64(cell-first))
		case level == r.unit:
			key = append(key, 1)
		default:
			key = binary.AppendUvarint(key, uint64(level)+2)
		}
	}
	if len(r.numerators) > 0 {
		key = appendNumber(key, &r.scale)
	}
	return key
}

func appendNumber(key []byte, number *big.Int) []byte {
	key = binary.AppendUvarint(key, uint64(len(number.Bits())))
	for _, word := range number.Bits() {
		key = binary.LittleEndian.AppendUint64(key, uint64(word))
	}
	return key
}

// Bits returns the length of the values' common denominator. No number in the state is longer.
func (r *Run) Bits() int { return r.scale.BitLen() }

// Fires reports whether an output is 1. Outputs count from 0.
func (r *Run) Fires(output int) bool { return r.levels[r.hidden+output] != 0 }

// Outputs returns the Boolean state.
func (r *Run) Outputs() automata.Bits { return automata.MakeBits(len(r.levels)-r.hidden, r.Fires) }

// Value returns a cell's value. Putting a long one in lowest terms takes time quadratic in Bits,
// unless the denominator is a power of two.
func (r *Run) Value(cell int) *big.Rat {
	level := r.levels[cell]
	if twos, ok := exponentOfTwo(&r.scale); ok && level < 0 {
		return Dyadic(r.numerators[^level], int(twos))
	} else if level < 0 {
		return new(big.Rat).SetFrac(r.numerators[^level], &r.scale)
	}
	return big.NewRat(level, r.unit)
}

// Values returns every cell's value.
func (r *Run) Values() Values {
	values := make(Values, len(r.levels))
	for cell := range values {
		values[cell] = r.Value(cell)
	}
	return values
}
