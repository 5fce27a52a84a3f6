package canvas

import (
	"bytes"
	"math"

	"git.sr.ht/~sbinet/gg"
)

type pngCanvas struct {
	image *gg.Context
	sans  *Typeface
}

// PNG is a Format, at 150 pixels to the inch.
func PNG(page Page) Canvas {
	image := gg.NewContext(int(math.Round(page.Width*pixelsPerPoint)), int(math.Round(page.Height*pixelsPerPoint)))
	image.SetLineCapButt()
	return pngCanvas{image, page.Typeface}
}

func (c pngCanvas) paint(p Pen) {
	if p.Fill.A > 0 {
		c.image.ClosePath()
		c.image.SetColor(p.Fill)
		c.image.FillPreserve()
	}
	if p.Stroke.A > 0 {
		dashes := make([]float64, len(p.Dashes))
		for i, dash := range p.Dashes {
			dashes[i] = dash * pixelsPerPoint
		}
		c.image.SetDash(dashes...)
		c.image.SetColor(p.Stroke)
		c.image.SetLineWidth(p.Width * pixelsPerPoint)
		c.image.StrokePreserve()
	}
	c.image.ClearPath()
}

func (c pngCanvas) Path(points []Position, p Pen) {
	for _, point := range points {
		c.image.LineTo(point.X*pixelsPerPoint, point.Y*pixelsPerPoint)
	}
	c.paint(p)
}

func (c pngCanvas) Circle(centre Position, radius float64, p Pen) {
	c.image.DrawCircle(centre.X*pixelsPerPoint, centre.Y*pixelsPerPoint, radius*pixelsPerPoint)
	c.paint(p)
}

func (c pngCanvas) Text(text string, start Position, l Lettering) {
	c.image.Push()
	defer c.image.Pop()
	c.image.Translate(math.Round(start.X*pixelsPerPoint), math.Round(start.Y*pixelsPerPoint))
	if l.Upward {
		c.image.Rotate(-math.Pi / 2)
	}
	c.image.SetColor(RGB(l.Colour))
	c.image.SetFontFace(c.sans.faces[l.Size])
	c.image.DrawString(text, 0, 0)
}

func (c pngCanvas) File() ([]byte, error) {
	var file bytes.Buffer
	err := c.image.EncodePNG(&file)
	return file.Bytes(), err
}
