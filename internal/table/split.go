package table

import "strings"

// line is a line that is not blank. The span of a comment leaves out its sign.
type line struct {
	span
	number  int
	comment bool
}

// eachLine takes LF, CRLF or CR for the end of a line.
func (t *Table) eachLine(yield func(line) bool) {
	end := "\n"
	if !strings.Contains(t.text, end) {
		end = "\r"
	}
	at, number := 0, 0
	for text := range strings.SplitSeq(t.text, end) {
		from := at
		at, number = at+len(text)+1, number+1
		content := strings.TrimSpace(text)
		if content == "" {
			continue
		}
		l := line{span: span{int32(from), int32(from + len(strings.TrimRight(text, "\r")))}, number: number}
		// A spreadsheet's error, such as #N/A, is a missing value and no comment.
		if (content[0] == '#' || content[0] == '%' || strings.HasPrefix(content, "//")) && !isSpreadsheetError(content) {
			l.comment, l.from = true, l.to-int32(len(strings.TrimLeft(t.textOf(l.span), "#%/ \t")))
		}
		if !yield(l) {
			return
		}
	}
}

// split appends the cells of a line, less any empty ones or comment at its end. The separator ' ' stands for any run
// of blanks. It gives spans, which encoding/csv cannot, so that no cell is copied.
func (t *Table) split(cells []span, l span, separator byte) []span {
	blank := func(c byte) bool { return c == ' ' || c == '\t' && separator != '\t' }
	for at := l.from; at < l.to; at++ {
		for at < l.to && blank(t.text[at]) {
			at++
		}
		from, quoted := at, false
		for ; at < l.to; at++ {
			c := t.text[at]
			if c == '"' && t.text[from] == '"' {
				quoted = !quoted
			} else if !quoted && (c == separator || separator == ' ' && c == '\t') {
				break
			} else if !quoted && c == '#' && at > l.from && blank(t.text[at-1]) && (at+1 == l.to || blank(t.text[at+1])) {
				l.to = at
				break
			}
		}
		cells = append(cells, t.trim(span{from, at}))
	}
	for len(cells) > 0 && cells[len(cells)-1].from == cells[len(cells)-1].to {
		cells = cells[:len(cells)-1]
	}
	return cells
}

func (t *Table) trim(s span) span {
	text := strings.TrimSpace(t.textOf(s))
	if n := len(text); n > 1 && text[0] == text[n-1] && (text[0] == '"' || text[0] == '\'') {
		text = strings.TrimSpace(text[1 : n-1])
	}
	if len(text) == int(s.to-s.from) {
		return s
	}
	from := s.from + int32(strings.Index(t.textOf(s), text))
	return span{from, from + int32(len(text))}
}
