package picture

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/omeganet/omeganet/internal/chart/canvas"
)

const maxLanes, laneHeight = 20, 16

// move is a step from one state to another.
type move struct {
	from, to int
	marked   bool
}

// lane is the times at which some run is in a state. The lanes of a panel are neighbours, and each draws the moves
// that lead down from it, or up to it, so that they lie beneath the dots of both ends.
type lane struct {
	index int
	in    []bool
	// moves has, for each time, the moves between lanes that lead to the next.
	moves          [][]move
	ringed, recurs bool
	// stops says that the last time is in this lane, and that no step follows.
	stops bool
}

func (lane) height() float64 { return laneHeight }

func (l lane) draw(s *sheet, top float64) {
	y := func(index int) float64 { return top + laneHeight*(float64(index-l.index)+0.5) }
	middle, colour := y(l.index), uint32(grey)
	if l.recurs {
		colour = blue
	}
	if !s.roomy() {
		spikes{l.in, colour}.draw(s, top)
	} else {
		s.line(plotLeft, middle, s.right(), middle, stroked(faint, 0.3))
		for t, moves := range l.moves {
			for _, m := range moves {
				if pen := stroked(0x8c8c8c, 0.8); min(m.from, m.to) == l.index {
					if m.marked {
						pen = stroked(vermilion, 2.4)
					}
					s.line(s.centre(t), y(m.from), s.centre(t+1), y(m.to), pen)
				}
			}
		}
		radius := min(3, s.pitch/3)
		for t, in := range l.in {
			if in && l.ringed {
				s.Circle(canvas.At(s.centre(t), middle), radius*1.8, canvas.Pen{Stroke: canvas.RGB(colour), Fill: canvas.RGB(white), Width: 1})
			}
			if in {
				s.Circle(canvas.At(s.centre(t), middle), radius, filled(colour))
			}
		}
	}
	if l.stops {
		x, pen := s.centre(len(l.in)-1), stroked(vermilion, 1.8)
		s.line(x-5.5, middle-5.5, x+5.5, middle+5.5, pen)
		s.line(x-5.5, middle+5.5, x+5.5, middle-5.5, pen)
	}
}

func (l lane) lines(t terminal) []line {
	return t.line("", func(from, to int) string {
		switch {
		case l.stops && from < len(l.in) && len(l.in) <= to:
			return "×"
		case l.ringed:
			return shareGlyph(during(l.in, from, to), "◎")
		}
		return shareGlyph(during(l.in, from, to), "●")
	})
}

// journey is the states of a machine's run, or of all runs of an automaton.
type journey struct {
	// states has the states at each time, and moves those that leave it.
	states [][]int
	moves  [][]move
	halted bool

	name           func(state int) string
	ringed, recurs func(state int) bool
}

// addLanes gives a lane to each state that is visited or recurs. Of too many, the rarest share one.
func (p *panel) addLanes(j journey, count int) {
	visits := make([]int, count)
	for _, states := range j.states {
		for _, state := range states {
			visits[state]++
		}
	}
	var shown []int
	for state := range count {
		if visits[state] > 0 || j.recurs(state) {
			shown = append(shown, state)
		}
	}
	others := 0
	if len(shown) > maxLanes {
		slices.SortStableFunc(shown, func(a, b int) int { return cmp.Compare(visits[b], visits[a]) })
		shown, others = slices.Sorted(slices.Values(shown[:maxLanes-1])), len(shown)-maxLanes+1
	}
	laneOf := slices.Repeat([]int{len(shown)}, count)
	for i, state := range shown {
		laneOf[state] = i
	}
	moves := make([][]move, len(j.moves))
	for t := range j.moves {
		var place [maxLanes][maxLanes]int // in moves[t], from 1
		for _, m := range j.moves[t] {
			from, to := laneOf[m.from], laneOf[m.to]
			if place[from][to] == 0 {
				moves[t] = append(moves[t], move{from: from, to: to})
				place[from][to] = len(moves[t])
			}
			if m.marked {
				moves[t][place[from][to]-1].marked = true
			}
		}
	}
	for i := range len(shown) + min(others, 1) {
		l, label, remark := lane{index: i, in: make([]bool, len(j.states)), moves: moves}, strconv.Itoa(others)+" others", ""
		for t, states := range j.states {
			l.in[t] = slices.ContainsFunc(states, func(state int) bool { return laneOf[state] == i })
		}
		if i < len(shown) {
			label, l.ringed, l.recurs = j.name(shown[i]), j.ringed(shown[i]), j.recurs(shown[i])
		}
		l.stops = j.halted && l.in[len(l.in)-1]
		if l.stops {
			remark = "× stops"
		} else if l.recurs {
			remark = "∞ recurs"
		}
		p.add("state", label, remark, l)
	}
}
