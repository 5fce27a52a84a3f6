package analog

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/nets"
)

// maxCases bounds the phases times the values of its sources, in which a cell is tried for indifference.
const maxCases = 1 << 12

// IrreducibleError says why no static rational network is known to have a Network's outputs.
type IrreducibleError struct {
	Reason string
	// Cuttable says that only real weights are in the way, so that a Cut can be reduced.
	Cuttable bool
}

func (e *IrreducibleError) Error() string { return e.Reason }

// Reduce returns a static rational network with the same outputs and language. The weights must be
// rational, and evolve periodically if at all, except in Boolean cells that are seen to fire alike for
// all weights within an enclosure. Otherwise the error is an *IrreducibleError.
func (n *Network) Reduce(ctx context.Context) (*Reduction, error) {
	if len(n.Products) == 0 {
		return &Reduction{Net: n.Rational}, nil
	}
	w, err := n.wireForPhases(ctx)
	if err != nil {
		return nil, err
	}
	bits, substituted, err := w.sufficientBits(ctx)
	if err != nil {
		return nil, err
	}
	// With no cell doubled, each has its lower bounds for weights.
	exact, err := w.enclose(ctx, w.newLayout(func(*connection) bool { return false }), bits)
	if err != nil {
		return nil, err
	}
	exact.Net.Meaningful = n.Rational.Meaningful
	return &Reduction{Net: exact.Net, Lag: exact.Lag, Substituted: substituted}, nil
}

// sufficientBits returns the bits of a real at which every cell with an uncertain weight is indifferent,
// and whether there is such a cell.
func (w *wiring) sufficientBits(ctx context.Context) (bits int, anyUncertain bool, err error) {
	const coarse, fine = 8, 128 // the fewer, the shorter the weights
	var doubtful []int
	var obstacles []*connection
	for cell, row := range w.rows {
		if at := slices.IndexFunc(row, func(c connection) bool { return w.uncertain(ctx, &c) }); at >= 0 {
			doubtful, obstacles = append(doubtful, cell), append(obstacles, &row[at])
		}
	}
	var sensitive int
	for _, bits := range []int{coarse, fine} {
		sensitive = slices.IndexFunc(doubtful, func(cell int) bool { return !w.indifferent(ctx, cell, bits) })
		if err := ctx.Err(); err != nil {
			return 0, false, err
		}
		if sensitive < 0 {
			return bits, len(doubtful) > 0, nil
		}
	}
	return 0, false, w.irreducible(doubtful[sensitive], obstacles[sensitive])
}

// indifferent reports whether a cell is Boolean, reads only Booleans, and on each of their values fires
// with the lower bounds of its weights just if it does with the upper.
func (w *wiring) indifferent(ctx context.Context, cell, bits int) bool {
	row, cases := w.rows[cell], max(w.phases, 1)
	for _, c := range row {
		if c.kind != fromBias {
			cases *= 2
		}
		if cases > maxCases || c.kind == fromCell && w.Rational.Cells[c.index].Kind == nets.Sigmoid {
			return false
		}
	}
	if w.Rational.Cells[cell].Kind == nets.Sigmoid {
		return false
	}
	one := big.NewRat(1, 1)
	for _, phase := range w.eachPhase() {
		sums := []span{{new(big.Rat), new(big.Rat)}}
		for i := range row {
			weight, err := w.spanAt(ctx, &row[i], phase, bits)
			if err != nil || weight.low == nil {
				return false
			}
			without := sums
			if row[i].kind == fromBias {
				sums = nil
			}
			for _, sum := range without {
				sums = append(sums, span{new(big.Rat).Add(sum.low, weight.low), new(big.Rat).Add(sum.high, weight.high)})
			}
		}
		if slices.ContainsFunc(sums, func(sum span) bool { return sum.low.Cmp(one) < 0 && sum.high.Cmp(one) >= 0 }) {
			return false
		}
	}
	return true
}

func (w *wiring) irreducible(cell int, c *connection) *IrreducibleError {
	return &IrreducibleError{
		Reason:   fmt.Sprintf("the cell %q has %s", w.Rational.Cells[cell].Name, w.describe(c)),
		Cuttable: w.phases > 0 && !slices.ContainsFunc(w.evolving, func(weight int) bool { return len(w.Weights[weight].Cycle) == 0 }),
	}
}

// describe says what makes a connection uncertain.
func (w *wiring) describe(c *connection) string {
	for _, index := range c.weights() {
		switch weight := &w.Weights[index]; {
		case weight.Script != nil:
			return fmt.Sprintf("the weight %q, which a script gives", weight.Name)
		case weight.Code != nil:
			return fmt.Sprintf("the weight %q, which spells out a set", weight.Name)
		case w.phases == 0:
			return fmt.Sprintf("weights that repeat only after more than the limit of %d steps", MaxPhases)
		}
	}
	return "a real weight"
}
