package table

import (
	"fmt"
	"slices"
	"strings"
)

// layout is the shape that most rows have.
type layout struct {
	separator byte
	// numeric says for each column whether it holds numbers.
	numeric []bool
}

const separators = " ,;\t|"

// sampleSize is the number of lines from which the layout is judged.
const sampleSize = 400

func (t *Table) findLayout() (layout, error) {
	var sample, heading []line
	for l := range t.eachLine {
		if l.comment {
			continue
		}
		if t.holdsValue(l) {
			sample = append(sample, l)
		} else if len(sample) == 0 {
			heading = append(heading, l)
		}
		if len(sample) == sampleSize {
			break
		}
	}
	if len(sample) == 0 {
		return layout{}, fmt.Errorf("%s: the file holds no numbers", t.file)
	}
	// The later half is past any titles.
	sample = sample[len(sample)/2:]
	for _, separator := range []byte{';', '\t', '|'} {
		// Tabs on some lines and spaces on others are just blanks.
		if separator == '\t' && slices.ContainsFunc(sample, func(l line) bool {
			return !strings.Contains(t.textOf(l.span), "\t") && t.onlyNumbers(l, ' ') > 1
		}) {
			continue
		}
		if shape := t.layoutWith(separator, sample); len(shape.numeric) > 1 && slices.Contains(shape.numeric, true) {
			return shape, nil
		}
	}
	spaced, commas := t.layoutWith(' ', sample), t.layoutWith(',', sample)
	if len(commas.numeric) == 1 || !slices.Contains(commas.numeric, true) {
		return t.oneColumnOr(spaced, sample), nil
	}
	// Commas part cells unless they all stand within numbers.
	for _, l := range sample {
		for _, cell := range t.split(nil, l.span, ' ') {
			if text := strings.TrimRight(t.textOf(cell), ";"); strings.Contains(text, ",") && (!isNumber(text) || strings.Contains(text, ".") || strings.Count(text, ",") > 1) {
				return commas, nil
			}
		}
	}
	if len(spaced.numeric) > 1 {
		return spaced, nil
	}
	switch t.markOfPairs(sample, heading) {
	case Comma:
		t.mark = Comma
		return t.oneColumnOr(spaced, sample), nil
	case Point:
		return commas, nil
	}
	return layout{}, t.errorAt(sample[0].number, "%q may be one number or two columns; give --decimal comma for one, or --decimal point for two", t.textOf(sample[0].span))
}

// oneColumnOr allows for a single column whose lines end in a separator.
func (t *Table) oneColumnOr(spaced layout, sample []line) layout {
	text := strings.TrimSpace(t.textOf(sample[0].span))
	if last := text[len(text)-1]; last == ';' || last == ',' {
		return t.layoutWith(last, sample)
	}
	return spaced
}

// markOfPairs judges lines such as 12,5.
func (t *Table) markOfPairs(sample, heading []line) Mark {
	if t.markGiven {
		return t.mark
	}
	if len(heading) > 0 && len(t.split(nil, heading[len(heading)-1].span, ',')) == 2 {
		return Point
	}
	for _, l := range sample {
		// Nobody writes the whole numbers −0 or 05.
		whole, fraction, _ := strings.Cut(strings.TrimSpace(t.textOf(l.span)), ",")
		if whole == "-0" || len(fraction) > 1 && fraction[0] == '0' && (len(fraction) != 3 || whole == "0") {
			return Comma
		}
	}
	return t.convention
}

func (t *Table) holdsValue(l line) bool {
	return slices.ContainsFunc([]byte(separators), func(separator byte) bool {
		return slices.ContainsFunc(t.split(nil, l.span, separator), func(cell span) bool { return isValue(t.textOf(cell)) })
	})
}

// onlyNumbers is the number of cells in a line if all of them are numbers, and otherwise 0.
func (t *Table) onlyNumbers(l line, separator byte) int {
	cells := t.split(nil, l.span, separator)
	if slices.ContainsFunc(cells, func(cell span) bool { return !isNumber(t.textOf(cell)) }) {
		return 0
	}
	return len(cells)
}

// layoutWith takes the commonest width, and calls a column numeric if most of its filled cells are.
func (t *Table) layoutWith(separator byte, sample []line) layout {
	rowsOfWidth, width := map[int]int{}, 1
	var votes []int
	for _, l := range sample {
		cells := t.split(nil, l.span, separator)
		rowsOfWidth[len(cells)]++
		if len(cells) > 0 && rowsOfWidth[len(cells)] > rowsOfWidth[width] {
			width = len(cells)
		}
		votes = append(votes, make([]int, max(0, len(cells)-len(votes)))...)
		for column, cell := range cells {
			if text := t.textOf(cell); isValue(text) {
				votes[column]++
			} else if text != "" {
				votes[column]--
			}
		}
	}
	shape := layout{separator, make([]bool, width)}
	for column := range min(width, len(votes)) {
		shape.numeric[column] = votes[column] > 0
	}
	return shape
}
