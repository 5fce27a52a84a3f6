package layout

import (
	"bytes"
	"context"
	"encoding/xml"
	"fmt"
	"image/color"
	"image/png"
	"math"
	"strconv"
	"strings"

	"git.sr.ht/~sbinet/gg"
	"golang.org/x/image/colornames"
)

// A PNG has sharpScale pixels to a point, or fewer if it would pass maxPixels or maxSide. Below
// leastScale its labels could not be read.
const (
	sharpScale = 3
	leastScale = 0.75
	maxPixels  = 32 << 20
	maxSide    = 16_000
)

// element is a piece of the SVG that Graphviz writes.
type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Text       string     `xml:",chardata"`
	Children   []element  `xml:",any"`
}

func (e *element) get(name string) string {
	for _, attribute := range e.Attributes {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

// numbers returns the numbers in an attribute, whatever stands between them.
func (e *element) numbers(name string) (numbers []float64) {
	for field := range strings.FieldsFuncSeq(e.get(name), func(r rune) bool { return !strings.ContainsRune("-.0123456789", r) }) {
		if number, err := strconv.ParseFloat(field, 64); err == nil {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

func (e *element) number(name string, otherwise float64) float64 {
	if numbers := e.numbers(name); len(numbers) > 0 {
		return numbers[0]
	}
	return otherwise
}

// colour returns nil for none.
func (e *element) colour(name, otherwise string) color.Color {
	value := e.get(name)
	if value == "" {
		value = otherwise
	}
	if hex, err := strconv.ParseUint(strings.TrimPrefix(value, "#"), 16, 24); err == nil {
		return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
	}
	if named, known := colornames.Map[value]; known {
		return named
	}
	return nil
}

type painter struct {
	*gg.Context
	scale float64
	fonts *fonts
}

// paint turns Graphviz's SVG into a PNG. Graphviz's own painter needs installed fonts.
func paint(ctx context.Context, svg []byte) ([]byte, error) {
	var root element
	if err := xml.Unmarshal(svg, &root); err != nil {
		return nil, err
	}
	width, height := root.number("width", 1), root.number("height", 1)
	scale := min(sharpScale, math.Sqrt(maxPixels/(width*height)), maxSide/max(width, height))
	if scale < leastScale {
		return nil, fmt.Errorf("at %.0f by %.0f points the picture is too large for a PNG; an SVG has no such limit", width, height)
	}
	fonts, err := newFonts()
	if err != nil {
		return nil, err
	}
	p := painter{gg.NewContext(int(width*scale), int(height*scale)), scale, fonts}
	p.SetColor(color.White)
	p.Clear()
	p.Scale(scale, scale)
	p.SetLineCapButt()
	if err := p.draw(ctx, &root); err != nil {
		return nil, err
	}
	file := cancellableBuffer{ctx: ctx}
	err = png.Encode(&file, p.Image())
	return file.Bytes(), err
}

// cancellableBuffer ends the encoding of a large picture when its context ends.
type cancellableBuffer struct {
	bytes.Buffer
	ctx context.Context
}

func (b *cancellableBuffer) Write(data []byte) (int, error) {
	if err := b.ctx.Err(); err != nil {
		return 0, err
	}
	return b.Buffer.Write(data)
}

func (p painter) draw(ctx context.Context, e *element) error {
	switch e.XMLName.Local {
	case "g":
		// Only the outermost group has a transform: scale(1 1) rotate(0) translate(x y).
		if transform := e.numbers("transform"); len(transform) == 5 {
			p.Translate(transform[3], transform[4])
		}
	case "ellipse":
		p.DrawEllipse(e.number("cx", 0), e.number("cy", 0), e.number("rx", 0), e.number("ry", 0))
		p.finish(e)
	case "polygon", "polyline":
		for points := e.numbers("points"); len(points) >= 2; points = points[2:] {
			p.LineTo(points[0], points[1])
		}
		p.finish(e)
	case "path":
		// A path is one move and then cubic curves.
		if points := e.numbers("d"); len(points) >= 2 {
			p.MoveTo(points[0], points[1])
			for points = points[2:]; len(points) >= 6; points = points[6:] {
				p.CubicTo(points[0], points[1], points[2], points[3], points[4], points[5])
			}
		}
		p.finish(e)
	case "text":
		p.write(e)
	}
	for i := range e.Children {
		if err := p.draw(ctx, &e.Children[i]); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// finish fills and strokes the current path.
func (p painter) finish(e *element) {
	if fill := e.colour("fill", "black"); fill != nil {
		p.SetColor(fill)
		p.FillPreserve()
	}
	if stroke := e.colour("stroke", "none"); stroke != nil {
		dashes := e.numbers("stroke-dasharray")
		for i := range dashes {
			dashes[i] *= p.scale
		}
		p.SetDash(dashes...)
		p.SetColor(stroke)
		p.SetLineWidth(e.number("stroke-width", 1) * p.scale)
		p.StrokePreserve()
	}
	p.ClearPath()
}
