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

// axis labels the times that lie in some columns.
func (t terminal) axis(from, to int) string {
	axis := ""
	every := roundStep(float64(t.stride*(len(strconv.Itoa(t.steps))+1)) / float64(t.pitch))
	for time := 0; time <= t.steps; time += every {
		if label := strconv.Itoa(time); t.column(time) >= from && t.column(time)+len(label) <= to {
			axis = fmt.Sprintf("%-*s%s", t.column(time)-from, axis, label)
		}
	}
	return axis
}

// maxBlocks is how often a raster is continued beneath itself, before its steps are summed up instead.
const maxBlocks = 4

// screen is text in three columns: labels, bodies and remarks.
type screen struct {
	strings.Builder
	terminal
	width, labels, bodies, remarks int
}

func (f *Figure) newScreen(width int) *screen {
	s := &screen{width: width, labels: len("pattern")}
	for _, p := range f.panels {
		for _, r := range p.rows {
			s.labels = max(s.labels, utf8.RuneCountInString(shortened(cmp.Or(r.label, r.group), width/5)))
			s.remarks = max(s.remarks, utf8.RuneCountInString(shortened(r.remark, width/5)))
		}
	}
	room, times := width-s.labels-s.remarks-3, f.steps+1
	s.terminal = terminal{timelineOf(f.steps, room), min(max(room/times, 1), 3)}
	s.bodies = s.column(f.steps) + s.pitch
	if blocks := s.stride; blocks > 1 && blocks <= maxBlocks {
		s.stride, s.bodies = 1, (times+blocks-1)/blocks
	}
	return s
}

func (s *screen) paragraph(text string) {
	for _, line := range wrapped(text, func(line string) bool { return utf8.RuneCountInString(line) <= s.width }) {
		s.WriteString(line + "\n")
	}
}

func (s *screen) put(label, body, remark string) {
	line := fmt.Sprintf("%*s  %-*s %s", s.labels, shortened(label, s.labels), s.bodies, body, shortened(remark, s.remarks))
	s.WriteString(strings.TrimRight(line, " ") + "\n")
}

// block writes as much of the rows as fits, from a column on.
func (s *screen) block(rows []row, mark *Mark, from int) {
	to := from + s.bodies
	s.put("time", s.axis(from, min(to, s.column(s.steps)+s.pitch)), "")
	for _, r := range rows {
		for _, line := range r.plot.lines(s.terminal) {
			s.put(cmp.Or(line.label, r.label), string(during([]rune(line.body), from, to)), r.remark)
		}
	}
	if mark != nil && from <= s.column(mark.Step) && s.column(mark.Step) < to {
		s.put("", strings.Repeat(" ", s.column(mark.Step)-from)+"^", "")
		s.paragraph("^ " + mark.words())
	}
}

// Text draws the figure for a terminal of that many columns, or of 40 if it has fewer. It uses no colour.
func (f *Figure) Text(width int) string {
	s := f.newScreen(max(width, 40))
	s.paragraph(shortened(f.title, 200))
	for i, p := range f.panels {
		if s.Len() > 0 {
			s.WriteString("\n")
		}
		s.paragraph(p.heading)
		s.paragraph(p.verdict)
		for from := 0; from <= s.column(f.steps); from += s.bodies {
			if from > 0 {
				s.WriteString("\n")
			}
			s.block(p.rows, f.mark.on(i), from)
		}
		for _, note := range p.notes {
			s.paragraph(note)
		}
	}
	if s.stride > 1 {
		s.paragraph(fmt.Sprintf("Each column sums up %d steps; ':' stands for some of them.", s.stride))
	}
	return s.String()
}
