package analog

import (
	"math/big"
	"testing"

	"github.com/omeganet/omeganet/nets/reals"
)

// digitsOf draws the binary digits of a number in [0, 1).
type digitsOf struct{ rest *big.Rat }

func (d digitsOf) Uint64() uint64 {
	d.rest.Mul(d.rest, new(big.Rat).SetInt(reals.Unit(tossBits)))
	word := new(big.Int).Quo(d.rest.Num(), d.rest.Denom())
	d.rest.Sub(d.rest, new(big.Rat).SetInt(word))
	return word.Uint64() << (64 - tossBits)
}

func TestTossTellsDrawsThatNoFloatCould(t *testing.T) {
	for _, text := range []string{"0", "1", "1/2", "1/3", "1e-40", "1 - 1e-40", "sqrt(2)/2", "pi/4", "sqrt(2)*1e-40", "1 - e*1e-40"} {
		probability, err := newScope().parse(t.Context(), text)
		if err != nil {
			t.Fatal(err)
		}
		c, err := newCoin(t.Context(), probability)
		if err != nil {
			t.Fatal(text, err)
		}
		for _, bits := range []int{20, 62, 63, 64, 126, 127, 500} {
			bounds, err := encloseTightly(t.Context(), probability, bits)
			if err != nil {
				t.Fatal(err)
			}
			bounds.Low = new(big.Int).Sub(bounds.Low, big.NewInt(1))
			below, notBelow := bounds.Rats(bits)
			for want, draw := range map[bool]*big.Rat{true: below, false: notBelow} {
				if draw.Sign() < 0 || draw.Cmp(big.NewRat(1, 1)) >= 0 {
					continue
				}
				if got, err := c.toss(t.Context(), digitsOf{draw}); got != want || err != nil {
					t.Errorf("%s at %d bits: got %v, %v, want %v", text, bits, got, err, want)
				}
			}
		}
	}
}
