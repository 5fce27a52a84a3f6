package merge

import (
	"encoding/binary"
	"math"
	"math/big"

	"github.com/omeganet/omeganet/nets"
)

// number is an exact rational in lowest terms; the zero value is 0. It is wide only if it does not
// fit in 31 bits above and below, so each value has one form and no product of two overflows.
type number struct {
	numerator, denominatorLessOne int32
	wide                          *big.Rat
}

func whole(value int32) number { return number{numerator: value} }

// fraction takes a positive denominator.
func fraction(numerator, denominator int64) number {
	if denominator != 1 {
		common := nets.WordGCD(max(numerator, -numerator), denominator)
		numerator, denominator = numerator/common, denominator/common
	}
	if max(numerator, -numerator, denominator) > math.MaxInt32 {
		return number{wide: big.NewRat(numerator, denominator)}
	}
	return number{numerator: int32(numerator), denominatorLessOne: int32(denominator - 1)}
}

func numberOf(value *big.Rat) number {
	switch {
	case value.Num().BitLen() > 31:
	case value.IsInt():
		return whole(int32(value.Num().Int64()))
	case value.Denom().BitLen() <= 31:
		return number{numerator: int32(value.Num().Int64()), denominatorLessOne: int32(value.Denom().Int64() - 1)}
	}
	return number{wide: value}
}

func (a number) above() int64 { return int64(a.numerator) }
func (a number) below() int64 { return int64(a.denominatorLessOne) + 1 }

func (a number) rat() *big.Rat {
	if a.wide != nil {
		return a.wide
	}
	return big.NewRat(a.above(), a.below())
}

func (a number) plus(b number) number {
	if a.wide != nil || b.wide != nil {
		return numberOf(new(big.Rat).Add(a.rat(), b.rat()))
	}
	return fraction(a.above()*b.below()+b.above()*a.below(), a.below()*b.below())
}

func (a number) times(b number) number {
	if a.wide != nil || b.wide != nil {
		return numberOf(new(big.Rat).Mul(a.rat(), b.rat()))
	}
	return fraction(a.above()*b.above(), a.below()*b.below())
}

func (a number) negated() number {
	if a.wide != nil {
		return number{wide: new(big.Rat).Neg(a.wide)}
	}
	return number{numerator: -a.numerator, denominatorLessOne: a.denominatorLessOne}
}

// inverse takes a number that is not 0.
func (a number) inverse() number {
	if a.wide != nil {
		return number{wide: new(big.Rat).Inv(a.wide)}
	}
	return fraction(a.below()*int64(a.sign()), max(a.above(), -a.above()))
}

func (a number) minus(b number) number { return a.plus(b.negated()) }
func (a number) over(b number) number  { return a.times(b.inverse()) }
func (a number) isZero() bool          { return a == number{} }

func (a number) less(b number) bool {
	if a.wide != nil || b.wide != nil {
		return a.rat().Cmp(b.rat()) < 0
	}
	return a.above()*b.below() < b.above()*a.below()
}

func lesser(a, b number) number {
	if b.less(a) {
		return b
	}
	return a
}

func greater(a, b number) number { return lesser(a.negated(), b.negated()).negated() }

func (a number) sign() int {
	if a.wide != nil {
		return a.wide.Sign()
	}
	return int(max(-1, min(1, a.numerator)))
}

func (a number) abs() number {
	if a.sign() < 0 {
		return a.negated()
	}
	return a
}

func (a number) floor() number {
	if a.wide != nil {
		return numberOf(new(big.Rat).SetInt(new(big.Int).Div(a.wide.Num(), a.wide.Denom())))
	}
	if a.numerator < 0 {
		return fraction((a.above()-a.below()+1)/a.below(), 1)
	}
	return fraction(a.above()/a.below(), 1)
}

// modulo returns the number in [0, step) that differs from a by a multiple of step.
func (a number) modulo(step number) number { return a.minus(a.over(step).floor().times(step)) }

// gcd returns the greatest number of which a and b are whole multiples.
func (a number) gcd(b number) number {
	if a.wide == nil && b.wide == nil {
		return fraction(nets.WordGCD(a.abs().above()*b.below(), b.abs().above()*a.below()), a.below()*b.below())
	}
	x, y := a.rat(), b.rat()
	common := new(big.Int).GCD(nil, nil, new(big.Int).Mul(x.Num(), y.Denom()), new(big.Int).Mul(y.Num(), x.Denom()))
	return numberOf(new(big.Rat).SetFrac(common, new(big.Int).Mul(x.Denom(), y.Denom())))
}

// appendKey appends bytes that tell the number from any other. No key is a prefix of another.
func (a number) appendKey(key []byte) []byte {
	if a.wide != nil {
		return append(a.wide.Denom().Append(append(a.wide.Num().Append(append(key, 0), 16), '/'), 16), ';')
	}
	return binary.AppendVarint(binary.AppendUvarint(key, uint64(a.below())), a.above())
}
