package analog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/omeganet/omeganet/internal/suggest"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/reals"
)

// Limits on the Size of a real's form, and on the work of multiplying two.
const (
	maxRealSize    = 8 * nets.MaxDigits
	maxProductWork = 1 << 28
)

var errLargeReal = errors.New("the number multiplies out to more than the limit on its size")

// scope holds the reals that an expression may name.
type scope map[string]reals.Number

func newScope() scope { return scope{"pi": reals.Pi(), "e": reals.E()} }

func (s scope) parse(ctx context.Context, text string) (reals.Number, error) {
	return s.parseWithin(ctx, text, new(nets.Budget))
}

func (s scope) parseWithin(ctx context.Context, text string, budget *nets.Budget) (reals.Number, error) {
	c := calculator{ctx, budget}
	value, err := nets.Arithmetic[reals.Number]{
		Budget: budget, Number: reals.Rational, Negate: c.negate, Add: c.add, Multiply: c.multiply, Divide: c.divide,
		Functions: map[string]func(reals.Number) (reals.Number, error){"sqrt": c.sqrt},
		Name: func(name string) (reals.Number, error) {
			value, known := s[name]
			if !known && suggest.IsNear(name, "sqrt") {
				return value, fmt.Errorf("unknown real %q; did you mean sqrt(…)?", name)
			} else if !known {
				return value, fmt.Errorf("%w (a number may use sqrt, pi, e and the reals above it)", suggest.Unknown("real", name, slices.Sorted(maps.Keys(s))))
			}
			return value, nil
		},
	}.Parse(text)
	if err == nil && slices.ContainsFunc(value.Coefficients(), nets.IsTooLong) {
		err = nets.ErrLongNumber
	} else if err == nil {
		err = c.charge(value, reals.Whole(1)) // a name alone costs as much when it is written out
	}
	return value, err
}

// calculator charges a budget before each operation. After an error, which the budget keeps, its results mean nothing.
type calculator struct {
	ctx    context.Context
	budget *nets.Budget
}

// charge pays for multiplying each term of one number by each of the other.
func (c calculator) charge(x, y reals.Number) error {
	termsX, termsY := max(len(x.Coefficients()), 1), max(len(y.Coefficients()), 1)
	bits := x.Size()/termsX + y.Size()/termsY
	return cmp.Or(c.ctx.Err(), c.budget.Spend(4*termsX*termsY, bits/4, bits/4))
}

func (c calculator) negate(x reals.Number) reals.Number {
	terms := max(len(x.Coefficients()), 1)
	if bits := x.Size() / terms; c.budget.Spend(4*terms, bits/4, bits/4) != nil {
		return x
	}
	return x.Negated()
}

// add works in halves, so that denominators are charged for as they grow.
func (c calculator) add(numbers ...reals.Number) reals.Number {
	if len(numbers) == 1 {
		return numbers[0]
	}
	x, y := c.add(numbers[:len(numbers)/2]...), c.add(numbers[len(numbers)/2:]...)
	if size := x.Size() + y.Size(); c.budget.Spend(1, size, size/2) != nil {
		return reals.Number{}
	}
	return reals.Sum(x, y)
}

func (c calculator) multiply(x, y reals.Number) (reals.Number, error) {
	if err := c.charge(x, y); err != nil {
		return x, err
	}
	return multiply(x, y)
}

// multiply refuses to build an enormous form.
func multiply(x, y reals.Number) (reals.Number, error) {
	if x.Size()+y.Size() > maxRealSize || !isRational(x) && !isRational(y) && x.Size()*y.Size() > maxProductWork {
		return reals.Number{}, errLargeReal
	}
	return x.Times(y), nil
}

func (c calculator) divide(x, y reals.Number) (reals.Number, error) {
	if !isRational(y) {
		if _, err := c.multiply(y, y); err != nil { // the inverse multiplies y by its conjugate
			return x, err
		}
	}
	inverse, err := y.Inverse(c.ctx)
	if err != nil {
		return x, err
	}
	return c.multiply(x, inverse)
}

func (c calculator) sqrt(x reals.Number) (reals.Number, error) {
	if x.Size() > maxRealSize/16 {
		return x, errLargeReal
	}
	// Square factors are divided out one at a time.
	if err := c.budget.Spend(16, x.Size(), x.Size()); err != nil {
		return x, err
	}
	return x.Sqrt(c.ctx)
}

func isRational(x reals.Number) bool {
	_, ok := x.Rat()
	return ok
}
