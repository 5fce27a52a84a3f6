package stacks

import (
	"math/big"
	"math/bits"
)

// number is an exact binary fraction: a mantissa times 2^exponent. The mantissa is in small if it
// has at most smallBits bits, and otherwise in large, which is never changed in place.
type number struct {
	small    int64
	large    *big.Int
	exponent int
}

// smallBits leaves room to add two mantissas in a word.
const smallBits = 61

// whole returns n, which has at most smallBits bits.
func whole(n int) number { return shortest(int64(n), 0) }

func shortest(mantissa int64, exponent int) number {
	if mantissa == 0 {
		return number{}
	}
	zeros := bits.TrailingZeros64(uint64(mantissa))
	return number{small: mantissa >> zeros, exponent: exponent + zeros}
}

func shortestLarge(mantissa *big.Int, exponent int) number {
	if mantissa.BitLen() <= smallBits {
		return shortest(mantissa.Int64(), exponent)
	}
	if zeros := mantissa.TrailingZeroBits(); zeros > 0 {
		return shortestLarge(new(big.Int).Rsh(mantissa, zeros), exponent+int(zeros))
	}
	return number{large: mantissa, exponent: exponent}
}

// numberOf converts a rational, if it is a binary fraction.
func numberOf(r *big.Rat) (n number, ok bool) {
	if r == nil {
		return number{}, false
	}
	if r.IsInt() {
		return shortestLarge(r.Num(), 0), true
	}
	places := r.Denom().BitLen() - 1
	return shortestLarge(r.Num(), -places), int(r.Denom().TrailingZeroBits()) == places
}

func (a number) mantissa() *big.Int {
	if a.large != nil {
		return a.large
	}
	return big.NewInt(a.small)
}

func (a number) length() int {
	if a.large != nil {
		return a.large.BitLen()
	}
	return bits.Len64(uint64(max(a.small, -a.small)))
}

func (a number) sign() int {
	if a.large != nil {
		return a.large.Sign()
	}
	return int(max(-1, min(1, a.small)))
}

func (a number) plus(b number) number {
	if a.sign() == 0 {
		return b
	}
	if b.sign() == 0 {
		return a
	}
	if a.exponent < b.exponent {
		a, b = b, a
	}
	shift := a.exponent - b.exponent
	if a.length()+shift < smallBits && b.length() < smallBits {
		return shortest(a.small<<shift+b.small, b.exponent)
	}
	sum := new(big.Int).Lsh(a.mantissa(), uint(shift))
	return shortestLarge(sum.Add(sum, b.mantissa()), b.exponent)
}

func (a number) times(b number) number {
	if a.length()+b.length() <= smallBits {
		return shortest(a.small*b.small, a.exponent+b.exponent)
	}
	return shortestLarge(new(big.Int).Mul(a.mantissa(), b.mantissa()), a.exponent+b.exponent)
}

func (a number) negated() number {
	a.small = -a.small
	if a.large != nil {
		a.large = new(big.Int).Neg(a.large)
	}
	return a
}

func (a number) minus(b number) number { return a.plus(b.negated()) }

func (a number) compare(b number) int { return a.minus(b).sign() }

// over divides by a power of two.
func (a number) over(power int) number {
	return a.times(number{small: 1, exponent: -bits.TrailingZeros(uint(power))})
}

// span is the numbers from low to high.
type span struct{ low, high number }

func point(n number) span { return span{n, n} }

// anything is all that a cell can hold.
func anything() span { return span{high: whole(1)} }

// plusTimes returns the span of s + weight·other.
func (s span) plusTimes(weight number, other span) span {
	if weight.sign() < 0 {
		other.low, other.high = other.high, other.low
	}
	return span{s.low.plus(weight.times(other.low)), s.high.plus(weight.times(other.high))}
}

func (s span) allOff() bool { return s.high.sign() <= 0 }
func (s span) allOn() bool  { return s.low.compare(whole(1)) >= 0 }

// unclamped reports whether σ leaves every number of the span as it is.
func (s span) unclamped() bool { return s.low.sign() >= 0 && s.high.compare(whole(1)) <= 0 }

func bit(on bool) number {
	if on {
		return whole(1)
	}
	return number{}
}
