package ball

import (
	"math/big"
	"testing"

	"pgregory.net/rapid"
)

// exact is a complex fraction.
type exact struct{ re, im *big.Rat }

func plus(a, b *big.Rat) *big.Rat  { return new(big.Rat).Add(a, b) }
func minus(a, b *big.Rat) *big.Rat { return new(big.Rat).Sub(a, b) }
func times(a, b *big.Rat) *big.Rat { return new(big.Rat).Mul(a, b) }

func (a exact) norm() *big.Rat { return plus(times(a.re, a.re), times(a.im, a.im)) }

func (a exact) times(b exact) exact {
	return exact{minus(times(a.re, b.re), times(a.im, b.im)), plus(times(a.re, b.im), times(a.im, b.re))}
}

func (b *Ball) scaled(value *big.Int) *big.Rat {
	power := new(big.Rat).SetInt(new(big.Int).Lsh(big.NewInt(1), uint(max(b.exponent, -b.exponent))))
	if b.exponent < 0 {
		power.Inv(power)
	}
	return times(power, new(big.Rat).SetInt(value))
}

func (b *Ball) holds(a exact) bool {
	radius := b.scaled(&b.radius)
	return b.unbounded || exact{minus(a.re, b.scaled(&b.re)), minus(a.im, b.scaled(&b.im))}.norm().Cmp(times(radius, radius)) <= 0
}

// draw returns a coarse ball and a point on its rim.
func draw(t *rapid.T) (*Ball, exact) {
	b := &Ball{exponent: rapid.Int64Range(-12, 12).Draw(t, "exponent"), precision: 8}
	b.re.SetInt64(rapid.Int64Range(-255, 255).Draw(t, "re"))
	b.im.SetInt64(rapid.Int64Range(-255, 255).Draw(t, "im"))
	b.radius.SetInt64(rapid.Int64Range(0, 20).Draw(t, "radius"))
	offset := exact{b.scaled(&b.radius), new(big.Rat)}
	for range rapid.IntRange(0, 12).Draw(t, "turns") {
		offset = offset.times(exact{big.NewRat(3, 5), big.NewRat(4, 5)})
	}
	return b, exact{plus(b.scaled(&b.re), offset.re), plus(b.scaled(&b.im), offset.im)}
}

func TestEveryOperationHoldsTheExactResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			b, x := draw(t)
			c, y := draw(t)
			check := func(operation string, holds bool) {
				if !holds {
					t.Fatalf("%s is wrong for %v in %+v and %v in %+v", operation, x, b, y, c)
				}
			}
			check("Minus", b.Minus(c).holds(exact{minus(x.re, y.re), minus(x.im, y.im)}))
			check("Times", b.Times(c).holds(x.times(y)))
			check("Power", b.Power(big.NewInt(3)).holds(x.times(x).times(x)))
			check("Disc", b.Disc().holds(exact{x.im, x.re}))
			check("Sign", b.Sign() == 0 || b.Sign() == x.re.Sign())
			if norm := y.norm(); norm.Sign() != 0 {
				norm.Inv(norm)
				check("Over", b.Over(c).holds(x.times(exact{times(y.re, norm), times(y.im, norm.Neg(norm))})))
			}
			below, above, _ := b.Bounds(30)
			check("Bounds", below.Cmp(x.re) < 0 && x.re.Cmp(above) < 0)
			modulus := b.Modulus()
			least, most := modulus.scaled(new(big.Int).Sub(&modulus.re, &modulus.radius)), modulus.scaled(new(big.Int).Add(&modulus.re, &modulus.radius))
			check("Modulus", (least.Sign() <= 0 || times(least, least).Cmp(x.norm()) <= 0) && x.norm().Cmp(times(most, most)) <= 0)
		}
	})
}

func TestExtremePowersWidenInsteadOfOverflowing(t *testing.T) {
	one, huge := Int(big.NewInt(1), 128), new(big.Int).Lsh(big.NewInt(1), 100)
	if tiny := one.Over(one.Whole(3)).Power(huge); !tiny.HoldsZero() || one.Minus(tiny).Sign() != 1 {
		t.Errorf("3^−(2^100) is %+v", tiny)
	}
	if vast := one.Whole(3).Power(huge); !vast.unbounded {
		t.Errorf("3^(2^100) is %+v", vast)
	}
}
