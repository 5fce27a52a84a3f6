package nets

import (
	"slices"

	"github.com/omeganet/omeganet/automata"
)

// booleanSums steps the boxes of a network that has no sigmoid cell, and whose weights fit words. It keeps
// each cell's whole sum from one step to the next, so a step costs only the weights on the bits that changed.
type booleanSums struct {
	// readers has an entry for each cell and then each input.
	readers [][]reader
	// excess bounds each cell's whole sum less its denominator, when the cells and inputs are as in read.
	excess []struct{ Low, High int64 }
	read   []Interval
}

// newBooleanSums returns nil for any other network.
func newBooleanSums(rows []boxRow, sources int) *booleanSums {
	if slices.ContainsFunc(rows, func(row boxRow) bool { return row.sigmoid || row.full != nil }) {
		return nil
	}
	b := &booleanSums{readers: make([][]reader, sources), excess: make([]struct{ Low, High int64 }, len(rows)), read: make([]Interval, sources)}
	for cell, row := range rows {
		excess := row.offset - row.denominator
		for _, term := range row.terms {
			weight := int64(term.weight)
			if complemented := term.literal%2 == 1; complemented {
				excess, weight = excess+weight, -weight
			}
			b.readers[term.literal/2] = append(b.readers[term.literal/2], reader{int32(cell), weight})
		}
		b.excess[cell] = Interval{excess, excess}
	}
	return b
}

func (b *booleanSums) clone() *booleanSums {
	if b == nil {
		return nil
	}
	return &booleanSums{b.readers, slices.Clone(b.excess), slices.Clone(b.read)}
}

// change gives a cell or input new bounds.
func (b *booleanSums) change(source int, v Interval) {
	was := b.read[source]
	low, high := v.Low>>BoxBits-was.Low>>BoxBits, min(v.High, 1)-min(was.High, 1)
	b.read[source] = v
	for _, reader := range b.readers[source] {
		excess, rising, falling := &b.excess[reader.cell], max(reader.weight, 0), min(reader.weight, 0)
		excess.Low += rising*low + falling*high
		excess.High += rising*high + falling*low
	}
}

func (b *booleanSums) step(box Box, letter automata.Letter) {
	for cell, v := range box {
		if v != b.read[cell] {
			b.change(cell, v)
		}
	}
	for input, was := range b.read[len(box):] {
		if v := inputBounds(letter[input]); v != was {
			b.change(len(box)+input, v)
		}
	}
	for cell, excess := range b.excess {
		box[cell] = Interval{BoxUnit &^ (excess.Low >> 63), BoxUnit &^ (excess.High >> 63)}
	}
}
