package recurrence

import (
	"context"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/checker/membership/work"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

const (
	unit   = 20
	length = 600
)

func ample() *work.Meter { return work.NewMeter(context.Background(), 1<<40) }

// drawSequence returns a sum of solutions of small factors, which may repeat, at very different
// sizes, so that signs change late; and a recurrence that it obeys.
func drawSequence(r randmodel.Source) (Polynomial, []*big.Int) {
	p, sequence := Polynomial{big.NewInt(1)}, zeros(length)
	var factor Polynomial
	for range randmodel.Between(r, 1, 4) {
		switch kind := r.IntN(6); {
		case kind == 0 && factor != nil:
		case kind <= 1:
			factor = Polynomial{big.NewInt(-unit), big.NewInt(1)}
		case kind <= 3:
			factor = Polynomial{big.NewInt([]int64{-19, -18, -10, -21, 19, 18, 20}[r.IntN(7)]), big.NewInt(1)}
		default:
			factor = Polynomial{big.NewInt(int64(2*randmodel.Between(r, -100, 200) + 1)), big.NewInt(int64(randmodel.Between(r, -39, 10))), big.NewInt(1)}
		}
		product := zeros(len(p) + factor.Degree())
		for i, a := range p {
			for j, b := range factor {
				product[i+j].Add(product[i+j], new(big.Int).Mul(a, b))
			}
		}
		p = product
		size, start := uint(r.IntN(30)), zeros(p.Degree())
		for i, term := range start {
			term.Exp(big.NewInt(unit), big.NewInt(int64(i)), nil)
			term.Lsh(term.Mul(term, big.NewInt(int64(randmodel.Between(r, -1, 3)))), size)
		}
		source := []Polynomial{factor, factor, p}[r.IntN(3)]
		for n, term := range source.extend(start[:source.Degree()], length, ample()) {
			sequence[n].Add(sequence[n], term)
		}
	}
	return p, sequence
}

// each checks many sequences, at precisions low enough that unsound rounding would show.
func each(t *testing.T, check func(t *rapid.T, r randmodel.Source, s *Solver, first, sequence []*big.Int)) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		for range 4 {
			p, sequence := drawSequence(r)
			check(t, r, NewSolver(p, big.NewInt(unit), []int{128, 48, 24}[r.IntN(3)], ample()), sequence[:p.Degree()], sequence)
		}
	})
}

func TestNoTermBeforeTheHorizonFails(t *testing.T) {
	each(t, func(t *rapid.T, r randmodel.Source, s *Solver, first, sequence []*big.Int) {
		strict, limit := randmodel.OneIn(r, 2), []Horizon{{}, After(r.IntN(length))}[r.IntN(2)]
		horizon := s.Horizon(first, strict, limit)
		if failure := slices.IndexFunc(sequence, func(term *big.Int) bool { return !Holds(term, strict) }); failure >= 0 && After(failure).Before(horizon) {
			t.Fatalf("%v from %v fails at %d, but the horizon is %v", s.polynomial, first, failure, horizon)
		}
	})
}

func TestLeapsAndIntervalsHoldTheTerm(t *testing.T) {
	each(t, func(t *rapid.T, r randmodel.Source, s *Solver, first, sequence []*big.Int) {
		n := big.NewInt(int64(r.IntN(length)))
		want := sequence[n.Int64()]
		if got := Dot(s.polynomial.Leap(n, s.meter), first, s.meter); got.Cmp(want) != 0 {
			t.Fatalf("%v from %v: term %v is %v, not %v", s.polynomial, first, n, want, got)
		}
		scale := big.NewInt(1 << 30)
		value := new(big.Rat).SetFrac(want, new(big.Int).Mul(scale, new(big.Int).Exp(s.unit, n, nil)))
		if got, ok := s.Enclose(first, scale, n); ok && (got.Near.Cmp(value) != got.Near.Cmp(got.Far) || value.Cmp(got.Far) != got.Near.Cmp(got.Far)) {
			t.Fatalf("%v from %v: term %v is %v, outside %v", s.polynomial, first, n, value.FloatString(40), got)
		}
	})
}

func TestTheShortestRecurrenceGivesTheSameSequence(t *testing.T) {
	each(t, func(t *rapid.T, _ randmodel.Source, s *Solver, first, sequence []*big.Int) {
		p := s.polynomial.minimal(first, s.meter)
		if got := p.extend(first[:p.Degree()], 30, s.meter); got[29].Cmp(sequence[29]) != 0 {
			t.Fatalf("%v from %v does not obey %v", s.polynomial, first, p)
		}
	})
}
