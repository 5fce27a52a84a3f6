// Package reals does exact arithmetic on computable real numbers.
//
// A Number is a polynomial, with rational coefficients, in square roots of whole numbers and in atoms:
// π, e, streams of digits, and the roots and inverses that do not simplify. Like terms are always
// collected, so sqrt(2)*sqrt(2)/2 is the rational 1. Numbers with the same form are equal; numbers with
// different forms may be equal too, and only their digits can tell them apart.
package reals

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
)

// signBits is how closely a divisor or a radicand is looked at before it is taken to be too near 0.
const signBits = 1 << 14

// maxDepth is how deeply atoms may lie within each other.
const maxDepth = 32

// Number is a real number. It never changes, and the zero value is 0.
type Number struct {
	terms []term // sorted by form, and none is 0
}

// term is coefficient · √radicand · the product of powers.
type term struct {
	coefficient *big.Rat
	radicand    *big.Int // nil for 1; never a square
	powers      []power  // sorted by text
}

type power struct {
	*atom
	exponent int
}

func compareForms(a, b term) int {
	if a.radicand != b.radicand {
		if order := cmp.Or(a.radicand, big.NewInt(1)).Cmp(cmp.Or(b.radicand, big.NewInt(1))); order != 0 {
			return order
		}
	}
	return slices.CompareFunc(a.powers, b.powers, func(p, q power) int {
		return cmp.Or(strings.Compare(p.text, q.text), cmp.Compare(p.exponent, q.exponent))
	})
}

// Rational returns a rational as a Number.
func Rational(value *big.Rat) Number {
	if value.Sign() == 0 {
		return Number{}
	}
	return Number{[]term{{coefficient: value}}}
}

// Whole returns a whole number.
func Whole(value int64) Number { return Rational(big.NewRat(value, 1)) }

// Rat returns the number's value if its form is rational. The caller must not change it.
func (x Number) Rat() (value *big.Rat, ok bool) {
	switch {
	case len(x.terms) == 0:
		return new(big.Rat), true
	case len(x.terms) == 1 && x.terms[0].radicand == nil && len(x.terms[0].powers) == 0:
		return x.terms[0].coefficient, true
	}
	return nil, false
}

// IsZero reports whether the number has the form 0.
func (x Number) IsZero() bool { return len(x.terms) == 0 }

// Same reports whether two numbers have the same form.
func (x Number) Same(y Number) bool {
	return slices.EqualFunc(x.terms, y.terms, func(a, b term) bool {
		return compareForms(a, b) == 0 && a.coefficient.Cmp(b.coefficient) == 0
	})
}

// Size is about the number of bits that the form takes to write down.
func (x Number) Size() (size int) {
	for _, t := range x.terms {
		size += 32 + t.coefficient.Num().BitLen() + t.coefficient.Denom().BitLen()
		if t.radicand != nil {
			size += t.radicand.BitLen()
		}
		for _, p := range t.powers {
			size += 8 * len(p.text) * max(p.exponent, -p.exponent)
		}
	}
	return size
}

// Coefficients returns the rational factor of each term. The caller must not change them.
func (x Number) Coefficients() []*big.Rat {
	coefficients := make([]*big.Rat, len(x.terms))
	for i, t := range x.terms {
		coefficients[i] = t.coefficient
	}
	return coefficients
}

// Sum adds numbers.
func Sum(numbers ...Number) Number {
	var terms []term
	for _, x := range numbers {
		terms = append(terms, x.terms...)
	}
	return collect(terms)
}

func collect(terms []term) Number {
	slices.SortFunc(terms, compareForms)
	merged := terms[:0]
	for _, t := range terms {
		if last := len(merged) - 1; last >= 0 && compareForms(merged[last], t) == 0 {
			merged[last].coefficient = new(big.Rat).Add(merged[last].coefficient, t.coefficient)
		} else {
			merged = append(merged, t)
		}
	}
	return Number{slices.DeleteFunc(merged, func(t term) bool { return t.coefficient.Sign() == 0 })}
}

// Negated returns −x.
func (x Number) Negated() Number { return x.Times(Whole(-1)) }

// Times returns the product.
func (x Number) Times(y Number) Number {
	terms := make([]term, 0, len(x.terms)*len(y.terms))
	for _, a := range x.terms {
		for _, b := range y.terms {
			terms = append(terms, a.times(b))
		}
	}
	return collect(terms)
}

func (a term) times(b term) term {
	product := term{coefficient: new(big.Rat).Mul(a.coefficient, b.coefficient), radicand: cmp.Or(a.radicand, b.radicand)}
	if a.radicand != nil && b.radicand != nil {
		common := new(big.Int).GCD(nil, nil, a.radicand, b.radicand)
		rest := new(big.Int).Mul(a.radicand, b.radicand)
		product.setRoot(common, rest.Quo(rest.Quo(rest, common), common))
	}
	powers := slices.Concat(a.powers, b.powers)
	slices.SortFunc(powers, func(p, q power) int { return strings.Compare(p.text, q.text) })
	for _, p := range powers {
		if last := len(product.powers) - 1; last < 0 || product.powers[last].text != p.text {
			product.powers = append(product.powers, p)
		} else if product.powers[last].exponent += p.exponent; product.powers[last].exponent == 0 {
			product.powers = product.powers[:last]
		}
	}
	return product
}

// setRoot multiplies a new term's coefficient by outside, and makes √inside its root.
func (t *term) setRoot(outside, inside *big.Int) {
	t.radicand = inside
	if root := new(big.Int).Sqrt(inside); new(big.Int).Mul(root, root).Cmp(inside) == 0 {
		t.radicand, outside = nil, root.Mul(root, outside)
	}
	t.coefficient.Mul(t.coefficient, new(big.Rat).SetInt(outside))
}

// sign is that of a number whose form is not 0.
func (x Number) sign(ctx context.Context) (int, error) {
	if value, ok := x.Rat(); ok {
		return value.Sign(), nil
	}
	bounds, _, err := x.awayFromZero(ctx)
	if err != nil {
		return 0, err
	}
	return bounds.Low.Sign(), nil
}

// awayFromZero returns bounds that have one sign, and their binary places.
func (x Number) awayFromZero(ctx context.Context) (bounds Bounds, places int, err error) {
	for places = 64; places <= signBits; places *= 4 {
		if bounds, err = x.Enclose(ctx, places); err != nil || bounds.Low.Sign() > 0 || bounds.High.Sign() < 0 {
			return bounds, places, err
		}
	}
	return bounds, places, fmt.Errorf("%.60s cannot be told from 0 within %d bits", x, signBits)
}

// Inverse returns 1/x.
func (x Number) Inverse(ctx context.Context) (Number, error) {
	if x.IsZero() {
		return x, errors.New("division by zero")
	}
	if t := x.terms[0]; len(x.terms) == 1 { // no atom is 0
		inverse := term{new(big.Rat).Inv(t.coefficient), t.radicand, slices.Clone(t.powers)}
		if t.radicand != nil {
			inverse.coefficient.Quo(inverse.coefficient, new(big.Rat).SetInt(t.radicand))
		}
		for i := range inverse.powers {
			inverse.powers[i].exponent *= -1
		}
		return Number{[]term{inverse}}, nil
	}
	conjugate := Sum(Number{x.terms[:1]}, Number{x.terms[1:]}.Negated())
	if norm := x.Times(conjugate); len(norm.terms) == 1 {
		inverse, err := norm.Inverse(ctx)
		return conjugate.Times(inverse), err
	}
	if _, err := x.sign(ctx); err != nil {
		return Number{}, fmt.Errorf("the divisor %w", err)
	}
	return x.within("("+x.String()+")", -1, x.Enclose)
}

// Sqrt returns the square root.
func (x Number) Sqrt(ctx context.Context) (Number, error) {
	switch sign, err := x.sign(ctx); {
	case err != nil || sign == 0:
		return Number{}, err
	case sign < 0:
		return Number{}, fmt.Errorf("%.60s is negative, and has no square root", x)
	}
	value, ok := x.Rat()
	if !ok {
		return x.rootAtom(ctx)
	}
	outside, inside := big.NewInt(1), new(big.Int).Mul(value.Num(), value.Denom())
	var quotient, remainder big.Int
	for factor := int64(2); factor < 1<<10 && inside.Cmp(big.NewInt(factor*factor)) >= 0 && ctx.Err() == nil; {
		quotient.QuoRem(inside, big.NewInt(factor*factor), &remainder)
		if remainder.Sign() != 0 {
			factor++
			continue
		}
		inside.Set(&quotient)
		outside.Mul(outside, big.NewInt(factor))
	}
	root := term{coefficient: new(big.Rat).SetFrac(big.NewInt(1), value.Denom())}
	root.setRoot(outside, inside)
	return Number{[]term{root}}, ctx.Err()
}

// rootAtom returns the root of a positive number as an atom. A root needs only a fixed number of places
// more of x than it gives, so that the places do not double with each root within a root.
func (x Number) rootAtom(ctx context.Context) (Number, error) {
	rough, places, err := x.awayFromZero(ctx)
	if err != nil {
		return Number{}, err
	}
	return x.within("sqrt("+x.String()+")", 1, func(ctx context.Context, bits int) (Bounds, error) {
		needed := min(2*bits, bits+max(places-rough.Low.BitLen(), 0)/2+4)
		square, err := x.Enclose(ctx, needed)
		if err != nil {
			return Bounds{}, err
		}
		shift := uint(2*bits - needed)
		return Bounds{new(big.Int).Lsh(square.Low, shift), new(big.Int).Lsh(square.High, shift)}.root(), nil
	})
}

// within returns a power of a new atom that is computed from x.
func (x Number) within(text string, exponent int, compute func(context.Context, int) (Bounds, error)) (Number, error) {
	a := newAtom(text, compute)
	for _, t := range x.terms {
		for _, p := range t.powers {
			a.depth = max(a.depth, p.depth+1)
		}
	}
	if a.depth > maxDepth {
		return Number{}, fmt.Errorf("roots and divisors are nested deeper than the limit of %d", maxDepth)
	}
	return a.to(exponent), nil
}

// String writes the number as an expression with the same value.
func (x Number) String() string {
	if x.IsZero() {
		return "0"
	}
	var text strings.Builder
	for i, t := range x.terms {
		size, negative := strings.CutPrefix(t.coefficient.RatString(), "-")
		switch {
		case negative && i == 0:
			text.WriteString("-")
		case negative:
			text.WriteString(" - ")
		case i > 0:
			text.WriteString(" + ")
		}
		if t.radicand != nil {
			size += "*sqrt(" + t.radicand.String() + ")"
		}
		for _, p := range t.powers {
			size += strings.Repeat("*"+p.text, max(p.exponent, 0)) + strings.Repeat("/"+p.text, max(-p.exponent, 0))
		}
		text.WriteString(strings.TrimPrefix(size, "1*"))
	}
	return text.String()
}
