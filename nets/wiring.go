package nets

import (
	"math/big"
	"slices"
)

const (
	// wordBits bounds a sum that is kept in an int64, with room to double it.
	wordBits = 61
	// leadBits is how many leading bits of a long value try to settle a sum in machine words.
	leadBits = 24
	// fewCells is the size up to which visiting every cell beats tracking which ones to visit.
	fewCells = 32
)

// wiring is a network's weights as whole numbers. It is shared by runs and never changed.
type wiring struct {
	network *Network
	hidden  int
	rows    []row
	// A level of unit, which is 2^levelBits, stands for the value 1.
	levelBits uint
	unit      int64
	// onGrid says that the network rounds to whole levels, so a step leaves no long value.
	onGrid bool
	// readers has an entry for each cell and then each input. It leaves out the wide rows.
	readers [][]reader
	// restless lists the cells that are visited even when all that they read is 0.
	restless []int32
	// idle is each cell's tally when all that it reads is 0.
	idle []tally
	// oddBase has every odd prime that can divide the denominator of a value.
	oddBase *big.Int
}

type reader struct {
	cell   int32
	weight int64
}

// wholeSum is a Sum multiplied by its denominator.
type wholeSum struct {
	inputs, cells     []wholeTerm
	bias, denominator *big.Int
	// magnitude adds up the sizes of all the numbers above.
	magnitude *big.Int
}

type wholeTerm struct {
	from   int
	weight *big.Int
}

func (s Sum) whole() wholeSum {
	denominator := s.Denominator()
	magnitude := new(big.Int).Set(denominator)
	scaled := func(weight *big.Rat) *big.Int {
		whole := Scaled(weight, denominator)
		magnitude.Add(magnitude, new(big.Int).Abs(whole))
		return whole
	}
	terms := func(terms []Term) []wholeTerm {
		whole := make([]wholeTerm, len(terms))
		for i, term := range terms {
			whole[i] = wholeTerm{term.From, scaled(term.Weight)}
		}
		return whole
	}
	return wholeSum{terms(s.Inputs), terms(s.Cells), scaled(s.Bias), denominator, magnitude}
}

type row struct {
	wholeSum
	sigmoid bool
	// wide says that the sum does not fit in a word. Otherwise top is the tally that stands for 1.
	wide bool
	top  int64
}

func (n *Network) wire() *wiring {
	w := &wiring{
		network: n, hidden: n.Hidden(), rows: make([]row, len(n.Cells)), idle: make([]tally, len(n.Cells)),
		readers: make([][]reader, len(n.Cells)+len(n.Inputs)), oddBase: big.NewInt(1),
	}
	for i := range n.Cells {
		cell := &n.Cells[i]
		w.rows[i] = row{wholeSum: cell.Sum.whole(), sigmoid: cell.Kind == Sigmoid}
		if cell.Kind == Sigmoid && !n.Rounded {
			w.oddBase = LCM(LCM(w.oddBase, w.rows[i].denominator), cell.Start().Denom())
		}
	}
	w.oddBase.Rsh(w.oddBase, w.oddBase.TrailingZeroBits())
	switch {
	case n.Count(Sigmoid) == 0:
		w.onGrid = true
	case n.Rounded && !slices.ContainsFunc(w.rows, func(r row) bool { return r.magnitude.BitLen()+n.Precision > wordBits }):
		w.onGrid, w.levelBits = true, uint(n.Precision)
	default:
		w.levelBits = leadBits
	}
	w.unit = 1 << w.levelBits
	for i := range w.rows {
		w.connect(i)
	}
	return w
}

func (w *wiring) connect(cell int) {
	r := &w.rows[cell]
	r.wide = r.magnitude.BitLen()+int(w.levelBits) > wordBits
	if !r.wide {
		r.top = r.denominator.Int64() * w.unit
		w.idle[cell].low = r.bias.Int64() * w.unit
		for _, term := range r.cells {
			w.readers[term.from] = append(w.readers[term.from], reader{int32(cell), term.weight.Int64()})
		}
		for _, term := range r.inputs {
			source := len(w.rows) + term.from
			w.readers[source] = append(w.readers[source], reader{int32(cell), term.weight.Int64()})
		}
	}
	if bias := w.idle[cell].low; r.wide || len(w.rows) <= fewCells || bias >= r.top || r.sigmoid && bias > 0 {
		w.restless = append(w.restless, int32(cell))
		w.idle[cell].listed = true
	}
}
