package nets

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
)

// maxProducts bounds the products of named weights in one sum, once its brackets are multiplied out.
const maxProducts = 1 << 12

// Product is a part of a cell's sum that is multiplied by named weights; see package analog.
type Product struct {
	Cell int
	// Times lists the weights that Sum is multiplied by, and Over those that it is divided by.
	Times, Over []int
	Sum         Sum
}

// ParseNumber reads an exact constant, such as 0.1, 1e-3, -3/4 or (1 + 1/2)/4.
func ParseNumber(text string) (*big.Rat, error) {
	sum, err := newSumParser(func(name string) (operand, error) {
		return operand{}, fmt.Errorf("expected a number, found the name %q", name)
	}).parse(text)
	return sum.rational.Bias, err
}

// weightedSum is a sum whose weights may have names.
type weightedSum struct {
	rational Sum
	products []Product
}

// parts returns the sum as products alone.
func (s weightedSum) parts() []Product {
	if s.rational.IsConstant() && s.rational.Bias.Sign() == 0 {
		return s.products
	}
	return append([]Product{{Sum: s.rational}}, s.products...)
}

func (s weightedSum) isConstant() bool {
	return s.rational.IsConstant() && !slices.ContainsFunc(s.products, func(p Product) bool { return !p.Sum.IsConstant() })
}

func (s weightedSum) negated() weightedSum {
	negate := func(weight *big.Rat) *big.Rat { return new(big.Rat).Neg(weight) }
	negated := weightedSum{s.rational.Map(negate), slices.Clone(s.products)}
	for i := range negated.products {
		negated.products[i].Sum = s.products[i].Sum.Map(negate)
	}
	return negated
}

func multiplySums(sum, factor weightedSum) (weightedSum, error) {
	if sum.isConstant() {
		sum, factor = factor, sum
	}
	if !factor.isConstant() {
		return sum, errors.New("a sum must be linear, and this one multiplies two cells")
	}
	product := weightedSum{rational: Sum{Bias: new(big.Rat)}}
	for _, a := range sum.parts() {
		for _, b := range factor.parts() {
			part := Product{Times: slices.Concat(a.Times, b.Times), Over: slices.Concat(a.Over, b.Over), Sum: a.Sum.Times(b.Sum.Bias)}
			slices.Sort(part.Times)
			slices.Sort(part.Over)
			switch names := len(part.Times) + len(part.Over); {
			case isEnormous(part.Sum):
				return sum, fmt.Errorf("a weight has more than the limit of %d digits", MaxDigits)
			case max(len(product.products), names) >= maxProducts:
				return sum, fmt.Errorf("the sum multiplies out to more than the limit of %d products", maxProducts)
			case names == 0:
				product.rational = part.Sum
			default:
				product.products = append(product.products, part)
			}
		}
	}
	return product, nil
}

func divideSums(sum, divisor weightedSum) (weightedSum, error) {
	parts := divisor.parts()
	switch {
	case !divisor.isConstant():
		return sum, errors.New("a sum must be linear, and this one divides by a cell")
	case len(parts) == 0:
		return sum, errors.New("division by zero")
	case len(parts) > 1:
		return sum, errors.New("a divisor cannot add named weights; give it a name of its own under `reals`")
	}
	inverse := Sum{Bias: new(big.Rat).Inv(parts[0].Sum.Bias)}
	if len(divisor.products) == 0 {
		return multiplySums(sum, weightedSum{rational: inverse})
	}
	return multiplySums(sum, weightedSum{Total(), []Product{{Times: parts[0].Over, Over: parts[0].Times, Sum: inverse}}})
}

// isEnormous stops a short text such as 1e9999*1e9999*… from building an enormous number.
func isEnormous(s Sum) bool {
	const maxBits = 4 * MaxDigits
	tooLarge := func(weight *big.Rat) bool { return max(weight.Num().BitLen(), weight.Denom().BitLen()) > maxBits }
	return tooLarge(s.Bias) || len(s.Cells) > 0 && tooLarge(s.Cells[0].Weight) || len(s.Inputs) > 0 && tooLarge(s.Inputs[0].Weight)
}
