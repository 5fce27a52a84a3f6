package stacks

import (
	"math/big"
	"testing"

	"pgregory.net/rapid"
)

func TestNumbersAgreeWithRationals(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := func() (*big.Rat, number) {
			numerator := big.NewInt(rapid.Int64().Draw(t, "high"))
			numerator.Lsh(numerator, rapid.UintRange(0, 70).Draw(t, "shift")).Add(numerator, big.NewInt(rapid.Int64Range(-1, 1).Draw(t, "low")))
			r := new(big.Rat).SetFrac(numerator, new(big.Int).Lsh(big.NewInt(1), rapid.UintRange(0, 70).Draw(t, "places")))
			n, _ := numberOf(r)
			return r, n
		}
		mustEqual := func(got number, want *big.Rat) {
			exact, _ := new(big.Float).SetMantExp(new(big.Float).SetInt(got.mantissa()), got.exponent).Rat(nil)
			if exact.Cmp(want) != 0 || got.sign() != want.Sign() {
				t.Fatalf("got %v, want %v", exact, want)
			}
		}
		x, a := draw()
		y, b := draw()
		mustEqual(a.plus(b), new(big.Rat).Add(x, y))
		mustEqual(a.minus(b), new(big.Rat).Sub(x, y))
		mustEqual(a.times(b), new(big.Rat).Mul(x, y))
		mustEqual(a.plus(b).minus(a), y)
	})
}
