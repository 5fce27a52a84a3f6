package picture

import (
	"math"
	"strconv"

	"github.com/omeganet/omeganet/internal/chart/canvas"
)

// extremes returns the least and the greatest of some values, leaving out NaN, which stands for no value.
func extremes(values []float64) (low, high float64, found bool) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, value := range values {
		if !math.IsNaN(value) {
			low, high = min(low, value), max(high, value)
		}
	}
	return low, high, low <= high
}

func mean(values []float64) float64 {
	sum, count := 0.0, 0.0
	for _, value := range values {
		if !math.IsNaN(value) {
			sum, count = sum+value, count+1
		}
	}
	return sum / count
}

// levelGlyph shows a value from 0 to 1 by its height.
func levelGlyph(value float64) string {
	switch {
	case math.IsNaN(value):
		return ""
	case value <= 0:
		return "·"
	}
	return string('▁' + rune(min(value*8, 7)))
}

// curve is a number from 0 to top.
type curve struct {
	values []float64
	top    float64
	// counts says that the values are whole numbers, each of which holds until the next.
	counts bool
	// level is drawn as a dashed line, if it is above 0.
	level     float64
	levelText string
}

// sigmoidCurve scales to 1, unless that would flatten the values.
func sigmoidCurve(values []float64) curve {
	c := curve{values: values, top: 1}
	if _, high, _ := extremes(values); high > roundingNoise && high < 0.05 {
		c.top = high
	}
	return c
}

func countCurve(counts []int) curve {
	c := curve{top: 1, counts: true}
	for _, count := range counts {
		c.values, c.top = append(c.values, float64(count)), max(c.top, float64(count))
	}
	return c
}

func (curve) height() float64 { return 54 }

func (c curve) draw(s *sheet, top float64) {
	y := func(value float64) float64 { return top + c.height() - 6 - (c.height()-18)*min(value/c.top, 1) }
	for _, value := range [...]float64{0, c.top} {
		s.line(plotLeft, y(value), s.right(), y(value), stroked(faint, 0.4))
		s.write(c.tick(value), plotLeft-3, y(value), smallSize, rightAligned, grey)
	}
	var highs, lows []canvas.Position
	for from, to := range s.stretches {
		if low, high, found := extremes(during(c.values, from, to)); found && c.counts {
			highs = append(highs, canvas.At(s.edge(from), y(high)), canvas.At(s.edge(to), y(high)))
		} else if x := (s.edge(from) + s.edge(to)) / 2; found {
			highs, lows = append(highs, canvas.At(x, y(high))), append(lows, canvas.At(x, y(low)))
		}
	}
	if len(highs) == 0 {
		return
	}
	pen := stroked(green, 1.2)
	if s.stride > 1 && !c.counts {
		for i := range lows {
			highs = append(highs, lows[len(lows)-1-i])
		}
		pen.Fill, pen.Width = canvas.RGB(0x9fd3c2), 0.6
	}
	s.Path(highs, pen)
	if c.level > 0 && c.level <= c.top {
		s.line(plotLeft, y(c.level), s.right(), y(c.level), stroked(vermilion, 1, 4, 2.5))
		s.remark(c.levelText, y(c.level))
	}
	for t, value := range c.values {
		switch {
		case !s.roomy() || math.IsNaN(value):
		case !c.counts:
			s.Circle(canvas.At(s.centre(t), y(value)), min(2.2, s.pitch/3), filled(green))
		case t > 0 && value != c.values[t-1] && s.sans.Width(c.tick(c.top), smallSize)+3 < s.pitch:
			s.write(c.tick(value), s.centre(t), y(value)-6, smallSize, centred, black)
		}
	}
}

func (c curve) tick(value float64) string {
	if c.counts {
		return strconv.Itoa(int(value))
	}
	return strconv.FormatFloat(value, 'g', 2, 64)
}

func (c curve) lines(t terminal) []line {
	return t.line("", func(from, to int) string {
		values := during(c.values, from, to)
		if c.counts && len(values) > 0 && len(c.tick(c.top)) < max(t.pitch, 2) {
			return c.tick(values[len(values)-1])
		}
		return levelGlyph(mean(values) / c.top)
	})
}

// shades is a row of a heat map: a number from 0, which is white, to 1.
type shades []float64

func (shades) height() float64 { return 10 }

func (p shades) draw(s *sheet, top float64) {
	const levels = 16
	shade := func(from, to int) uint32 {
		value := mean(during(p, from, to))
		if !(value > 0) {
			return white
		}
		lightness := 1 - math.Ceil(min(value, 1)*levels)/levels
		return uint32(240*lightness)<<16 | uint32(80+168*lightness)<<8 | uint32(58+186*lightness)
	}
	s.line(plotLeft, top+p.height()/2, s.right(), top+p.height()/2, stroked(faint, 0.3))
	s.bands(top+0.5, top+p.height()-0.5, shade)
}

// bands fills each stretch with its colour, unless that is white. Neighbours of one colour make one shape.
func (s *sheet) bands(top, bottom float64, colourOf func(from, to int) uint32) {
	start, colour := 0, uint32(white)
	flush := func(end int) {
		if colour != white {
			s.box(s.edge(start), top, s.edge(end), bottom, filled(colour))
		}
	}
	for from, to := range s.stretches {
		if next := colourOf(from, to); next != colour {
			flush(from)
			start, colour = from, next
		}
	}
	flush(s.steps + 1)
}

func (p shades) lines(t terminal) []line { return curve{values: p, top: 1}.lines(t) }
