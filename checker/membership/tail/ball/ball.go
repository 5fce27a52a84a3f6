// Package ball computes with discs in the complex plane that are sure to hold the true value.
//
// Centres and radii are integers times a shared power of two, so no floating point is involved, and
// 2^−(10^12) costs no more than 1. Every operation returns a disc that holds all results of applying
// it to points of its operands. Balls are never changed in place.
package ball

import (
	"math"
	"math/big"
)

// maxExponent keeps exponents far from overflow. Below its negative a ball widens to a disc around
// 0, and above it to the whole plane.
const maxExponent = 1 << 40

// Ball is the disc of centre (re + im·i)·2^exponent and radius radius·2^exponent.
type Ball struct {
	re, im, radius big.Int
	exponent       int64
	// precision is the number of bits that results keep.
	precision int
	// unbounded makes it the whole plane.
	unbounded bool
}

// Int returns a ball around a whole number. Results made from it keep that many bits.
func Int(value *big.Int, precision int) *Ball {
	b := &Ball{precision: precision}
	b.re.Set(value)
	return b.trim()
}

// Polar returns a point near 2^logModulus·e^(i·angle).
func Polar(logModulus, angle float64, precision int) *Ball {
	const bits = 40
	whole, fraction := math.Modf(logModulus)
	length := math.Exp2(fraction + bits)
	b := &Ball{exponent: int64(whole) - bits, precision: precision}
	b.re.SetInt64(int64(length * math.Cos(angle)))
	b.im.SetInt64(int64(length * math.Sin(angle)))
	return b
}

// Whole returns a ball around a small whole number, with the precision of b.
func (b *Ball) Whole(value int64) *Ball { return Int(big.NewInt(value), b.precision) }

func (b *Ball) plane() *Ball { return &Ball{precision: b.precision, unbounded: true} }

func (b *Ball) bitLen() int { return max(b.re.BitLen(), b.im.BitLen(), b.radius.BitLen()) }

// rescaled sets b to a ball that holds from and has the given exponent.
func (b *Ball) rescaled(from *Ball, exponent int64) *Ball {
	if shift := from.exponent - exponent; shift >= 0 {
		b.re.Lsh(&from.re, uint(shift))
		b.im.Lsh(&from.im, uint(shift))
		b.radius.Lsh(&from.radius, uint(shift))
	} else {
		// Rounding takes under 1 from the radius, and moves the centre by under √2.
		dropped := uint(min(-shift, int64(from.bitLen())+1))
		b.re.Rsh(&from.re, dropped)
		b.im.Rsh(&from.im, dropped)
		b.radius.Add(b.radius.Rsh(&from.radius, dropped), big.NewInt(3))
	}
	b.exponent, b.precision = exponent, from.precision
	return b
}

// trim brings a new ball within its precision and the range of exponents.
func (b *Ball) trim() *Ball {
	if excess := b.bitLen() - b.precision; excess > 0 {
		b.rescaled(b, b.exponent+int64(excess))
	}
	switch {
	case b.exponent > maxExponent:
		return b.plane()
	case b.exponent < -maxExponent:
		return b.rescaled(b, -maxExponent)
	}
	return b
}

// IsZero reports whether the ball is the single point 0.
func (b *Ball) IsZero() bool { return !b.unbounded && b.bitLen() == 0 }

// Plus returns b + c.
func (b *Ball) Plus(c *Ball) *Ball {
	switch {
	case b.unbounded || c.IsZero():
		return b
	case c.unbounded || b.IsZero():
		return c
	}
	top := max(b.exponent+int64(b.bitLen()), c.exponent+int64(c.bitLen()))
	exponent := max(top-int64(b.precision), min(b.exponent, c.exponent))
	sum, other := new(Ball).rescaled(b, exponent), new(Ball).rescaled(c, exponent)
	sum.re.Add(&sum.re, &other.re)
	sum.im.Add(&sum.im, &other.im)
	sum.radius.Add(&sum.radius, &other.radius)
	return sum.trim()
}

// Negated returns −b.
func (b *Ball) Negated() *Ball {
	negated := *b
	negated.re, negated.im = *new(big.Int).Neg(&b.re), *new(big.Int).Neg(&b.im)
	return &negated
}

// Minus returns b − c.
func (b *Ball) Minus(c *Ball) *Ball { return b.Plus(c.Negated()) }

// taxicab returns |re| + |im|, a cheap upper bound on the modulus of the centre.
func (b *Ball) taxicab() *big.Int {
	length := new(big.Int)
	if b.re.Sign() == b.im.Sign() {
		return length.Abs(length.Add(&b.re, &b.im))
	}
	return length.Abs(length.Sub(&b.re, &b.im))
}

// Times returns b·c.
func (b *Ball) Times(c *Ball) *Ball {
	if b.unbounded || c.unbounded {
		return b.plane()
	}
	product := &Ball{exponent: b.exponent + c.exponent, precision: b.precision}
	var part big.Int
	product.re.Sub(product.re.Mul(&b.re, &c.re), part.Mul(&b.im, &c.im))
	product.im.Add(product.im.Mul(&b.re, &c.im), part.Mul(&b.im, &c.re))
	if c.radius.Sign() != 0 {
		product.radius.Mul(part.Add(b.taxicab(), &b.radius), &c.radius)
	}
	if b.radius.Sign() != 0 {
		product.radius.Add(&product.radius, part.Mul(c.taxicab(), &b.radius))
	}
	return product.trim()
}

func (b *Ball) norm() *big.Int {
	norm := new(big.Int).Mul(&b.re, &b.re)
	return norm.Add(norm, new(big.Int).Mul(&b.im, &b.im))
}

// Over returns b / c, which is the whole plane if c holds 0. The inverse of a disc of centre z and
// radius r is the disc of centre conj(z)/(|z|² − r²) and radius r/(|z|² − r²).
func (b *Ball) Over(c *Ball) *Ball {
	divisor := c.norm()
	divisor.Sub(divisor, new(big.Int).Mul(&c.radius, &c.radius))
	if c.unbounded || divisor.Sign() <= 0 {
		return b.plane()
	}
	shift := uint(c.precision + c.bitLen())
	inverse := &Ball{exponent: -c.exponent - int64(shift), precision: c.precision}
	inverse.re.Quo(inverse.re.Lsh(&c.re, shift), divisor)
	inverse.im.Neg(inverse.im.Quo(inverse.im.Lsh(&c.im, shift), divisor))
	inverse.radius.Quo(inverse.radius.Lsh(&c.radius, shift), divisor)
	inverse.radius.Add(&inverse.radius, big.NewInt(3))
	return b.Times(inverse)
}

// Power returns b^n, for n ≥ 0.
func (b *Ball) Power(n *big.Int) *Ball {
	power := b.Whole(1)
	for bit := n.BitLen() - 1; bit >= 0; bit-- {
		power = power.Times(power)
		if n.Bit(bit) == 1 {
			power = power.Times(b)
		}
	}
	return power
}

// Modulus returns |b|.
func (b *Ball) Modulus() *Ball {
	modulus := &Ball{exponent: b.exponent, precision: b.precision, unbounded: b.unbounded}
	if b.im.Sign() == 0 {
		modulus.re.Abs(&b.re)
		modulus.radius.Set(&b.radius)
	} else {
		modulus.re.Sqrt(b.norm())
		modulus.radius.Add(&b.radius, big.NewInt(1))
	}
	return modulus
}

// Sign returns the sign that the real part has throughout the ball, or 0 if it has none.
func (b *Ball) Sign() int {
	if b.unbounded || b.re.CmpAbs(&b.radius) <= 0 {
		return 0
	}
	return b.re.Sign()
}

// HoldsZero reports whether 0 is in the ball.
func (b *Ball) HoldsZero() bool {
	return b.unbounded || b.norm().Cmp(new(big.Int).Mul(&b.radius, &b.radius)) <= 0
}

// Centre returns the centre alone.
func (b *Ball) Centre() *Ball {
	centre := *b
	centre.radius = big.Int{}
	return &centre
}

// RealCentre returns the real part of the centre alone.
func (b *Ball) RealCentre() *Ball {
	centre := b.Centre()
	centre.im = big.Int{}
	return centre
}

// OnRealAxis reports whether the centre is real.
func (b *Ball) OnRealAxis() bool { return !b.unbounded && b.im.Sign() == 0 }

// Disc returns a ball around 0 that holds every number no larger in modulus than a point of b.
func (b *Ball) Disc() *Ball {
	disc := &Ball{exponent: b.exponent, precision: b.precision, unbounded: b.unbounded}
	disc.radius.Add(b.taxicab(), &b.radius)
	return disc
}

// Magnitude estimates the binary logarithm of the largest modulus, to guide a search.
func (b *Ball) Magnitude() int64 {
	switch {
	case b.unbounded:
		return 2 * maxExponent
	case b.IsZero():
		return -2 * maxExponent
	}
	return b.exponent + int64(b.bitLen())
}

// Angle estimates the argument of the centre, to guide a search.
func (b *Ball) Angle() float64 {
	short := new(Ball).rescaled(b, b.exponent+int64(b.bitLen())-60)
	return math.Atan2(float64(short.im.Int64()), float64(short.re.Int64()))
}

// Bounds returns multiples of 2^−bits strictly below and above the real part, unless its size may
// exceed 2^bits.
func (b *Ball) Bounds(bits int) (below, above *big.Rat, ok bool) {
	if b.Magnitude() > int64(bits) {
		return nil, nil, false
	}
	grid := new(Ball)
	if !b.IsZero() {
		grid.rescaled(b, -int64(bits))
	}
	unit := new(big.Int).Lsh(big.NewInt(1), uint(bits))
	reach := new(big.Int).Add(&grid.radius, big.NewInt(1))
	below = new(big.Rat).SetFrac(new(big.Int).Sub(&grid.re, reach), unit)
	return below, new(big.Rat).SetFrac(reach.Add(&grid.re, reach), unit), true
}
