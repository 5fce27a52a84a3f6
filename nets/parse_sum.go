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
func ParseNumber(text string) (*big.Rat, error) { return parseNumber(text, new(Budget)) }

func parseNumber(text string, budget *Budget) (*big.Rat, error) {
	parser := newSumParser(budget, func(name string) (operand, error) {
		return operand{}, fmt.Errorf("expected a number, found the name %.100q", name)
	})
	sum, err := parser.parse(text)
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

func (s weightedSum) negated(budget *Budget) weightedSum {
	negated := weightedSum{s.rational.Map(budget.negate), slices.Clone(s.products)}
	for i := range negated.products {
		negated.products[i].Sum = s.products[i].Sum.Map(budget.negate)
	}
	return negated
}

func multiplySums(budget *Budget, sum, factor weightedSum) (weightedSum, error) {
	if sum.isConstant() {
		sum, factor = factor, sum
	}
	if !factor.isConstant() {
		return sum, errors.New("a sum must be linear, and this one multiplies two cells")
	}
	product := weightedSum{rational: Sum{Bias: new(big.Rat)}}
	for _, a := range sum.parts() {
		for _, b := range factor.parts() {
			part := Product{Times: slices.Concat(a.Times, b.Times), Over: slices.Concat(a.Over, b.Over)}
			part.Sum = a.Sum.Map(func(weight *big.Rat) *big.Rat { return budget.multiply(weight, b.Sum.Bias) })
			slices.Sort(part.Times)
			slices.Sort(part.Over)
			switch names := len(part.Times) + len(part.Over); {
			case budget.Spend(2+names/8, 0, 0) != nil:
				return sum, budget.err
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

func divideSums(budget *Budget, sum, divisor weightedSum) (weightedSum, error) {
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
		return multiplySums(budget, sum, weightedSum{rational: inverse})
	}
	return multiplySums(budget, sum, weightedSum{Total(), []Product{{Times: parts[0].Over, Over: parts[0].Times, Sum: inverse}}})
}
