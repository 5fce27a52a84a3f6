package nets

// A network that keeps stacks has values as long as its run, so stepping them takes quadratic time. A leap
// cuts each long value into a head of about √Bits digits and a tail, steps affine forms over the tails for as
// long as the heads tell which cells saturate, and only then touches the tails, once. So n steps of a stack
// take time n^1.5, with a factor so small that it stays below the linear part up to millions of steps.
// It applies to exact networks whose sigmoid cells have dyadic weights.

import (
	"math"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/automata"
)

const (
	leastHeadBits = 512
	// mostTails and tailMargin keep the tails' part of any form below 2^−leadBits.
	mostTails  = 1 << 8
	tailMargin = leadBits + 8
	// worthwhileLeap is the number of steps that repays cutting the values and joining them again.
	worthwhileLeap = 8
)

// form is a value head + Σ factor·tail, which lies from 0 to 1 whatever the tails are in that range.
type form struct {
	head  dyadic
	terms []*formTerm // with spare ones past its length
}

type formTerm struct {
	tail   int
	factor dyadic
}

// factorOf returns the factor of a tail, which starts at 0.
func (f *form) factorOf(tail int) *dyadic {
	for _, term := range f.terms {
		if term.tail == tail {
			return &term.factor
		}
	}
	term := push(&f.terms)
	term.tail = tail
	term.factor.setZero()
	return &term.factor
}

// dyadicRow is a row's whole sum divided by the twos of its denominator. Top is the rest of the denominator,
// which is 1 for a sigmoid cell.
type dyadicRow struct {
	weights []*dyadic // of its cells
	twos    int
	top     *dyadic
}

// leaper is a run that leaps when that pays. During a leap, a long level of the run is the complement of an
// index in forms, and its numerators and scale are out of date.
type leaper struct {
	run  *Run
	rows []dyadicRow // made for the first leap

	leaping     bool
	steps       int
	headBits    int
	tails       []*dyadic
	forms, next []*form
	pause       backoff

	one, constant, low, high dyadic
	scratch                  big.Int
}

// Step reads one letter.
func (l *leaper) Step(letter automata.Letter) {
	if l.leaping && l.stepForms(letter) {
		return
	}
	l.join()
	if l.pause.over() && l.cut() && l.stepForms(letter) {
		return
	}
	l.join()
	l.run.Step(letter)
}

// cut starts a leap, if the network allows it and the values are much longer than their forms will be.
func (l *leaper) cut() bool {
	r := l.run
	if r.Bits() < 4*leastHeadBits || r.network.Rounded || !isOne(r.oddBase) {
		return false
	}
	places := r.Bits() - 1
	l.headBits = max(leastHeadBits, int(math.Sqrt(float64(places))))
	if len(r.numerators) > min(mostTails, 4*places/l.headBits) {
		return false
	}
	if l.rows == nil {
		l.prepare()
	}
	l.leaping, l.steps, l.tails, l.forms = true, 0, l.tails[:0], l.forms[:0]
	tailBits := places - l.headBits
	for _, numerator := range r.numerators {
		f := push(&l.forms)
		f.head.digits.Rsh(numerator, uint(tailBits))
		f.head.places, f.terms = l.headBits, f.terms[:0]
		if numerator.TrailingZeroBits() < uint(tailBits) {
			factor, tail := f.factorOf(len(l.tails)), push(&l.tails)
			factor.digits.SetInt64(1)
			factor.places, tail.places = l.headBits, tailBits
			tail.digits.Sub(numerator, l.scratch.Lsh(&f.head.digits, uint(tailBits)))
			tail.trim()
		}
		f.head.trim()
	}
	return true
}

func (l *leaper) prepare() {
	l.one.digits.SetInt64(1)
	l.rows = make([]dyadicRow, len(l.run.rows))
	for i, row := range l.run.rows {
		twos := int(row.denominator.TrailingZeroBits())
		l.rows[i] = dyadicRow{twos: twos, top: trimmed(row.denominator, twos)}
		for _, term := range row.cells {
			l.rows[i].weights = append(l.rows[i].weights, trimmed(term.weight, twos))
		}
	}
}

// join ends any leap, and returns the run.
func (l *leaper) join() *Run {
	r := l.run
	if !l.leaping {
		return r
	}
	l.leaping = false
	if l.steps < worthwhileLeap {
		l.pause.lengthen()
	} else {
		l.pause = backoff{}
	}
	places := 0
	for _, f := range l.forms {
		for _, term := range f.terms {
			f.head.addProduct(&term.factor, l.tails[term.tail], &l.scratch)
		}
		f.head.trim()
		if !f.head.isZero() {
			places = max(places, f.head.places)
		}
	}
	r.numerators = r.numerators[:0]
	for _, cell := range r.active {
		if r.levels[cell] >= 0 {
			continue
		}
		switch value := &l.forms[^r.levels[cell]].head; {
		case value.isZero():
			r.levels[cell] = 0
		case value.places == 0:
			r.levels[cell] = r.unit
		default:
			r.levels[cell] = ^int64(len(r.numerators))
			push(&r.numerators).Lsh(&value.digits, uint(places-value.places))
		}
	}
	r.active = slices.DeleteFunc(r.active, func(cell int32) bool { return r.levels[cell] == 0 })
	r.scale.Lsh(r.scale.SetInt64(1), uint(places))
	return r
}

// stepForms is Run.Step on forms. It changes nothing and fails if a cell's response depends on the tails, or if
// a form has grown too long.
func (l *leaper) stepForms(letter automata.Letter) bool {
	r := l.run
	w := r.tallyInputs(letter)
	for _, cell := range r.active {
		if level := r.levels[cell]; level > 0 {
			w.spread(r.readers[cell], level, 0)
		} else {
			head := &l.forms[^level].head
			lead := head.leadingBits(leadBits)
			low := max(lead-1, 0)
			w.spread(r.readers[cell], low, min(lead+2, r.unit)-low)
		}
	}
	l.next = l.next[:0]
	known := true
	for _, cell := range w.visit {
		level, settled := r.rows[cell].saturate(w.tallies[cell], r.unit)
		if !settled && known {
			level, known = l.nextLevel(cell, letter)
		}
		w.record(cell, level, r.idle)
	}
	if known {
		r.adoptLevels()
		l.forms, l.next = l.next, l.forms
		l.steps++
	}
	return known
}

// nextLevel returns a cell's next level from its full sum, and records its form if it has one.
func (l *leaper) nextLevel(cell int32, letter automata.Letter) (level int64, known bool) {
	sum, top := l.sum(cell, letter), l.rows[cell].top
	sigmoid := l.run.rows[cell].sigmoid
	if !sum.short(4 * l.headBits) {
		return 0, false
	}
	if sigmoid && sum.head.digits.Sign() > 0 && sum.head.magnitude() <= 0 {
		if lead := sum.head.leadingBits(leadBits); 0 < lead && lead < l.run.unit-1 {
			return ^int64(len(l.next) - 1), true
		}
	}
	l.enclose(sum)
	lowSign, highSign := l.low.digits.Sign(), l.high.digits.Sign()
	lowToTop, highToTop := l.compare(&l.low, top), l.compare(&l.high, top)
	switch {
	case lowToTop >= 0:
		level = l.run.unit
	case highSign <= 0, !sigmoid && highToTop < 0:
	default:
		return ^int64(len(l.next) - 1), sigmoid && lowSign >= 0 && highToTop <= 0
	}
	l.next = l.next[:len(l.next)-1]
	return level, true
}

// sum adds a cell's sum to the next forms.
func (l *leaper) sum(cell int32, letter automata.Letter) *form {
	r, sum := l.run, push(&l.next)
	row := &r.rows[cell]
	sum.head.setZero()
	sum.terms = sum.terms[:0]
	constant := row.constant(&l.constant.digits, letter)
	for i, term := range row.cells {
		if level := r.levels[term.from]; level > 0 {
			constant.Add(constant, term.weight)
		} else if level < 0 {
			weight, value := l.rows[cell].weights[i], l.forms[^level]
			sum.head.addProduct(weight, &value.head, &l.scratch)
			for _, term := range value.terms {
				sum.factorOf(term.tail).addProduct(weight, &term.factor, &l.scratch)
			}
		}
	}
	l.constant.places = l.rows[cell].twos
	sum.head.addProduct(&l.one, &l.constant, &l.scratch)
	sum.head.trim()
	return sum
}

// short reports whether no number in the form has more than that many digits, and the tails have little say.
func (f *form) short(digits int) bool {
	return f.head.digits.BitLen() <= digits && !slices.ContainsFunc(f.terms, func(term *formTerm) bool {
		return term.factor.digits.BitLen() > digits || !term.factor.isZero() && term.factor.magnitude() > -tailMargin
	})
}

// enclose sets low and high to the least and the greatest value of a sum.
func (l *leaper) enclose(sum *form) {
	for _, bound := range []*dyadic{&l.low, &l.high} {
		bound.setZero()
		bound.addProduct(&l.one, &sum.head, &l.scratch)
	}
	for _, term := range sum.terms {
		if term.factor.digits.Sign() < 0 {
			l.low.addProduct(&l.one, &term.factor, &l.scratch)
		} else {
			l.high.addProduct(&l.one, &term.factor, &l.scratch)
		}
	}
}

// compare returns the sign of a number less a positive one.
func (l *leaper) compare(number, positive *dyadic) int {
	switch {
	case number.digits.Sign() <= 0 || number.magnitude() < positive.magnitude():
		return -1
	case number.places >= positive.places:
		return number.digits.Cmp(l.scratch.Lsh(&positive.digits, uint(number.places-positive.places)))
	}
	return l.scratch.Lsh(&number.digits, uint(positive.places-number.places)).Cmp(&positive.digits)
}

// backoff counts down the steps for which a shortcut that failed is left alone. Each failure doubles them, so
// a run on which it never works wastes few steps on it.
type backoff struct{ last, left int }

func (b *backoff) lengthen() {
	b.last = max(1, 2*b.last)
	b.left = b.last
}

// over counts a step, and reports whether the shortcut may be tried on it.
func (b *backoff) over() bool {
	b.left = max(b.left-1, -1)
	return b.left < 0
}
