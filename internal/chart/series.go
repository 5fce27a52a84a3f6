package chart

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Series is a Line, some Points or a Histogram. One with no Name is not in the legend.
type Series interface {
	addTo(p *plot.Plot, c Chart, s style) error
}

// Point is a value. Its error bar, if it has one, runs from Y − Below to Y + Above.
type Point struct{ X, Y, Below, Above float64 }

// Line joins points in order.
type Line struct {
	Name   string
	Points []Point
}

// Points marks each point, with its error bar.
type Points struct {
	Name   string
	Points []Point
	// Joined adds a line through them.
	Joined bool
}

// Histogram counts values in bins that look equally wide on the X axis.
type Histogram struct {
	Name   string
	Values []float64
	// Bins is the square root of the number of values, if it is 0.
	Bins int
}

type style struct {
	line  draw.LineStyle
	glyph draw.GlyphStyle
}

// styleOf cycles through 7 colours, 5 dashes and 6 markers, so the first 210 styles differ.
func styleOf(index int) style {
	colour := rgb([]uint32{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0x000000, 0xe69f00, 0x56b4e9}[index%7])
	dashes := [][]vg.Length{nil, {6, 3}, {1.5, 2.5}, {7, 2.5, 1.5, 2.5}, {12, 4}}[index%5]
	shape := []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.CrossGlyph{}, draw.RingGlyph{}, draw.PlusGlyph{}}[index%6]
	return style{draw.LineStyle{Color: colour, Width: 1.5, Dashes: dashes}, draw.GlyphStyle{Color: colour, Radius: 3, Shape: shape}}
}

func rgb(hex uint32) color.Color {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// shown is the points that the axes can show, as gonum takes them.
type shown []Point

func (s shown) Len() int                        { return len(s) }
func (s shown) XY(i int) (x, y float64)         { return s[i].X, s[i].Y }
func (s shown) YError(i int) (float64, float64) { return s[i].Below, s[i].Above }

func (c Chart) shown(points []Point) (kept shown) {
	floor := math.Inf(1)
	for _, point := range points {
		if c.X.shows(point.X) && c.Y.shows(point.Y) {
			kept, floor = append(kept, point), min(floor, point.Y/10)
		}
	}
	for i := range kept {
		// A bar that runs off a logarithmic axis ends a decade below the lowest point.
		if point := &kept[i]; c.Y.Log && point.Below >= point.Y {
			point.Below = min(point.Y-floor, math.Nextafter(point.Y, 0))
		}
	}
	return kept
}

func addLegend(p *plot.Plot, name string, samples ...plot.Thumbnailer) {
	if name != "" {
		p.Legend.Add(name, samples...)
	}
}

func addLine(p *plot.Plot, points shown, s style) (*plotter.Line, error) {
	line, err := plotter.NewLine(points)
	if err == nil {
		line.LineStyle = s.line
		p.Add(line)
	}
	return line, err
}

func (l Line) addTo(p *plot.Plot, c Chart, s style) error {
	line, err := addLine(p, c.shown(l.Points), s)
	addLegend(p, l.Name, line)
	return err
}

func (m Points) addTo(p *plot.Plot, c Chart, s style) error {
	points := c.shown(m.Points)
	marks, err := plotter.NewScatter(points)
	if err != nil {
		return err
	}
	marks.GlyphStyle = s.glyph
	samples := []plot.Thumbnailer{marks}
	if m.Joined {
		line, err := addLine(p, points, s)
		if err != nil {
			return err
		}
		samples = append(samples, line)
	}
	if uncertain := slices.DeleteFunc(points, func(point Point) bool { return point.Below == 0 && point.Above == 0 }); len(uncertain) > 0 {
		bars, err := plotter.NewYErrorBars(uncertain)
		if err != nil {
			return err
		}
		bars.Color = s.line.Color
		p.Add(bars)
	}
	p.Add(marks)
	addLegend(p, m.Name, samples...)
	return nil
}

func (h Histogram) addTo(p *plot.Plot, c Chart, s style) error {
	bins := h.count(c.X)
	if len(bins) == 0 {
		return nil
	}
	fill := color.NRGBAModel.Convert(s.line.Color).(color.NRGBA)
	fill.A = 0x50 // so that histograms show through each other
	s.line.Width = 1
	bars := &plotter.Histogram{Bins: bins, FillColor: fill, LineStyle: s.line, LogY: c.Y.Log}
	p.Add(bars)
	addLegend(p, h.Name, bars)
	return nil
}

func (h Histogram) count(axis Axis) []plotter.HistogramBin {
	place, value := math.Log, math.Exp
	if !axis.Log {
		place = func(x float64) float64 { return x }
		value = place
	}
	values := slices.DeleteFunc(slices.Clone(h.Values), func(x float64) bool { return !axis.shows(x) })
	if len(values) == 0 {
		return nil
	}
	low, high := place(slices.Min(values)), place(slices.Max(values))
	if low == high {
		low, high = low-0.5, high+0.5
	}
	bins := make([]plotter.HistogramBin, cmp.Or(max(h.Bins, 0), int(math.Sqrt(float64(len(values))))))
	size := (high - low) / float64(len(bins))
	for i := range bins {
		bins[i].Min, bins[i].Max = value(low+size*float64(i)), value(low+size*float64(i+1))
	}
	for _, x := range values {
		bins[min(max(int((place(x)-low)/size), 0), len(bins)-1)].Weight++
	}
	return bins
}
