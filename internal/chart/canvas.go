package chart

import (
	"bytes"
	"fmt"
	"html"
	"image/color"
	"math"
	"strings"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"git.sr.ht/~sbinet/gg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
)

type position struct{ x, y float64 }

// pen says how a shape is drawn. A colour that is not set is transparent. A filled path is closed.
type pen struct {
	stroke, fill color.NRGBA
	width        float64
	dashes       []float64
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// canvas is a file format.
type canvas interface {
	path(points []position, p pen)
	circle(centre position, radius float64, p pen)
	// text starts a baseline at a position, and runs to the right or upward.
	text(text string, size float64, start position, upward bool)
	file() ([]byte, error)
}

const pixelsPerPoint = 150.0 / 72

// typeface is Liberation Sans in pixels, by size in points.
type typeface struct{ faces map[float64]font.Face }

func newTypeface() (*typeface, error) {
	parsed, err := opentype.Parse(liberationsansregular.TTF)
	t := &typeface{map[float64]font.Face{}}
	for _, size := range []float64{titleSize, labelSize, smallSize} {
		if err == nil {
			t.faces[size], err = opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72 * pixelsPerPoint})
		}
	}
	return t, err
}

func (t *typeface) width(text string, size float64) float64 {
	return float64(font.MeasureString(t.faces[size], text)) / 64 / pixelsPerPoint
}

type svgCanvas struct{ bytes.Buffer }

func newSVG(*typeface) canvas {
	c := &svgCanvas{}
	fmt.Fprintf(c, `<svg xmlns="http://www.w3.org/2000/svg" width="%dpt" height="%dpt" viewBox="0 0 %[1]d %[2]d"`, width, height)
	c.WriteString(` font-family="Liberation Sans, Arial, sans-serif" stroke-linejoin="round">` + "\n")
	return c
}

// paint ends an element.
func (c *svgCanvas) paint(p pen) {
	if p.fill.A == 0 {
		c.WriteString(` fill="none"`)
	} else if fmt.Fprintf(c, ` fill="#%02x%02x%02x"`, p.fill.R, p.fill.G, p.fill.B); p.fill.A < 0xff {
		fmt.Fprintf(c, ` fill-opacity="%.2f"`, float64(p.fill.A)/0xff)
	}
	if p.stroke.A > 0 {
		fmt.Fprintf(c, ` stroke="#%02x%02x%02x" stroke-width="%g"`, p.stroke.R, p.stroke.G, p.stroke.B, p.width)
	}
	if p.dashes != nil {
		fmt.Fprintf(c, ` stroke-dasharray="%s"`, strings.Trim(fmt.Sprint(p.dashes), "[]"))
	}
	c.WriteString("/>\n")
}

func (c *svgCanvas) path(points []position, p pen) {
	if p.fill.A == 0 {
		c.WriteString(`<polyline points="`)
	} else {
		c.WriteString(`<polygon points="`)
	}
	for _, point := range points {
		fmt.Fprintf(c, " %.2f,%.2f", point.x, point.y)
	}
	c.WriteString(`"`)
	c.paint(p)
}

func (c *svgCanvas) circle(centre position, radius float64, p pen) {
	fmt.Fprintf(c, `<circle cx="%.2f" cy="%.2f" r="%g"`, centre.x, centre.y, radius)
	c.paint(p)
}

func (c *svgCanvas) text(text string, size float64, start position, upward bool) {
	if fmt.Fprintf(c, `<text x="%.2f" y="%.2f" font-size="%g"`, start.x, start.y, size); upward {
		fmt.Fprintf(c, ` transform="rotate(-90 %.2f %.2f)"`, start.x, start.y)
	}
	fmt.Fprintf(c, ">%s</text>\n", html.EscapeString(text))
}

func (c *svgCanvas) file() ([]byte, error) { return append(c.Bytes(), "</svg>\n"...), nil }

type pngCanvas struct {
	image *gg.Context
	sans  *typeface
}

func newPNG(sans *typeface) canvas {
	image := gg.NewContext(width*pixelsPerPoint, height*pixelsPerPoint)
	image.SetLineCapButt()
	return pngCanvas{image, sans}
}

func (c pngCanvas) paint(p pen) {
	if p.fill.A > 0 {
		c.image.ClosePath()
		c.image.SetColor(p.fill)
		c.image.FillPreserve()
	}
	if p.stroke.A > 0 {
		dashes := make([]float64, len(p.dashes))
		for i, dash := range p.dashes {
			dashes[i] = dash * pixelsPerPoint
		}
		c.image.SetDash(dashes...)
		c.image.SetColor(p.stroke)
		c.image.SetLineWidth(p.width * pixelsPerPoint)
		c.image.StrokePreserve()
	}
	c.image.ClearPath()
}

func (c pngCanvas) path(points []position, p pen) {
	for _, point := range points {
		c.image.LineTo(point.x*pixelsPerPoint, point.y*pixelsPerPoint)
	}
	c.paint(p)
}

func (c pngCanvas) circle(centre position, radius float64, p pen) {
	c.image.DrawCircle(centre.x*pixelsPerPoint, centre.y*pixelsPerPoint, radius*pixelsPerPoint)
	c.paint(p)
}

func (c pngCanvas) text(text string, size float64, start position, upward bool) {
	c.image.Push()
	defer c.image.Pop()
	if c.image.Translate(math.Round(start.x*pixelsPerPoint), math.Round(start.y*pixelsPerPoint)); upward {
		c.image.Rotate(-math.Pi / 2)
	}
	c.image.SetColor(color.Black)
	c.image.SetFontFace(c.sans.faces[size])
	c.image.DrawString(text, 0, 0)
}

func (c pngCanvas) file() ([]byte, error) {
	var file bytes.Buffer
	err := c.image.EncodePNG(&file)
	return file.Bytes(), err
}
