package aig

import (
	"cmp"
	"math/big"
	"slices"
)

// Term counts its weight when its literal is true.
type Term struct {
	Lit    Lit
	Weight *big.Int
}

// Sum is a whole number that depends linearly on literals. Its numbers are never changed in place.
type Sum struct {
	Terms    []Term
	Constant *big.Int
}

// normal returns an equal sum with one term for each node, in node order, and positive weights. Sums
// that are equal as functions of the nodes have one normal form, so their circuits are shared.
func (s Sum) normal() Sum {
	terms, constant := make([]Term, 0, len(s.Terms)), new(big.Int).Set(s.Constant)
	for _, term := range s.Terms {
		if term.Lit == True {
			constant.Add(constant, term.Weight)
		} else if term.Lit != False {
			terms = append(terms, term)
		}
	}
	slices.SortFunc(terms, func(a, b Term) int { return cmp.Compare(a.Lit, b.Lit) })
	merged := terms[:0]
	for _, term := range terms {
		switch last := len(merged) - 1; {
		case last < 0 || merged[last].Lit.Node() != term.Lit.Node():
			merged = append(merged, term)
		case merged[last].Lit == term.Lit:
			merged[last].Weight = new(big.Int).Add(merged[last].Weight, term.Weight)
		default:
			constant.Add(constant, term.Weight)
			merged[last].Weight = new(big.Int).Sub(merged[last].Weight, term.Weight)
		}
	}
	for i, term := range merged {
		if term.Weight.Sign() < 0 {
			constant.Add(constant, term.Weight)
			merged[i] = Term{term.Lit.Not(), new(big.Int).Neg(term.Weight)}
		}
	}
	return Sum{slices.DeleteFunc(merged, func(term Term) bool { return term.Weight.Sign() == 0 }), constant}
}

// reduce divides a normal sum and a divisor by the common factor of the divisor and the weights,
// which changes neither the sign of the sum nor the floor of the quotient. The divisor may be 0.
func (s Sum) reduce(divisor *big.Int) (Sum, *big.Int) {
	common := new(big.Int).Set(divisor)
	for _, term := range s.Terms {
		if common.GCD(nil, nil, common, term.Weight).BitLen() == 1 {
			break
		}
	}
	if common.BitLen() <= 1 {
		return s, divisor
	}
	terms := make([]Term, len(s.Terms))
	for i, term := range s.Terms {
		terms[i] = Term{term.Lit, new(big.Int).Quo(term.Weight, common)}
	}
	return Sum{terms, new(big.Int).Div(s.Constant, common)}, new(big.Int).Quo(divisor, common)
}

// most returns the largest value of a normal sum. Its least is its Constant.
func (s Sum) most() *big.Int {
	most := new(big.Int).Set(s.Constant)
	for _, term := range s.Terms {
		most.Add(most, term.Weight)
	}
	return most
}

// NotNegative returns whether the sum is at least 0. It builds a decision diagram if that is narrow,
// and otherwise adders.
func (g *Graph) NotNegative(s Sum) Lit {
	s = s.normal()
	if s.Constant.Sign() >= 0 || s.most().Sign() < 0 {
		return Constant(s.Constant.Sign() >= 0)
	}
	if result, narrow := g.threshold(s); narrow {
		return result
	}
	s, _ = s.reduce(new(big.Int))
	_, negative := g.binary(s)
	return negative.Not()
}

// Quotient returns ⌊s/divisor⌋ clamped to [0, 2^bits − 1], least significant bit first, and whether
// it was 2^bits or more. The divisor is positive.
func (g *Graph) Quotient(s Sum, divisor *big.Int, bits int) (quotient []Lit, overflow Lit) {
	s, divisor = s.normal().reduce(divisor)
	digits, negative := g.binary(s)
	shift := divisor.TrailingZeroBits()
	digits = g.divide(digits[min(int(shift), len(digits)):], new(big.Int).Rsh(divisor, shift))
	if len(digits) > bits && s.most().Cmp(new(big.Int).Lsh(divisor, uint(bits))) >= 0 {
		overflow = g.And(negative.Not(), g.Any(digits[bits:]...))
	}
	quotient = make([]Lit, bits)
	copy(quotient, digits)
	for i, digit := range quotient {
		quotient[i] = g.Or(overflow, g.And(negative.Not(), digit))
	}
	return quotient, overflow
}

// binary returns the sign of a normal sum, and its digits in case it is not negative. It adds in
// two's complement, column by column, with full adders.
func (g *Graph) binary(s Sum) (digits []Lit, negative Lit) {
	most := s.most()
	if most.Sign() < 0 {
		return nil, True
	}
	width := most.BitLen()
	if s.Constant.Sign() < 0 {
		width = max(width, s.Constant.BitLen()) + 1
	}
	columns := make([][]Lit, width+1)
	for _, term := range append([]Term{{True, s.Constant}}, s.Terms...) {
		top := width
		if term.Weight.Sign() >= 0 {
			top = min(top, term.Weight.BitLen())
		}
		for place := range top {
			if term.Weight.Bit(place) == 1 {
				columns[place] = append(columns[place], term.Lit)
			}
		}
	}
	digits = make([]Lit, width)
	for place := range digits {
		column := columns[place]
		for len(column) > 1 {
			var addends [3]Lit
			column = column[copy(addends[:], column):]
			digit, carry := g.add(addends[0], addends[1], addends[2])
			column = append(column, digit)
			if carry != False {
				columns[place+1] = append(columns[place+1], carry)
			}
		}
		digits[place] = g.Any(column...)
	}
	if s.Constant.Sign() < 0 {
		negative = digits[width-1]
	}
	return digits[:most.BitLen()], negative
}

func (g *Graph) add(a, b, c Lit) (digit, carry Lit) {
	a, b, c = min(a, b, c), max(min(a, b), min(max(a, b), c)), max(a, b, c)
	digit = g.Xor(g.Xor(a, b), c)
	switch a {
	case False:
		return digit, g.And(b, c)
	case True:
		return digit, g.Or(b, c)
	}
	return digit, g.Ite(g.Xor(a, b), c, a)
}

// divide is long division by a positive constant.
func (g *Graph) divide(digits []Lit, divisor *big.Int) []Lit {
	width := divisor.BitLen()
	if width == 1 {
		return digits
	}
	quotient, rest, reduced := make([]Lit, len(digits)), make([]Lit, width+1), make([]Lit, width+1)
	for place, digit := range slices.Backward(digits) {
		copy(rest[1:], rest)
		rest[0] = digit
		fits := True // the carry of rest + ¬divisor + 1
		for i := range rest {
			reduced[i], fits = g.add(rest[i], Constant(divisor.Bit(i) == 0), fits)
		}
		for i := range width {
			rest[i] = g.Ite(fits, reduced[i], rest[i])
		}
		quotient[place] = fits
	}
	return quotient
}

// AtLeast returns whether a ≥ b, for numbers of one length with the least significant bit first.
func (g *Graph) AtLeast(a, b []Lit) Lit {
	atLeast := True
	for i := range a {
		atLeast = g.Ite(g.Xor(a[i], b[i]), a[i], atLeast)
	}
	return atLeast
}
