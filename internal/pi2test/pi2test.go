// Package pi2test holds plain Π₂⁰ sets for tests, and Algorithm 1 as the paper states it.
package pi2test

import (
	"context"
	"slices"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/pi2"
)

// Table is a pi2.Listed over letters of some Bits, whose last row repeats.
type Table struct {
	Bits int
	Rows [][]automata.Word
}

// Width returns Bits.
func (t Table) Width() int { return t.Bits }

// Row returns the prefixes of any row.
func (t Table) Row(row int) []automata.Word { return t.Rows[min(row, len(t.Rows)-1)] }

// Columns returns the length of a row.
func (t Table) Columns(row int) int { return len(t.Row(row)) }

// Entry returns one prefix.
func (t Table) Entry(_ context.Context, row, column int) (automata.Word, bool, error) {
	if column >= t.Columns(row) {
		return nil, false, nil
	}
	return t.Row(row)[column], true, nil
}

// Passes returns the number of ones that Algorithm 1 returns on a stream, up to a limit.
func (t Table) Passes(stream automata.Lasso, limit int) int {
	i := 0
	for j := 0; i < limit && j < t.Columns(i); j++ {
		if pi2.Begins(stream, t.Row(i)[j]) {
			i, j = i+1, -1
		}
	}
	return i
}

// Predicate is a pi2.Often over letters of some Bits, whose Test is handed the bits of a prefix.
type Predicate struct {
	Bits   int
	Test   func(bits string) bool
	prefix string
}

// Width returns Bits.
func (p Predicate) Width() int { return p.Bits }

// Root returns the empty prefix.
func (p Predicate) Root(context.Context) (pi2.Prefix, error) { return p, nil }

// Holds applies Test.
func (p Predicate) Holds() bool { return p.Test(p.prefix) }

// Extend adds a letter.
func (p Predicate) Extend(_ context.Context, letter automata.Letter) (pi2.Prefix, error) {
	p.prefix += string(letter)
	return p, nil
}

func words(width, least, most int) *rapid.Generator[[]automata.Letter] {
	return rapid.SliceOfN(rapid.SampledFrom(automata.Alphabet(width)), least, most)
}

// Stream draws a short lasso.
func Stream(t *rapid.T, width int) automata.Lasso {
	return automata.Lasso{Prefix: words(width, 0, 3).Draw(t, "prefix"), Cycle: words(width, 1, 3).Draw(t, "cycle")}
}

// RandomTable draws up to four short rows, most of which the stream passes.
func RandomTable(t *rapid.T, stream automata.Lasso, width int) Table {
	table := Table{Bits: width}
	for range rapid.IntRange(1, 4).Draw(t, "rows") {
		var row []automata.Word
		for range rapid.IntRange(0, 2).Draw(t, "columns") {
			row = append(row, words(width, 1, 4).Draw(t, "entry"))
		}
		if length := rapid.IntRange(0, 7).Draw(t, "length"); length < 6 {
			var prefix automata.Word
			for i := range length {
				prefix = append(prefix, stream.At(i))
			}
			row = slices.Insert(row, rapid.IntRange(0, len(row)).Draw(t, "column"), prefix)
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}
