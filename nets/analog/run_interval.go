package analog

import (
	"context"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/reals"
)

// interval is a number in fixed point, and also its exact form while that is short.
type interval struct {
	reals.Bounds
	exact *reals.Number
}

func (v interval) value(bits int) Value {
	if v.exact != nil {
		if rational, ok := v.exact.Rat(); ok {
			return Exactly(rational)
		}
	}
	value := between(v.Rats(bits))
	if value.Exact == nil {
		value.Exact = v.exact
	}
	return value
}

// intervalRun applies to every network. It rounds outward to a fixed number of bits, so a step costs two
// products of that length for each weight. Exact forms settle the ties that bounds cannot; one is dropped
// when it outgrows a few times the bits, and a cell has one again once it saturates.
type intervalRun struct {
	*schedule
	bits      int
	zero, one interval
	// top is 1 in the units of a sum, which has twice the bits.
	top *big.Int
	// fixed has the weight of each connection, but for those that evolve.
	fixed [][]interval
	// cells is replaced, and never changed.
	cells []interval
}

func newIntervalRun(ctx context.Context, s *schedule, bits int) (*intervalRun, error) {
	var values []Value
	for _, start := range s.Rational.Start() {
		values = append(values, Exactly(start))
	}
	return intervalRunAt(ctx, s, bits, values)
}

func intervalRunAt(ctx context.Context, s *schedule, bits int, values []Value) (*intervalRun, error) {
	r := &intervalRun{schedule: s, bits: bits, top: reals.Unit(2 * bits), fixed: make([][]interval, len(s.rows))}
	r.zero = interval{reals.Bounds{Low: new(big.Int), High: new(big.Int)}, new(reals.Number)}
	r.one = interval{reals.Bounds{Low: reals.Unit(bits), High: reals.Unit(bits)}, new(reals.Whole(1))}
	for cell, row := range s.rows {
		for _, c := range row {
			weight, err := r.enclose(ctx, c.fixed)
			if err != nil {
				return nil, err
			}
			r.fixed[cell] = append(r.fixed[cell], weight)
		}
		low, high := reals.Around(values[cell].Low, bits), reals.Around(values[cell].High, bits)
		r.cells = append(r.cells, interval{reals.Bounds{Low: low.Low, High: high.High}, values[cell].Exact})
	}
	return r, nil
}

func (r *intervalRun) enclose(ctx context.Context, number reals.Number) (interval, error) {
	bounds, err := number.Enclose(ctx, r.bits)
	return interval{bounds, &number}, err
}

// weightsAt returns the weight of every connection at time t.
func (r *intervalRun) weightsAt(ctx context.Context, t int) ([][]interval, error) {
	if len(r.evolving) == 0 {
		return r.fixed, ctx.Err()
	}
	values, err := r.at(ctx, t)
	weights := slices.Clone(r.fixed)
	for cell := 0; cell < len(weights) && err == nil; cell++ {
		weights[cell] = slices.Clone(weights[cell])
		for i := 0; i < len(weights[cell]) && err == nil; i++ {
			if c := &r.rows[cell][i]; len(c.parts) > 0 {
				weights[cell][i], err = r.enclose(ctx, c.at(values))
			}
		}
	}
	return weights, err
}

func (r *intervalRun) read(from source, letter automata.Letter) *interval {
	switch {
	case from.kind == fromCell:
		return &r.cells[from.index]
	case from.kind == fromInput && !letter.Has(from.index):
		return &r.zero
	}
	return &r.one
}

// boundSum encloses a cell's sum, with twice the bits.
func (r *intervalRun) boundSum(cell int, weights []interval, letter automata.Letter) reals.Bounds {
	sum, product := reals.Bounds{Low: new(big.Int), High: new(big.Int)}, new(big.Int)
	for i, weight := range weights {
		value := r.read(r.rows[cell][i].source, letter)
		least, most := value.Low, value.High
		if weight.Low.Sign() < 0 {
			least = value.High
		}
		if weight.High.Sign() < 0 {
			most = value.Low
		}
		sum.Low.Add(sum.Low, product.Mul(weight.Low, least))
		sum.High.Add(sum.High, product.Mul(weight.High, most))
	}
	return sum
}

// exactSum returns nil if the sum reads a cell that has no exact form.
func (r *intervalRun) exactSum(cell int, weights []interval, letter automata.Letter) *reals.Number {
	for i, weight := range weights {
		if r.read(r.rows[cell][i].source, letter).exact == nil && !weight.exact.IsZero() {
			return nil
		}
	}
	var terms []reals.Number
	for i, weight := range weights {
		if value := r.read(r.rows[cell][i].source, letter).exact; value != nil {
			terms = append(terms, weight.exact.Times(*value))
		}
	}
	return new(reals.Sum(terms...))
}

func (r *intervalRun) step(ctx context.Context, t int, letter automata.Letter) error {
	weights, err := r.weightsAt(ctx, t)
	if err != nil {
		return err
	}
	next := make([]interval, len(r.cells))
	for cell := range next {
		next[cell] = r.next(cell, weights[cell], letter)
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	r.cells = next
	return nil
}

func (r *intervalRun) next(cell int, weights []interval, letter automata.Letter) interval {
	sigmoid := r.Rational.Cells[cell].Kind == nets.Sigmoid
	sum := r.boundSum(cell, weights, letter)
	switch {
	case sum.Low.Cmp(r.top) >= 0:
		return r.one
	case sum.High.Sign() <= 0, !sigmoid && sum.High.Cmp(r.top) < 0:
		return r.zero
	}
	exact := r.exactSum(cell, weights, letter)
	if exact != nil {
		if rational, ok := exact.Rat(); ok {
			return r.activate(rational, sigmoid)
		}
	}
	if !sigmoid {
		return interval{Bounds: reals.Bounds{Low: r.zero.Low, High: r.one.High}}
	}
	value := interval{sum.Coarser(r.bits), r.ifShort(exact)}
	if sum.Low.Sign() < 0 {
		value.Low, value.exact = r.zero.Low, nil
	}
	if sum.High.Cmp(r.top) > 0 {
		value.High, value.exact = r.one.High, nil
	}
	if !r.Rational.Rounded {
		return value
	}
	low, high := value.Rats(r.bits)
	low, high = nets.Round(low, r.Rational.Precision), nets.Round(high, r.Rational.Precision)
	if low.Cmp(high) == 0 {
		return r.activate(low, true)
	}
	return interval{Bounds: reals.Bounds{Low: reals.Around(low, r.bits).Low, High: reals.Around(high, r.bits).High}}
}

// activate returns a cell's next value, given its sum.
func (r *intervalRun) activate(sum *big.Rat, sigmoid bool) interval {
	switch {
	case sum.Num().Cmp(sum.Denom()) >= 0:
		return r.one
	case sum.Sign() <= 0 || !sigmoid:
		return r.zero
	case r.Rational.Rounded:
		sum = nets.Round(sum, r.Rational.Precision)
	}
	return interval{reals.Around(sum, r.bits), r.ifShort(new(reals.Rational(sum)))}
}

func (r *intervalRun) ifShort(exact *reals.Number) *reals.Number {
	if exact == nil || exact.Size() > 4*r.bits {
		return nil
	}
	return exact
}

func (r *intervalRun) output(index int) (must, may bool) {
	cell := &r.cells[r.firstOutput+index]
	return cell.Low.Sign() > 0, cell.High.Sign() > 0
}

func (r *intervalRun) value(cell int) Value { return r.cells[cell].value(r.bits) }

func (r *intervalRun) clone() state { return new(*r) }
