package picture

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// terminal gives each stretch of time pitch characters.
type terminal struct {
	timeline
	pitch int
}

// line is a row of characters over time.
type line struct{ label, body string }

// line puts what glyph returns at the start of each stretch. It is at most pitch characters.
func (t terminal) line(label string, glyph func(from, to int) string) []line {
	var body strings.Builder
	for from, to := range t.stretches {
		fmt.Fprintf(&body, "%-*s", t.pitch, glyph(from, to))
	}
	return []line{{label, body.String()}}
}

// column returns where a time's stretch begins.
func (t terminal) column(time int) int { return time / t.stride * t.pitch }

func (t terminal) axis() string {
	axis := ""
	every := roundStep(float64(t.stride*(len(strconv.Itoa(t.steps))+1)) / float64(t.pitch))
	for time := 0; time <= t.steps; time += every {
		if label := strconv.Itoa(time); time == 0 || t.column(time)+len(label) <= t.column(t.steps)+t.pitch {
			axis = fmt.Sprintf("%-*s%s", t.column(time), axis, label)
		}
	}
	return axis
}

// Text draws the figure for a terminal of that many columns, or of 40 if it has fewer. It uses no colour.
func (f *Figure) Text(width int) string {
	width = max(width, 40)
	labels, remarks := 7, 0
	for _, p := range f.panels {
		for _, r := range p.rows {
			labels = max(labels, utf8.RuneCountInString(shortened(cmp.Or(r.label, r.group), width/5)))
			remarks = max(remarks, utf8.RuneCountInString(shortened(r.remark, width/5)))
		}
	}
	room := width - labels - remarks - 3
	t := terminal{timelineOf(f.steps, room), min(max(room/(f.steps+1), 1), 3)}
	var text strings.Builder
	paragraph := func(words string) {
		for _, line := range wrapped(words, func(line string) bool { return utf8.RuneCountInString(line) <= width }) {
			text.WriteString(line + "\n")
		}
	}
	put := func(label, body, remark string) {
		line := fmt.Sprintf("%*s  %-*s %s", labels, shortened(label, labels), t.column(f.steps)+t.pitch, body, shortened(remark, remarks))
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	paragraph(shortened(f.title, 200))
	for _, p := range f.panels {
		if text.Len() > 0 {
			text.WriteString("\n")
		}
		paragraph(p.heading)
		paragraph(p.verdict)
		put("time", t.axis(), "")
		for _, r := range p.rows {
			for i, line := range r.plot.lines(t) {
				if i > 0 {
					r.label, r.remark = "", ""
				}
				put(cmp.Or(line.label, r.label), line.body, r.remark)
			}
		}
		if f.mark != nil {
			put("", strings.Repeat(" ", t.column(f.mark.Step))+"^", "")
			paragraph("^ " + f.mark.words())
		}
		for _, note := range p.notes {
			paragraph(note)
		}
	}
	if t.stride > 1 {
		paragraph(fmt.Sprintf("Each column sums up %d steps; ':' stands for some of them.", t.stride))
	}
	return text.String()
}
