package reals

import (
	"context"
	"math/big"
	"sync"

	"github.com/omeganet/omeganet/nets"
)

// Bounds holds a number between Low and High, in units of 2^−bits for some number of bits. They are
// never changed in place.
type Bounds struct{ Low, High *big.Int }

// Unit returns 1 in units of 2^−bits.
func Unit(bits int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(bits)) }

// Around returns the closest bounds on a rational.
func Around(value *big.Rat, bits int) Bounds {
	scaled := new(big.Int).Lsh(value.Num(), uint(bits))
	return quotient(scaled, scaled, value.Denom())
}

// Rats returns the bounds as fractions.
func (b Bounds) Rats(bits int) (low, high *big.Rat) {
	return nets.Dyadic(b.Low, bits), nets.Dyadic(b.High, bits)
}

// Coarser drops some binary places, rounding outward.
func (b Bounds) Coarser(places int) Bounds {
	high := new(big.Int).Neg(b.High)
	return Bounds{new(big.Int).Rsh(b.Low, uint(places)), high.Neg(high.Rsh(high, uint(places)))}
}

// quotient encloses a fraction whose denominator is positive.
func quotient(low, high, denominator *big.Int) Bounds {
	above := new(big.Int).Neg(high)
	return Bounds{new(big.Int).Div(low, denominator), above.Neg(above.Div(above, denominator))}
}

func (b Bounds) times(other Bounds, bits int) (product Bounds) {
	for _, x := range []*big.Int{b.Low, b.High} {
		for _, y := range []*big.Int{other.Low, other.High} {
			corner := new(big.Int).Mul(x, y)
			if product.Low == nil || corner.Cmp(product.Low) < 0 {
				product.Low = corner
			}
			if product.High == nil || corner.Cmp(product.High) > 0 {
				product.High = corner
			}
		}
	}
	return product.Coarser(bits)
}

// root encloses the square root of a positive number, with half as many binary places.
func (b Bounds) root() Bounds {
	root := Bounds{new(big.Int), big.NewInt(1)}
	if b.Low != nil && b.High.Sign() > 0 {
		root.High.Add(root.High, new(big.Int).Sqrt(b.High))
		if b.Low.Sign() > 0 {
			root.Low.Sqrt(b.Low)
		}
	}
	return root
}

// Enclose returns bounds that are at most 3 units apart, and the same on every call.
func (x Number) Enclose(ctx context.Context, bits int) (Bounds, error) {
	for guard := 0; ; guard = 2*guard + 32 {
		sum, bounded := Bounds{new(big.Int), new(big.Int)}, true
		for i := 0; i < len(x.terms) && bounded; i++ {
			part, err := x.terms[i].enclose(ctx, bits+guard)
			if err != nil {
				return Bounds{}, err
			}
			bounded = part.Low != nil
			if bounded {
				sum.Low.Add(sum.Low, part.Low)
				sum.High.Add(sum.High, part.High)
			}
		}
		sum = sum.Coarser(guard)
		if bounded && new(big.Int).Sub(sum.High, sum.Low).Cmp(big.NewInt(3)) <= 0 {
			return sum, nil
		}
	}
}

// enclose returns the zero Bounds if that many bits do not keep a divisor away from 0.
func (t term) enclose(ctx context.Context, bits int) (Bounds, error) {
	unit := Unit(bits)
	product := Bounds{unit, unit}
	if t.radicand != nil {
		square := new(big.Int).Lsh(t.radicand, 2*uint(bits))
		product = Bounds{square, square}.root()
	}
	for _, p := range t.powers {
		factor, err := p.enclose(ctx, bits)
		if err != nil || p.exponent < 0 && factor.Low.Sign()*factor.High.Sign() <= 0 {
			return Bounds{}, err
		}
		if p.exponent < 0 {
			one := new(big.Int).Lsh(big.NewInt(int64(factor.Low.Sign())), 2*uint(bits))
			factor = Bounds{quotient(one, one, new(big.Int).Abs(factor.High)).Low, quotient(one, one, new(big.Int).Abs(factor.Low)).High}
		}
		for i := 0; i < max(p.exponent, -p.exponent) && ctx.Err() == nil; i++ {
			if product.Low == unit {
				product = factor
			} else {
				product = product.times(factor, bits)
			}
		}
	}
	low, high := new(big.Int).Mul(product.Low, t.coefficient.Num()), new(big.Int).Mul(product.High, t.coefficient.Num())
	if t.coefficient.Sign() < 0 {
		low, high = high, low
	}
	return quotient(low, high, t.coefficient.Denom()), ctx.Err()
}

// atom is a number other than 0 that is known by its digits. Atoms with the same text are equal.
type atom struct {
	text    string
	depth   int // of the atoms within it
	compute func(ctx context.Context, bits int) (Bounds, error)
	known   sync.Map // from bits to Bounds
}

func newAtom(text string, compute func(ctx context.Context, bits int) (Bounds, error)) *atom {
	return &atom{text: text, compute: compute}
}

func (a *atom) to(exponent int) Number {
	return Number{[]term{{coefficient: big.NewRat(1, 1), powers: []power{{a, exponent}}}}}
}

func (a *atom) enclose(ctx context.Context, bits int) (Bounds, error) {
	if known, ok := a.known.Load(bits); ok {
		return known.(Bounds), nil
	}
	bounds, err := a.compute(ctx, bits)
	if err == nil {
		a.known.Store(bits, bounds)
	}
	return bounds, err
}

// Stream returns Σ (2·bit(i) + 1)·4^−(i+1), given a function for the first n bits. It is written as
// text, which must stand for no other number.
func Stream(text string, first func(ctx context.Context, n int) ([]bool, error)) Number {
	return newAtom(text, func(ctx context.Context, bits int) (Bounds, error) {
		count := (bits + 1) / 2
		digits, err := first(ctx, count)
		if err != nil {
			return Bounds{}, err
		}
		packed := make([]byte, (count+3)/4)
		for i, set := range digits[:count] {
			digit, place := byte(1), count-1-i
			if set {
				digit = 3
			}
			packed[len(packed)-1-place/4] |= digit << (place % 4 * 2)
		}
		low := new(big.Int).SetBytes(packed)
		return Bounds{low, new(big.Int).Add(low, big.NewInt(1))}.Coarser(2*count - bits), nil
	}).to(1)
}

// seriesGuard is the extra binary places in which a series is summed.
const seriesGuard = 48

// around encloses a series whose sum is within slack units of center.
func around(center *big.Int, slack int64) Bounds {
	return Bounds{new(big.Int).Sub(center, big.NewInt(slack)), new(big.Int).Add(center, big.NewInt(slack))}.Coarser(seriesGuard)
}

// E returns Σ 1/k!. Each term is rounded down by less than a unit, and the tail is less than two.
func E() Number {
	return newAtom("e", func(ctx context.Context, bits int) (Bounds, error) {
		sum, k := new(big.Int), int64(1)
		for term := Unit(bits + seriesGuard); term.Sign() > 0 && ctx.Err() == nil; k++ {
			sum.Add(sum, term)
			term.Quo(term, big.NewInt(k))
		}
		return around(sum, k+2), ctx.Err()
	}).to(1)
}

// Pi returns 16·atan(1/5) − 4·atan(1/239) (Machin). Each term, and each tail, is off by less than a unit.
func Pi() Number {
	return newAtom("pi", func(ctx context.Context, bits int) (Bounds, error) {
		sum, terms := new(big.Int), int64(2)
		for _, series := range []struct{ factor, base int64 }{{16, 5}, {-4, 239}} {
			power, term := Unit(bits+seriesGuard), new(big.Int)
			power.Quo(power.Mul(power, big.NewInt(series.factor)), big.NewInt(series.base))
			for odd := int64(1); power.Sign() != 0 && ctx.Err() == nil; odd, terms = odd+2, terms+1 {
				sum.Add(sum, term.Quo(power, big.NewInt(odd)))
				power.Quo(power, big.NewInt(-series.base*series.base))
			}
		}
		return around(sum, terms), ctx.Err()
	}).to(1)
}
