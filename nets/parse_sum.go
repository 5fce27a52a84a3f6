package nets

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet/internal/scan"
)

// Limits on the numbers in a file.
const (
	MaxExponent = 10_000  // of a decimal such as 1e-12
	MaxDigits   = 300_000 // of one number
)

// ParseNumber reads an exact constant, such as 0.1, 1e-3, -3/4 or (1 + 1/2)/4.
func ParseNumber(text string) (*big.Rat, error) {
	sum, err := parseSum(text, func(name string) (Sum, error) {
		return Sum{}, fmt.Errorf("expected a number, found the name %q", name)
	})
	return sum.Bias, err
}

// parseSum reads a linear expression in which resolve gives each name its meaning.
func parseSum(text string, resolve func(name string) (Sum, error)) (Sum, error) {
	p := sumParser{scan.New(text), resolve}
	sum := p.sum()
	if p.IsName() || p.Kind == scan.Number || p.Text == "(" {
		p.Failf("an operator is missing before %q; write a product as 2*x", p.Text)
	} else if p.Text == "," {
		p.Failf("unexpected comma; write decimals with a point, as in 0.5")
	}
	return sum, p.Finish()
}

type sumParser struct {
	*scan.Scanner
	resolve func(name string) (Sum, error)
}

func (p sumParser) sum() Sum {
	terms := []Sum{p.product()}
	for p.Kind == scan.Sign && strings.Contains("+-−", p.Text) {
		terms = append(terms, p.product()) // the sign is the first factor's
	}
	return Total(terms...)
}

func (p sumParser) product() Sum {
	product := p.factor()
	for {
		switch {
		case p.Take("*", "·", "×"):
			factor := p.factor()
			if product.IsConstant() {
				product, factor = factor, product
			}
			if !factor.IsConstant() {
				p.Failf("a sum must be linear, and this one multiplies two cells")
			}
			product = product.Times(factor.Bias)
		case p.Take("/"):
			if divisor := p.factor(); !divisor.IsConstant() {
				p.Failf("a sum must be linear, and this one divides by a cell")
			} else if divisor.Bias.Sign() == 0 {
				p.Failf("division by zero")
			} else {
				product = product.Times(new(big.Rat).Inv(divisor.Bias))
			}
		default:
			return product
		}
		p.checkSize(product)
	}
}

// checkSize stops a short text such as 1e9999*1e9999*… from building an enormous number.
func (p sumParser) checkSize(s Sum) {
	const maxBits = 4 * MaxDigits
	tooLarge := func(weight *big.Rat) bool { return max(weight.Num().BitLen(), weight.Denom().BitLen()) > maxBits }
	if tooLarge(s.Bias) || len(s.Cells) > 0 && tooLarge(s.Cells[0].Weight) || len(s.Inputs) > 0 && tooLarge(s.Inputs[0].Weight) {
		p.Failf("a weight has more than the limit of %d digits", MaxDigits)
	}
}

func (p sumParser) factor() Sum {
	p.Enter()
	defer p.Leave()
	var factor Sum
	var err error
	switch {
	case p.Take("+"):
		return p.factor()
	case p.Take("-", "−"):
		return p.factor().Map(func(weight *big.Rat) *big.Rat { return new(big.Rat).Neg(weight) })
	case p.Take("("):
		factor = p.sum()
		p.Expect(")")
		return factor
	case p.IsName():
		factor, err = p.resolve(p.Text)
	case p.Kind == scan.Number:
		factor.Bias, err = decimal(p.Text)
	default:
		p.Unexpected("a number, a name or a bracket")
	}
	if err != nil {
		p.Failf("%w", err)
	}
	p.Next()
	return NewSum(factor.Inputs, factor.Cells, factor.Bias)
}

// decimal reads a scan.Number exactly. Leading zeros do not make it octal.
func decimal(text string) (*big.Rat, error) {
	if len(text) > MaxDigits {
		return nil, fmt.Errorf("a number has more than the limit of %d digits", MaxDigits)
	}
	if _, exponent, found := strings.Cut(strings.ToLower(text), "e"); found {
		if power, err := strconv.Atoi(exponent); err != nil || power > MaxExponent || power < -MaxExponent {
			return nil, fmt.Errorf("the exponent of %.30s is beyond the limit of ±%d", text, MaxExponent)
		}
	}
	value, ok := new(big.Rat).SetString(text)
	if !ok {
		return nil, fmt.Errorf("%.30q is not a number", text)
	}
	return value, nil
}
