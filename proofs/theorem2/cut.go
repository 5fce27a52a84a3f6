package theorem2

import (
	"context"
	"fmt"
	"math/big"
	"sort"

	"github.com/omeganet/omeganet/automata/pi2"
	"github.com/omeganet/omeganet/nets"
)

// MaxWeightBits keeps a cut weight within the digits that a file may give a number.
const MaxWeightBits = 3 * nets.MaxDigits

// Digits returns the base-4 digits, each one bit of the code, that a weight of that many bits holds. An odd last
// bit goes unused: half a digit could be a 2, which the reader would take for ones without end.
func Digits(weightBits int) int { return weightBits / 2 }

// Cut returns the real recognizer with each real weight cut short to at most that many bits. It is strict and
// rational, and has the outputs of either recognizer through Horizon. Later on it gives no pulse that they do not,
// and spent fires for ever. So it has none of their language.
func (r *Recognizer) Cut(ctx context.Context, weightBits int) (*nets.Network, error) {
	if weightBits < 0 || weightBits > MaxWeightBits {
		return nil, fmt.Errorf("a weight may have from 0 to %d bits", MaxWeightBits)
	}
	f := r.frame(Real)
	for set, load := range f.loads {
		code, err := r.Surviving(ctx, set, weightBits)
		if err != nil {
			return nil, err
		}
		numerator := new(big.Int)
		for i, bit := range code {
			place := 2 * (len(code) - 1 - i)
			numerator.SetBit(numerator, place, 1)
			if bit {
				numerator.SetBit(numerator, place+1, 1)
			}
		}
		f.Cells[load].Sum.Bias = new(big.Rat).SetFrac(numerator, new(big.Int).Lsh(big.NewInt(1), uint(2*len(code))))
	}
	return &f.Network, nil
}

// Surviving returns the bits of a set's code that a cut keeps.
func (r *Recognizer) Surviving(ctx context.Context, set, weightBits int) ([]bool, error) {
	code, err := r.Codes[set].Bits(ctx, Digits(weightBits))
	if err != nil {
		return nil, fmt.Errorf("set %q: %w", r.Language.Names[set], err)
	}
	return code, nil
}

// Horizon returns a tick through which, on every stream, the outputs of a cut are those of the recognizer.
//
// The two readers agree on the bits that survive, so the machines agree for as many steps as look at no others.
// The cell of the state that they are then in holds until the next boundary, and the outputs are one tick behind.
func (r *Recognizer) Horizon(weightBits int) int {
	return r.layout.Boundary(pi2.StepsWithin(len(r.Language.Inputs), Digits(weightBits)) + 1)
}

// WeightBits returns the fewest bits whose Horizon is at least that tick.
func (r *Recognizer) WeightBits(horizon int) (int, error) {
	if most := r.Horizon(MaxWeightBits); horizon < 0 || horizon > most {
		return 0, fmt.Errorf("the horizon may be from 0 to %d, which takes the limit of %d bits", most, MaxWeightBits)
	}
	return sort.Search(MaxWeightBits, func(bits int) bool { return r.Horizon(bits) >= horizon }), nil
}
