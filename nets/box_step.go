package nets

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/omeganet/omeganet/automata"
)

// leastPlaces is the fewest binary places of a weight that are worth trying in machine words.
const leastPlaces = 32

// BoxStepper steps boxes, rounding outward, for one goroutine. A step costs two word products for
// each weight.
//
// If a sum's weights fit a word over their common denominator, or the cell is Boolean, or it reads
// only points, then its new interval is the least one possible. So a Boolean network, and one that
// rounds to fewer than BoxBits bits, takes points to points. Other weights are cut to a word, which
// costs a few bits.
type BoxStepper struct {
	rows   []boxRow
	hidden int
	// grid is the spacing that sigmoid cells round to. It is 0 if they do not round, or round too
	// finely to show: rounding is monotone and then fixes every bound, so it stays within them.
	grid int64
	// literals holds each cell and then each input, followed by its complement 1 − x. Reading the
	// complement makes every weight positive.
	literals []Interval
	boolean  *booleanSums
}

// boxRow is a sum as (offset + Σ weight·literal) / denominator.
type boxRow struct {
	terms               []boxTerm
	offset, denominator int64
	// slack is 0 if the words above are exact. If they were rounded down, it bounds what was lost.
	slack   int64
	sigmoid bool
	// full is the sum in long numbers, kept if the words are not exact.
	full *fullRow
}

type boxTerm struct {
	literal int
	weight  uint64
}

type fullRow struct {
	terms               []wholeTerm // from literals
	offset, denominator *big.Int
}

// NewBoxStepper prepares the network's weights. For another goroutine, Clone is cheaper.
func (n *Network) NewBoxStepper() *BoxStepper {
	s := &BoxStepper{rows: make([]boxRow, len(n.Cells)), hidden: n.Hidden(), literals: make([]Interval, 2*(len(n.Cells)+len(n.Inputs)))}
	if n.Rounded && n.Precision < BoxBits {
		s.grid = BoxUnit >> n.Precision
	}
	for i := range n.Cells {
		s.rows[i] = newBoxRow(n.Cells[i].Sum.whole(), len(n.Cells))
		s.rows[i].sigmoid = n.Cells[i].Kind == Sigmoid
	}
	s.boolean = newBooleanSums(s.rows, len(s.literals)/2)
	return s
}

func newBoxRow(sum wholeSum, cells int) boxRow {
	full := &fullRow{offset: new(big.Int).Set(sum.bias), denominator: sum.denominator}
	read := func(terms []wholeTerm, first int) {
		for _, term := range terms {
			literal := 2 * (first + term.from)
			if term.weight.Sign() < 0 {
				literal++
				full.offset.Add(full.offset, term.weight)
			}
			full.terms = append(full.terms, wholeTerm{literal, new(big.Int).Abs(term.weight)})
		}
	}
	read(sum.cells, 0)
	read(sum.inputs, cells)

	var row boxRow
	word := (*big.Int).Int64
	if sum.magnitude.BitLen() > wordBits {
		row.full = full
		places := wordBits - new(big.Int).Quo(sum.magnitude, sum.denominator).BitLen()
		if places < leastPlaces {
			return row
		}
		row.slack = int64(len(full.terms)) + 1
		word = func(number *big.Int) int64 {
			cut := new(big.Int).Lsh(number, uint(places))
			return cut.Div(cut, sum.denominator).Int64()
		}
	}
	row.offset, row.denominator = word(full.offset), word(full.denominator)
	for _, term := range full.terms {
		row.terms = append(row.terms, boxTerm{term.from, uint64(word(term.weight))})
	}
	return row
}

// Clone returns a stepper that shares the prepared weights. It must not run during a Step.
func (s *BoxStepper) Clone() *BoxStepper {
	clone := *s
	clone.literals, clone.boolean = make([]Interval, len(s.literals)), s.boolean.clone()
	return &clone
}

// Step replaces a box by one that holds the successor of each of its states. An input that is Doubt
// takes both values.
func (s *BoxStepper) Step(box Box, letter automata.Letter) {
	if s.boolean != nil {
		s.boolean.step(box, letter)
		return
	}
	literals := s.literals
	for i, v := range box {
		literals[2*i], literals[2*i+1] = v, Interval{BoxUnit - v.High, BoxUnit - v.Low}
	}
	for i, inputs := 0, literals[2*len(box):]; i < len(letter); i++ {
		v := inputBounds(letter[i])
		inputs[2*i], inputs[2*i+1] = v, Interval{BoxUnit - v.High, BoxUnit - v.Low}
	}
	for i := range box {
		row := &s.rows[i]
		if row.denominator != 0 {
			box[i] = s.respond(row, row.clampedSum(literals))
			if row.full == nil || box[i].IsPoint() || row.sigmoid && row.readsRange(literals) {
				continue
			}
		}
		box[i] = s.respond(row, row.full.clampedSum(literals))
	}
}

func inputBounds(bit byte) Interval {
	if bit == Doubt {
		return Interval{0, BoxUnit}
	}
	value := int64(bit&1) << BoxBits
	return Interval{value, value}
}

// bounds is a sum's range, clamped to [0, 1] and rounded down. Beyond is 1 if that lowered high.
type bounds struct{ low, high, beyond int64 }

func (s *BoxStepper) respond(row *boxRow, sum bounds) Interval {
	switch {
	case !row.sigmoid:
		return Interval{sum.low & BoxUnit, sum.high & BoxUnit}
	case s.grid != 0:
		return Interval{(sum.low + s.grid/2) & -s.grid, (sum.high + s.grid/2) & -s.grid}
	}
	return Interval{sum.low, sum.high + sum.beyond}
}

func (row *boxRow) readsRange(literals []Interval) bool {
	return slices.ContainsFunc(row.terms, func(term boxTerm) bool { return !literals[term.literal].IsPoint() })
}

// doubleWord is a signed number of 128 bits.
type doubleWord struct{ upper, lower uint64 }

func timesUnit(whole int64) doubleWord {
	return doubleWord{uint64(whole >> (64 - BoxBits)), uint64(whole) << BoxBits}
}

func (d doubleWord) plusProduct(weight uint64, bound int64) doubleWord {
	upper, lower := bits.Mul64(weight, uint64(bound))
	lower, carry := bits.Add64(d.lower, lower, 0)
	upper, _ = bits.Add64(d.upper, upper, carry)
	return doubleWord{upper, lower}
}

// clampedQuotient divides, clamps to [0, BoxUnit] and rounds down. Beyond is 1 if that lost anything.
func (d doubleWord) clampedQuotient(denominator int64) (quotient, beyond int64) {
	switch whole := int64(d.upper<<(64-BoxBits) | d.lower>>BoxBits); {
	case whole < 0:
		return 0, 0
	case whole >= denominator:
		return BoxUnit, 0
	}
	share, rest := bits.Div64(d.upper, d.lower, uint64(denominator))
	return int64(share), int64(min(rest, 1))
}

func (row *boxRow) clampedSum(literals []Interval) (sum bounds) {
	low, high := timesUnit(row.offset), timesUnit(row.offset+row.slack)
	for _, term := range row.terms {
		v := literals[term.literal]
		low, high = low.plusProduct(term.weight, v.Low), high.plusProduct(term.weight, v.High)
	}
	sum.low, _ = low.clampedQuotient(row.denominator)
	sum.high, sum.beyond = high.clampedQuotient(row.denominator)
	return sum
}

func (row *fullRow) clampedSum(literals []Interval) (sum bounds) {
	var total, bound, product big.Int
	side := func(of func(Interval) int64) (quotient, beyond int64) {
		total.Lsh(row.offset, BoxBits)
		for _, term := range row.terms {
			total.Add(&total, product.Mul(term.weight, bound.SetInt64(of(literals[term.from]))))
		}
		switch {
		case total.Sign() <= 0:
			return 0, 0
		case total.Cmp(product.Lsh(row.denominator, BoxBits)) >= 0:
			return BoxUnit, 0
		}
		product.QuoRem(&total, row.denominator, &bound)
		return product.Int64(), int64(bound.Sign())
	}
	sum.low, _ = side(func(v Interval) int64 { return v.Low })
	sum.high, sum.beyond = side(func(v Interval) int64 { return v.High })
	return sum
}

// Determined reports whether all states in the box have the same outputs.
func (s *BoxStepper) Determined(box Box) bool { return box[s.hidden:].IsPoint() }

// AppendOutputs appends '0', '1' or Doubt for each output.
func (s *BoxStepper) AppendOutputs(state []byte, box Box) []byte {
	for _, v := range box[s.hidden:] {
		if v.IsPoint() {
			state = append(state, '0'+byte(v.Low>>BoxBits))
		} else {
			state = append(state, Doubt)
		}
	}
	return state
}
