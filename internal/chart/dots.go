package chart

import "github.com/omeganet/omeganet/internal/chart/canvas"

// Dots marks each of thousands of points with a speck. It is not in the legend.
type Dots struct{ Points []Point }

func (d Dots) layers(c Chart, s style) []layer {
	points := c.shown(d.Points)
	return []layer{{extent: points, draw: func(f frame) {
		for _, point := range points {
			f.Circle(f.at(point.X, point.Y), 0.7, canvas.Pen{Fill: s.line.Stroke})
		}
	}}}
}

// Overlay is several series in one style.
type Overlay []Series

func (o Overlay) layers(c Chart, s style) (layers []layer) {
	for _, series := range o {
		layers = append(layers, series.layers(c, s)...)
	}
	return layers
}
