package picture

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet/internal/chart/canvas"
)

// Lengths are in points.
const (
	pageWidth, margin   = 720, 14
	plotLeft, plotRight = 142, 624
	maxPitch            = 36
	// maxStretches bounds the size of a file: a longer run is summed up over stretches of several steps.
	maxStretches = 401

	titleSize, textSize, labelSize, smallSize = 15, 12, 11, 9
)

// The hues are Okabe and Ito's.
const (
	black, grey, faint, pale, white = 0x000000, 0x555555, 0xb8b8b8, 0xeeeeee, 0xffffff
	blue, vermilion, green          = 0x0072b2, 0xc44f00, 0x007d5b
	highlight                       = 0xfbe3b8
)

func filled(colour uint32) canvas.Pen { return canvas.Pen{Fill: canvas.RGB(colour)} }

func stroked(colour uint32, width float64, dashes ...float64) canvas.Pen {
	return canvas.Pen{Stroke: canvas.RGB(colour), Width: width, Dashes: dashes}
}

// plot is something over time.
type plot interface {
	height() float64
	draw(s *sheet, top float64)
	// lines draws it in characters. The first line takes the row's label unless it has its own.
	lines(t terminal) []line
}

// timeline cuts the times 0 to steps into stretches of stride times.
type timeline struct{ steps, stride int }

func timelineOf(steps, mostStretches int) timeline {
	return timeline{steps, steps/mostStretches + 1}
}

// stretches yields each stretch's first time, and the time after its last.
func (l timeline) stretches(yield func(from, to int) bool) {
	for from := 0; from <= l.steps && yield(from, min(from+l.stride, l.steps+1)); from += l.stride {
	}
}

// during returns as much of a series as lies in a stretch.
func during[T any](series []T, from, to int) []T {
	return series[min(from, len(series)):min(to, len(series))]
}

// roundStep returns the least of 1, 2, 5, 10, 20, … that is no less than a number.
func roundStep(least float64) int {
	for power := 1; ; power *= 10 {
		for _, factor := range [...]int{1, 2, 5} {
			if float64(factor*power) >= least {
				return factor * power
			}
		}
	}
}

// sheet is a canvas with a place for each time.
type sheet struct {
	canvas.Canvas
	timeline
	sans  *canvas.Typeface
	pitch float64
}

// edge returns where a time's column begins.
func (s *sheet) edge(t int) float64 { return plotLeft + s.pitch*float64(t) }

func (s *sheet) centre(t int) float64 { return s.edge(t) + s.pitch/2 }

func (s *sheet) right() float64 { return s.edge(s.steps + 1) }

// roomy reports whether each time can have a shape of its own.
func (s *sheet) roomy() bool { return s.pitch >= 5 }

func (s *sheet) line(x1, y1, x2, y2 float64, pen canvas.Pen) {
	s.Path([]canvas.Position{canvas.At(x1, y1), canvas.At(x2, y2)}, pen)
}

func (s *sheet) box(left, top, right, bottom float64, pen canvas.Pen) {
	corners := canvas.Box(left, top, right, bottom)
	if pen.Fill.A == 0 {
		corners = append(corners, corners[:2]...)
	}
	s.Path(corners, pen)
}

// The share of a text that lies before its position.
const leftAligned, centred, rightAligned = 0, 0.5, 1

// write puts a text with the middle of its height at y.
func (s *sheet) write(text string, x, y, size, alignment float64, colour uint32) {
	text = visible(text)
	if text != "" {
		s.Text(text, canvas.At(x-alignment*s.sans.Width(text, size), y+size/3), canvas.Lettering{Size: size, Colour: colour})
	}
}

// fitted cuts a text to a length.
func (s *sheet) fitted(text string, size, room float64) string {
	for most := 64; most > 1; most-- {
		if cut := shortened(text, most); s.sans.Width(cut, size) <= room {
			return cut
		}
	}
	return ""
}

// paragraph writes across the page, and returns where it ends.
func (s *sheet) paragraph(text string, top, size float64, colour uint32) float64 {
	for _, line := range wrapped(text, func(line string) bool { return s.sans.Width(line, size) <= pageWidth-2*margin }) {
		s.write(line, margin, top+size*0.65, size, leftAligned, colour)
		top += size * 1.35
	}
	return top
}

// nothing is a canvas that keeps nothing.
type nothing struct{}

func (nothing) Path([]canvas.Position, canvas.Pen)             {}
func (nothing) Circle(canvas.Position, float64, canvas.Pen)    {}
func (nothing) Text(string, canvas.Position, canvas.Lettering) {}
func (nothing) File() ([]byte, error)                          { return nil, nil }

func (f *Figure) newSheet() (*sheet, error) {
	sans, err := canvas.NewTypeface(titleSize, textSize, labelSize, smallSize)
	return &sheet{nothing{}, timelineOf(f.steps, maxStretches), sans, min(maxPitch, (plotRight-plotLeft)/float64(f.steps+1))}, err
}

func (f *Figure) measure() error {
	s, err := f.newSheet()
	if err == nil {
		f.columns = f.draw(s)
	}
	return err
}

func (f *Figure) render(format canvas.Format) ([]byte, error) {
	s, err := f.newSheet()
	if err != nil {
		return nil, err
	}
	var headings, description []string
	for _, p := range f.panels {
		headings = append(headings, p.heading)
		description = append(append(description, p.heading+", from t = 0 to "+strconv.Itoa(f.steps)+".", p.verdict), p.notes...)
	}
	if f.mark != nil {
		description = append(description, f.mark.words()+".")
	}
	s.Canvas = format(canvas.Page{
		Width: pageWidth, Height: f.columns.Height, Typeface: s.sans,
		Title: brief(cmp.Or(f.title, strings.Join(headings, ", above "))), Description: visible(strings.Join(description, " ")),
	})
	s.box(0, 0, pageWidth, f.columns.Height, filled(white))
	f.draw(s)
	return s.File()
}

func (m *Mark) words() string {
	if m.Output == "" {
		return "the runs part at t = " + strconv.Itoa(m.Step)
	}
	return shortened(m.Output, 24) + " first differs at t = " + strconv.Itoa(m.Step)
}

func (f *Figure) draw(s *sheet) Columns {
	columns := Columns{Steps: f.steps, Left: plotLeft, Pitch: s.pitch, Width: pageWidth}
	y := s.paragraph(shortened(f.title, 200), margin, titleSize, black)
	for i, p := range f.panels {
		if y > margin {
			s.line(margin, y+7, pageWidth-margin, y+7, stroked(faint, 0.75))
			y += 16
		}
		y = s.paragraph(p.verdict, s.paragraph(p.heading, y, titleSize, black), textSize, black) + 8
		if f.mark != nil {
			y = s.markHeading(f.mark.on(i), y)
		}
		if i == 0 {
			columns.Top = y
		}
		columns.Bottom = s.rows(p.rows, f.mark.on(i), y) + 3
		y = s.axis(columns.Bottom)
		for _, note := range p.notes {
			y = s.paragraph(note, y, labelSize, grey)
		}
	}
	if s.stride > 1 {
		y = s.paragraph("Each column sums up "+strconv.Itoa(s.stride)+" steps; a taller spike means more firing.", y, labelSize, grey)
	}
	columns.Height = math.Ceil(y + margin - 4)
	return columns
}

func (s *sheet) markHeading(mark *Mark, top float64) float64 {
	x, half := s.centre(mark.Step), s.sans.Width(mark.words(), labelSize)/2
	s.write(mark.words(), min(max(x, margin+half), pageWidth-margin-half), top+4, labelSize, centred, black)
	s.Path([]canvas.Position{canvas.At(x-4, top+11), canvas.At(x+4, top+11), canvas.At(x, top+17)}, filled(black))
	return top + 19
}

// rows draws the backgrounds, and then the rows over them. It returns where they end.
func (s *sheet) rows(rows []row, mark *Mark, top float64) float64 {
	const groupGap = 9
	tops, y := make([]float64, len(rows)), top
	for i, r := range rows {
		if i > 0 && r.group != rows[i-1].group {
			y += groupGap
		}
		tops[i], y = y, y+r.plot.height()
		if r.transient > 0 {
			s.box(plotLeft, tops[i]-0.25, s.edge(min(r.transient, s.steps+1)), y+0.25, filled(pale))
		}
	}
	if mark != nil {
		x, half := s.centre(mark.Step), max(s.pitch/2-1, 1.5)
		s.box(x-half, top, x+half, y, filled(highlight))
	}
	for i, r := range rows {
		height, room := r.plot.height(), float64(plotLeft-margin-20)
		middle, size := tops[i]+height/2, float64(labelSize)
		if height < 12 || s.sans.Width(r.label, size) > room-40 {
			size = smallSize
		}
		if i == 0 || r.group != rows[i-1].group {
			s.write(s.fitted(r.group, smallSize, room-16), margin, middle, smallSize, leftAligned, grey)
			room -= s.sans.Width(r.group, smallSize) + 4
		}
		s.write(s.fitted(r.label, size, room), plotLeft-20, middle, size, rightAligned, black)
		s.remark(r.remark, middle)
		r.plot.draw(s, tops[i])
		if mark != nil && r.group == outputGroup && r.label == mark.Output {
			x, half := s.centre(mark.Step), max(s.pitch/2-1, 3)
			s.box(x-half, tops[i], x+half, tops[i]+height, stroked(black, 1))
		}
	}
	return y
}

func (s *sheet) remark(text string, y float64) {
	s.write(s.fitted(text, smallSize, pageWidth-8-s.right()-6), s.right()+6, y, smallSize, leftAligned, black)
}

func (s *sheet) axis(y float64) float64 {
	pen := stroked(black, 0.5)
	s.line(plotLeft, y, s.right(), y, pen)
	s.write("time t", plotLeft-20, y+10, smallSize, rightAligned, grey)
	every := roundStep((s.sans.Width(strconv.Itoa(s.steps), smallSize) + 10) / s.pitch)
	for t := 0; t <= s.steps; t += every {
		s.line(s.centre(t), y, s.centre(t), y+3, pen)
		s.write(strconv.Itoa(t), s.centre(t), y+10, smallSize, centred, black)
	}
	return y + 22
}
