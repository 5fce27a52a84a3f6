package nets

import (
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/automata"
)

// tally encloses a row's whole sum, in levels, between low and low+width.
type tally struct {
	low, width int64
	listed     bool // among the cells to visit
}

// workspace is what a step needs and a state does not. Between steps its tallies are idle.
type workspace struct {
	tallies []tally
	visit   []int32
	// The next state: its active cells, their levels, and its long values, each still over scale
	// times its own row's denominator.
	active       []int32
	levels       []int64
	numerators   []*big.Int
	denominators []*big.Int

	everyNumber                               []*big.Int
	sum, constant, product, top, factor, rest big.Int
}

// Step reads one letter. Cells that are not 0 add their leading bits to the tallies of their
// readers, and only a sum that its tally does not settle is worked out in full.
func (r *Run) Step(letter automata.Letter) {
	w := r.tallyInputs(letter)
	w.numerators, w.denominators = w.numerators[:0], w.denominators[:0]
	for _, cell := range r.active {
		if level := r.levels[cell]; level > 0 {
			w.spread(r.readers[cell], level, 0)
		} else {
			low, high := leadingBits(r.numerators[^level], &r.scale, r.levelBits)
			w.spread(r.readers[cell], low, high-low)
		}
	}
	for _, cell := range w.visit {
		level, settled := r.rows[cell].saturate(w.tallies[cell], r.unit)
		if !settled {
			level = r.nextLevel(cell, letter)
		}
		w.record(cell, level, r.idle)
	}
	r.adoptLevels()
	r.numerators, w.numerators = w.numerators, r.numerators
	switch {
	case !r.network.Rounded:
		r.shareDenominator()
	case len(w.numerators) > 0:
		r.scale.Lsh(r.scale.SetInt64(1), uint(r.network.Precision))
	}
}

// tallyInputs starts a step.
func (r *Run) tallyInputs(letter automata.Letter) *workspace {
	if r.work == nil {
		r.work = &workspace{tallies: slices.Clone(r.idle), visit: slices.Clone(r.restless)}
	}
	w := r.work
	w.visit, w.active, w.levels = w.visit[:len(r.restless)], w.active[:0], w.levels[:0]
	for input, readers := range r.readers[len(r.rows):] {
		if letter.Has(input) {
			w.spread(readers, r.unit, 0)
		}
	}
	return w
}

// record notes a cell's next level, and is done with its tally.
func (w *workspace) record(cell int32, level int64, idle []tally) {
	if level != 0 {
		w.active, w.levels = append(w.active, cell), append(w.levels, level)
	}
	w.tallies[cell] = idle[cell]
}

// adoptLevels makes the recorded levels the present ones.
func (r *Run) adoptLevels() {
	w := r.work
	for _, cell := range r.active {
		r.levels[cell] = 0
	}
	for i, cell := range w.active {
		r.levels[cell] = w.levels[i]
	}
	r.active, w.active = w.active, r.active
}

// spread adds a value between low and low+width to the tallies of its readers.
func (w *workspace) spread(readers []reader, low, width int64) {
	for _, reader := range readers {
		t := &w.tallies[reader.cell]
		if !t.listed {
			t.listed = true
			w.visit = append(w.visit, reader.cell)
		}
		t.low += reader.weight * low
		if width != 0 {
			reach := reader.weight * width
			t.low += min(reach, 0)
			t.width += max(reach, -reach)
		}
	}
}

// saturate returns the next level if the tally shows it to be 0 or unit.
func (row *row) saturate(t tally, unit int64) (level int64, settled bool) {
	if row.wide || t.low >= row.top {
		return unit, !row.wide
	}
	high := t.low + t.width
	return 0, high <= 0 || !row.sigmoid && high < row.top
}

func (r *Run) nextLevel(cell int32, letter automata.Letter) int64 {
	row, t := &r.rows[cell], r.work.tallies[cell]
	if r.onGrid && t.width == 0 && !row.wide {
		denominator := row.top >> r.levelBits
		return (2*t.low + denominator) / (2 * denominator)
	}
	return r.exactLevel(row, letter)
}

// exactLevel returns a cell's next level from its full sum, and records it if it is long.
func (r *Run) exactLevel(row *row, letter automata.Letter) int64 {
	w := r.work
	sum, constant := r.exactSum(row, letter)
	if sum.Sign() == 0 {
		if level, settled := r.constantLevel(row, constant); settled {
			return level
		}
	}
	if constant.Sign() != 0 {
		w.addProduct(constant, &r.scale)
	}
	if sum.Sign() <= 0 {
		return 0
	}
	top := &r.scale
	if !isOne(row.denominator) {
		top = multiply(&w.top, top, row.denominator)
	}
	if sum.Cmp(top) >= 0 {
		return r.unit
	}
	if !row.sigmoid {
		return 0
	}
	if precision := r.network.Precision; r.network.Rounded {
		w.product.Add(w.product.Lsh(sum, uint(precision)+1), top)
		sum.QuoRem(&w.product, top, &w.rest)
		sum.Rsh(sum, 1)
		switch {
		case r.onGrid, sum.Sign() == 0:
			return sum.Int64()
		case sum.BitLen() > precision:
			return r.unit
		}
	}
	push(&w.numerators).Set(sum)
	w.denominators = append(w.denominators, row.denominator)
	return ^int64(len(w.numerators) - 1)
}

// constantLevel tries to settle a whole sum that no fraction adds to. It spares a long weight, such as one
// that holds the digits of a real, from being multiplied by scale at every step.
func (r *Run) constantLevel(row *row, constant *big.Int) (level int64, settled bool) {
	switch {
	case constant.Cmp(row.denominator) >= 0:
		return r.unit, true
	case constant.Sign() <= 0 || !row.sigmoid:
		return 0, true
	case r.network.Rounded || !row.wide:
		return 0, false
	}
	own, dyadicRow := exponentOfTwo(row.denominator)
	shared, dyadicScale := exponentOfTwo(&r.scale)
	if !dyadicRow || !dyadicScale || shared < own {
		return 0, false
	}
	w := r.work
	push(&w.numerators).Lsh(constant, shared-own)
	w.denominators = append(w.denominators, one.Num())
	return ^int64(len(w.numerators) - 1), true
}

// exactSum returns a row's whole sum, which is sum/scale + constant.
func (r *Run) exactSum(row *row, letter automata.Letter) (sum, constant *big.Int) {
	w := r.work
	sum, constant = w.sum.SetInt64(0), row.constant(&w.constant, letter)
	for _, term := range row.cells {
		switch level := r.levels[term.from]; {
		case level == r.unit:
			constant.Add(constant, term.weight)
		case level < 0:
			w.addProduct(term.weight, r.numerators[^level])
		case level > 0:
			w.addProduct(term.weight, w.factor.Mul(w.rest.SetInt64(level), w.top.Rsh(&r.scale, r.levelBits)))
		}
	}
	return sum, constant
}

// constant sets total to the part of the sum that reads no cell.
func (s *wholeSum) constant(total *big.Int, letter automata.Letter) *big.Int {
	total.Set(s.bias)
	for _, term := range s.inputs {
		if letter.Has(term.from) {
			total.Add(total, term.weight)
		}
	}
	return total
}

func (w *workspace) addProduct(weight, number *big.Int) {
	switch {
	case w.sum.Sign() == 0:
		multiply(&w.sum, number, weight)
	case isOne(weight):
		w.sum.Add(&w.sum, number)
	default:
		w.sum.Add(&w.sum, multiply(&w.product, number, weight))
	}
}

// shareDenominator brings the new long values over one scale, in lowest terms.
func (r *Run) shareDenominator() {
	if len(r.numerators) == 0 {
		r.scale.SetInt64(1)
		return
	}
	w := r.work
	common := w.top.SetInt64(1)
	for _, denominator := range w.denominators {
		if denominator.Cmp(common) == 0 {
			continue
		}
		w.factor.Set(denominator)
		w.keepCommonFactor(common)
		w.constant.QuoRem(denominator, &w.factor, &w.rest)
		multiply(common, common, &w.constant)
	}
	for i, numerator := range r.numerators {
		if w.denominators[i].Cmp(common) != 0 {
			w.factor.QuoRem(common, w.denominators[i], &w.rest)
			multiply(numerator, numerator, &w.factor)
		}
	}
	multiply(&r.scale, &r.scale, common)
	r.cancel()
}

// cancel divides out the common factor of the long values. Its odd primes all divide oddBase, so
// remainders by that short number find it, where a full gcd would take quadratic time.
func (r *Run) cancel() {
	w := r.work
	all := append(append(w.everyNumber[:0], r.numerators...), &r.scale)
	w.everyNumber = all
	twos := all[0].TrailingZeroBits()
	for i := 1; i < len(all) && twos > 0; i++ {
		twos = min(twos, all[i].TrailingZeroBits())
	}
	if twos > 0 {
		for _, number := range all {
			number.Rsh(number, twos)
		}
	}
	for w.factor.Set(r.oddBase); ; w.factor.Set(w.top.Mul(&w.factor, &w.factor)) {
		for i := 0; i < len(all) && !isOne(&w.factor); i++ {
			w.keepCommonFactor(all[i])
		}
		if isOne(&w.factor) {
			return
		}
		for _, number := range all {
			w.product.QuoRem(number, &w.factor, &w.rest)
			number.Set(&w.product)
		}
	}
}

// keepCommonFactor replaces factor by its greatest common divisor with a positive number.
func (w *workspace) keepCommonFactor(number *big.Int) {
	w.product.QuoRem(number, &w.factor, &w.rest)
	if !w.factor.IsUint64() {
		w.factor.GCD(nil, nil, &w.factor, &w.rest)
		return
	}
	w.factor.SetUint64(WordGCD(w.factor.Uint64(), w.rest.Uint64()))
}
