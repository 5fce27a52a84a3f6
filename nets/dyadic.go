package nets

import "math/big"

// dyadic is the number digits/2^places. It is trimmed if its digits are odd, or 0.
type dyadic struct {
	digits big.Int
	places int
}

func (d *dyadic) isZero() bool { return d.digits.Sign() == 0 }

func (d *dyadic) setZero() { d.digits.SetInt64(0) }

// magnitude returns the least n for which a number other than 0 is smaller than 2^n.
func (d *dyadic) magnitude() int { return d.digits.BitLen() - d.places }

func (d *dyadic) trim() {
	if twos := d.digits.TrailingZeroBits(); twos > 0 {
		d.digits.Rsh(&d.digits, twos)
		d.places -= int(twos)
	}
}

// addProduct adds factor times another number, and overwrites scratch.
func (d *dyadic) addProduct(factor, other *dyadic, scratch *big.Int) {
	if factor.isZero() || other.isZero() {
		return
	}
	product, places := &other.digits, factor.places+other.places
	if d.isZero() {
		d.places = places
		if isOne(&factor.digits) {
			d.digits.Set(product)
		} else {
			d.digits.Mul(product, &factor.digits)
		}
		return
	}
	if !isOne(&factor.digits) {
		product = scratch.Mul(product, &factor.digits)
	}
	if places < d.places {
		product = scratch.Lsh(product, uint(d.places-places))
	} else if places > d.places {
		d.digits.Lsh(&d.digits, uint(places-d.places))
		d.places = places
	}
	d.digits.Add(&d.digits, product)
}

// trimmed returns digits/2^places.
func trimmed(digits *big.Int, places int) *dyadic {
	d := &dyadic{places: places}
	d.digits.Set(digits)
	d.trim()
	return d
}

// leadingBits rounds down 2^count times a number from 0 to 1. Count is at most 62.
func (d *dyadic) leadingBits(count uint) int64 {
	return int64(wordAt(&d.digits, d.places-int(count)))
}
