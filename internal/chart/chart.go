// Package chart draws plain scientific plots as SVG or PNG, through gonum/plot.
//
// Series differ in dash and marker as well as in colour, and the colours are Okabe and Ito's, so a chart reads in
// grey and to the colour-blind. In SVG the labels stay text. The same chart always gives the same bytes.
package chart

import (
	"bytes"
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

const (
	width, height = 7 * vg.Inch, 4.5 * vg.Inch
	dotsPerInch   = 150
	margin        = 4 * vg.Millimeter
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
	_, err := canvasFor(path)
	return err
}

func canvasFor(path string) (func() vg.CanvasWriterTo, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".svg":
		return func() vg.CanvasWriterTo { return vgsvg.New(width, height) }, nil
	case ".png":
		return func() vg.CanvasWriterTo {
			return vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(dotsPerInch))}
		}, nil
	}
	return nil, fmt.Errorf("%s: a plot's name must end in .svg or .png", path)
}

// Render returns the contents of a file of that name, in the format that its extension names. Values that an axis
// cannot show, such as NaN, are left out.
func (c Chart) Render(path string) ([]byte, error) {
	newCanvas, err := canvasFor(path)
	if err != nil {
		return nil, err
	}
	p := plot.New()
	p.Title.Text, p.Title.Padding = c.Title, margin
	p.Title.TextStyle.Font, p.Legend.TextStyle.Font = sans(13), sans(10)
	p.Legend.Top, p.Legend.Left = c.Legend <= TopRight, c.Legend == TopLeft || c.Legend == BottomLeft
	p.Legend.ThumbnailWidth, p.Legend.Padding = 12*vg.Millimeter, vg.Millimeter
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = rgb(0xe4e4e4), rgb(0xe4e4e4)
	p.Add(grid)
	for i, series := range c.Series {
		if err := series.addTo(p, c, styleOf(i)); err != nil {
			return nil, err
		}
	}
	c.X.apply(&p.X)
	c.Y.apply(&p.Y)
	canvas := newCanvas()
	whole := draw.New(canvas)
	whole.SetColor(p.BackgroundColor)
	whole.Fill(whole.Rectangle.Path())
	p.Draw(draw.Crop(whole, margin, -margin, margin, -margin))
	var file bytes.Buffer
	_, err = canvas.WriteTo(&file)
	return file.Bytes(), err
}

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

func (a Axis) shows(value float64) bool {
	return !math.IsNaN(value) && !math.IsInf(value, 0) && (!a.Log || value > 0)
}

func (a Axis) apply(axis *plot.Axis) {
	axis.Label.Text, axis.Label.Padding = a.Label, margin/2
	axis.Label.TextStyle.Font, axis.Tick.Label.Font = sans(11), sans(10)
	if !a.Log {
		axis.Tick.Marker = plot.TickerFunc(roundTicks)
		return
	}
	// Whole decades give the axis at least two labels, even with one value or none.
	if axis.Min > axis.Max {
		axis.Min, axis.Max = 1, 1
	}
	axis.Min = math.Pow(10, math.Floor(math.Log10(axis.Min)))
	axis.Max = max(math.Pow(10, math.Ceil(math.Log10(axis.Max))), 10*axis.Min)
	axis.Scale, axis.Tick.Marker = plot.LogScale{}, plot.LogTicks{Prec: 6}
}

// roundTicks labels the multiples of 1, 2 or 5 times a power of ten. The labels that gonum picks often skip 0.
func roundTicks(low, high float64) (ticks []plot.Tick) {
	const most = 8
	step := math.Pow(10, math.Floor(math.Log10((high-low)/most)))
	for _, factor := range []float64{2, 2.5, 2} {
		if (high-low)/step > most {
			step *= factor
		}
	}
	for i := range most + 1 {
		if value := (math.Ceil(low/step) + float64(i)) * step; value <= high+step/1e9 {
			ticks = append(ticks, plot.Tick{Value: value, Label: strconv.FormatFloat(value, 'g', 10, 64)})
		}
	}
	return ticks
}
