package recurrence

import (
	"math"
	"math/big"

	"github.com/omeganet/omeganet/checker/membership/tail/ball"
)

// field is what exact fractions and balls share.
type field[T any] interface {
	Plus(T) T
	Minus(T) T
	Times(T) T
	Over(T) T
}

// taylor returns the first count coefficients of a polynomial in powers of (z − at).
func taylor[T field[T]](coefficients []T, at, zero T, count int) []T {
	shifted := make([]T, max(len(coefficients), count))
	for i := copy(shifted, coefficients); i < count; i++ {
		shifted[i] = zero
	}
	for done := range count {
		for i := len(coefficients) - 2; i >= done; i-- {
			shifted[i] = shifted[i].Plus(shifted[i+1].Times(at))
		}
	}
	return shifted[:count]
}

func (s *Solver) ball(value *big.Int) *ball.Ball { return ball.Int(value, s.precision) }

func convert[T any](values []*big.Int, lift func(*big.Int) T) []T {
	converted := make([]T, len(values))
	for i, value := range values {
		converted[i] = lift(value)
	}
	return converted
}

// spend charges for some operations on balls.
func (s *Solver) spend(operations int) bool {
	words := s.precision / 64
	return s.meter.Spend(operations * (400 + 4*words*words))
}

// isolate returns a ball around each root of p, whose roots are simple and not 0, or else nil. A
// ball that is OnRealAxis holds a real root.
//
// Some root lies within degree·|p(z)/p′(z)| of any z, so if those discs are disjoint then each holds
// just one. A disc that is its own mirror image then holds a root that is its own conjugate.
func (s *Solver) isolate(p Polynomial) []*ball.Ball {
	if p.Degree() == 1 {
		return []*ball.Ball{s.ball(p[0]).Negated()}
	}
	coefficients := convert(p, s.ball)
	roots := s.approximate(p, coefficients)
	for i, root := range roots {
		if axis := root.RealCentre(); root.Minus(axis).Magnitude() < root.Magnitude()-int64(s.precision/2) {
			root = axis
		}
		at := taylor(coefficients, root, root.Whole(0), 2)
		roots[i] = root.Plus(at[0].Over(at[1]).Times(root.Whole(int64(p.Degree()))).Disc())
		if roots[i].HoldsZero() || !s.spend(6*len(p)) {
			return nil
		}
		for _, other := range roots[:i] {
			if roots[i].Minus(other).HoldsZero() {
				return nil
			}
		}
	}
	return roots
}

// approximate runs the Ehrlich–Aberth iteration. It promises nothing of the points that it returns.
func (s *Solver) approximate(p Polynomial, coefficients []*ball.Ball) []*ball.Ball {
	roots := s.guesses(p)
	settled := make([]bool, len(roots))
	for moving, rounds := len(roots), 0; moving > 0 && rounds < s.precision; rounds++ {
		for i, root := range roots {
			if settled[i] {
				continue
			}
			if !s.spend(8 * len(p)) {
				return roots
			}
			one := root.Whole(1)
			at := taylor(coefficients, root, root.Whole(0), 2)
			if at[0].HoldsZero() {
				settled[i] = true
				moving--
				continue
			}
			pull := at[1].Over(at[0].Centre())
			for j, other := range roots {
				if j != i {
					pull = pull.Minus(one.Over(root.Minus(other)))
				}
			}
			roots[i] = root.Minus(one.Over(pull.Centre())).Centre()
		}
	}
	return roots
}

// guesses spreads points on circles whose radii are the slopes of p's Newton polygon.
func (s *Solver) guesses(p Polynomial) (points []*ball.Ball) {
	for from := 0; from < p.Degree(); {
		to, steepest := from, math.Inf(-1)
		for i := from + 1; i < len(p); i++ {
			if slope := float64(p[i].BitLen()-p[from].BitLen()) / float64(i-from); p[i].Sign() != 0 && slope >= steepest {
				to, steepest = i, slope
			}
		}
		for i := from; i < to; i++ {
			points = append(points, ball.Polar(-steepest, 0.7+float64(from)+2*math.Pi*float64(i)/float64(to-from), s.precision))
		}
		from = to
	}
	return points
}
