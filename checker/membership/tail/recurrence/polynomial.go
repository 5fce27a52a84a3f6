// Package recurrence answers questions about sequences of whole numbers that obey a linear
// recurrence: how long they stay positive, and where they are at a far index.
//
// Every answer is proved, in whole numbers or in ball arithmetic; floating point only guides
// searches. Where nothing can be proved, or the meter stops, an answer is weak but never wrong.
package recurrence

import (
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/checker/membership/work"
)

// Polynomial lists whole coefficients, the constant first. The last one is 1. As a recurrence it
// says that Σ p[i]·s[n+i] is 0 for every n.
type Polynomial []*big.Int

// Degree is the number of terms that fix a sequence.
func (p Polynomial) Degree() int { return len(p) - 1 }

func zeros(count int) []*big.Int {
	storage, list := make([]big.Int, count), make([]*big.Int, count)
	for i := range list {
		list[i] = &storage[i]
	}
	return list
}

// divide returns the quotient and remainder of any list of coefficients by p.
func (p Polynomial) divide(dividend []*big.Int, meter *work.Meter) (quotient Polynomial, remainder []*big.Int) {
	rest := zeros(max(len(dividend), p.Degree()))
	for i, coefficient := range dividend {
		rest[i].Set(coefficient)
	}
	var product big.Int
	for top := len(rest) - 1; top >= p.Degree(); top-- {
		for i, coefficient := range p[:p.Degree()] {
			meter.Product(rest[top], coefficient)
			place := rest[top-p.Degree()+i]
			place.Sub(place, product.Mul(rest[top], coefficient))
		}
	}
	return rest[p.Degree():], rest[:p.Degree()]
}

// deflate returns p / (z − root) and the remainder, which is p(root).
func (p Polynomial) deflate(root *big.Int, meter *work.Meter) (Polynomial, *big.Int) {
	quotient, remainder := Polynomial{new(big.Int).Neg(root), big.NewInt(1)}.divide(p, meter)
	return quotient, remainder[0]
}

// without divides out a root as often as it occurs.
func (p Polynomial) without(root *big.Int, meter *work.Meter) Polynomial {
	for p.Degree() > 0 {
		quotient, remainder := p.deflate(root, meter)
		if remainder.Sign() != 0 {
			break
		}
		p = quotient
	}
	return p
}

// Dot returns Σ weights[i]·terms[i].
func Dot(weights, terms []*big.Int, meter *work.Meter) *big.Int {
	total := new(big.Int)
	var product big.Int
	for i, weight := range weights {
		meter.Product(weight, terms[i])
		total.Add(total, product.Mul(weight, terms[i]))
	}
	return total
}

// extend continues a sequence to the given length.
func (p Polynomial) extend(terms []*big.Int, length int, meter *work.Meter) []*big.Int {
	terms = slices.Clip(terms)
	for len(terms) < length {
		next := Dot(p[:p.Degree()], terms[len(terms)-p.Degree():], meter)
		terms = append(terms, next.Neg(next))
	}
	return terms
}

// Leap returns the weights whose Dot with the first terms of a sequence is term n. They are the
// coefficients of z^n modulo p. It returns nil if the meter stops.
func (p Polynomial) Leap(n *big.Int, meter *work.Meter) []*big.Int {
	_, power := p.divide([]*big.Int{big.NewInt(1)}, meter)
	var product big.Int
	for bit := n.BitLen() - 1; bit >= 0; bit-- {
		square := zeros(2 * len(power))
		for i, left := range power {
			for j, right := range power {
				if !meter.Product(left, right) {
					return nil
				}
				place := square[i+j+int(n.Bit(bit))]
				place.Add(place, product.Mul(left, right))
			}
		}
		_, power = p.divide(square, meter)
	}
	return power
}

// minimal returns the shortest recurrence of a sequence that obeys p, or nil if the meter stops.
func (p Polynomial) minimal(terms []*big.Int, meter *work.Meter) Polynomial {
	terms = p.extend(terms, 2*p.Degree(), meter)
	var windows Krylov
	for start := 0; !meter.Stopped(); start++ {
		if found := windows.Add(terms[start:start+p.Degree()], meter); found != nil {
			return found
		}
	}
	return nil
}

// layers returns polynomials with simple roots whose product is p: layer i has the roots that occur
// more than i times. The distinct roots of p are those of the shortest recurrence of its power sums,
// which Newton's identities give. It returns nil if the meter stops.
func (p Polynomial) layers(meter *work.Meter) []Polynomial {
	layers := []Polynomial{}
	for p.Degree() > 1 {
		degree := p.Degree()
		sums := []*big.Int{big.NewInt(int64(degree))}
		for n := 1; n < degree; n++ {
			sum := Dot(p[degree-n+1:degree], sums[1:], meter)
			sum.Add(sum, new(big.Int).Mul(big.NewInt(int64(n)), p[degree-n]))
			sums = append(sums, sum.Neg(sum))
		}
		layer := p.minimal(sums, meter)
		if layer == nil {
			return nil
		}
		layers = append(layers, layer)
		p, _ = layer.divide(p, meter)
	}
	if p.Degree() == 1 {
		layers = append(layers, p)
	}
	return layers
}

// positiveWholeRoots returns the roots, which must be simple, if it finds them all to be positive
// whole numbers. Newton's method then climbs to the least one without passing it.
func (p Polynomial) positiveWholeRoots(meter *work.Meter) (roots []*big.Int, ok bool) {
	const maxSteps = 64 // for each root
	guess := new(big.Int)
	for steps := 0; p.Degree() > 0; steps++ {
		quotient, value := p.deflate(guess, meter)
		if value.Sign() == 0 {
			roots, p, steps = append(roots, guess), quotient, 0
			continue
		}
		_, slope := quotient.deflate(guess, meter)
		belowAllRoots := (value.Sign() > 0) == (p.Degree()%2 == 0) && slope.Sign() == -value.Sign()
		if !belowAllRoots || steps == maxSteps || !meter.Product(value, slope) {
			return nil, false
		}
		stepDown := value.Div(value.Neg(value.Abs(value)), slope.Abs(slope)) // rounds away from 0
		guess = new(big.Int).Sub(guess, stepDown)
	}
	return roots, true
}
