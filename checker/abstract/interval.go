package abstract

import (
	"fmt"
	"math/big"
	"math/bits"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
)

// The scale cuts [0, 1] into points and the open gaps between them: place 2k is the point k/unit, and
// place 2k+1 is the gap above it. Unlike a nets.Box, an interval of places can thus end just short of
// 2/3, and show that a cell which nears that value never has it.
const (
	unitBits       = 32
	unit     int64 = 1 << unitBits * 81 * 625 * 7 * 11 * 13
	one            = 2 * unit
)

// interval is the places from low to high, within 0 and one.
type interval struct{ low, high int64 }

func (v interval) isPlace() bool { return v.low == v.high }

func (v interval) complement() interval { return interval{one - v.high, one - v.low} }

// box is an interval for each cell.
type box []interval

// meet cuts b down to its part within other, and reports whether any is left.
func (b box) meet(other box) bool {
	for i, v := range other {
		if b[i] = (interval{max(b[i].low, v.low), min(b[i].high, v.high)}); b[i].low > b[i].high {
			return false
		}
	}
	return true
}

// join makes b contain other, and reports whether it grew. A bound that has to move goes 2^haste
// times as far, but never to 0 or 1 unless it must.
func (b box) join(other box, haste int) (grew bool) {
	raise := func(from, to int64) int64 {
		if to <= from {
			return from
		}
		grew = true
		if to-from > (one-1-from)>>haste {
			return max(to, one-1)
		}
		return from + (to-from)<<haste
	}
	for i, v := range other {
		b[i] = interval{one - raise(one-b[i].low, one-v.low), raise(b[i].high, v.high)}
	}
	return grew
}

func placeOf(value *big.Rat) int64 {
	whole, rest := new(big.Int).QuoRem(new(big.Int).Mul(value.Num(), big.NewInt(unit)), value.Denom(), new(big.Int))
	return 2*whole.Int64() + int64(rest.Sign())
}

// wide is a signed number of 128 bits.
type wide struct{ upper, lower uint64 }

func (w wide) plus(weight uint64, value int64) wide {
	upper, lower := bits.Mul64(weight, uint64(value))
	lower, carry := bits.Add64(w.lower, lower, 0)
	return wide{w.upper + upper + carry, lower}
}

func timesUnit(whole int64) wide {
	product := wide{}.plus(uint64(whole), unit)
	if whole < 0 {
		product.upper -= uint64(unit)
	}
	return product
}

// place returns where w/denominator lies, clamped to the scale. Side is +1 or −1 to ask instead for
// the values just above or below it.
func (w wide) place(denominator uint64, side int64) int64 {
	if int64(w.upper) < 0 {
		return 0
	}
	if w.upper >= denominator {
		return one
	}
	whole, rest := bits.Div64(w.upper, w.lower, denominator)
	if rest != 0 {
		side = 1
	}
	return min(max(2*int64(min(whole, uint64(unit)+1))+side, 0), one)
}

// rule is how a cell takes its next value. Its sum lies between (least + Σ weight·literal)/denominator
// and the same with most. Literals 2i and 2i+1 are cell or input i and 1 minus it, so that weights are
// positive.
type rule struct {
	terms       []term
	least, most wide
	denominator uint64
	sigmoid     bool
	// grid is the spacing, in places, that the cell rounds to, or 0. If finer is set, it rounds to some
	// finer grid, which moves no value past a point of this one.
	grid  int64
	finer bool
}

type term struct {
	literal int
	weight  uint64
}

// newRule prepares a cell of a network, among that many cells in all. Weights too long for a word are
// rounded down, and most makes up for it.
func newRule(cell nets.Cell, of *nets.Network, cells int) (rule, error) {
	const wordBits, leastPlaces = 61, 8
	var literals []nets.Term
	offset, magnitude := new(big.Rat).Set(cell.Sum.Bias), big.NewRat(2, 1)
	for list, terms := range [][]nets.Term{cell.Sum.Cells, cell.Sum.Inputs} {
		for _, t := range terms {
			literal := nets.Term{From: 2 * (list*cells + t.From), Weight: new(big.Rat).Abs(t.Weight)}
			if t.Weight.Sign() < 0 {
				literal.From++
				offset.Add(offset, t.Weight)
			}
			literals = append(literals, literal)
			magnitude.Add(magnitude, literal.Weight)
		}
	}
	times := func(value *big.Rat, factor *big.Int) *big.Int {
		product := new(big.Int).Mul(value.Num(), factor)
		return product.Div(product, value.Denom())
	}
	magnitude.Add(magnitude, new(big.Rat).Abs(offset))
	denominator, slack := cell.Sum.Denominator(), int64(0)
	if times(magnitude, denominator).BitLen() > wordBits {
		places := wordBits - times(magnitude, big.NewInt(1)).BitLen()
		if places < leastPlaces {
			return rule{}, fmt.Errorf("the weights of %s are too large for intervals", cell.Name)
		}
		denominator, slack = big.NewInt(1<<places), int64(len(literals))+1
	}
	least := times(offset, denominator).Int64()
	r := rule{least: timesUnit(least), most: timesUnit(least + slack), denominator: denominator.Uint64(), sigmoid: cell.Kind == nets.Sigmoid}
	for _, literal := range literals {
		if weight := times(literal.Weight, denominator).Uint64(); weight > 0 {
			r.terms = append(r.terms, term{literal.From, weight})
		}
	}
	if of.Rounded {
		r.grid, r.finer = one>>min(of.Precision, unitBits), of.Precision >= unitBits
	}
	return r, nil
}

func (r *rule) apply(literals []interval) interval {
	least, most := r.least, r.most
	var lowOpen, highOpen int64
	for _, t := range r.terms {
		v := literals[t.literal]
		least, most = least.plus(t.weight, v.low>>1), most.plus(t.weight, (v.high+1)>>1)
		lowOpen, highOpen = lowOpen|v.low, highOpen|v.high
	}
	return r.respond(least.place(r.denominator, lowOpen&1), most.place(r.denominator, -(highOpen&1)))
}

// respond returns the cell's values when its clamped sum lies between two places.
func (r *rule) respond(low, high int64) interval {
	switch {
	case !r.sigmoid:
		return interval{low / one * one, high / one * one}
	case r.finer:
		return interval{low / r.grid * r.grid, (high + r.grid - 1) / r.grid * r.grid}
	case r.grid != 0:
		return interval{(low + r.grid/2) / r.grid * r.grid, (high + r.grid/2) / r.grid * r.grid}
	}
	return interval{low, high}
}

// stepper steps boxes, for one goroutine.
type stepper struct {
	rules    []rule
	literals []interval
}

// step fills next with a box that holds the successor of each state in from.
func (s *stepper) step(next, from box, letter automata.Letter) {
	s.literals = s.literals[:0]
	for _, v := range from {
		s.literals = append(s.literals, v, v.complement())
	}
	for i := range len(letter) {
		var v interval
		if letter.Has(i) {
			v = interval{one, one}
		}
		s.literals = append(s.literals, v, v.complement())
	}
	for i := range s.rules {
		next[i] = s.rules[i].apply(s.literals)
	}
}
