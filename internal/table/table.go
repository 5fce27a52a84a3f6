// Package table reads columns and matrices of numbers from text as people and spreadsheets save it.
//
// Cells part at tabs, semicolons, bars, commas or spaces, whichever the file uses, and may be quoted. Blank lines,
// comments and titles are passed over. Cells stay text, so that a caller can read decimals exactly, and every row knows
// its line. Where a file can be read in two ways the result is an error that names the line and the fix, never a guess.
//
// Time is linear in the text, and memory 8 bytes a cell beside it.
package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// Table is rows of equally many cells.
type Table struct {
	// Header names the columns. It is nil if the file does not.
	Header []string
	// Width is the number of columns.
	Width int

	file, text string
	cells      []span
	lines      []int32
	mark       Mark
	// markGiven says that the mark is the caller's word, so that the other sign can only group digits.
	markGiven bool
	// convention is the mark of related files, which settles what this one leaves open.
	convention Mark
}

// span is a stretch of the text.
type span struct{ from, to int32 }

// Rows is the number of rows below the header. It is at least 1.
func (t *Table) Rows() int { return len(t.lines) }

// Line is the line of the file, from 1, on which a row stands.
func (t *Table) Line(row int) int { return int(t.lines[row]) }

// Cell is the text of a cell, without quotes or spaces around it. Rows and columns count from 0.
func (t *Table) Cell(row, column int) string { return t.textOf(t.spanAt(row, column)) }

func (t *Table) spanAt(row, column int) span { return t.cells[row*t.Width+column] }

func (t *Table) textOf(s span) string { return t.text[s.from:s.to] }

// textsOf returns the texts of cells that may be names, in which a doubled quote stands for one.
func (t *Table) textsOf(cells []span) []string {
	texts := make([]string, len(cells))
	for i, cell := range cells {
		texts[i] = strings.ReplaceAll(t.textOf(cell), `""`, `"`)
	}
	return texts
}

// Name is a column's name, or its number from 1 if it has none.
func (t *Table) Name(column int) string {
	if t.Header == nil {
		return fmt.Sprint(column + 1)
	}
	return cmp.Or(t.Header[column], fmt.Sprint(column+1))
}

func (t *Table) errorAt(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", t.file, line, fmt.Sprintf(format, args...))
}

func newTable(file, text string, mark Mark) (*Table, error) {
	if len(text) > math.MaxInt32 || strings.IndexByte(text, 0) >= 0 {
		return nil, fmt.Errorf("%s: this is no text file of numbers; save it as CSV in UTF-8", file)
	}
	return &Table{file: file, text: text, mark: mark, markGiven: mark != Unknown}, nil
}

// Parse reads a table. The file's name is used in errors, which offer the flag --decimal where a mark would help.
func Parse(file, text string, mark Mark) (*Table, error) {
	t, err := newTable(file, text, mark)
	if err != nil {
		return nil, err
	}
	shape, err := t.findLayout()
	if err != nil {
		return nil, err
	}
	t.Width = len(shape.numeric)
	rows := strings.Count(text, "\n") + 1
	t.lines, t.cells = make([]int32, 0, rows), make([]span, 0, min(rows*t.Width, len(text)))
	var above []line
	var cells []span
	for l := range t.eachLine {
		if l.comment {
			if len(t.lines) == 0 {
				above = append(above, l)
			}
			continue
		}
		cells = t.split(cells[:0], l.span, shape.separator)
		if len(cells) == 0 {
			continue
		}
		if len(t.lines) == 0 {
			if !t.beginsData(cells, shape) {
				if slices.ContainsFunc([]byte(separators), func(s byte) bool { return t.onlyNumbers(l, s) > 1 }) {
					return nil, t.errorAt(l.number, "these numbers are not laid out like the rest; mend the line, or start it with # to skip it")
				}
				above = append(above, l)
				continue
			}
			// A header may name columns that are empty in most rows.
			t.Header = t.findHeader(above, shape)
			if t.Header != nil {
				t.Width = len(t.Header)
			}
		}
		if len(cells) > t.Width || len(cells) < t.Width && (shape.separator == ' ' || len(t.cells) > len(text)) {
			return nil, t.errorAt(l.number, "the number of cells is %d here and %d in other rows; mend the line, or start it with # to skip it", len(cells), t.Width)
		}
		t.cells = append(append(t.cells, cells...), make([]span, t.Width-len(cells))...)
		t.lines = append(t.lines, int32(l.number))
	}
	if len(t.lines) == 0 {
		return nil, fmt.Errorf("%s: the file holds no rows of numbers", file)
	}
	if t.mark == Unknown {
		t.mark = t.findMark()
	}
	return t, nil
}

// beginsData tells the first row from titles and headers, which may hold numbers too, as in "Run 3" or ",0".
func (t *Table) beginsData(cells []span, shape layout) bool {
	numbers := 0
	for column, cell := range cells {
		if isValue(t.textOf(cell)) && (column >= len(shape.numeric) || shape.numeric[column]) {
			numbers++
		}
	}
	if len(shape.numeric) == 1 && isDamagedNumber(t.text[cells[0].from:cells[len(cells)-1].to]) {
		return true
	}
	if shape.numeric[0] {
		return isValue(t.textOf(cells[0])) && (numbers == len(cells) || shape.separator != ' ' || len(cells) == len(shape.numeric))
	}
	// Row names make the first cell text, so a header shows only by an empty corner, and a row with a gap by its date.
	first := t.textOf(cells[0])
	return first != "" && (numbers > 0 && len(cells) == len(shape.numeric) || isDate(first) && shape.separator != ' ')
}

// findHeader takes the last line above the data that has a name for each column and is no row of units. A comment
// serves if there is no other, as NumPy writes headers so.
func (t *Table) findHeader(above []line, shape layout) (header []string) {
	for _, l := range slices.Backward(above) {
		if l.comment && (header != nil || l != above[len(above)-1]) {
			continue
		}
		names := t.textsOf(t.split(nil, l.span, shape.separator))
		switch {
		case t.Width == 1 && len(names) > 1 && shape.separator == ' ' && !l.comment:
			return []string{t.textOf(l.span)}
		case len(names) == t.Width-1 && len(names) > 0 && !shape.numeric[0] && shape.separator == ' ':
			names = slices.Insert(names, 0, "") // R writes no name above the row names
		case len(names) < t.Width || len(names) > t.Width && (shape.separator == ' ' || l.comment):
			continue
		}
		header = names
		if !slices.ContainsFunc(names, func(name string) bool { return strings.IndexAny(name, "([") == 0 }) {
			break
		}
	}
	return header
}
