// Package chart draws plain scientific plots as SVG or PNG.
//
// Series differ in dash and marker as well as in colour, and the colours are Okabe and Ito's, so a chart reads in
// grey and to the colour-blind. In SVG the labels stay text. The same chart always gives the same bytes.
//
// It lays charts out itself because gonum/plot parses its fonts whenever a program starts, which would slow every
// command. Lengths are in points, from the top left corner.
package chart

import (
	"math"
	"slices"

	"github.com/omeganet/omeganet/internal/chart/canvas"
)

const (
	width, height = 504, 324
	margin        = 11

	titleSize, labelSize, smallSize = 13, 11, 10
	tickLength                      = 8
	axisGap                         = 5.5 // between an axis and the data
)

// Chart is some series on one pair of axes.
type Chart struct {
	Title  string
	X, Y   Axis
	Series []Series
	Legend Corner
}

// Axis is a label and a scale. Its range is that of the data.
type Axis struct {
	Label string
	// Log leaves out whatever is not above 0.
	Log bool
}

// Corner is a place for the legend.
type Corner uint8

// The corners.
const (
	TopLeft Corner = iota
	TopRight
	BottomLeft
	BottomRight
)

// CheckPath returns the error that Render would for this file name, so that it can come before the work.
func CheckPath(path string) error {
	_, err := canvas.FormatOf(path)
	return err
}

// Render returns the contents of a file of that name, in the format that its extension names. Values that an axis
// cannot show, such as NaN, are left out.
func (c Chart) Render(path string) ([]byte, error) {
	newCanvas, err := canvas.FormatOf(path)
	if err != nil {
		return nil, err
	}
	sans, err := canvas.NewTypeface(titleSize, labelSize, smallSize)
	if err != nil {
		return nil, err
	}
	var layers []layer
	for i, series := range c.Series {
		layers = append(layers, series.layers(c, styleOf(i))...)
	}
	var xs, ys []float64
	for _, layer := range layers {
		for _, point := range layer.extent {
			xs, ys = append(xs, point.X), append(ys, point.Y-point.Below, point.Y+point.Above)
		}
	}
	f := frame{newCanvas(canvas.Page{Width: width, Height: height, Typeface: sans}), sans, c.X.scale(xs), c.Y.scale(ys)}
	f.Path(canvas.Box(0, 0, width, height), canvas.Pen{Fill: canvas.RGB(0xffffff)})
	f.write(c.Title, titleSize, canvas.At(width/2, margin+titleSize/2), centred)
	f.drawAxes()
	for _, layer := range layers {
		layer.draw(f)
	}
	f.drawLegend(slices.DeleteFunc(layers, func(l layer) bool { return l.name == "" }), c.Legend)
	return f.File()
}

// frame is a canvas with a place for each value.
type frame struct {
	canvas.Canvas
	sans *canvas.Typeface
	x, y scale
}

func (f frame) at(x, y float64) canvas.Position { return canvas.At(f.x.at(x), f.y.at(y)) }

// The share of a text that lies before its position.
const leftAligned, centred, rightAligned = 0, 0.5, 1

// write puts a text with the middle of its height at a position.
func (f frame) write(text string, size float64, at canvas.Position, alignment float64) {
	f.Text(text, canvas.At(at.X-alignment*f.sans.Width(text, size), at.Y+size/3), canvas.Lettering{Size: size})
}

// drawAxes gives the data all the room that the labels leave.
func (f *frame) drawAxes() {
	xTicks, yTicks, widest, overhang := f.x.ticks(), f.y.ticks(), 0.0, 0.0
	for _, tick := range yTicks {
		widest = max(widest, f.sans.Width(tick.label, smallSize))
	}
	for _, tick := range xTicks {
		overhang = max(overhang, f.sans.Width(tick.label, smallSize)/2)
	}
	left, bottom := margin+labelSize+margin+widest+3+tickLength, float64(height-margin-labelSize-margin/2-smallSize-tickLength-3)
	f.x.from, f.x.to = left+axisGap, width-margin-overhang
	f.y.from, f.y.to = bottom-axisGap, 2*margin+titleSize+smallSize
	black, grid := canvas.Pen{Stroke: canvas.RGB(0), Width: 0.5}, canvas.Pen{Stroke: canvas.RGB(0xe4e4e4), Width: 0.25}
	f.Path([]canvas.Position{canvas.At(f.x.from, bottom), canvas.At(f.x.to, bottom)}, black)
	f.Path([]canvas.Position{canvas.At(left, f.y.from), canvas.At(left, f.y.to)}, black)
	for _, tick := range xTicks {
		x := f.x.at(tick.value)
		f.Path([]canvas.Position{canvas.At(x, bottom), canvas.At(x, bottom+tick.length())}, black)
		if tick.label != "" {
			f.Path([]canvas.Position{canvas.At(x, f.y.from), canvas.At(x, f.y.to)}, grid)
			f.write(tick.label, smallSize, canvas.At(x, bottom+tickLength+smallSize/2), centred)
		}
	}
	for _, tick := range yTicks {
		y := f.y.at(tick.value)
		f.Path([]canvas.Position{canvas.At(left, y), canvas.At(left-tick.length(), y)}, black)
		if tick.label != "" {
			f.Path([]canvas.Position{canvas.At(f.x.from, y), canvas.At(f.x.to, y)}, grid)
			f.write(tick.label, smallSize, canvas.At(left-tickLength-3, y), rightAligned)
		}
	}
	f.write(f.x.Label, labelSize, canvas.At((f.x.from+f.x.to)/2, height-margin-labelSize/2), centred)
	f.Text(f.y.Label, canvas.At(margin+labelSize, (f.y.from+f.y.to+f.sans.Width(f.y.Label, labelSize))/2), canvas.Lettering{Size: labelSize, Upward: true})
}

const sampleWidth = 34

func (f frame) drawLegend(layers []layer, corner Corner) {
	const lineHeight, gap = 12, 3
	y := f.y.to - lineHeight
	if corner >= BottomLeft {
		y = f.y.from - lineHeight*(float64(len(layers))-0.5)
	}
	for _, layer := range layers {
		if corner == TopLeft || corner == BottomLeft {
			layer.sample(f, canvas.At(f.x.from+gap+sampleWidth/2, y))
			f.write(layer.name, smallSize, canvas.At(f.x.from+2*gap+sampleWidth, y), leftAligned)
		} else {
			layer.sample(f, canvas.At(width-margin-sampleWidth/2, y))
			f.write(layer.name, smallSize, canvas.At(width-margin-sampleWidth-gap, y), rightAligned)
		}
		y += lineHeight
	}
}

func (a Axis) shows(value float64) bool {
	return !math.IsNaN(value) && !math.IsInf(value, 0) && (!a.Log || value > 0)
}
