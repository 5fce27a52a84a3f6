package analog

import (
	"context"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/nets"
)

// layout places the lower and upper bound of each cell among the cells of a rational network. A cell that
// no uncertain weight can reach is its own two bounds. Every activation is monotone, so bounds on the
// sums give bounds on the next values.
type layout struct {
	low, high []int
	count     int
}

// span is the least and greatest weight of a connection. Both are nil if nothing is known.
type span struct{ low, high *big.Rat }

// newLayout doubles the cells that have an uncertain connection, and all that read them.
func (w *wiring) newLayout(uncertain func(*connection) bool) layout {
	doubled, readers := make([]bool, len(w.rows)), make([][]int, len(w.rows))
	var waiting []int
	for cell, row := range w.rows {
		for i := range row {
			if row[i].kind == fromCell {
				readers[row[i].index] = append(readers[row[i].index], cell)
			}
			if uncertain(&row[i]) {
				waiting = append(waiting, cell)
			}
		}
	}
	for i := 0; i < len(waiting); i++ {
		if cell := waiting[i]; !doubled[cell] {
			doubled[cell], waiting = true, append(waiting, readers[cell]...)
		}
	}
	var l layout
	for _, twice := range doubled {
		l.low = append(l.low, l.count)
		if twice {
			l.count++
		}
		l.high, l.count = append(l.high, l.count), l.count+1
	}
	return l
}

// bounding returns the network of the bounds, with no language. Weigh gives each connection's span.
func (w *wiring) bounding(l layout, weigh func(*connection) (span, error)) (*nets.Network, error) {
	n := w.Rational.WithoutLanguage()
	n.Cells = make([]nets.Cell, l.count)
	for index, row := range w.rows {
		var lower, upper [fromBias + 1][]nets.Term
		bounded := true
		for i := range row {
			c := &row[i]
			weight, err := weigh(c)
			if err != nil {
				return nil, err
			}
			bounded = weight.low != nil
			if !bounded {
				break
			}
			least, most := c.index, c.index
			if c.kind == fromCell { // no value is negative, so the weight's sign picks the bound to read
				least, most = l.low[c.index], l.high[c.index]
				if weight.low.Sign() < 0 {
					least = l.high[c.index]
				}
				if weight.high.Sign() < 0 {
					most = l.low[c.index]
				}
			}
			lower[c.kind], upper[c.kind] = append(lower[c.kind], nets.Term{From: least, Weight: weight.low}), append(upper[c.kind], nets.Term{From: most, Weight: weight.high})
		}
		low, high := w.Rational.Cells[index], w.Rational.Cells[index]
		low.Sum, high.Sum = sumOf(lower), sumOf(upper)
		if !bounded {
			low.Sum, high.Sum = nets.Total(), constant(1)
		}
		high.Name += " at most"
		n.Cells[l.high[index]] = high
		n.Cells[l.low[index]] = low
	}
	return n, nil
}

func constant(value int64) nets.Sum { return nets.NewSum(nil, nil, big.NewRat(value, 1)) }

func sumOf(terms [fromBias + 1][]nets.Term) nets.Sum {
	var bias *big.Rat
	if len(terms[fromBias]) > 0 {
		bias = terms[fromBias][0].Weight
	}
	return nets.NewSum(terms[fromInput], terms[fromCell], bias)
}

// spanAt encloses what a connection may weigh in a phase, with reals taken to that many bits.
func (w *wiring) spanAt(ctx context.Context, c *connection, phase, bits int) (hull span, err error) {
	for _, value := range w.possible(c, phase) {
		low, rational := value.Rat()
		high := low
		if !rational {
			bounds, err := value.Enclose(ctx, bits)
			if err != nil {
				return hull, err
			}
			low, high = bounds.Rats(bits)
		}
		if hull.low == nil || low.Cmp(hull.low) < 0 {
			hull.low = low
		}
		if hull.high == nil || high.Cmp(hull.high) > 0 {
			hull.high = high
		}
	}
	return hull, ctx.Err()
}

// uncertain reports whether the phase does not always fix the connection's weight as one rational. Once
// ctx has ended, every weight that evolves is.
func (w *wiring) uncertain(ctx context.Context, c *connection) bool {
	if len(c.parts) == 0 {
		return isIrrational(c.fixed)
	}
	return ctx.Err() != nil || slices.ContainsFunc(w.eachPhase(), func(phase int) bool {
		values := distinct(w.possible(c, phase))
		return len(values) != 1 || isIrrational(values[0]) || ctx.Err() != nil
	})
}

// wireForPhases is wire for work that visits each connection in each phase. It refuses too much of that.
func (n *Network) wireForPhases(ctx context.Context) (*wiring, error) {
	w, err := n.wire(ctx)
	if err != nil {
		return nil, err
	}
	connections := 0
	for _, row := range w.rows {
		connections += len(row)
	}
	if w.phases > 1 && connections > maxReducedWeights/w.phases {
		return nil, errLargeReduction
	}
	return w, nil
}

// Enclosure is a static rational network whose run bounds that of a Network, on every stream.
type Enclosure struct {
	// Net has no language. It shows each Boolean state Lag steps late.
	Net *nets.Network
	Lag int
	// Output i of the Network is at least output Low[i] of Net, and at most output High[i].
	Low, High []int
	// Tightens says that more bits would give closer bounds.
	Tightens bool
}

// Enclose takes reals to that many bits. It follows listed weights exactly, lets an evolving code be 0
// or 1 at every step, and assumes nothing of a cell that a script weighs on.
func (n *Network) Enclose(ctx context.Context, bits int) (*Enclosure, error) {
	w, err := n.wireForPhases(ctx)
	if err != nil {
		return nil, err
	}
	return w.enclose(ctx, w.newLayout(func(c *connection) bool { return w.uncertain(ctx, c) }), bits)
}

func (w *wiring) enclose(ctx context.Context, l layout, bits int) (*Enclosure, error) {
	e := &Enclosure{}
	var phases []*nets.Network
	for _, phase := range w.eachPhase() {
		static, err := w.bounding(l, func(c *connection) (span, error) {
			e.Tightens = e.Tightens || slices.ContainsFunc(w.possible(c, phase), isIrrational)
			return w.spanAt(ctx, c, phase, bits)
		})
		if err != nil {
			return nil, err
		}
		phases = append(phases, static)
	}
	hidden := phases[0].Hidden()
	for cell := w.firstOutput; cell < len(w.rows); cell++ {
		e.Low, e.High = append(e.Low, l.low[cell]-hidden), append(e.High, l.high[cell]-hidden)
	}
	reduction, err := joinPhases(ctx, phases, w.prefix)
	if err != nil {
		return nil, err
	}
	e.Net, e.Lag = reduction.Net, reduction.Lag
	return e, nil
}
