package sweeps

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"

	"github.com/omeganet/omeganet/nets"
)

// checkStart proves that the sweeps of Start leave a positive scale and the values at time 0.
func (c *checker) checkStart() error {
	numbers := make([]big.Int, len(c.target.Tapes))
	for _, p := range c.passes[:len(c.layout.Start)] {
		if len(p.Terms) > 0 {
			return fmt.Errorf("sweep %q: a sweep of the start has no terms", p.State)
		}
		numbers[p.to].Quo(p.Constant, big.NewInt(int64(p.Divisor)))
	}
	c.firstScale = &numbers[c.scale]
	if c.firstScale.Sign() == 0 {
		return errors.New("the scale starts at 0")
	}
	for i, cell := range c.source.Cells {
		if err := c.ctx.Err(); err != nil {
			return err
		}
		number, unit, value := &numbers[c.cells[i]], c.firstScale, cell.Start()
		if cell.Kind != nets.Sigmoid {
			unit = big.NewInt(1)
		}
		if number.Cmp(unit) > 0 {
			return fmt.Errorf("cell %q starts above 1", cell.Name)
		}
		if new(big.Int).Mul(number, value.Denom()).Cmp(new(big.Int).Mul(value.Num(), unit)) != 0 {
			return fmt.Errorf("cell %q does not start at its initial value", cell.Name)
		}
	}
	return nil
}

// stepChecker runs one step on unknown numbers.
type stepChecker struct {
	*checker
	algebra
	// held has the number on each tape, with no negative coefficient, or nil if nothing is known.
	held []form
}

// checkStep proves that if the tapes hold any values of the network over a positive scale, the
// contracts of Step leave the next values over a positive scale.
func (c *checker) checkStep() error { return c.checkStepWithin(maxWords) }

func (c *checker) checkStepWithin(words int) error {
	s := stepChecker{c, algebra{clamps: map[string]int{}, limit: words}, make([]form, len(c.target.Tapes))}
	s.held[c.scale] = single(theScale, 0)
	for cell, tape := range c.cells {
		s.held[tape] = single(cellNumber, cell)
	}
	for _, p := range c.passes[len(c.layout.Start):] {
		if err := s.unlessStopped(s.run(p)); err != nil {
			return fmt.Errorf("sweep %q: %w", p.State, err)
		}
	}
	u, growth := s.held[c.scale].multipleOf()
	if growth == nil || u.kind != theScale {
		return errors.New("a step does not multiply the scale by a positive whole number")
	}
	for i, cell := range c.source.Cells {
		if err := s.unlessStopped(s.checkCell(i, growth)); err != nil {
			return fmt.Errorf("cell %q: %w", cell.Name, err)
		}
	}
	return nil
}

// unlessStopped returns the outcome of some work, if that work was not cut short.
func (s *stepChecker) unlessStopped(outcome error) error {
	if s.words > s.limit {
		return fmt.Errorf("%w of %d words", ErrTooLarge, s.limit)
	}
	return cmp.Or(s.ctx.Err(), outcome)
}

// run applies a sweep's contract. It adds to the old form of To in place, so that totalling a sum
// term by term takes linear time.
func (s *stepChecker) run(p *pass) error {
	var values [maxTerms]form
	var own int64
	subtracts := false
	for i, o := range p.operands {
		value, err := s.gated(o)
		if err != nil {
			return err
		}
		if o.tape == p.to && o.input == none && o.flag == none {
			own += o.weight
		} else {
			values[i] = value
		}
		subtracts = subtracts || o.weight < 0
	}
	sum := form{}
	if own != 0 {
		sum = s.held[p.to]
	}
	if own != 1 {
		factor := big.NewInt(own)
		for _, coefficient := range sum {
			s.words -= len(coefficient.Bits())
			s.words += len(coefficient.Mul(coefficient, factor).Bits())
		}
	}
	for i, o := range p.operands {
		s.add(sum, big.NewInt(o.weight), values[i])
	}
	if p.Constant.Sign() > 0 {
		s.add(sum, p.Constant, single(theOne, 0))
	}
	if subtracts {
		sum = s.clamp(sum)
	}
	s.held[p.to] = s.floor(sum, p.Divisor)
	return nil
}

// gated returns the number on a term's tape times its gate.
func (s *stepChecker) gated(o operand) (form, error) {
	value, name := s.held[o.tape], s.target.Tapes[o.tape].Name
	if value == nil {
		return nil, fmt.Errorf("it reads tape %q before the step assigns it", name)
	}
	if o.input == none && o.flag == none {
		return value, nil
	}
	if _, isScale := value.alone(theScale); !isScale {
		return nil, fmt.Errorf("it gates tape %q, which does not hold the scale", name)
	}
	if o.input != none {
		return single(scaleIfInput, o.input), nil
	}
	cell, isCell := s.held[o.flag].alone(cellNumber)
	if !isCell || s.source.Cells[cell].Kind == nets.Sigmoid {
		return nil, fmt.Errorf("its flag %q does not hold the old value of a Boolean cell", s.target.Tapes[o.flag].Name)
	}
	return single(scaleIfCell, cell), nil
}

// wholeSum returns the least common denominator d of a sum, and the sum times d and the scale.
func (s *stepChecker) wholeSum(sum nets.Sum) (*big.Int, form) {
	type weighted struct {
		weight *big.Rat
		unknown
	}
	terms := []weighted{{sum.Bias, unknown{theScale, 0}}}
	for _, term := range sum.Inputs {
		terms = append(terms, weighted{term.Weight, unknown{scaleIfInput, term.From}})
	}
	for _, term := range sum.Cells {
		kind := scaleIfCell
		if s.source.Cells[term.From].Kind == nets.Sigmoid {
			kind = cellNumber
		}
		terms = append(terms, weighted{term.Weight, unknown{kind, term.From}})
	}
	d, whole, factor := big.NewInt(1), form{}, new(big.Int)
	for i := 0; i < len(terms) && s.ctx.Err() == nil; i++ {
		denominator := terms[i].weight.Denom()
		d.Mul(d, factor.Quo(denominator, factor.GCD(nil, nil, d, denominator)))
	}
	for i := 0; i < len(terms) && s.ctx.Err() == nil; i++ {
		factor.Quo(d, terms[i].weight.Denom())
		s.add(whole, factor.Mul(factor, terms[i].weight.Num()), single(terms[i].kind, terms[i].index))
	}
	return d, whole
}

var errWrongValue = errors.New("a step does not leave its next value on its tape")

// checkCell compares a cell's tape after the step with the cell's definition. With S the scale, the
// shortfall is d·S times the amount by which the sum, or for a sigmoid the next value, is below 1.
func (s *stepChecker) checkCell(index int, growth *big.Int) error {
	cell, got, unit := &s.source.Cells[index], s.held[s.cells[index]], big.NewInt(1)
	d, sum := s.wholeSum(cell.Sum)
	if cell.Kind == nets.Sigmoid {
		sum = s.clamp(sum)
	}
	shortfall := s.monus(s.times(d, single(theScale, 0)), unit, sum)
	var want form
	switch {
	case cell.Kind != nets.Sigmoid:
		want = s.monus(single(theOne, 0), unit, shortfall)
	case s.source.Rounded:
		if !isOne(growth) {
			return errors.New("it rounds, but the scale grows")
		}
		return s.checkRounding(got, d, shortfall)
	default:
		factor, remainder := new(big.Int).QuoRem(growth, d, new(big.Int))
		if remainder.Sign() != 0 {
			return errors.New("the scale does not grow by a multiple of its sum's denominator")
		}
		want = s.monus(s.times(growth, single(theScale, 0)), factor, shortfall)
	}
	if !got.equal(want) {
		return errWrongValue
	}
	return nil
}

// checkRounding is for a scale S that never changes. The grid's spacing on a tape is S/2^P. Before
// rounding, the cell's value is (d·S − shortfall)/divisor spacings, with divisor = d·spacing.
func (s *stepChecker) checkRounding(got form, d *big.Int, shortfall form) error {
	precision := uint(s.source.Precision)
	if s.firstScale.TrailingZeroBits() < precision {
		return fmt.Errorf("it rounds, but the scale is no multiple of 2^%d", precision)
	}
	spacing := new(big.Int).Rsh(s.firstScale, precision)
	divisor := new(big.Int).Mul(d, spacing)
	half := new(big.Int).Rsh(divisor, 1)
	raised := s.times(d, single(theScale, 0))
	s.add(raised, half, single(theOne, 0))
	raised = s.monus(raised, big.NewInt(1), shortfall)
	if isOne(divisor) && got.equal(raised) {
		return nil
	}
	most := new(big.Int).Mul(d, s.firstScale)
	u, coefficient := got.multipleOf()
	if u.kind != floored || coefficient.Cmp(spacing) != 0 || !s.isQuotient(s.quotients[u.index], raised, divisor, most.Add(most, half)) {
		return errWrongValue
	}
	return nil
}
