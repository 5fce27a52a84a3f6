package rnn

import (
	"fmt"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
)

// The limits on what Read takes. Every float64 is within the first two, even if written in full.
const (
	MaxLength   = 1100     // characters in one number
	MaxExponent = 400      // of one number, either way
	MaxDigits   = 64 << 20 // characters in all numbers, counting 1e-9 as nine more
)

// decimals makes exact values of plain decimals, within the limits.
type decimals struct {
	digits int
	// fives holds the powers of five, from the 0th, as far as they were needed.
	fives []*big.Int
}

// value reads a text such as -1.5e-3, which is known to be well formed. An error is a predicate of that text.
func (d *decimals) value(text string) (*big.Rat, error) {
	if len(text) > MaxLength {
		return nil, fmt.Errorf("is longer than the limit of %d characters", MaxLength)
	}
	mantissa, exponent := text, 0
	if at := strings.IndexAny(text, "eE"); at >= 0 {
		var err error
		if exponent, err = strconv.Atoi(text[at+1:]); err != nil || exponent > MaxExponent || exponent < -MaxExponent {
			return nil, fmt.Errorf("has an exponent beyond the limit of ±%d", MaxExponent)
		}
		mantissa = text[:at]
	}
	d.digits += len(text) + max(exponent, -exponent)
	if d.digits > MaxDigits {
		return nil, fmt.Errorf("takes the weights past the limit of %d digits in all; save them with fewer, as with fmt='%%.9g'", MaxDigits)
	}
	whole, fraction, _ := strings.Cut(strings.TrimLeft(mantissa, "+-"), ".")
	numerator, err := strconv.ParseUint(whole+fraction, 10, 64)
	places := len(fraction) - exponent
	if err != nil || places < 0 {
		value, _ := new(big.Rat).SetString(text)
		return value, nil
	}
	if numerator == 0 {
		return new(big.Rat), nil
	}
	// Only twos and fives can cancel, so lowest terms need no greatest common divisor.
	twos, fives := min(bits.TrailingZeros64(numerator), places), places
	for numerator >>= twos; fives > 0 && numerator%5 == 0; fives-- {
		numerator /= 5
	}
	value := new(big.Rat).SetUint64(numerator)
	value.Denom().Lsh(d.powerOfFive(fives), uint(places-twos))
	if text[0] == '-' {
		value.Neg(value)
	}
	return value, nil
}

func (d *decimals) powerOfFive(exponent int) *big.Int {
	for next := len(d.fives); next <= exponent; next++ {
		d.fives = append(d.fives, new(big.Int).Exp(big.NewInt(5), big.NewInt(int64(next)), nil))
	}
	return d.fives[exponent]
}
