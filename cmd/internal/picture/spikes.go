package picture

import (
	"slices"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/cmd/internal/report"
	"github.com/omeganet/omeganet/internal/chart/canvas"
)

// spikes is a Boolean cell. It may end before the picture does.
type spikes struct {
	fires  []bool
	colour uint32
}

func trueAmong(bits []bool) (count int) {
	for _, bit := range bits {
		if bit {
			count++
		}
	}
	return count
}

func (spikes) height() float64 { return 17 }

func (p spikes) draw(s *sheet, top float64) {
	const tallest = 13
	middle := top + p.height()/2
	if !s.roomy() {
		s.line(plotLeft, middle, s.edge(len(p.fires)), middle, stroked(faint, 0.4))
	}
	for from, to := range s.stretches {
		bits := during(p.fires, from, to)
		x := (s.edge(from) + s.edge(to)) / 2
		if count := trueAmong(bits); count > 0 {
			width, half := min(4, 0.7*s.pitch*float64(s.stride)), tallest*(0.3+0.7*float64(count)/float64(s.stride))/2
			s.box(x-width/2, middle-half, x+width/2, middle+half, filled(p.colour))
		} else if len(bits) > 0 && s.roomy() {
			s.Circle(canvas.At(x, middle), 1, filled(faint))
		}
	}
}

func (p spikes) lines(t terminal) []line {
	return t.line("", func(from, to int) string { return shareGlyph(during(p.fires, from, to), "|") })
}

func shareGlyph(bits []bool, all string) string {
	switch count := trueAmong(bits); {
	case len(bits) == 0:
		return ""
	case count == 0:
		return "·"
	case count < len(bits):
		return ":"
	}
	return all
}

// brackets puts a bar under each occurrence of something periodic, after a dashed lead-in.
type brackets struct {
	lead string
	// starts has the first time of each occurrence, in order. It goes beyond the picture if that is known.
	starts []int
	// end is the time after the last that is shown.
	end    int
	colour uint32
}

// periodic returns the brackets of a period from an onset.
func periodic(lead string, onset, period, steps int, colour uint32) brackets {
	b := brackets{lead, []int{onset}, steps + 1, colour}
	for start := onset; start <= steps; start += period {
		b.starts = append(b.starts, start+period)
	}
	return b
}

// occurrence returns the times of one that begins in the picture, and whether it also ends there.
func (b brackets) occurrence(i int) (from, to int, whole bool) {
	if i+1 < len(b.starts) && b.starts[i+1] <= b.end {
		return b.starts[i], b.starts[i+1], true
	}
	return b.starts[i], b.end, false
}

func (b brackets) leadEnd() int {
	if len(b.starts) == 0 {
		return b.end
	}
	return min(b.starts[0], b.end)
}

func (b brackets) shown() int {
	count, _ := slices.BinarySearch(b.starts, b.end)
	return count
}

func (brackets) height() float64 { return 14 }

func (b brackets) draw(s *sheet, top float64) {
	y, pen := top+b.height()/2+1, stroked(b.colour, 1.5)
	if end := s.edge(b.leadEnd()); end > plotLeft {
		middle, half, dashed := (plotLeft+end)/2, s.sans.Width(b.lead, smallSize)/2+3, stroked(grey, 0.75, 2, 2)
		if plotLeft+half-4 <= middle {
			s.write(b.lead, middle, y-1, smallSize, centred, grey)
		} else {
			half = 0
		}
		if middle-half > plotLeft+2 {
			s.line(plotLeft+2, y, middle-half, y, dashed)
			s.line(middle+half, y, end-2, y, dashed)
		}
	}
	if b.shown() > 1 && s.edge(b.end)-s.edge(b.starts[0]) < 4*float64(b.shown()) {
		s.Path([]canvas.Position{canvas.At(s.edge(b.starts[0]), y-4), canvas.At(s.edge(b.starts[0]), y), canvas.At(s.edge(b.end), y)}, pen)
		return
	}
	for i := range b.shown() {
		from, to, whole := b.occurrence(i)
		gap := min(2.5, s.pitch*float64(to-from)/5)
		left, right := s.edge(from)+gap, s.edge(to)-gap
		bar := []canvas.Position{canvas.At(left, y-4), canvas.At(left, y), canvas.At(right, y)}
		if whole {
			bar = append(bar, canvas.At(right, y-4))
		}
		s.Path(bar, pen)
	}
}

func (b brackets) lines(t terminal) []line {
	body := []rune(strings.Repeat("─", t.column(b.end-1)+t.pitch))
	lead := len(body)
	if b.shown() > 0 {
		lead = t.column(b.leadEnd())
	}
	copy(body, []rune(strings.Repeat("~", lead)))
	if len(b.lead)+2 <= lead {
		copy(body[(lead-len(b.lead))/2:], []rune(b.lead))
	}
	for i := range b.shown() {
		from, to, whole := b.occurrence(i)
		if i == 0 || to-from >= t.stride {
			body[t.column(from)] = '└'
		}
		if last := t.column(to) - 1; whole && last > t.column(from) {
			body[last] = '┘'
		}
	}
	return []line{{"", string(body)}}
}

const (
	inputGroup, outputGroup = "input", "output"
	maxInputRows            = 12
)

// upTo returns the times 0 to steps.
func upTo(steps int) []int {
	times := make([]int, steps+1)
	for t := range times {
		times[t] = t
	}
	return times
}

// addStream shows the letter that is read at each time, given its place in the stream, and the stream's rounds.
func (p *panel) addStream(inputs []string, stream automata.Lasso, places []int) {
	for i, name := range inputs[:min(len(inputs), maxInputRows)] {
		var fires []bool
		for _, place := range places {
			if letter, ok := report.LetterAt(stream, place); ok {
				fires = append(fires, letter.Has(i))
			}
		}
		p.add(inputGroup, name, "", spikes{fires, black})
	}
	if len(inputs) > maxInputRows {
		p.note("Left out: %d of the %d inputs.", len(inputs)-maxInputRows, len(inputs))
	}
	if len(inputs) == 0 || len(stream.Cycle) == 0 {
		return
	}
	rounds, next := brackets{lead: "prefix", end: len(places), colour: grey}, len(stream.Prefix)
	for t, place := range places {
		if place == next {
			rounds.starts, next = append(rounds.starts, t), next+len(stream.Cycle)
		}
	}
	// A reader that has taken a letter at every step is at the next one when the picture ends.
	if next == len(places) && places[len(places)-1] == next-1 {
		rounds.starts = append(rounds.starts, next)
	}
	p.add(inputGroup, "cycle", "", rounds)
}
