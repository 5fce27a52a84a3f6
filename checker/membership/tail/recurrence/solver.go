package recurrence

import (
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/checker/membership/tail/ball"
	"github.com/omeganet/omeganet/checker/membership/work"
)

// Solver studies the sequences that obey one recurrence. Term n stands for the fraction
// terms[n]/unit^n, so the root unit is a limit or a drift. What it learns of the roots is kept.
type Solver struct {
	polynomial Polynomial
	unit       *big.Int
	precision  int
	meter      *work.Meter

	// unitCount is how often unit is a root, and layers holds the other roots.
	unitCount int
	layers    []Polynomial
	// ladder lists all roots in increasing order if they are positive and whole, or else is nil.
	ladder []*big.Int
	// roots is nil until isolation has been tried and has succeeded.
	roots    []*root
	isolated bool
	// divisors holds the solvers of shorter recurrences.
	divisors []*Solver
}

// root is one distinct root.
type root struct {
	value, modulus *ball.Ball
	multiplicity   int
	positive       bool // proved real and above 0
	isUnit         bool
	// cofactor starts the Taylor series, at the root, of polynomial/(z − root)^multiplicity.
	cofactor []*ball.Ball
}

// NewSolver returns the solver of a recurrence that has no root 0. Balls keep that many bits.
func NewSolver(p Polynomial, unit *big.Int, precision int, meter *work.Meter) *Solver {
	rest := p.without(unit, meter)
	s := &Solver{polynomial: p, unit: unit, precision: precision, meter: meter, unitCount: p.Degree() - rest.Degree(), layers: rest.layers(meter)}
	ladder := slices.Repeat([]*big.Int{unit}, s.unitCount)
	for _, layer := range s.layers {
		roots, ok := layer.positiveWholeRoots(meter)
		if !ok {
			break
		}
		ladder = append(ladder, roots...)
	}
	if len(ladder) == p.Degree() {
		s.ladder = slices.SortedFunc(slices.Values(ladder), (*big.Int).Cmp)
	}
	return s
}

// shortest returns the solver of a sequence's own shortest recurrence, in which every root has a
// coefficient other than 0. If the meter stops it may return s.
func (s *Solver) shortest(terms []*big.Int) *Solver {
	p := s.polynomial.minimal(terms, s.meter)
	if p == nil || len(p) == len(s.polynomial) {
		return s
	}
	for _, known := range s.divisors {
		if slices.EqualFunc(known.polynomial, p, func(a, b *big.Int) bool { return a.Cmp(b) == 0 }) {
			return known
		}
	}
	divisor := NewSolver(p, s.unit, s.precision, s.meter)
	s.divisors = append(s.divisors, divisor)
	return divisor
}

// findRoots returns the distinct roots, or nil if it cannot tell them apart.
func (s *Solver) findRoots() []*root {
	if s.layers == nil {
		return nil
	}
	roots := []*root{}
	coefficients := convert(s.polynomial, s.ball)
	add := func(value *ball.Ball, multiplicity int, isUnit bool) {
		s.spend(4 * multiplicity * len(coefficients))
		roots = append(roots, &root{
			value: value, modulus: value.Modulus(), multiplicity: multiplicity, isUnit: isUnit,
			positive: value.OnRealAxis() && value.Sign() > 0,
			cofactor: taylor(coefficients, value, value.Whole(0), 2*multiplicity)[multiplicity:],
		})
	}
	if s.unitCount > 0 {
		add(s.ball(s.unit), s.unitCount, true)
	}
	for i, factor := range s.layers {
		if i+1 < len(s.layers) {
			factor, _ = s.layers[i+1].divide(factor, s.meter)
		}
		values := s.isolate(factor)
		if len(values) < factor.Degree() {
			return nil
		}
		for _, value := range values {
			add(value, i+1, false)
		}
	}
	return roots
}

// numerator returns N such that Σ terms[n]/z^(n+1) = N(z)/polynomial(z).
func (s *Solver) numerator(terms []*big.Int) []*big.Int {
	numerator := make([]*big.Int, s.polynomial.Degree())
	for i := range numerator {
		numerator[i] = Dot(s.polynomial[i+1:], terms, s.meter)
	}
	return numerator
}

// partialFractions returns the c[j] such that a root's share of term n is Σ c[j]·C(n,j)·root^n.
// They come from the principal part of numerator/polynomial at the root.
func partialFractions[T field[T]](numerator, cofactor []T, root, zero T) []T {
	series := taylor(numerator, root, zero, len(cofactor))
	for i := range series {
		for j := range i {
			series[i] = series[i].Minus(series[j].Times(cofactor[i-j]))
		}
		series[i] = series[i].Over(cofactor[0])
	}
	slices.Reverse(series)
	for j := range series {
		for range j {
			series[j] = series[j].Over(root)
		}
	}
	return series
}

// expand returns the closed form of a sequence, or false if the roots cannot be told apart.
func (s *Solver) expand(terms []*big.Int) (modes []mode, ok bool) {
	if !s.isolated {
		s.roots, s.isolated = s.findRoots(), true
	}
	if s.roots == nil {
		return nil, false
	}
	numerator := convert(s.numerator(terms), s.ball)
	for _, r := range s.roots {
		if !s.spend(2 * r.multiplicity * len(s.polynomial)) {
			return nil, false
		}
		for degree, coefficient := range partialFractions(numerator, r.cofactor, r.value, r.value.Whole(0)) {
			modes = append(modes, mode{root: r, degree: degree, coefficient: coefficient})
		}
	}
	return modes, true
}
