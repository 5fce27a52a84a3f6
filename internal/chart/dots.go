package chart

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"
)

// Dots marks each of thousands of points with a speck. It is not in the legend.
type Dots struct{ Points []Point }

func (d Dots) addTo(p *plot.Plot, c Chart, s style) error {
	marks, err := plotter.NewScatter(c.shown(d.Points))
	if err == nil {
		marks.GlyphStyle = draw.GlyphStyle{Color: s.glyph.Color, Radius: 0.7, Shape: draw.CircleGlyph{}}
		p.Add(marks)
	}
	return err
}

// Overlay is several series in one style.
type Overlay []Series

func (o Overlay) addTo(p *plot.Plot, c Chart, s style) error {
	for _, series := range o {
		if err := series.addTo(p, c, s); err != nil {
			return err
		}
	}
	return nil
}
