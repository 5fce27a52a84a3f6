package dot

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Limits on text, in characters and lines. What is left out is marked.
const (
	longestName  = 40
	longestLine  = 90
	captionWidth = 64
	noteWidth    = 90
	mostLines    = 8
)

// label returns a DOT value that shows some lines, and some details under them in smaller type.
func label(lines, details []string) string {
	if len(details) == 0 {
		return `"` + strings.Join(mapped(lines, escaped), `\n`) + `"`
	}
	// Rows of a table, because Graphviz sets the lines of one cell too close together.
	text := `<<table border="0" cellspacing="0" cellpadding="1">`
	for _, line := range lines {
		text += "<tr><td>" + escaped(line) + "</td></tr>"
	}
	for _, line := range details {
		text += fmt.Sprintf(`<tr><td><font point-size="%d" color="#444444">%s</font></td></tr>`, detailSize, escaped(line))
	}
	return text + "</table>>"
}

// escaped is right for quoted labels and for HTML-like ones, since Graphviz reads entities and
// backslashes in both. A character that cannot be seen is spelt out.
func escaped(line string) string {
	var text strings.Builder
	for _, r := range line {
		switch {
		case r == '\\':
			text.WriteString(`\\`)
		case strings.ContainsRune(`&<>"]`, r):
			fmt.Fprintf(&text, "&#%d;", r)
		case !strconv.IsGraphic(r):
			text.WriteString(`\` + strings.Trim(strconv.QuoteRune(r), "'"))
		default:
			text.WriteRune(r)
		}
	}
	return text.String()
}

func mapped[T any](items []T, write func(T) string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = write(item)
	}
	return texts
}

// braced writes a set.
func braced[T any](items []T, write func(T) string) string {
	return "{" + strings.Join(mapped(items, write), ", ") + "}"
}

// tableText writes the rows of a Muller table, of which only the first few may be shown.
func tableText[Row any](rows []Row, write func(Row) string) string {
	const mostRows = 6
	if len(rows) == 0 {
		return "an empty Muller table"
	}
	text := "Muller table {" + strings.Join(mapped(rows[:min(len(rows), mostRows)], write), ", ")
	if len(rows) > mostRows {
		text += fmt.Sprintf(" and %d more", len(rows)-mostRows)
	}
	return text + "}"
}

func abridged(text string, most int) string {
	if utf8.RuneCountInString(text) <= most {
		return text
	}
	// Names that were made by a program differ at their ends.
	runes := []rune(text)
	return string(runes[:most-most/3-1]) + "…" + string(runes[len(runes)-most/3:])
}

// fewLines keeps a label small.
func fewLines(lines []string) []string {
	var kept []string
	for i, line := range lines {
		if i == mostLines-1 && len(lines) > mostLines {
			return append(kept, fmt.Sprintf("… and %d more", len(lines)-i))
		}
		kept = append(kept, abridged(line, longestLine))
	}
	return kept
}

// wrapped breaks each paragraph at spaces, into a few lines of at most that width.
func wrapped(paragraphs []string, width int) (lines []string) {
	const linesEach = 4
	for _, paragraph := range paragraphs {
		rest := []rune(abridged(paragraph, linesEach*width))
		for len(rest) > width {
			cut := width
			for cut > 0 && rest[cut] != ' ' {
				cut--
			}
			if cut == 0 {
				lines, rest = append(lines, string(rest[:width])), rest[width:]
			} else {
				lines, rest = append(lines, string(rest[:cut])), rest[cut+1:]
			}
		}
		if len(rest) > 0 {
			lines = append(lines, string(rest))
		}
	}
	return lines
}

// typeset writes the connectives of a formula as a book does, and leaves quoted names alone.
func typeset(formula string) string {
	var text strings.Builder
	quoted, afterBackslash := false, false
	for _, r := range formula {
		if i := strings.IndexRune("!&|", r); i >= 0 && !quoted {
			r = []rune("¬∧∨")[i]
		}
		quoted = quoted != (r == '"' && !afterBackslash)
		afterBackslash = r == '\\' && !afterBackslash
		text.WriteRune(r)
	}
	return text.String()
}
