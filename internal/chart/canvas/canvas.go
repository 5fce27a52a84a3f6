// Package canvas draws shapes and text into an SVG or a PNG file.
//
// Lengths are in points, from the top left corner. The same drawing always gives the same bytes. An SVG keeps its text
// as text, and has no styles, scripts or ids, so a page can hold several inline under a strict security policy.
package canvas

import (
	"fmt"
	"image/color"
	"path/filepath"
	"strings"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
)

// Position is a place on a canvas.
type Position struct{ X, Y float64 }

// At returns a Position.
func At(x, y float64) Position { return Position{x, y} }

// Box returns the corners of a rectangle.
func Box(left, top, right, bottom float64) []Position {
	return []Position{{left, top}, {right, top}, {right, bottom}, {left, bottom}}
}

// Pen says how a shape is drawn. A colour that is not set is transparent. A filled path is closed.
type Pen struct {
	Stroke, Fill color.NRGBA
	Width        float64
	Dashes       []float64
}

// RGB returns an opaque colour.
func RGB(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// Lettering says how a text is drawn.
type Lettering struct {
	// Size is one of the Typeface's.
	Size float64
	// Colour is as for RGB, so black unless it is set.
	Colour uint32
	Upward bool
}

// Canvas is a drawing in some file format.
type Canvas interface {
	Path(points []Position, p Pen)
	Circle(centre Position, radius float64, p Pen)
	// Text starts a baseline at a position.
	Text(text string, start Position, l Lettering)
	File() ([]byte, error)
}

// Page is what a canvas must know before anything is drawn.
type Page struct {
	Width, Height float64
	Typeface      *Typeface
	// Title and Description are for screen readers.
	Title, Description string
}

// Format starts a drawing.
type Format func(Page) Canvas

// FormatOf returns the format that a file's extension names.
func FormatOf(path string) (Format, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".svg":
		return SVG, nil
	case ".png":
		return PNG, nil
	}
	return nil, fmt.Errorf("%s: a plot's name must end in .svg or .png", path)
}

const pixelsPerPoint = 150.0 / 72

// Typeface is Liberation Sans in some sizes, for one goroutine.
type Typeface struct{ faces map[float64]font.Face }

// NewTypeface prepares those sizes.
func NewTypeface(sizes ...float64) (*Typeface, error) {
	parsed, err := opentype.Parse(liberationsansregular.TTF)
	t := &Typeface{map[float64]font.Face{}}
	for _, size := range sizes {
		if err == nil {
			t.faces[size], err = opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72 * pixelsPerPoint})
		}
	}
	return t, err
}

// Width returns the length of a text.
func (t *Typeface) Width(text string, size float64) float64 {
	return float64(font.MeasureString(t.faces[size], text)) / 64 / pixelsPerPoint
}
