package recurrence

import (
	"math/big"
	"slices"
)

// Horizon says how long a sequence is proved to hold its sign.
type Horizon struct {
	// Terms is how many of the first terms are proved. Nil is all of them.
	Terms *big.Int
	// Stride, if above 1, advises that taking every Stride-th term would prove more.
	Stride int
	// Turning says that a negative or complex root is among the largest.
	Turning bool
}

// Forever reports whether every term is proved.
func (h Horizon) Forever() bool { return h.Terms == nil }

// Before reports whether h proves fewer terms than other.
func (h Horizon) Before(other Horizon) bool {
	return !h.Forever() && (other.Forever() || h.Terms.Cmp(other.Terms) < 0)
}

// After returns the horizon of that many terms.
func After(terms int) Horizon { return Horizon{Terms: big.NewInt(int64(terms))} }

// Holds reports whether a term is above 0 or, unless strict, equal to 0.
func Holds(term *big.Int, strict bool) bool { return term.Sign() > 0 || term.Sign() == 0 && !strict }

// exactTerms is how far past its given terms a sequence is followed before balls are used.
const exactTerms = 8

// Quick returns the horizon of the sequence with those first terms if whole numbers alone settle it.
func (s *Solver) Quick(terms []*big.Int, strict bool) (horizon Horizon, settled bool) {
	if s.ladder != nil {
		return s.climb(terms, strict)
	}
	if !strict && !slices.ContainsFunc(terms, func(term *big.Int) bool { return term.Sign() != 0 }) {
		return Horizon{}, true
	}
	for n, term := range s.polynomial.extend(terms, len(terms)+exactTerms, s.meter) {
		if !Holds(term, strict) {
			return After(n), true
		}
	}
	return Horizon{}, false
}

// climb follows a sequence whose roots r[j] are all positive. Let h[0] be the sequence, and h[j+1](n)
// be h[j](n+1) − r[j]·h[j](n); the last of these is 0. Then h[j](n+1) = r[j]·h[j](n) + h[j+1](n), so
// once no h[j] is negative none ever is. With the roots in increasing order, that comes to pass
// whenever the sequence ends positive.
func (s *Solver) climb(terms []*big.Int, strict bool) (horizon Horizon, settled bool) {
	rungs := zeros(len(s.ladder) + 1)
	for j := range s.ladder {
		rungs[j].Set(terms[j])
	}
	var product big.Int
	for j, root := range s.ladder {
		for i := len(s.ladder) - 1; i > j; i-- {
			s.meter.Product(root, rungs[i-1])
			rungs[i].Sub(rungs[i], product.Mul(root, rungs[i-1]))
		}
	}
	for n := range len(terms) + exactTerms {
		if !Holds(rungs[0], strict) {
			return After(n), true
		}
		if !slices.ContainsFunc(rungs, func(rung *big.Int) bool { return rung.Sign() < 0 }) {
			return Horizon{}, true
		}
		for j, root := range s.ladder {
			s.meter.Product(root, rungs[j])
			rungs[j].Add(product.Mul(root, rungs[j]), rungs[j+1])
		}
	}
	return Horizon{}, false
}

// Horizon returns how long the sequence with those first terms Holds. It may stop looking at limit.
func (s *Solver) Horizon(terms []*big.Int, strict bool, limit Horizon) Horizon {
	if horizon, settled := s.Quick(terms, strict); settled {
		return horizon
	}
	proved := After(len(terms) + exactTerms)
	if !proved.Before(limit) {
		return proved
	}
	if modes, ok := s.expand(terms); ok {
		if s.closedForm(modes).positiveFrom(proved.Terms) {
			return Horizon{}
		}
	}
	// A ball cannot show that a root is absent from this sequence, but its own recurrence does.
	own := s.shortest(terms)
	if own.ladder != nil {
		if horizon, settled := own.climb(terms, strict); settled {
			return horizon
		}
	}
	modes, ok := own.expand(terms)
	if !ok {
		return proved
	}
	form := own.closedForm(modes)
	proved.Stride = form.stride()
	if proved.Stride > 1 {
		return proved
	}
	horizon := form.gallop(proved, limit)
	for range form.rivals {
		horizon.Turning = true
	}
	return horizon
}

// gallop extends a horizon by spans that double while they can be proved and halve when not.
func (f closedForm) gallop(proved, limit Horizon) Horizon {
	if !limit.Forever() && f.positiveOn(proved.Terms, new(big.Int).Sub(limit.Terms, big.NewInt(1))) {
		return Horizon{Terms: limit.Terms}
	}
	span, growing := big.NewInt(1), true
	// Past 2^(precision/2) the powers of a root are too blurred to be of use.
	for tries := 0; tries < 8*f.precision && span.Sign() > 0 && proved.Before(limit) && proved.Terms.BitLen() <= f.precision/2; tries++ {
		if growing && f.positiveFrom(proved.Terms) {
			return Horizon{}
		}
		end := new(big.Int).Add(proved.Terms, span)
		if !f.positiveOn(proved.Terms, new(big.Int).Sub(end, big.NewInt(1))) {
			span.Rsh(span, 1)
			growing = false
			continue
		}
		proved.Terms = end
		if growing {
			span.Lsh(span, 1)
		}
		growing = true
	}
	return proved
}
