package picture

import (
	"math"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet/internal/chart/canvas"
)

const (
	// nearMiss is how close to its threshold a value must come to need a closeUp.
	nearMiss = 0.01
	// roundingNoise is the distance below which floating point cannot tell a near miss from a hit.
	roundingNoise = 1e-13
)

// closeUp magnifies the neighbourhood of an output's threshold, where a curve cannot show which side a value is on.
type closeUp struct {
	// gaps has the value less the threshold, roughly, at each time that a step follows.
	gaps []float64
	// reaches is exact: it is the output one step later.
	reaches []bool
	// radius is the widest gap that is shown.
	radius float64
}

// narrowest returns the least gap that is a near miss, among the times that reach the threshold or among all.
func (c *closeUp) narrowest(reachingOnly bool) (gap float64, found bool) {
	gap = nearMiss
	for t := range c.gaps {
		if size := math.Abs(c.gaps[t]); size > roundingNoise && size < gap && (c.reaches[t] || !reachingOnly) {
			gap, found = size, true
		}
	}
	return gap, found
}

// shareMagnification gives the close-ups one scale, at which the narrowest crossing can be seen. One that needs
// a wider view keeps it.
func shareMagnification(panels []*panel) {
	var all []*closeUp
	radius := 2 * nearMiss
	for _, p := range panels {
		for _, r := range p.rows {
			if c, ok := r.plot.(*closeUp); ok {
				all = append(all, c)
				if gap, found := c.narrowest(true); found {
					radius = min(radius, 9*gap)
				}
			}
		}
	}
	for _, c := range all {
		c.radius = max(c.radius, radius)
	}
}

func (*closeUp) height() float64 { return 72 }

func (c *closeUp) draw(s *sheet, top float64) {
	middle, reach := top+c.height()/2, c.height()/2-7
	s.box(plotLeft, top+2, s.right(), top+c.height()-2, stroked(faint, 0.4))
	s.line(plotLeft, middle, s.right(), middle, stroked(vermilion, 1, 4, 2.5))
	s.remark(signed(c.radius, true), middle-reach)
	s.remark(signed(c.radius, false), middle+reach)
	free := 0.0 // where the last label ends
	for from, to := range s.stretches {
		for _, side := range [...]bool{false, true} {
			t, found := c.nearest(from, to, side)
			if !found {
				continue
			}
			// A dot stands wholly on its own side of the line, however small the gap.
			x, radius := s.centre(t), min(3, max(s.pitch/2.5, 1))
			offset := radius + 0.8 + (reach-radius)*math.Abs(c.gaps[t])/c.radius
			y, labelY, pen := middle+offset, middle+offset+10, canvas.Pen{Stroke: canvas.RGB(green), Fill: canvas.RGB(white), Width: radius / 2.5}
			if side {
				y, labelY, pen.Fill = middle-offset, middle-offset-10, canvas.RGB(green)
			}
			if offset > reach-10 {
				labelY = 2*y - labelY
			}
			s.Circle(canvas.At(x, y), radius, pen)
			label := signed(c.gaps[t], side)
			half := s.sans.Width(label, smallSize) / 2
			x = min(x, s.right()-half-1)
			if s.roomy() && math.Abs(c.gaps[t]) > roundingNoise && x-half > free {
				s.write(label, x, labelY, smallSize, centred, black)
				free = x + half + 2
			}
		}
	}
}

// nearest returns the time of a stretch that is closest to the threshold on one side, if any is within the radius.
func (c *closeUp) nearest(from, to int, reaches bool) (time int, found bool) {
	least := c.radius
	for i, gap := range during(c.gaps, from, to) {
		if c.reaches[from+i] == reaches && math.Abs(gap) <= least {
			time, least, found = from+i, math.Abs(gap), true
		}
	}
	return time, found
}

// signed writes the size of a gap with the sign of its side.
func signed(gap float64, reaches bool) string {
	text := strconv.FormatFloat(math.Abs(gap), 'g', 2, 64)
	text = strings.Replace(text, "e-0", "e-", 1)
	if !reaches {
		return "−" + text
	}
	return "+" + text
}

func (c *closeUp) lines(t terminal) []line {
	return t.line("", func(from, to int) string {
		if _, found := c.nearest(from, to, true); found {
			return "●"
		}
		if _, found := c.nearest(from, to, false); found {
			return "○"
		}
		return ""
	})
}
