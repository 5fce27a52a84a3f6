package reals_test

import (
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets/reals"
)

func TestConstantsHaveTheirDigits(t *testing.T) {
	for digits, number := range map[string]reals.Number{
		"3.14159265358979323846264338327950288419716939937511": reals.Pi(),
		"2.71828182845904523536028747135266249775724709369996": reals.E(),
		"1.41421356237309504880168872420969807856967187537695": modeltest.Must(reals.Whole(2).Sqrt(t.Context()))(t),
	} {
		if low, high := modeltest.Must(number.Enclose(t.Context(), 200))(t).Rats(200); low.FloatString(50) != digits || high.FloatString(50) != digits {
			t.Errorf("%v is about %s", number, low.FloatString(50))
		}
	}
}

// draw returns a number, and its value in floating point.
func draw(t *rapid.T, r randmodel.Source, depth int) (reals.Number, float64) {
	if depth == 0 {
		numerator, leaf := randmodel.Between(r, -9, 12), r.IntN(4)
		return []reals.Number{reals.Whole(int64(numerator)), reals.Rational(big.NewRat(int64(numerator), 3)), reals.Pi(), reals.E()}[leaf],
			[]float64{float64(numerator), float64(numerator) / 3, math.Pi, math.E}[leaf]
	}
	x, a := draw(t, r, depth-1)
	y, b := draw(t, r, r.IntN(depth))
	switch operation := r.IntN(4); {
	case operation == 0 && a > 0.01:
		return modeltest.Must(x.Sqrt(t.Context()))(t), math.Sqrt(a)
	case operation == 1 && math.Abs(a) > 0.01:
		return y.Times(modeltest.Must(x.Inverse(t.Context()))(t)), b / a
	case operation == 2:
		return x.Times(y), a * b
	}
	return reals.Sum(x, y.Negated()), a - b
}

func TestBoundsHoldTheValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		x, want := draw(t, r, 4)
		bits := r.IntN(70)
		low, high := modeltest.Must(x.Enclose(t.Context(), bits))(t).Rats(bits)
		fineLow, fineHigh := modeltest.Must(x.Enclose(t.Context(), 300))(t).Rats(300)
		if got, _ := fineLow.Float64(); math.Abs(got-want) > 1e-6*(1+math.Abs(want)) || low.Cmp(fineHigh) > 0 || high.Cmp(fineLow) < 0 {
			t.Fatalf("%v: %v to %v, and %v; want %v", x, low, high, got, want)
		}
	})
}
