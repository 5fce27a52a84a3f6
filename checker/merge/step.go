package merge

import (
	"encoding/binary"

	"github.com/omeganet/omeganet/nets"
)

const (
	// Truth tables are first made for cells of fewBits bits, and of manyBits only if that proves nothing.
	fewBits, manyBits = 10, 32
	// maxDecisions bounds the work of one stepper on the tables of more than fewBits.
	maxDecisions = 1 << 20
)

// stepper takes one symbolic step of a system under a relation. Its variables are the inputs, the
// classes, and then the responses: nonlinear functions of the former two, each numbered once by a
// key that defines it. So equal forms are equal functions, wherever the variables are in their domains.
type stepper struct {
	*system
	relation
	domains   []domain // by variable
	responses map[string]int

	terms  []term
	key    []byte
	tables diagrams
}

func newStepper(s *system, r relation) *stepper {
	domains := make([]domain, s.inputs+len(s.cells), s.inputs+2*len(s.cells))
	for input := range s.inputs {
		domains[input] = bit()
	}
	return &stepper{system: s, relation: r, domains: domains, responses: make(map[string]int, len(s.cells)), tables: diagrams{nodes: map[decision]int32{}}}
}

// classDomain returns the domain that the relation gives to a class with these cells.
func (s *stepper) classDomain(class int, members []int) domain {
	if s.binary[class] {
		return bit()
	}
	d := s.cells[members[0]].domainOf(s.ties[members[0]].scale)
	for _, member := range members[1:] {
		d = d.meet(s.cells[member].domainOf(s.ties[member].scale))
	}
	return d
}

// sum returns a cell's sum over inputs and classes. Like all forms of a stepper, it is valid until
// the next one is made.
func (s *stepper) sum(index int) form {
	terms, bias := s.terms[:0], s.cells[index].sum.bias
	for _, t := range s.cells[index].sum.terms {
		from := t.variable - s.inputs
		if from < 0 {
			terms = append(terms, t)
			continue
		}
		if start := s.cells[from].start; !start.isZero() {
			bias = bias.plus(t.weight.times(start))
		}
		if tie := s.ties[from]; tie.class != constant {
			terms = append(terms, term{s.inputs + tie.class, t.weight.times(tie.scale)})
		}
	}
	s.terms = terms
	return collected(terms, bias)
}

// change returns a cell's next value, less its start.
func (s *stepper) change(index int) form {
	next := s.respond(&s.cells[index], s.sum(index))
	next.bias = next.bias.minus(s.cells[index].start)
	return next
}

// successor returns the next value of a class's variable, as one of its cells has it.
func (s *stepper) successor(index int) form {
	next := s.change(index)
	next.rescale(s.ties[index].scale.inverse(), number{})
	return next
}

// isBit reports whether a form is 0, 1, a bit or its mirror.
func (s *stepper) isBit(f form) bool {
	mirrored := f.bias == whole(1)
	if !mirrored && !f.bias.isZero() || len(f.terms) > 1 {
		return false
	}
	return len(f.terms) == 0 || s.domains[f.terms[0].variable].isBit && f.bias.plus(f.terms[0].weight).plus(f.bias) == whole(1)
}

// reach holds all values of a sum: they lie in [low, high] and, unless step is 0, differ from the
// bias by whole multiples of step.
type reach struct {
	domain
	// bits says that the sum reads only bits.
	bits bool
}

func (s *stepper) reachOf(sum form) reach {
	r, discrete := reach{domain{low: sum.bias, high: sum.bias}, true}, true
	for _, t := range sum.terms {
		d := s.domains[t.variable]
		low, high, step := number{}, t.weight, t.weight
		if !d.isBit {
			low, high, step = t.weight.times(d.low), t.weight.times(d.high), t.weight.times(d.step)
			r.bits, discrete = false, discrete && !step.isZero()
		}
		if t.weight.sign() < 0 {
			low, high = high, low
		}
		r.low, r.high, r.step = r.low.plus(low), r.high.plus(high), r.step.gcd(step)
	}
	if !discrete {
		r.step = number{}
	}
	return r
}

func (s *stepper) respond(c *cell, sum form) form {
	one, r := whole(1), s.reachOf(sum)
	switch {
	case !r.low.less(one):
		return form{bias: one}
	case r.high.sign() <= 0 || !c.sigmoid && r.high.less(one):
		return form{}
	case !c.sigmoid || s.skipsTheSlope(sum, r):
		return s.threshold(sum, r)
	case len(sum.terms) == 0 && !c.grid.isZero():
		return form{bias: numberOf(nets.Round(sum.bias.rat(), c.precision))}
	}
	grid, discrete := c.grid, !r.step.isZero()
	if !grid.isZero() && discrete && r.step.gcd(sum.bias).modulo(grid).isZero() {
		grid = number{} // the sum is on the grid already
	}
	if clampsLow, clampsHigh := r.low.sign() < 0, one.less(r.high); grid.isZero() && !clampsLow && !clampsHigh {
		return sum
	} else if grid.isZero() && clampsLow != clampsHigh {
		return s.ramp(sum, r, clampsHigh)
	}
	// σ(1 − s) = 1 − σ(s). Rounding keeps that, except where s lies halfway between two points of the grid.
	symmetric := grid.isZero() || discrete && !sum.bias.minus(grid.over(whole(2))).modulo(r.step.gcd(grid)).isZero()
	mirrored := symmetric && sum.terms[0].weight.sign() < 0
	if mirrored {
		sum.rescale(whole(-1), one)
	}
	s.key = sum.appendKey(grid.appendKey(append(s.key[:0], 's')))
	return s.response(domain{high: one}, mirrored)
}

// ramp returns σ of a sum that clamps at one end only: max(0, s), or if mirrored 1 − max(0, 1 − s).
// Unlike σ, a ramp commutes with positive factors, so it is keyed on the sum at a fixed scale.
func (s *stepper) ramp(sum form, r reach, mirrored bool) form {
	high, sign, offset := r.high, whole(1), number{}
	if mirrored {
		sum.rescale(whole(-1), whole(1))
		high, sign, offset = whole(1).minus(r.low), whole(-1), whole(1)
	}
	scale := sum.terms[0].weight.abs()
	sum.rescale(scale.inverse(), number{})
	s.key = sum.appendKey(append(s.key[:0], 'r'))
	value := s.response(domain{high: high.over(scale)}, false)
	value.rescale(sign.times(scale), offset)
	return value
}

// skipsTheSlope reports whether a sum is never strictly between 0 and 1.
func (s *stepper) skipsTheSlope(sum form, r reach) bool {
	if r.step.isZero() {
		return false
	}
	leastPositive := r.step.minus(sum.bias.negated().modulo(r.step))
	if !leastPositive.less(whole(1)) {
		return true
	}
	from, to := cutoff(sum, r.step, leastPositive), cutoff(sum, r.step, whole(1))
	return r.bits && from.wide == nil && to.wide == nil && s.tabulate(sum.terms, r.step) &&
		s.tables.atLeast(0, from.above()).node == s.tables.atLeast(0, to.above()).node
}

// cutoff returns the least number of steps above its bias at which a sum reaches a level.
func cutoff(sum form, step, level number) number {
	return sum.bias.minus(level).over(step).floor().negated()
}

// tabulate loads a sum of bits into s.tables, if it is small enough.
func (s *stepper) tabulate(terms []term, step number) bool {
	if len(terms) > s.tableBits {
		s.passedOver = s.passedOver || len(terms) <= manyBits
		return false
	}
	return (len(terms) <= fewBits || s.tables.built < maxDecisions) && s.tables.load(terms, step)
}

// threshold returns the bit "sum ≥ 1" of a sum that is not constant.
func (s *stepper) threshold(sum form, r reach) form {
	mirrored := false
	if r.step.isZero() {
		// The opposite of ≥ is strict, so over the reals no threshold mirrors another.
		factor := sum.terms[0].weight.abs().inverse()
		sum.rescale(factor, factor.negated())
	} else {
		// Of the inequality and its opposite, take the one that fails where all variables are 0.
		least := cutoff(sum, r.step, whole(1))
		sum.bias = number{}
		sum.rescale(r.step.inverse(), least.negated())
		if mirrored = least.sign() <= 0; mirrored {
			sum.rescale(whole(-1), whole(-1))
		}
		if r.bits && sum.bias.wide == nil && s.tabulate(sum.terms, whole(1)) {
			return s.table(s.tables.atLeast(0, -sum.bias.above()), mirrored)
		}
	}
	s.key = sum.appendKey(append(s.key[:0], '>')) // now the bit is "sum ≥ 0"
	return s.response(bit(), mirrored)
}

// table returns a function of bits that is neither constant nor true where all are 0, or its mirror.
func (s *stepper) table(function span, mirrored bool) form {
	if function.top.without == never && function.top.with == always {
		return literalForm(int(function.top.variable), mirrored)
	}
	s.key = binary.AppendUvarint(append(s.key[:0], 't'), uint64(function.node))
	return s.response(bit(), mirrored)
}

// response returns the variable that s.key defines, or its mirror.
func (s *stepper) response(d domain, mirrored bool) form {
	variable, known := s.responses[string(s.key)]
	if !known {
		variable = len(s.domains)
		s.responses[string(s.key)], s.domains = variable, append(s.domains, d)
	}
	return literalForm(variable, mirrored)
}
