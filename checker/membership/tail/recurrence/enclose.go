package recurrence

import (
	"math/big"
	"slices"
)

// Interval holds a number that equals Near if Far does, and else lies strictly between the two.
// Near is the end nearer to the limit or drift that the sequence follows, and may be on it.
type Interval struct{ Near, Far *big.Rat }

// fraction is a big.Rat that is a field.
type fraction struct{ *big.Rat }

func whole(value *big.Int) fraction          { return fraction{new(big.Rat).SetInt(value)} }
func (a fraction) Plus(b fraction) fraction  { return fraction{new(big.Rat).Add(a.Rat, b.Rat)} }
func (a fraction) Minus(b fraction) fraction { return fraction{new(big.Rat).Sub(a.Rat, b.Rat)} }
func (a fraction) Times(b fraction) fraction { return fraction{new(big.Rat).Mul(a.Rat, b.Rat)} }
func (a fraction) Over(b fraction) fraction  { return fraction{new(big.Rat).Quo(a.Rat, b.Rat)} }

// Enclose returns an interval around terms[n]/(scale·unit^n), at a cost that grows with the digits
// of n. The share of the root unit is exact, and the interval stays on one side of it if the rest
// has a provable sign, however small that rest is.
func (s *Solver) Enclose(terms []*big.Int, scale, n *big.Int) (Interval, bool) {
	own := s.shortest(terms)
	if s.meter.Stopped() {
		return Interval{}, false
	}
	trend := own.trend(terms, n).Over(whole(scale)).Rat
	if own.unitCount == own.polynomial.Degree() {
		return Interval{trend, trend}, true
	}
	modes, ok := own.expand(terms)
	if !ok {
		return Interval{}, false
	}
	modes = slices.DeleteFunc(modes, func(m mode) bool { return m.isUnit })
	rest := own.closedForm(modes)
	below, above, ok := rest.value(n, s.ball(s.unit)).Over(s.ball(scale)).Bounds(s.precision / 2)
	if !ok || !rest.afford() {
		return Interval{}, false
	}
	switch sign := rest.sign(n); {
	case sign > 0 && below.Sign() < 0:
		below.SetInt64(0)
	case sign < 0 && above.Sign() > 0:
		above.SetInt64(0)
	}
	if above.Sign() <= 0 {
		below, above = above, below
	}
	return Interval{below.Add(below, trend), above.Add(above, trend)}, true
}

// trend returns the share of the root unit in terms[n]/unit^n, a polynomial in n.
func (s *Solver) trend(terms []*big.Int, n *big.Int) fraction {
	zero, unit := whole(new(big.Int)), whole(s.unit)
	total := zero
	s.meter.Spend(s.unitCount * len(s.polynomial) * (2000 + s.polynomial[0].BitLen()))
	cofactor := taylor(convert(s.polynomial, whole), unit, zero, 2*s.unitCount)[s.unitCount:]
	for degree, coefficient := range partialFractions(convert(s.numerator(terms), whole), cofactor, unit, zero) {
		total = total.Plus(coefficient.Times(whole(binomial(n, degree))))
	}
	return total
}

// Join returns an interval around every average, with weights above 0, of the numbers in both.
func (a Interval) Join(b Interval) Interval {
	ends := []*big.Rat{a.Near, a.Far, b.Near, b.Far}
	least, most := slices.MinFunc(ends, (*big.Rat).Cmp), slices.MaxFunc(ends, (*big.Rat).Cmp)
	if most.Cmp(a.Near) == 0 {
		return Interval{most, least}
	}
	return Interval{least, most}
}
