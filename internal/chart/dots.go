package chart

// Dots marks each of thousands of points with a speck. It is not in the legend.
type Dots struct{ Points []Point }

func (d Dots) layers(c Chart, s style) []layer {
	points := c.shown(d.Points)
	return []layer{{extent: points, draw: func(f frame) {
		for _, point := range points {
			f.circle(f.at(point.X, point.Y), 0.7, pen{fill: s.line.stroke})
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
