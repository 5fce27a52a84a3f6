package abstract

import (
	"math/big"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
)

// Boxes lose the ties between cells, so they shrink only as fast as if no weights of opposite sign ever
// cancelled. This file wins the ties back: it rewrites a sum over the cells of ever earlier steps of a
// history, as in Singh, Gehr, Püschel and Vechev, "An abstract domain for certifying neural networks" (2019).
//
// Its numbers are multiples of 2^−fixedBits. Rows and rewritten sums are used only while their absolute
// weights total at most maxTotal, so no product or sum of products reaches 2^62.
const (
	fixedBits       = 26
	fixedOne  int64 = 1 << fixedBits
	maxTotal        = 16 * fixedOne
	perFixed        = one / fixedOne // places
	lookBack        = 6
)

// span is a closed range of fixed-point numbers.
type span struct{ low, high int64 }

func spanOf(v interval) span { return span{v.low / perFixed, (v.high + perFixed - 1) / perFixed} }

// plus adds a product, which has twice the binary places.
func (s span) plus(weight int64, v span) span {
	if weight < 0 {
		v.low, v.high = v.high, v.low
	}
	return span{s.low + weight*v.low, s.high + weight*v.high}
}

// plusProducts adds a total of products, rounded outward.
func (s span) plusProducts(total span) span {
	return span{s.low + total.low>>fixedBits, s.high + (total.high+fixedOne-1)>>fixedBits}
}

// row is a sum with its weights and bias rounded down.
type row struct {
	cells, inputs []fixedTerm
	bias          int64
}

type fixedTerm struct {
	from   int
	weight int64
}

// newRow returns nil if the weights are too large.
func newRow(sum nets.Sum) *row {
	var total int64
	fixed := func(value *big.Rat) int64 {
		scaled := new(big.Int).Lsh(value.Num(), fixedBits)
		if scaled.Div(scaled, value.Denom()).BitLen() > 32 {
			scaled.SetInt64(maxTotal + 1)
		}
		total += max(scaled.Int64(), -scaled.Int64()) + 1
		return scaled.Int64()
	}
	all := func(terms []nets.Term) (list []fixedTerm) {
		for _, t := range terms {
			list = append(list, fixedTerm{t.From, fixed(t.Weight)})
		}
		return list
	}
	if r := (&row{all(sum.Cells), all(sum.Inputs), fixed(sum.Bias)}); total <= maxTotal {
		return r
	}
	return nil
}

// rest bounds the true sum less the row's terms in cells.
func (r *row) rest(letter automata.Letter) span {
	low := r.bias
	for _, t := range r.inputs {
		if letter.Has(t.from) {
			low += t.weight
		}
	}
	return span{low, low + int64(len(r.cells)+len(r.inputs)+1)}
}

// tie says of a cell after a history that its value lies in rest, plus, if linear, its row's terms in the
// cells of the step before.
type tie struct {
	value, rest span
	linear      bool
}

// tiesOf describes a box that was entered from another on a letter. Clamping and rounding go into the rest.
func (s *system) tiesOf(entered box, from []tie, letter automata.Letter) []tie {
	ties := make([]tie, len(entered))
	for i, v := range entered {
		value := spanOf(v)
		ties[i] = tie{value: value, rest: value}
		r := s.rows[i]
		if from == nil || r == nil || !s.rules[i].sigmoid {
			continue
		}
		var products span
		for _, t := range r.cells {
			products = products.plus(t.weight, from[t.from].value)
		}
		rest, rounding := r.rest(letter), (s.rules[i].grid/2+perFixed-1)/perFixed
		sum := rest.plusProducts(products)
		rest = span{rest.low - max(sum.high-fixedOne, 0) - rounding, rest.high + max(-sum.low, 0) + rounding}
		if rest.high-rest.low < value.high-value.low {
			ties[i] = tie{value, rest, true}
		}
	}
	return ties
}

// stepFrom fills next with a box around the successors of a history's states.
func (a *abstraction) stepFrom(next box, h *history, letter automata.Letter) {
	a.step(next, h.box, letter)
	a.spent.work += a.stepCost
	if h.ties == nil || h.parent == none {
		return
	}
	for i, r := range a.rows {
		if r == nil || next[i].isPlace() {
			continue
		}
		sum := a.bound(r, h, letter)
		v := a.rules[i].respond(min(max(sum.low, 0), fixedOne)*perFixed, min(max(sum.high, 0), fixedOne)*perFixed)
		// Only a history that no run follows can leave nothing, and then any box will do.
		if low, high := max(v.low, next[i].low), min(v.high, next[i].high); low <= high {
			next[i] = interval{low, high}
		}
	}
}

// bound returns the range of a sum after a history. Throughout, the sum lies in rest + Σ weights·cells,
// with the cells as they were after h.
func (a *abstraction) bound(r *row, h *history, letter automata.Letter) span {
	weights, earlier := a.weights[:len(a.rows)], a.weights[len(a.rows):]
	clear(a.weights)
	for _, t := range r.cells {
		weights[t.from] = t.weight
	}
	rest, best := r.rest(letter), span{-maxTotal, maxTotal}
	for steps := 0; ; steps++ {
		var values, rests span
		for i, weight := range weights {
			if weight == 0 {
				continue
			}
			tie := &h.ties[i]
			values, rests = values.plus(weight, tie.value), rests.plus(weight, tie.rest)
			if tie.linear {
				for _, t := range a.rows[i].cells {
					earlier[t.from] += weight * t.weight
				}
				a.spent.work += len(a.rows[i].cells) / 2
			}
		}
		a.spent.work += 2 * len(weights)
		here := rest.plusProducts(values)
		best, rest = span{max(best.low, here.low), min(best.high, here.high)}, rest.plusProducts(rests)
		var total int64
		for i, weight := range earlier {
			if weight != 0 {
				rest.high++ // for rounding the weight down
			}
			weights[i], earlier[i] = weight>>fixedBits, 0
			total += max(weights[i], -weights[i])
		}
		if h.parent == none || steps == lookBack || total == 0 || total > maxTotal {
			return best
		}
		h = a.histories[h.parent]
	}
}
