package recognizer

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/automata/pi2"
)

// maxReaderBits bounds the numbers that a reader's proof may form.
const maxReaderBits = 1 << 12

// checkReader shows, for every code, that the bit is 0 before tick pi2.Lag and then the code's bits in order.
func (c *checker) checkReader(p *part) error {
	for _, cell := range p.reader {
		sum := c.net.Cells[cell].Sum
		if len(sum.Inputs) > 0 {
			return fmt.Errorf("cell %q is in a reader, and reads an input", c.name(cell))
		}
		for _, term := range sum.Cells {
			if from := c.placeOf(term.From); from.role != inReader || from.part != p {
				return fmt.Errorf("cell %q reads %q, which is not in its reader", c.name(cell), c.name(term.From))
			}
		}
	}
	r := &readerProof{checker: c, part: p}
	if c.target.Weights[p.weight].Evolving {
		r.followEvolving()
	} else {
		r.followReal()
	}
	return r.err
}

// readerProof runs a reader on forms. It keeps its first error.
type readerProof struct {
	*checker
	part *part
	err  error
}

// followEvolving shows by induction that from tick Lag on the reader's state depends only on the last Lag bits, as it
// does at tick Lag. A window has the earliest of them as its lowest bit.
func (r *readerProof) followEvolving() {
	holding := func(window int) []form {
		return r.begin(window&1, func(tick int) form { return constant(int64(window >> tick & 1)) })
	}
	for window := range 2 << pi2.Lag {
		r.expect(r.step(holding(window), constant(int64(window>>pi2.Lag))), holding(window>>1))
	}
}

// followReal shows by induction that at tick t + Lag the reader's state depends only on digit t and the number that
// the later digits make, as it does at tick Lag. In the step the weight itself is any number of such digits.
func (r *readerProof) followReal() {
	holding := func(bit int, later form) []form {
		return r.begin(bit, func(int) form { return later.behind(bit) })
	}
	later, weight := unknown(laterDigits), unknown(wholeWeight)
	for bit := range 2 {
		for next := range 2 {
			r.expect(r.step(holding(bit, later.behind(next)), weight), holding(next, later))
		}
	}
}

// begin returns the state at tick Lag, when the code's first bit is due.
func (r *readerProof) begin(bit int, weightAt func(tick int) form) []form {
	state, index := make([]form, len(r.part.reader)), r.places[r.part.bit].index
	for i, cell := range r.part.reader {
		state[i] = constant(0).plus(r.net.Cells[cell].Start(), constant(1))
	}
	for tick := range pi2.Lag {
		if !state[index].equals(constant(0)) {
			r.failf("cell %q is not 0 at tick %d, before the code is due", r.part.Bit, tick)
		}
		state = r.step(state, weightAt(tick))
	}
	if !state[index].equals(constant(int64(bit))) {
		r.failf("cell %q is not the code's first bit at tick %d", r.part.Bit, pi2.Lag)
	}
	return state
}

func (r *readerProof) step(state []form, weight form) []form {
	next := slices.Clone(state)
	for i, cell := range r.part.reader {
		if r.err == nil {
			r.err = r.ctx.Err()
		}
		if r.err != nil {
			break
		}
		sum := constant(0)
		add := func(factor *big.Rat, value form) {
			if r.err != nil {
				return
			}
			sum = sum.plus(factor, value)
			if sum.bits() > maxReaderBits {
				r.failf("the sum of cell %q passes the limit of %d bits", r.name(cell), maxReaderBits)
			}
		}
		add(r.net.Cells[cell].Sum.Bias, constant(1))
		for _, term := range r.net.Cells[cell].Sum.Cells {
			add(term.Weight, state[r.places[term.From].index])
		}
		for _, product := range r.loads[cell] {
			add(product.Sum.Bias, weight)
		}
		var linear bool
		next[i], linear = sum.clamped()
		if !linear {
			r.failf("whether cell %q saturates depends on digits that are not yet due", r.name(cell))
		}
	}
	return next
}

func (r *readerProof) expect(got, want []form) {
	for i, cell := range r.part.reader {
		if !got[i].equals(want[i]) {
			r.failf("cell %q does not treat the code's later bits as it does the first", r.name(cell))
		}
	}
}

func (r *readerProof) failf(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

// The coefficients of a form.
const (
	constantTerm = iota
	laterDigits
	wholeWeight
	coefficients
)

// form is an affine function of two unknowns. Each is a number whose digits in base 4 are all 1 or 3, and so lies in
// [1/3, 1]. Its coefficients are never changed in place.
type form [coefficients]*big.Rat

func constant(value int64) form { return form{big.NewRat(value, 1), new(big.Rat), new(big.Rat)} }

func unknown(which int) form {
	f := constant(0)
	f[which] = big.NewRat(1, 1)
	return f
}

// plus returns f + factor·g.
func (f form) plus(factor *big.Rat, g form) form {
	for i := range f {
		term := new(big.Rat).Mul(factor, g[i])
		f[i] = term.Add(term, f[i])
	}
	return f
}

// behind returns the number whose first digit stands for a bit, and whose other digits are those of f.
func (f form) behind(bit int) form {
	quarter := big.NewRat(1, 4)
	return constant(0).plus(quarter, constant(int64(2*bit+1))).plus(quarter, f)
}

func (f form) equals(g form) bool {
	return slices.EqualFunc(f[:], g[:], func(a, b *big.Rat) bool { return a.Cmp(b) == 0 })
}

func (f form) bits() (most int) {
	for _, coefficient := range f {
		most = max(most, coefficient.Num().BitLen(), coefficient.Denom().BitLen())
	}
	return most
}

// clamped returns σ(f), if that is a form.
func (f form) clamped() (form, bool) {
	low, high := new(big.Rat).Set(f[constantTerm]), new(big.Rat).Set(f[constantTerm])
	for _, coefficient := range f[constantTerm+1:] {
		least, most := new(big.Rat).Mul(coefficient, big.NewRat(1, 3)), coefficient
		if coefficient.Sign() < 0 {
			least, most = most, least
		}
		low.Add(low, least)
		high.Add(high, most)
	}
	one := big.NewRat(1, 1)
	switch {
	case high.Sign() <= 0:
		return constant(0), true
	case low.Cmp(one) >= 0:
		return constant(1), true
	}
	return f, low.Sign() >= 0 && high.Cmp(one) <= 0
}
