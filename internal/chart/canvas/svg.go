package canvas

import (
	"bytes"
	"fmt"
	"html"
	"strings"
)

type svgCanvas struct{ bytes.Buffer }

// SVG is a Format. One unit of its viewBox is a point.
func SVG(page Page) Canvas {
	c := &svgCanvas{}
	fmt.Fprintf(c, `<svg xmlns="http://www.w3.org/2000/svg" width="%gpt" height="%gpt" viewBox="0 0 %[1]g %[2]g"`, page.Width, page.Height)
	c.WriteString(` font-family="Liberation Sans, Arial, sans-serif" stroke-linejoin="round"`)
	if page.Title == "" {
		c.WriteString(">\n")
	} else {
		fmt.Fprintf(c, " role=\"img\">\n<title>%s</title>\n<desc>%s</desc>\n", html.EscapeString(page.Title), html.EscapeString(page.Description))
	}
	return c
}

// paint ends an element.
func (c *svgCanvas) paint(p Pen) {
	if p.Fill.A == 0 {
		c.WriteString(` fill="none"`)
	} else {
		fmt.Fprintf(c, ` fill="#%02x%02x%02x"`, p.Fill.R, p.Fill.G, p.Fill.B)
	}
	if 0 < p.Fill.A && p.Fill.A < 0xff {
		fmt.Fprintf(c, ` fill-opacity="%.2f"`, float64(p.Fill.A)/0xff)
	}
	if p.Stroke.A > 0 {
		fmt.Fprintf(c, ` stroke="#%02x%02x%02x" stroke-width="%g"`, p.Stroke.R, p.Stroke.G, p.Stroke.B, p.Width)
	}
	if p.Dashes != nil {
		fmt.Fprintf(c, ` stroke-dasharray="%s"`, strings.Trim(fmt.Sprint(p.Dashes), "[]"))
	}
	c.WriteString("/>\n")
}

func (c *svgCanvas) Path(points []Position, p Pen) {
	if p.Fill.A == 0 {
		c.WriteString(`<polyline points="`)
	} else {
		c.WriteString(`<polygon points="`)
	}
	for _, point := range points {
		fmt.Fprintf(c, " %.2f,%.2f", point.X, point.Y)
	}
	c.WriteString(`"`)
	c.paint(p)
}

func (c *svgCanvas) Circle(centre Position, radius float64, p Pen) {
	fmt.Fprintf(c, `<circle cx="%.2f" cy="%.2f" r="%.3g"`, centre.X, centre.Y, radius)
	c.paint(p)
}

func (c *svgCanvas) Text(text string, start Position, l Lettering) {
	fmt.Fprintf(c, `<text x="%.2f" y="%.2f" font-size="%g"`, start.X, start.Y, l.Size)
	if l.Upward {
		fmt.Fprintf(c, ` transform="rotate(-90 %.2f %.2f)"`, start.X, start.Y)
	}
	if l.Colour != 0 {
		fmt.Fprintf(c, ` fill="#%06x"`, l.Colour)
	}
	fmt.Fprintf(c, ">%s</text>\n", html.EscapeString(text))
}

func (c *svgCanvas) File() ([]byte, error) { return append(c.Bytes(), "</svg>\n"...), nil }
