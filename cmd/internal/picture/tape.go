package picture

import (
	"slices"
	"strconv"

	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/internal/chart/canvas"
)

// tape is a space-time diagram.
type tape struct {
	turing.Tape
	tints []uint32
	heads []int
	// left has the symbol that each step leaves where the head was.
	left      []turing.Symbol
	low, high int // the extremes of heads
	// room is the most height that it takes.
	room float64
}

// follow records the next time.
func (p *tape) follow(content *turing.Content) {
	if len(p.heads) > 0 {
		p.left = append(p.left, content.At(p.heads[len(p.heads)-1]))
	}
	p.heads, p.low, p.high = append(p.heads, content.Head), min(p.low, content.Head), max(p.high, content.Head)
}

// square is some neighbouring places of a tape over a stretch of time.
type square struct {
	// symbol is the first that is not blank at the stretch's last time.
	symbol turing.Symbol
	head   bool
}

// squares returns at most that many bands of places, the rightmost first, each by stretch until the run ends.
func (p *tape) squares(l timeline, most int) (bands [][]square, places int) {
	places = (p.high-p.low)/most + 1
	bands = make([][]square, (p.high-p.low)/places+1)
	content := make([]turing.Symbol, p.high-p.low+1) // from the right
	for from, to := range l.stretches {
		if from >= len(p.heads) {
			break
		}
		for band := range bands {
			bands[band] = append(bands[band], square{})
		}
		for t := from; t < min(to, len(p.heads)); t++ {
			if t > 0 {
				content[p.high-p.heads[t-1]] = p.left[t-1]
			}
			bands[(p.high-p.heads[t])/places][from/l.stride].head = true
		}
		for band := range bands {
			symbols := during(content, band*places, (band+1)*places)
			if i := slices.IndexFunc(symbols, func(s turing.Symbol) bool { return s != turing.Blank }); i >= 0 {
				bands[band][from/l.stride].symbol = symbols[i]
			}
		}
	}
	return bands, places
}

const (
	tallestSquare = 14
	seam          = 0.3 // an overlap, without which a hairline shows between bands
)

func (p *tape) height() float64 {
	return min(tallestSquare*float64(p.high-p.low+1), p.room)
}

// chooseTints gives each symbol that is written the tint that its name has on other tapes, or else the next one.
// The tints differ in lightness as well as in hue.
func (p *tape) chooseTints(byName map[string]uint32) {
	palette := [...]uint32{0xf9e9a8, 0x7dbbe3, 0xd98a4a, 0xb9e2d2, 0xb98bb0, 0xcfcfcf}
	p.tints = slices.Repeat([]uint32{white}, len(p.Symbols))
	for _, symbol := range p.left {
		if name := p.Symbols[symbol]; symbol != turing.Blank {
			if byName[name] == 0 {
				byName[name] = palette[len(byName)%len(palette)]
			}
			p.tints[symbol] = byName[name]
		}
	}
}

func (p *tape) draw(s *sheet, top float64) {
	bands, places := p.squares(s.timeline, int(p.room/2))
	height := p.height() / float64(len(bands))
	lettered := places == 1 && height >= 8 && s.pitch >= 8
	for i, band := range bands {
		s.bands(top+float64(i)*height, top+float64(i+1)*height+seam, func(from, _ int) uint32 {
			if from >= len(p.heads) {
				return white
			}
			return p.tints[band[from/s.stride].symbol]
		})
	}
	s.box(plotLeft, top, s.edge(len(p.heads)), top+p.height(), stroked(faint, 0.5))
	every := roundStep(max(11/height*float64(places), float64(p.high-p.low)/8))
	for place := p.low / every * every; place <= p.high; place += every {
		s.write(strconv.Itoa(place), plotLeft-3, top+(float64(p.high-place)+0.5)/float64(places)*height, smallSize, rightAligned, grey)
	}
	for i, band := range bands {
		y := top + float64(i)*height
		for column, square := range band {
			left, right := s.edge(column*s.stride), s.edge(min((column+1)*s.stride, len(p.heads)))
			if square.head && lettered {
				s.box(left+0.5, y+0.5, right-0.5, y+height-0.5, stroked(black, 1.2))
			} else if square.head {
				s.box(left, y+height/2-min(height/2, 1.5), right, y+height/2+min(height/2, 1.5), filled(black))
			}
			if lettered && square.symbol != turing.Blank {
				s.write(p.abbreviation(square.symbol, int(s.pitch/7)), (left+right)/2, y+height/2, smallSize, centred, black)
			}
		}
	}
	p.drawKey(s, top)
}

// abbreviation returns the start of a symbol's name.
func (p *tape) abbreviation(symbol turing.Symbol, characters int) string {
	name := []rune(visible(p.Symbols[symbol]))
	return string(name[:min(len(name), characters)])
}

// drawKey names as many tints as fit beside the tape.
func (p *tape) drawKey(s *sheet, top float64) {
	x, y := s.right()+6, top+6
	for symbol, tint := range p.tints {
		if tint != white && y+4 <= top+p.height() {
			s.box(x, y-4, x+8, y+4, canvas.Pen{Fill: canvas.RGB(tint), Stroke: canvas.RGB(faint), Width: 0.4})
			s.write(s.fitted(p.Symbols[symbol], smallSize, 64), x+12, y, smallSize, leftAligned, black)
			y += 11
		}
	}
}

func (p *tape) lines(t terminal) []line {
	const most = 16
	bands, places := p.squares(t.timeline, most)
	lines := []line{{label: "tape " + p.Name}}
	for i, band := range bands {
		lines = append(lines, t.line(strconv.Itoa(p.high-i*places), func(from, _ int) string {
			if from >= len(p.heads) {
				return ""
			}
			square, glyph := band[from/t.stride], "·"
			if square.symbol != turing.Blank {
				glyph = p.abbreviation(square.symbol, 1)
			}
			switch {
			case square.head && t.pitch > 1:
				return glyph + "<"
			case square.head:
				return "<"
			}
			return glyph
		})...)
	}
	return lines
}
