package nets

import (
	"errors"
	"fmt"
	"math/big"
)

// The work that any file may take, and what each byte of its expressions adds. A unit is about 50 ns, or a word kept.
const baseWork, workPerByte = 1 << 22, 8

// maxBits is the length of the longest whole number that surely has at most MaxDigits digits, and so reads back.
const maxBits = MaxDigits * 3_321_928 / 1_000_000

var (
	errWork = errors.New("multiplying this out takes more than the limit on arithmetic; write the numbers more simply")
	// ErrLongNumber refuses a number that arithmetic has made too long.
	ErrLongNumber = fmt.Errorf("a weight has more than the limit of %d digits", MaxDigits)
)

// Budget keeps the arithmetic of reading a file in proportion to its length, since a short text such as
// 1e9999*1e9999*… can ask for any amount. It counts, so it refuses the same files everywhere. The zero
// value is ready for use, and it keeps its first error.
type Budget struct {
	spent int64
	err   error
}

// fractionWork estimates an operation whose result has these lengths in bits before it is reduced.
func fractionWork(numerator, denominator int) int64 {
	above, below := int64(numerator/64), int64(denominator/64)
	return 8 + above + below + above*below/16 + (above*above+below*below)/1024
}

// Spend charges for count operations on fractions of these lengths in bits, before they are done.
func (b *Budget) Spend(count, numerator, denominator int) error {
	if b.err == nil {
		work := fractionWork(numerator, denominator)
		if int64(count) > (baseWork-b.spent)/work {
			b.err = errWork
		} else {
			b.spent += int64(count) * work
		}
	}
	return b.err
}

// allowDigits pays for a few operations on a number that is typed out in full.
func (b *Budget) allowDigits(digits int) { b.spent -= 4 * fractionWork(4*digits, 4*digits) }

// IsTooLong reports whether a file cannot hold the number.
func IsTooLong(value *big.Rat) bool {
	return max(value.Num().BitLen(), value.Denom().BitLen()) > maxBits
}

func (b *Budget) checked(value *big.Rat) *big.Rat {
	if b.err == nil && IsTooLong(value) {
		b.err = ErrLongNumber
	}
	return value
}

// add and multiply return a number that means nothing once there is an error.
func (b *Budget) add(x, y *big.Rat) *big.Rat {
	belowX, belowY := x.Denom().BitLen(), y.Denom().BitLen()
	switch {
	case x.Sign() == 0:
		return y
	case y.Sign() == 0 || b.Spend(1, max(x.Num().BitLen()+belowY, y.Num().BitLen()+belowX), belowX+belowY) != nil:
		return x
	}
	return b.checked(new(big.Rat).Add(x, y))
}

func (b *Budget) multiply(x, y *big.Rat) *big.Rat {
	if x.Sign() == 0 || b.Spend(1, x.Num().BitLen()+y.Num().BitLen(), x.Denom().BitLen()+y.Denom().BitLen()) != nil {
		return x
	}
	return b.checked(new(big.Rat).Mul(x, y))
}

func (b *Budget) negate(x *big.Rat) *big.Rat {
	if b.Spend(1+(x.Num().BitLen()+x.Denom().BitLen())/256, 0, 0) != nil {
		return x
	}
	return new(big.Rat).Neg(x)
}
