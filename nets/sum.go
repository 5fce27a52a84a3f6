package nets

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"github.com/omeganet/omeganet/internal/scan"
)

// Term is a weight on one input or cell. The weight may be shared, and is never changed in place.
type Term struct {
	From   int
	Weight *big.Rat
}

// Sum is an affine function of the inputs and cells. In each list From increases and no weight is
// zero; Bias is never nil. NewSum sees to all three.
type Sum struct {
	Inputs, Cells []Term
	Bias          *big.Rat
}

// NewSum returns the sum of terms that may come in any order and repeat. A nil bias is 0.
func NewSum(inputs, cells []Term, bias *big.Rat) Sum {
	if bias == nil {
		bias = new(big.Rat)
	}
	return Sum{collect(inputs), collect(cells), bias}
}

func collect(terms []Term) []Term {
	return collectBy(terms, func(x, y *big.Rat) *big.Rat { return new(big.Rat).Add(x, y) })
}

func collectBy(terms []Term, add func(x, y *big.Rat) *big.Rat) []Term {
	terms = slices.Clone(terms)
	slices.SortFunc(terms, func(a, b Term) int { return cmp.Compare(a.From, b.From) })
	merged := terms[:0]
	for _, term := range terms {
		if last := len(merged) - 1; last >= 0 && merged[last].From == term.From {
			merged[last].Weight = add(merged[last].Weight, term.Weight)
		} else {
			merged = append(merged, term)
		}
	}
	return slices.DeleteFunc(merged, func(term Term) bool { return term.Weight.Sign() == 0 })
}

// Map returns the sum with change applied to every weight and to the bias. Change must leave its
// argument as it is.
func (s Sum) Map(change func(*big.Rat) *big.Rat) Sum {
	changed := func(terms []Term) []Term {
		terms = slices.Clone(terms)
		for i := range terms {
			terms[i].Weight = change(terms[i].Weight)
		}
		return terms
	}
	return NewSum(changed(s.Inputs), changed(s.Cells), change(s.Bias))
}

// Times returns the sum multiplied by a factor.
func (s Sum) Times(factor *big.Rat) Sum {
	return s.Map(func(weight *big.Rat) *big.Rat { return new(big.Rat).Mul(weight, factor) })
}

// Total adds sums.
func Total(sums ...Sum) Sum {
	var inputs, cells []Term
	bias := new(big.Rat)
	for _, s := range sums {
		inputs, cells = append(inputs, s.Inputs...), append(cells, s.Cells...)
		bias.Add(bias, s.Bias)
	}
	return NewSum(inputs, cells, bias)
}

// IsConstant reports whether the sum reads no input and no cell.
func (s Sum) IsConstant() bool { return len(s.Inputs)+len(s.Cells) == 0 }

// Denominator returns the least common denominator of the weights and the bias.
func (s Sum) Denominator() *big.Int {
	common := new(big.Int).Set(s.Bias.Denom())
	for _, terms := range [...][]Term{s.Inputs, s.Cells} {
		for _, term := range terms {
			if !term.Weight.IsInt() && !divides(term.Weight.Denom(), common) {
				common = LCM(common, term.Weight.Denom())
			}
		}
	}
	return common
}

// Format writes the sum in the flat form 3/4*x - 2*u + 1/2.
func (s Sum) Format(inputs, cells []string) string { return formatSum(s, nil, inputs, cells, nil) }

// formatSum writes products of named weights, as in 1/2*w*x/r, and then a rational sum.
func formatSum(rational Sum, products []Product, inputs, cells, weights []string) string {
	var text strings.Builder
	write := func(weight *big.Rat, name string) {
		size, negative := strings.CutPrefix(weight.RatString(), "-")
		switch {
		case negative && text.Len() == 0:
			text.WriteString("-")
		case negative:
			text.WriteString(" - ")
		case text.Len() > 0:
			text.WriteString(" + ")
		}
		switch {
		case name == "":
			text.WriteString(size)
		case size == "1":
			text.WriteString(name)
		default:
			text.WriteString(size + "*" + name)
		}
	}
	for _, product := range append(slices.Clip(products), Product{Sum: rational}) {
		writeTerm := func(weight *big.Rat, source ...string) {
			var factors []string
			for _, factor := range product.Times {
				factors = append(factors, scan.Name(weights[factor]))
			}
			write(weight, strings.Join(append(factors, source...), "*"))
			for _, divisor := range product.Over {
				text.WriteString("/" + scan.Name(weights[divisor]))
			}
		}
		for _, term := range product.Sum.Cells {
			writeTerm(term.Weight, scan.Name(cells[term.From]))
		}
		for _, term := range product.Sum.Inputs {
			writeTerm(term.Weight, scan.Name(inputs[term.From]))
		}
		if product.Sum.Bias.Sign() != 0 {
			writeTerm(product.Sum.Bias)
		}
	}
	if text.Len() == 0 {
		return "0"
	}
	return text.String()
}
