package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/omeganet/omeganet/internal/suggest"
)

// Series returns the column with the given name, or number from 1, and the name to report for it. If none is asked
// for it takes the only column of numbers that is no index or time, or the only row. Errors offer the flag --column.
func (t *Table) Series(wanted string) (values []float64, name string, err error) {
	if wanted == "" && t.Rows() == 1 {
		values, err = t.Floats()
		return values, "", err
	}
	column := 0
	if wanted != "" {
		column, err = t.columnNamed(wanted)
	} else if t.Width > 1 {
		column, err = t.onlySeries()
	}
	if err != nil {
		return nil, "", fmt.Errorf("%s: %w", t.file, err)
	}
	if last := t.Rows() - 1; last > 0 && t.isSummary(last) {
		return nil, "", t.errorAt(t.Line(last), "the row %.40q looks like a summary; remove it, or start it with # to skip it", t.Cell(last, 0))
	}
	if t.Width > 1 || t.Header != nil {
		name = t.Name(column)
	}
	values, err = t.floats(t.Rows(), func(row int) (int, int) { return row, column })
	return values, name, err
}

// isSummary reports whether a row, such as "Total", has a word where the row above has a number or a date.
func (t *Table) isSummary(row int) bool {
	counts := func(text string) bool { return isValue(text) || isDate(text) }
	return t.Width > 1 && counts(t.Cell(row-1, 0)) && !counts(t.Cell(row, 0))
}

func (t *Table) columnNamed(wanted string) (int, error) {
	column := slices.Index(t.Header, wanted)
	if column < 0 {
		column = slices.IndexFunc(t.Header, func(name string) bool { return strings.EqualFold(name, wanted) })
	}
	number, err := strconv.Atoi(wanted)
	isPlace := err == nil && number >= 1 && number <= t.Width
	switch {
	case isPlace:
		return number - 1, nil
	case column >= 0 && slices.Contains(t.Header[column+1:], t.Header[column]):
		return 0, fmt.Errorf("several columns are named %q; give --column a number", wanted)
	case column >= 0:
		return column, nil
	case err == nil || t.Header == nil:
		return 0, fmt.Errorf("there is no column %q; give --column a number from 1 to %d", wanted, t.Width)
	}
	return 0, suggest.Unknown("column", wanted, t.Header)
}

func (t *Table) onlySeries() (int, error) {
	var varying, rising, all []int
	for column := range t.Width {
		if !t.holdsNumbers(column) {
			continue
		}
		all = append(all, column)
		if !t.neverTurns(column) {
			varying = append(varying, column)
		} else if t.Header != nil && !namesAnIndex(t.Header[column]) {
			rising = append(rising, column)
		}
	}
	if len(varying) == 0 {
		varying = rising
	}
	if len(varying) == 1 {
		return varying[0], nil
	}
	var names []string
	for _, column := range all[:min(len(all), 12)] {
		names = append(names, t.Name(column))
	}
	if len(all) > len(names) {
		names = append(names, "…")
	}
	return 0, fmt.Errorf("it is not clear which column is the series; give --column a name or a number (these hold numbers: %s)", strings.Join(names, ", "))
}

func (t *Table) holdsNumbers(column int) bool {
	for row := range min(t.Rows(), sampleSize) {
		if isValue(t.Cell(row, column)) {
			return true
		}
	}
	return false
}

// neverTurns reports whether a column has numbers that only rise or only fall, as an index, a time or a constant does.
func (t *Table) neverTurns(column int) bool {
	var previous float64
	var seen, rose, fell bool
	for row := 0; row < t.Rows() && !(rose && fell); row++ {
		if value, err := t.Float(row, column); err == nil {
			rose, fell = rose || seen && value > previous, fell || seen && value < previous
			previous, seen = value, true
		} else if row >= sampleSize && !seen {
			break
		}
	}
	return seen && !(rose && fell)
}

func namesAnIndex(name string) bool {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
	return len(words) == 0 || slices.Contains(strings.Fields(
		"t i n k id idx index row no step time timestamp date day year sample iteration iter seconds epoch frame unnamed"), words[0])
}
