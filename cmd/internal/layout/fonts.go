package layout

import (
	"errors"
	"fmt"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// em is the size at which outlines are loaded.
const em = fixed.Int26_6(1024 << 6)

// fonts are Liberation Sans, whose widths are those of the Arial that Graphviz leaves room for, and
// then DejaVu Sans, which has the signs of logic and more scripts.
type fonts struct {
	list   []*sfnt.Font
	buffer sfnt.Buffer
}

func newFonts() (*fonts, error) {
	first, firstErr := sfnt.Parse(liberationsansregular.TTF)
	second, secondErr := sfnt.Parse(dejavusans.TTF)
	return &fonts{list: []*sfnt.Font{first, second}}, errors.Join(firstErr, secondErr)
}

// glyph is placed on a line of text, in ems from its start, with y growing downward.
type glyph struct {
	font       *sfnt.Font
	index      sfnt.GlyphIndex
	x, y, size float64
}

func (f *fonts) find(r rune) (g glyph, advance float64, found bool) {
	for _, face := range f.list {
		if index, err := face.GlyphIndex(&f.buffer, r); err == nil && index != 0 {
			width, err := face.GlyphAdvance(&f.buffer, index, em, font.HintingNone)
			return glyph{font: face, index: index, size: 1}, float64(width) / float64(em), err == nil
		}
	}
	return glyph{}, 0, false
}

// set places the glyphs of a line. A character that no font has becomes its code point, in two rows
// of small digits, so that different names still look different.
func (f *fonts) set(text string) (glyphs []glyph, width float64) {
	const digitSize, digitWidth = 0.5, 0.33
	for _, r := range text {
		if g, advance, found := f.find(r); found {
			g.x = width
			glyphs, width = append(glyphs, g), width+advance
			continue
		}
		digits := fmt.Sprintf("%04X", r)
		columns := (len(digits) + 1) / 2
		for i, digit := range digits {
			g, _, _ := f.find(digit)
			g.x, g.y, g.size = width+digitWidth*float64(i%columns), 0.42*float64(i/columns-1), digitSize
			glyphs = append(glyphs, g)
		}
		width += digitWidth * (float64(columns) + 0.5)
	}
	return glyphs, width
}

// write paints a text element as outlines, which are sharp at any scale.
func (p painter) write(e *element) {
	glyphs, width := p.fonts.set(e.Text)
	size, left, baseline := e.number("font-size", 14), e.number("x", 0), e.number("y", 0)
	switch e.get("text-anchor") {
	case "middle":
		left -= size * width / 2
	case "end":
		left -= size * width
	}
	for _, g := range glyphs {
		segments, _ := g.font.LoadGlyph(&p.fonts.buffer, g.index, em, nil) // the embedded fonts have every outline
		for _, segment := range segments {
			var x, y [3]float64
			for i, point := range segment.Args {
				x[i] = left + size*(g.x+g.size*float64(point.X)/float64(em))
				y[i] = baseline + size*(g.y+g.size*float64(point.Y)/float64(em))
			}
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				p.MoveTo(x[0], y[0])
			case sfnt.SegmentOpLineTo:
				p.LineTo(x[0], y[0])
			case sfnt.SegmentOpQuadTo:
				p.QuadraticTo(x[0], y[0], x[1], y[1])
			case sfnt.SegmentOpCubeTo:
				p.CubicTo(x[0], y[0], x[1], y[1], x[2], y[2])
			}
		}
	}
	p.finish(e)
}
