package nets

import (
	"math/big"
	"math/bits"
)

// shortBits bounds the numerator and denominator of a weight that is still kept in words.
const shortBits = 62

// operand is a part of a sum that is being read. Nearly all are one short weight, alone or on one
// source, and those stay in machine words until they are added up.
type operand struct {
	numerator, denominator int64 // not in lowest terms; the denominator is positive
	source                 source
	// long, if set, is the operand.
	long *weightedSum
}

// source is what a weight stands on. The zero value is the constant 1.
type source struct {
	isInput, isCell bool
	index           int
}

func longOperand(sum weightedSum, err error) (operand, error) { return operand{long: &sum}, err }

// sumParser reads sums. Equal short weights share one *big.Rat.
type sumParser struct {
	Arithmetic[operand]
	weights map[[2]int64]*big.Rat
}

// newSumParser returns a parser in which resolve gives each name its meaning.
func newSumParser(budget *Budget, resolve func(name string) (operand, error)) *sumParser {
	p := &sumParser{weights: map[[2]int64]*big.Rat{}}
	p.Arithmetic = Arithmetic[operand]{
		Budget: budget,
		Number: func(value *big.Rat) operand { return operand{long: &weightedSum{rational: Sum{Bias: value}}} },
		Short: func(numerator, denominator int64) operand {
			return operand{numerator: numerator, denominator: denominator}
		},
		Name: resolve, Negate: p.negate, Add: p.add, Multiply: p.multiply, Divide: p.divide,
	}
	return p
}

func (p *sumParser) parse(text string) (weightedSum, error) {
	sum, err := p.Parse(text)
	return p.total(sum), err
}

func (p *sumParser) weight(numerator, denominator int64) *big.Rat {
	weight, known := p.weights[[2]int64{numerator, denominator}]
	if !known {
		const mostShared = 1 << 12
		common := WordGCD(max(numerator, -numerator), denominator)
		weight = new(big.Rat).SetInt64(numerator / common)
		weight.Denom().SetInt64(denominator / common)
		if len(p.weights) < mostShared {
			p.weights[[2]int64{numerator, denominator}] = weight
		}
	}
	return weight
}

func (p *sumParser) total(operands ...operand) (total weightedSum) {
	if len(operands) == 1 && operands[0].long != nil {
		return *operands[0].long
	}
	var inputs []Term
	cells, bias := make([]Term, 0, len(operands)), p.weight(0, 1)
	for _, o := range operands {
		switch {
		case o.long != nil && p.Budget.Spend(len(o.long.rational.Inputs)+len(o.long.rational.Cells)+len(o.long.products), 0, 0) != nil:
		case o.long != nil:
			inputs, cells = append(inputs, o.long.rational.Inputs...), append(cells, o.long.rational.Cells...)
			total.products = append(total.products, o.long.products...)
			bias = p.Budget.add(bias, o.long.rational.Bias)
		case o.source.isInput:
			inputs = append(inputs, Term{o.source.index, p.weight(o.numerator, o.denominator)})
		case o.source.isCell:
			cells = append(cells, Term{o.source.index, p.weight(o.numerator, o.denominator)})
		default:
			bias = p.Budget.add(bias, p.weight(o.numerator, o.denominator))
		}
	}
	total.rational = Sum{collectBy(inputs, p.Budget.add), collectBy(cells, p.Budget.add), bias}
	return total
}

func (p *sumParser) add(operands ...operand) operand {
	if len(operands) == 1 {
		return operands[0]
	}
	return operand{long: new(p.total(operands...))}
}

func (p *sumParser) negate(o operand) operand {
	o.numerator = -o.numerator
	if o.long != nil {
		o.long = new(o.long.negated(p.Budget))
	}
	return o
}

// times multiplies two short operands, unless the product is too long or both have a source.
func (o operand) times(factor operand) (product operand, ok bool) {
	fits := func(a, b int64) bool {
		return bits.Len64(uint64(max(a, -a)))+bits.Len64(uint64(max(b, -b))) <= shortBits
	}
	if o.source == (source{}) {
		o, factor = factor, o
	}
	ok = o.long == nil && factor.long == nil && factor.source == source{} && fits(o.numerator, factor.numerator) && fits(o.denominator, factor.denominator)
	return operand{numerator: o.numerator * factor.numerator, denominator: o.denominator * factor.denominator, source: o.source}, ok
}

func (p *sumParser) multiply(a, b operand) (operand, error) {
	if product, ok := a.times(b); ok {
		return product, nil
	}
	return longOperand(multiplySums(p.Budget, p.total(a), p.total(b)))
}

func (p *sumParser) divide(a, divisor operand) (operand, error) {
	if divisor.long == nil && divisor.source == (source{}) && divisor.numerator > 0 {
		if quotient, ok := a.times(operand{numerator: divisor.denominator, denominator: divisor.numerator}); ok {
			return quotient, nil
		}
	}
	return longOperand(divideSums(p.Budget, p.total(a), p.total(divisor)))
}
