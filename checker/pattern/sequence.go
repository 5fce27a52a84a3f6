// Package pattern holds the spatiotemporal patterns of Cabessa and Villa: spikes of named cells at exact
// intervals, their notation, and where they occur among Boolean states. It proves nothing about networks.
package pattern

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet/internal/scan"
	"github.com/omeganet/omeganet/internal/suggest"
)

// maxSpan is the most steps from the first spike of a parsed sequence to its last.
const maxSpan = 1 << 30

// Spike is one firing of an output cell.
type Spike struct {
	Cell   string `json:"cell"`
	Offset int    `json:"offset"`
}

// Sequence lists spikes in order of time. Only the intervals between them matter to its notation and to
// where it occurs. The empty sequence is silence.
type Sequence []Spike

// Of returns the spikes of some Boolean states, with a character for each output. Offsets count from the
// first state, and spikes at one time are in the order of the outputs.
func Of(outputs, states []string) (spikes Sequence) {
	for offset, state := range states {
		for output, name := range outputs {
			if state[output] == '1' {
				spikes = append(spikes, Spike{name, offset})
			}
		}
	}
	return spikes
}

// Intervals returns the steps from each spike to the next.
func (s Sequence) Intervals() (intervals []int) {
	for i := 1; i < len(s); i++ {
		intervals = append(intervals, s[i].Offset-s[i-1].Offset)
	}
	return intervals
}

// Span returns the steps from the first spike to the last.
func (s Sequence) Span() int {
	if len(s) == 0 {
		return 0
	}
	return s[len(s)-1].Offset - s[0].Offset
}

// String writes the paper's notation, as in ⟨y0, y1, y1, y2; 5, 2, 0⟩. One spike is ⟨y⟩, and silence ⟨⟩.
func (s Sequence) String() string {
	var text strings.Builder
	text.WriteString("⟨")
	separator := ""
	for _, spike := range s {
		text.WriteString(separator + spell(spike.Cell))
		separator = ", "
	}
	separator = "; "
	for _, interval := range s.Intervals() {
		text.WriteString(separator + strconv.Itoa(interval))
		separator = ", "
	}
	return text.String() + "⟩"
}

// spell puts a name in double quotes if it would otherwise be read as something else.
func spell(name string) string {
	if name == "" || strings.TrimSpace(name) != name || strings.ContainsAny(name, `,;"`) {
		return scan.Name(name)
	}
	return name
}

// Parse reads what String writes, within ⟨⟩, <> or no brackets. It needs a spike, and puts the first at offset 0.
func Parse(text string) (Sequence, error) {
	text = strings.TrimSpace(text)
	for _, brackets := range [][2]string{{"⟨", "⟩"}, {"<", ">"}, {"\u2329", "\u232a"}, {"\u3008", "\u3009"}, {"‹", "›"}} {
		if inside, opened := strings.CutPrefix(text, brackets[0]); opened {
			var closed bool
			if text, closed = strings.CutSuffix(inside, brackets[1]); !closed {
				return nil, fmt.Errorf("the pattern opens with %s and does not end with %s", brackets[0], brackets[1])
			}
			break
		}
	}
	cells, intervals, err := split(text)
	if err != nil {
		return nil, err
	}
	if len(intervals) != len(cells)-1 {
		return nil, fmt.Errorf("after the semicolon the pattern needs one interval between each two cells, which makes %d, and it has %d", len(cells)-1, len(intervals))
	}
	s := Sequence{{Cell: cells[0]}}
	for i, item := range intervals {
		item = strings.TrimSpace(item)
		interval, err := strconv.Atoi(item)
		if err != nil || interval < 0 || interval > maxSpan-s.Span() {
			return nil, fmt.Errorf("%.30q is no interval; intervals are whole numbers of steps from 0 up, and add up to at most %d", item, maxSpan)
		}
		s = append(s, Spike{cells[i+1], s[i].Offset + interval})
	}
	return s, nil
}

func split(text string) (cells, intervals []string, err error) {
	c := scan.NewCursor(text)
	for more := true; more; more = c.Take(",") {
		name, quoted := c.Quoted()
		if !quoted {
			if name = c.Rest; strings.ContainsAny(name, ",;") {
				name = name[:strings.IndexAny(name, ",;")]
			}
			if c.Skip(len(name)); name == "" {
				c.Failf("the pattern lacks the name of a cell; write cells and then intervals, as in y0,y1,y1,y2;5,2,0")
			}
			name = strings.TrimSpace(name)
		}
		cells = append(cells, name)
	}
	if c.Take(";") && c.Rest != "" {
		intervals = strings.Split(c.Rest, ",")
		c.Skip(len(c.Rest))
	} else if c.Rest != "" {
		c.Unexpected("a comma or a semicolon")
	}
	return cells, intervals, c.Finish()
}

// Occurrences returns the times of the first spike at which the whole sequence occurs in a finite run,
// whatever else fires. It fails if the sequence is empty or a cell is not among the outputs.
func (s Sequence) Occurrences(outputs, states []string) ([]int, error) {
	return s.find(outputs, states, len(states)-s.Span())
}

// Recurrences is Occurrences for one period of states that repeat forever, so an occurrence may run on into
// later periods.
func (s Sequence) Recurrences(outputs, period []string) ([]int, error) {
	return s.find(outputs, period, len(period))
}

// find tries that many starts, on states that wrap round.
func (s Sequence) find(outputs, states []string, starts int) (found []int, err error) {
	if len(s) == 0 {
		return nil, errors.New("the pattern has no spike to look for")
	}
	places := make([]int, len(s))
	for i, spike := range s {
		if places[i] = slices.Index(outputs, spike.Cell); places[i] < 0 {
			return nil, suggest.Unknown("output", spike.Cell, outputs)
		}
	}
	for start := range starts {
		fired := 0
		for fired < len(s) && states[(start+s[fired].Offset-s[0].Offset)%len(states)][places[fired]] == '1' {
			fired++
		}
		if fired == len(s) {
			found = append(found, start)
		}
	}
	return found, nil
}
