package aig

import (
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// randomSum has repeated, negated and constant literals, and weights of up to that many bits.
func randomSum(r randmodel.Source, variables []Lit, weightBits int) Sum {
	draw := func() *big.Int {
		weight := big.NewInt(int64(randmodel.Between(r, -9, 9)))
		for range weightBits / 10 {
			weight.Add(weight.Lsh(weight, 10), big.NewInt(int64(r.IntN(1024))))
		}
		return weight
	}
	sum, lits := Sum{Constant: draw()}, append([]Lit{False}, variables...)
	for range r.IntN(30) {
		sum.Terms = append(sum.Terms, Term{lits[r.IntN(len(lits))].NotIf(r.IntN(2) == 1), draw()})
	}
	return sum
}

func simulated(r randmodel.Source, g *Graph, variables []Lit) Lanes {
	values, random := make(Lanes, g.Len()), randmodel.Seeded(uint64(r.IntN(1000)))
	for _, variable := range variables {
		values.Set(variable, uint64(random.IntN(1<<30))<<34^uint64(random.IntN(1<<30))<<17^uint64(random.IntN(1<<30)))
	}
	g.Simulate(values)
	return values
}

func TestArithmeticMatchesWholeNumbers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, g := modeltest.Source(t), New()
		variables, weightBits := g.Vars(randmodel.Between(r, 1, 20)), []int{0, 10, 50, 70}[r.IntN(4)]
		sum, bits := randomSum(r, variables, weightBits), r.IntN(6)
		divisor := new(big.Int).Lsh(big.NewInt(int64(randmodel.Between(r, 1, 20))), uint(r.IntN(weightBits+1)))
		notNegative := g.NotNegative(sum)
		quotient, overflow := g.Quotient(sum, divisor, bits)
		values := simulated(r, g, variables)
		for lane := range 64 {
			bit := func(lit Lit) int64 { return int64(values.Of(lit) >> lane & 1) }
			total := new(big.Int).Set(sum.Constant)
			for _, term := range sum.Terms {
				total.Add(total, new(big.Int).Mul(term.Weight, big.NewInt(bit(term.Lit))))
			}
			got := bit(overflow)
			for place, digit := range quotient {
				got += bit(digit) << place
			}
			want := min(max(new(big.Int).Div(total, divisor).Int64(), 0), 1<<bits)
			if quotient := new(big.Int).Div(total, divisor); !quotient.IsInt64() {
				want = int64(max(quotient.Sign(), 0)) << bits
			}
			if got != want || (bit(notNegative) == 1) != (total.Sign() >= 0) {
				t.Fatalf("%v/%v in %d bits: got %d and not negative = %d", total, divisor, bits, got, bit(notNegative))
			}
		}
	})
}

func TestDisguisedGatesAreOneLiteral(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, g := modeltest.Source(t), New()
		sum := randomSum(r, g.Vars(7), 0)
		// sum ≥ 0 fails exactly if −6·sum − 1 ≥ 0. Each term is split in two, one of them mirrored.
		opposite := Sum{Constant: big.NewInt(-6*sum.Constant.Int64() - 1)}
		for _, term := range slices.Backward(sum.Terms) {
			weight := term.Weight.Int64()
			opposite.Terms = append(opposite.Terms, Term{term.Lit, big.NewInt(-2 * weight)}, Term{term.Lit.Not(), big.NewInt(4 * weight)})
			opposite.Constant.Sub(opposite.Constant, big.NewInt(4*weight))
		}
		if plain, disguised := g.NotNegative(sum), g.NotNegative(opposite).Not(); plain != disguised {
			t.Fatalf("literals %d and %d", plain, disguised)
		}
	})
}

func TestCopySubstitutes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, source, g := modeltest.Source(t), New(), New()
		f, from, variables := randmodel.Formula(r, 4, 5), source.Vars(4), g.Vars(3)
		root, to := source.Formula(f, from), []Lit{variables[0].Not(), g.Xor(variables[1], variables[2]), True, variables[0]}
		copied := g.Copy(source, from, to, root).Of(root)
		values := simulated(r, g, variables)
		for lane := range 64 {
			if want := f.Eval(func(i int) bool { return values.Of(to[i])>>lane&1 == 1 }); want != (values.Of(copied)>>lane&1 == 1) {
				t.Fatalf("lane %d should be %v", lane, want)
			}
		}
	})
}
