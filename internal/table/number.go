package table

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Mark is the sign between a number's whole part and its fraction.
type Mark byte

// The marks. Unknown leaves it to the file.
const (
	Unknown Mark = 0
	Point   Mark = '.'
	Comma   Mark = ','
)

// ParseMark reads the value of the flag --decimal, which may be empty.
func ParseMark(name string) (Mark, error) {
	switch name {
	case "":
		return Unknown, nil
	case "point", ".":
		return Point, nil
	case "comma", ",":
		return Comma, nil
	}
	return Unknown, fmt.Errorf("--decimal must be point or comma, not %q", name)
}

func (m Mark) other() Mark { return Point + Comma - m }

// plain reports whether text is a decimal such as -1.5e-3.
func plain(text string) bool {
	digits := func() (count int) {
		for count < len(text) && text[count]-'0' <= 9 {
			count++
		}
		text = text[count:]
		return count
	}
	take := func(a, b byte) bool {
		found := text != "" && (text[0] == a || text[0] == b)
		if found {
			text = text[1:]
		}
		return found
	}
	take('+', '-')
	count := digits()
	if take('.', '.') {
		count += digits()
	}
	if take('e', 'E') {
		take('+', '-')
		count = min(count, digits())
	}
	return count > 0 && text == ""
}

// respell writes a number that has the given mark as a plain decimal. It takes a typographic minus, Fortran's D for
// the exponent, and digits grouped in threes.
func respell(text string, mark Mark) (decimal string, ok bool) {
	if mark == Point && plain(text) {
		return text, true
	}
	if strings.HasSuffix(text, ",") {
		return "", false
	}
	text = strings.Map(func(r rune) rune {
		switch r {
		case rune(mark):
			return '.'
		case rune(mark.other()), ' ', '\u00a0', '\u202f', '\'', '’':
			return '_'
		case '−':
			return '-'
		case 'D', 'd':
			return 'e'
		}
		return r
	}, text)
	if whole, _, _ := strings.Cut(text, "."); strings.Contains(whole, "_") {
		groups := strings.Split(strings.TrimLeft(whole, "+-"), "_")
		if first := groups[0]; first == "" || first[0] == '0' || len(first) > 3 || slices.ContainsFunc(groups[1:], func(g string) bool { return len(g) != 3 }) {
			return "", false
		}
		text = strings.Replace(text, "_", "", len(groups)-1)
	}
	return text, plain(text)
}

func isNumber(text string) bool {
	_, withPoint := respell(text, Point)
	if withPoint {
		return true
	}
	_, withComma := respell(text, Comma)
	return withComma
}

// isValue reports whether text is a number or stands where one should be.
func isValue(text string) bool {
	return isNumber(text) || isSpreadsheetError(text) ||
		slices.Contains([]string{"nan", "na", "n/a", "null", "none", "inf", "infinity"}, strings.ToLower(strings.TrimLeft(text, "+-")))
}

func isSpreadsheetError(text string) bool {
	return slices.ContainsFunc([]string{"#N/A", "#DIV/0!", "#NUM!", "#VALUE!", "#REF!", "#NAME?"}, func(e string) bool { return strings.HasPrefix(text, e) })
}

// isDamagedNumber reports whether text, such as "~0.5" or "0.5x", is more likely a faulty value than a name.
func isDamagedNumber(text string) bool {
	return strings.ContainsFunc(text, unicode.IsDigit) && !strings.ContainsFunc(text, unicode.IsLetter) ||
		strings.ContainsAny(text, ".,") && isNumber(strings.TrimRightFunc(text, unicode.IsLetter))
}

func isDate(text string) bool {
	return len(text) >= 5 && strings.Trim(text, "0123456789-/.: TZ+") == ""
}

// findMark takes the mark of the first number that reads only one way. If there is none it is a point, unless some
// number such as 1,234 leaves it Unknown.
func (t *Table) findMark() Mark {
	mark := Point
	for _, cell := range t.cells {
		text := t.textOf(cell)
		if !strings.ContainsAny(text, ".,") {
			continue
		}
		_, withPoint := respell(text, Point)
		_, withComma := respell(text, Comma)
		switch {
		case withPoint && !withComma:
			return Point
		case withComma && !withPoint:
			return Comma
		case withComma && strings.Contains(text, ","):
			mark = Unknown
		}
	}
	return mark
}

// Decimal returns a cell as a plain decimal such as -1.5e-3, with all its digits. Its exponent may be of any size.
func (t *Table) Decimal(row, column int) (string, error) {
	text := t.Cell(row, column)
	if t.mark == Point && plain(text) {
		return text, nil
	}
	mark := t.mark
	if mark == Unknown {
		mark = Point
	}
	decimal, ok := respell(text, mark)
	var fault string
	switch doubtful := t.mark == Unknown && strings.Contains(text, ",") || t.mark == Comma && plain(text) && strings.Contains(text, "."); {
	case ok && doubtful && !t.markGiven:
		fault = "is ambiguous; give --decimal comma or --decimal point"
	case ok:
		return decimal, nil
	case isNumber(text):
		fault = "does not have the decimal mark " + strconv.QuoteRune(rune(mark)) + "; use one mark throughout"
	case text == "" || isValue(text):
		fault = "is a missing or infinite value; fill it in or remove the row"
	default:
		fault = "is not a number; mend it, or start the line with # to skip it"
	}
	return "", t.errorAt(t.Line(row), "%.40q in column %s %s", text, t.Name(column), fault)
}

// Float returns a cell as the nearest float, which is finite.
func (t *Table) Float(row, column int) (float64, error) {
	decimal, err := t.Decimal(row, column)
	if err != nil {
		return 0, err
	}
	value, _ := strconv.ParseFloat(decimal, 64)
	if math.IsInf(value, 0) {
		return 0, t.errorAt(t.Line(row), "%.40q in column %s is too large", decimal, t.Name(column))
	}
	return value, nil
}

// Floats returns every cell, row by row.
func (t *Table) Floats() ([]float64, error) {
	return t.floats(len(t.cells), func(i int) (row, column int) { return i / t.Width, i % t.Width })
}

func (t *Table) floats(count int, place func(i int) (row, column int)) (values []float64, err error) {
	values = make([]float64, count)
	for i := range values {
		if values[i], err = t.Float(place(i)); err != nil {
			return nil, err
		}
	}
	return values, nil
}
