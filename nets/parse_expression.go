package nets

import (
	"cmp"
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

// maxTerms is how many terms one sum may have.
const maxTerms = 500_000

// Arithmetic gives a meaning to the parts of an expression.
type Arithmetic[T any] struct {
	// Budget is charged by the parser for numbers, and by the functions below for what they do.
	Budget           *Budget
	Number           func(*big.Rat) T
	Name             func(string) (T, error)
	Negate           func(T) T
	Add              func(...T) T
	Multiply, Divide func(T, T) (T, error)
	// Short, if set, stands in for Number where a decimal has no exponent and at most 18 characters.
	Short func(numerator, denominator int64) T
	// Functions are applied to one argument in brackets.
	Functions map[string]func(T) (T, error)
}

// Parse reads an expression with + - * /, brackets, names and exact decimals.
func (a Arithmetic[T]) Parse(text string) (T, error) {
	a.Budget.spent -= workPerByte * int64(len(text))
	p := &expressionParser[T]{scan.New(text), a}
	sum := p.sum()
	if p.IsName() || p.Kind == scan.Number || p.Text == "(" {
		p.Failf("an operator is missing before %q; write a product as 2*x", p.Text)
	} else if p.Text == "," {
		p.Failf("unexpected comma; write decimals with a point, as in 0.5")
	}
	return sum, p.Finish()
}

type expressionParser[T any] struct {
	*scan.Scanner
	Arithmetic[T]
}

func (p *expressionParser[T]) checked(value T, err error) T {
	if err = cmp.Or(err, p.Budget.err); err != nil {
		p.Failf("%w", err)
		return p.Number(new(big.Rat))
	}
	return value
}

func (p *expressionParser[T]) sum() T {
	terms := append(make([]T, 0, 8), p.product())
	for p.Kind == scan.Sign && strings.Contains("+-−", p.Text) {
		if len(terms) == maxTerms {
			p.Failf("a sum has more than the limit of %d terms", maxTerms)
			return terms[0]
		}
		terms = append(terms, p.product()) // the sign is the first factor's
	}
	return p.checked(p.Add(terms...), nil)
}

func (p *expressionParser[T]) product() T {
	product := p.factor()
	for {
		switch {
		case p.Take("*", "·", "×"):
			product = p.checked(p.Multiply(product, p.factor()))
		case p.Take("/"):
			product = p.checked(p.Divide(product, p.factor()))
		default:
			return product
		}
	}
}

func (p *expressionParser[T]) factor() (factor T) {
	p.Enter()
	defer p.Leave()
	switch function := p.Functions[p.Text]; {
	case p.Take("+"):
		return p.factor()
	case p.Take("-", "−"):
		return p.checked(p.Negate(p.factor()), nil)
	case p.Take("("):
		factor = p.sum()
		p.Expect(")")
		return factor
	case p.Kind == scan.Word && function != nil:
		p.Next()
		p.Expect("(")
		factor = p.sum()
		p.Expect(")")
		return p.checked(function(factor))
	case p.IsName():
		factor = p.checked(p.Name(p.Text))
	case p.Kind == scan.Number:
		factor = p.number()
	default:
		p.Unexpected("a number, a name or a bracket")
		factor = p.Number(new(big.Rat))
	}
	p.Next()
	return factor
}

func (p *expressionParser[T]) number() T {
	const mostDigits = 18
	if p.Short == nil || len(p.Text) > mostDigits || strings.ContainsAny(p.Text, "eE") {
		value, err := decimal(p.Text)
		p.Budget.allowDigits(len(p.Text))
		return p.checked(p.Number(p.Budget.checked(value)), cmp.Or(err, p.Budget.Spend(1, value.Num().BitLen(), value.Denom().BitLen())))
	}
	numerator, denominator, growth := int64(0), int64(1), int64(1)
	for _, digit := range []byte(p.Text) {
		if digit == '.' {
			growth = 10
		} else {
			numerator, denominator = 10*numerator+int64(digit-'0'), growth*denominator
		}
	}
	return p.Short(numerator, denominator)
}

// decimal reads a scan.Number exactly. Leading zeros do not make it octal.
func decimal(text string) (*big.Rat, error) {
	if len(text) > MaxDigits {
		return new(big.Rat), fmt.Errorf("a number has more than the limit of %d digits", MaxDigits)
	}
	if _, exponent, found := strings.Cut(strings.ToLower(text), "e"); found {
		if power, err := strconv.Atoi(exponent); err != nil || power > MaxExponent || power < -MaxExponent {
			return new(big.Rat), fmt.Errorf("the exponent of %.30s is beyond the limit of ±%d", text, MaxExponent)
		}
	}
	value, ok := new(big.Rat).SetString(text)
	if !ok {
		return new(big.Rat), fmt.Errorf("%.30q is not a number", text)
	}
	return value, nil
}
