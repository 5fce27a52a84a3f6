package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// MaxMatrixCells is the most cells that a matrix may have, labels included.
const MaxMatrixCells = 1 << 21

// maxTitles is how many lines above the numbers are searched for labels.
const maxTitles = 100

// The axes of a matrix.
const (
	Rows    = 0
	Columns = 1
)

// Axis is the rows or the columns of a matrix.
type Axis struct {
	Size int
	// Labels is nil, or has a label for each place.
	Labels []string
	// Commented says that the labels are the words of a comment, and so may be only a title.
	Commented bool
}

// Matrix is a rectangle of numbers. Unlike a Table it has no columns of text but for its row labels, and no line that
// might be a row of it is passed over.
type Matrix struct {
	Axes [2]Axis
	// Convention is the decimal mark that the file's commas imply: Point if they part its cells, Comma if they stand in
	// its numbers, and otherwise Unknown.
	Convention Mark

	table *Table
	// first is the table's row and column at which the numbers begin.
	first [2]int
}

// ParseMatrix reads a matrix. The mark is the user's word. The convention serves in its place for a file that could be
// read in two ways.
func ParseMatrix(file, text string, mark, convention Mark) (*Matrix, error) {
	t, err := newTable(file, text, mark)
	if err != nil {
		return nil, err
	}
	t.convention = convention
	shape, err := t.findLayout()
	if err != nil {
		return nil, err
	}
	m := &Matrix{table: t}
	if err := m.readRows(shape.separator); err != nil {
		return nil, err
	}
	if t.mark == Unknown {
		t.mark = t.findMark()
		if t.mark == Unknown && convention == Comma {
			t.mark = Comma
		}
	}
	if t.mark == Comma {
		m.Convention = Comma
	} else if shape.separator == ',' && t.Width > 1 {
		m.Convention = Point
	}
	return m, nil
}

func (m *Matrix) readRows(separator byte) error {
	t := m.table
	var last line
	total := 0
	for l := range t.eachLine {
		if !l.comment && strings.Trim(t.textOf(l.span), separators+`"`) != "" {
			last = l
		}
	}
	cells := t.split(nil, last.span, separator)
	width, labelled := len(cells), len(cells) > 1 && !isFigure(t.textOf(cells[0]))
	var above []line
	for l := range t.eachLine {
		if len(above) > maxTitles {
			above = above[1:]
		}
		if l.comment {
			if len(t.lines) == 0 {
				above = append(above, l)
			}
			continue
		}
		cells = t.split(cells[:0], l.span, separator)
		if len(cells) == 0 {
			continue
		}
		total += len(cells)
		if total > MaxMatrixCells {
			return t.errorAt(l.number, "the file has more than %d cells, which is the limit", MaxMatrixCells)
		}
		if len(t.lines) == 0 {
			if !t.beginsMatrix(l, t.textsOf(cells), labelled, width) {
				above = append(above, l)
				continue
			}
			t.Width = len(cells)
		}
		if len(cells) != t.Width {
			return t.errorAt(l.number, "the number of cells is %d here and %d on line %d; every row needs the same, and a title must start with #", len(cells), t.Width, t.Line(0))
		}
		t.cells, t.lines = append(t.cells, cells...), append(t.lines, int32(l.number))
	}
	if len(t.lines) == 0 {
		return fmt.Errorf("%s: the file holds no rows of numbers", t.file)
	}
	m.Axes = [2]Axis{{Size: t.Rows()}, {Size: t.Width}}
	return m.label(above, separator, labelled)
}

// label sets apart the first column if it holds labels, and labels the columns by a line above them.
func (m *Matrix) label(above []line, separator byte, labelled bool) error {
	t := m.table
	header, headerLine, err := t.matrixHeader(above, separator)
	if err != nil {
		return err
	}
	// A header shows by its corner that row numbers follow. A printed frame has only blanks there.
	corner := len(header) == t.Width && (header[0] == "" || Counting(header[1:])) ||
		header != nil && len(header) == t.Width-1 && (Counting(header) || Counting(m.edge(Columns)) && t.isIndented(headerLine))
	if t.Width > 1 && (labelled || corner) {
		if !labelled && !allWhole(m.edge(Columns)) {
			return t.errorAt(t.Line(0), "by the header the first column holds labels, but it has other numbers; mend the header, or start it with # to skip it")
		}
		if labelled && !corner && slices.ContainsFunc(m.edge(Columns), isFigure) {
			return m.Fault(t.Rows()-1, 0, "is not a number, as others there are; mend it, or if they are labels add a header whose first cell is empty")
		}
		*m = *m.Relabelled(Columns)
	}
	if columns := &m.Axes[Columns]; len(header) >= columns.Size {
		columns.Labels = header[len(header)-columns.Size:]
	} else {
		m.labelByComment(above)
	}
	return nil
}

// matrixHeader returns the last line above the numbers that has a cell for each column, or for all but the first.
func (t *Table) matrixHeader(above []line, separator byte) ([]string, line, error) {
	for _, l := range slices.Backward(above) {
		texts := t.textsOf(t.split(nil, l.span, separator))
		switch {
		case l.comment:
		case len(texts) == t.Width || len(texts) == t.Width-1:
			return texts, l, nil
		case texts[0] == "" || len(texts) > 2 && allWhole(texts[1:]) || len(texts) > t.Width && separator != ' ':
			return nil, l, t.errorAt(l.number, "the number of cells is %d in this header and %d in the rows; fill them in, or start a title with #", len(texts), t.Width)
		}
	}
	return nil, line{}, nil
}

// labelByComment takes the last comment that has a word for each column, or for each entry of a single column. That is
// how savetxt writes a header, in which the words may be parted otherwise than the numbers.
func (m *Matrix) labelByComment(above []line) {
	for _, l := range slices.Backward(above) {
		words := m.table.textsOf(m.table.split(nil, l.span, ' '))
		if at := strings.IndexAny(m.table.textOf(l.span), separators[1:]); at >= 0 {
			words = m.table.textsOf(m.table.split(nil, l.span, m.table.textOf(l.span)[at]))
		}
		if !l.comment || slices.ContainsFunc(words, isValue) && !allWhole(words) {
			continue
		}
		if columns := &m.Axes[Columns]; len(words) == columns.Size || len(words) == m.table.Width {
			columns.Labels, columns.Commented = words[len(words)-columns.Size:], true
			return
		} else if rows := &m.Axes[Rows]; columns.Size == 1 && len(words) == rows.Size && rows.Labels == nil {
			rows.Labels, rows.Commented = words, true
			return
		}
	}
}

func (t *Table) isIndented(l line) bool { return t.text[l.from] == ' ' }

// beginsMatrix tells the first row from titles and headers. In doubt a line is a row, so that its fault is reported.
func (t *Table) beginsMatrix(l line, texts []string, labelled bool, width int) bool {
	switch {
	case texts[0] == "":
		return slices.ContainsFunc(texts, func(text string) bool { return isValue(text) && !isWhole(text) })
	case len(texts) == width-1 && Counting(texts) && t.isIndented(l):
		return false
	case isFigure(texts[0]):
		return true
	case !labelled && Counting(texts[1:]):
		return false
	case len(texts) == width:
		return slices.ContainsFunc(texts[1:], isValue)
	}
	return slices.ContainsFunc(texts[1:], func(text string) bool { return isNumber(text) && !isWhole(text) }) || labelled && len(texts) > 2 && allWhole(texts[1:])
}

// isFigure reports whether text is meant as a number, though it may be a faulty one.
func isFigure(text string) bool {
	// The letter of an exponent does not make a name of a number in brackets, or of one with a dash for its minus.
	bare := strings.TrimFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '.' })
	whole, fraction, _ := strings.Cut(strings.ReplaceAll(bare, ",", "."), ".")
	return isValue(text) || isDamagedNumber(text) || isNumber(bare) || fraction != "" && isWhole(whole+fraction[:1])
}

func isWhole(text string) bool {
	_, err := strconv.Atoi(text)
	return err == nil
}

func allWhole(texts []string) bool {
	return !slices.ContainsFunc(texts, func(text string) bool { return !isWhole(text) })
}

// Counting reports whether labels are 0, 1, 2, … or 1, 2, 3, …, and so say nothing but their places.
func Counting(labels []string) bool { return countsFrom(0, labels) || countsFrom(1, labels) }

func countsFrom(first int, labels []string) bool {
	for i, label := range labels {
		if label != strconv.Itoa(first+i) {
			return false
		}
	}
	return len(labels) > 0
}

// edge returns the texts of the first row, or of the first column.
func (m *Matrix) edge(axis int) []string {
	cells := make([]span, m.Axes[1-axis].Size)
	for i := range cells {
		place := m.first
		place[1-axis] += i
		cells[i] = m.table.spanAt(place[Rows], place[Columns])
	}
	return m.table.textsOf(cells)
}

// MayBeLabels reports whether the first row, or the first column, is 0, 1, 2, … where no labels were found. That is how
// pandas labels a frame, and only the size that the caller expects can tell it from numbers.
func (m *Matrix) MayBeLabels(axis int) bool {
	across := m.Axes[1-axis]
	return m.Axes[axis].Size > 1 && (across.Labels == nil || across.Commented) && countsFrom(0, m.edge(axis))
}

// Relabelled returns the matrix whose labels are this one's first row, or first column.
func (m *Matrix) Relabelled(axis int) *Matrix {
	rest := *m
	rest.Axes[1-axis] = Axis{Size: m.Axes[1-axis].Size, Labels: m.edge(axis)}
	rest.first[axis]++
	along := &rest.Axes[axis]
	along.Size--
	if along.Labels != nil {
		along.Labels = along.Labels[1:]
	}
	return &rest
}

// HasWhole reports whether some number is written with neither a decimal mark nor an exponent, as no float is.
func (m *Matrix) HasWhole() bool {
	for row := m.first[Rows]; row < m.table.Rows(); row++ {
		for column := m.first[Columns]; column < m.table.Width; column++ {
			if isWhole(m.table.Cell(row, column)) {
				return true
			}
		}
	}
	return false
}

// Decimal returns a number as Table.Decimal does. Rows and columns count from 0, and leave out the labels.
func (m *Matrix) Decimal(row, column int) (string, error) {
	place := [2]int{m.first[Rows] + row, m.first[Columns] + column}
	decimal, err := m.table.Decimal(place[Rows], place[Columns])
	if text := m.table.Cell(place[Rows], place[Columns]); err != nil && (text == "" || isValue(text) && !isNumber(text)) {
		err = m.Fault(row, column, "is missing or not finite, and every entry must be a number")
	}
	return decimal, err
}

// Fault returns an error that quotes a number, with its file, line and column, before the cause.
func (m *Matrix) Fault(row, column int, cause string) error {
	row, column = m.first[Rows]+row, m.first[Columns]+column
	return m.table.errorAt(m.table.Line(row), "%.40q in column %d %s", m.table.Cell(row, column), column+1, cause)
}
