package nets

import (
	"math/big"
	"math/bits"
)

// divides may miss that a long number divides another. Both are positive.
func divides(a, b *big.Int) bool { return a.IsInt64() && b.IsInt64() && b.Int64()%a.Int64() == 0 }

// WordGCD returns the greatest common divisor of two numbers that are not negative.
func WordGCD[Word int64 | uint64](a, b Word) Word {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// LCM returns the least common multiple of two positive numbers.
func LCM(a, b *big.Int) *big.Int {
	if divides(b, a) {
		return new(big.Int).Set(a)
	}
	multiple := new(big.Int).GCD(nil, nil, a, b)
	return multiple.Mul(a, multiple.Quo(b, multiple))
}

// Scaled returns value times a multiple of its denominator, which is a whole number.
func Scaled(value *big.Rat, multiple *big.Int) *big.Int {
	if value.IsInt() {
		return new(big.Int).Mul(multiple, value.Num())
	}
	if value.Denom().IsInt64() && multiple.BitLen()+value.Num().BitLen() < 63 {
		return big.NewInt(multiple.Int64() / value.Denom().Int64() * value.Num().Int64())
	}
	scaled := new(big.Int).Quo(multiple, value.Denom())
	return scaled.Mul(scaled, value.Num())
}

// Dyadic returns numerator/2^bits, in linear time.
func Dyadic(numerator *big.Int, bits int) *big.Rat {
	if numerator.Sign() == 0 {
		return new(big.Rat)
	}
	twos := min(numerator.TrailingZeroBits(), uint(bits))
	value := big.NewRat(1, 2) // so that Denom is a reference
	value.Num().Rsh(numerator, twos)
	value.Denom().Lsh(big.NewInt(1), uint(bits)-twos)
	return value
}

func isOne(number *big.Int) bool { return number.IsInt64() && number.Int64() == 1 }

// multiply is product.Mul, but it shifts when the factor is a power of two, as most are in a stack.
func multiply(product, number, factor *big.Int) *big.Int {
	if twos, ok := exponentOfTwo(factor); ok {
		return product.Lsh(number, twos)
	}
	return product.Mul(number, factor)
}

// exponentOfTwo returns the logarithm of a power of two.
func exponentOfTwo(number *big.Int) (twos uint, ok bool) {
	twos = number.TrailingZeroBits()
	return twos, number.Sign() > 0 && int(twos)+1 == number.BitLen()
}

// leadingBits encloses 2^count times a fraction below 1, in constant time. Count is at most 62.
func leadingBits(numerator, denominator *big.Int, count uint) (low, high int64) {
	dropped := max(denominator.BitLen()-64, 0)
	above, below := wordAt(numerator, dropped), wordAt(denominator, dropped)
	upper, lower := bits.Mul64(above, 1<<count)
	quotient, remainder := bits.Div64(upper, lower, below)
	low = int64(quotient)
	if dropped > 0 {
		// The dropped bits move the fraction by less than 2^−63 either way.
		return max(low-1, 0), min(low+2, 1<<count)
	}
	return low, low + int64(min(remainder, 1))
}

// wordAt returns the 64 bits of a number from a position upward. Those below position 0 are 0.
func wordAt(number *big.Int, position int) uint64 {
	words := number.Bits()
	var word uint64
	for i := max(position, 0) / bits.UintSize; i < len(words) && i*bits.UintSize < position+64; i++ {
		if offset := i*bits.UintSize - position; offset < 0 {
			word |= uint64(words[i]) >> -offset
		} else {
			word |= uint64(words[i]) << offset
		}
	}
	return word
}
