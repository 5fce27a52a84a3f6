package chart

import (
	"math"

	"github.com/omeganet/omeganet/internal/chart/canvas"
)

// Series is a Line, Points, Dots or an Overlay. One with no Name is not in the legend.
type Series interface {
	layers(c Chart, s style) []layer
}

// layer is a series that is ready to be drawn.
type layer struct {
	name   string
	extent []Point // what the axes must hold
	draw   func(f frame)
	sample func(c canvas.Canvas, centre canvas.Position) // for the legend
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

type style struct {
	line   canvas.Pen
	marker int
}

// styleOf cycles through 7 colours, 5 dashes and 6 markers, so the first 210 styles differ.
func styleOf(index int) style {
	colour := canvas.RGB([]uint32{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0x000000, 0xe69f00, 0x56b4e9}[index%7])
	dashes := [][]float64{nil, {6, 3}, {1.5, 2.5}, {7, 2.5, 1.5, 2.5}, {12, 4}}[index%5]
	return style{canvas.Pen{Stroke: colour, Width: 1.5, Dashes: dashes}, index % 6}
}

func (s style) mark(c canvas.Canvas, at canvas.Position) {
	const disc, square, triangle, cross, ring, plus, radius = 0, 1, 2, 3, 4, 5, 3
	solid, thin, x, y := canvas.Pen{Fill: s.line.Stroke}, canvas.Pen{Stroke: s.line.Stroke, Width: 0.5}, at.X, at.Y
	switch s.marker {
	case disc:
		c.Circle(at, radius, solid)
	case square:
		c.Path(canvas.Box(x-2.5, y-2.5, x+2.5, y+2.5), solid)
	case triangle:
		c.Path([]canvas.Position{canvas.At(x, y-3.75), canvas.At(x+3.25, y+1.9), canvas.At(x-3.25, y+1.9)}, solid)
	case cross:
		c.Path([]canvas.Position{canvas.At(x-2.1, y-2.1), canvas.At(x+2.1, y+2.1)}, thin)
		c.Path([]canvas.Position{canvas.At(x-2.1, y+2.1), canvas.At(x+2.1, y-2.1)}, thin)
	case ring:
		c.Circle(at, radius, thin)
	case plus:
		c.Path([]canvas.Position{canvas.At(x-radius, y), canvas.At(x+radius, y)}, thin)
		c.Path([]canvas.Position{canvas.At(x, y-radius), canvas.At(x, y+radius)}, thin)
	}
}

// shown returns the points that the axes can show.
func (c Chart) shown(points []Point) (kept []Point) {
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

func (l Line) layers(c Chart, s style) []layer {
	points := c.shown(l.Points)
	for i, point := range points {
		points[i] = Point{X: point.X, Y: point.Y}
	}
	draw := func(f frame) {
		path := make([]canvas.Position, len(points))
		for i, point := range points {
			path[i] = f.at(point.X, point.Y)
		}
		f.Path(path, s.line)
	}
	return []layer{{l.Name, points, draw, func(c canvas.Canvas, at canvas.Position) {
		c.Path([]canvas.Position{canvas.At(at.X-sampleWidth/2, at.Y), canvas.At(at.X+sampleWidth/2, at.Y)}, s.line)
	}}}
}

func (m Points) layers(c Chart, s style) []layer {
	points, line := c.shown(m.Points), Line{Points: m.Points}.layers(c, s)[0]
	draw := func(f frame) {
		if m.Joined {
			line.draw(f)
		}
		for _, point := range points {
			if low, high := point.Y-point.Below, point.Y+point.Above; low != high && c.Y.shows(low) && c.Y.shows(high) {
				x, bottom, top, bar := f.x.at(point.X), f.y.at(low), f.y.at(high), canvas.Pen{Stroke: s.line.Stroke, Width: 1}
				f.Path([]canvas.Position{canvas.At(x, bottom), canvas.At(x, top)}, bar)
				f.Path([]canvas.Position{canvas.At(x-2.5, bottom), canvas.At(x+2.5, bottom)}, bar)
				f.Path([]canvas.Position{canvas.At(x-2.5, top), canvas.At(x+2.5, top)}, bar)
			}
			s.mark(f, f.at(point.X, point.Y))
		}
	}
	return []layer{{m.Name, points, draw, func(c canvas.Canvas, at canvas.Position) {
		s.mark(c, at)
		if m.Joined {
			line.sample(c, at)
		}
	}}}
}
