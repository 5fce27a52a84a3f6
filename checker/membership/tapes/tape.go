package tapes

import "github.com/omeganet/omeganet/automata/turing"

// span is a range of positions on a tape, both ends included.
type span struct{ first, last int }

func (s span) has(position int) bool { return s.first <= position && position <= s.last }

func (s span) size() int { return s.last - s.first + 1 }

func (s span) with(position int) span { return span{min(s.first, position), max(s.last, position)} }

// tape is a work tape with its copy from the last checkpoint. Positions count from the cell on which
// the head started. Every cell outside visited is blank.
type tape struct {
	cells   []turing.Symbol
	origin  int // the index in cells of position 0
	head    int
	recent  span // where the head has been since the checkpoint
	visited span // where it has ever been

	saved        []turing.Symbol // the cells of savedVisited
	savedHead    int
	savedVisited span
	mismatch     int // the saved position at which a comparison last failed
}

const (
	initialCells = 64
	// keptCells is the most that a tape holds on to from one lasso to the next.
	keptCells = 1 << 16
)

func (t *tape) scanned() *turing.Symbol { return &t.cells[t.origin+t.head] }

func (t *tape) slice(s span) []turing.Symbol { return t.cells[t.origin+s.first : t.origin+s.last+1] }

func (t *tape) erase() {
	if t.cells == nil || len(t.cells) > keptCells {
		t.cells, t.saved = make([]turing.Symbol, initialCells), nil
	} else {
		clear(t.slice(t.visited))
	}
	t.origin, t.head, t.recent, t.visited = len(t.cells)/2, 0, span{}, span{}
}

// extend takes note of a head that has just stepped out of recent.
func (t *tape) extend() {
	t.recent, t.visited = t.recent.with(t.head), t.visited.with(t.head)
	index, size := t.origin+t.head, len(t.cells)
	if 0 <= index && index < size {
		return
	}
	shift := 0
	if index < 0 {
		shift = size
	}
	larger := make([]turing.Symbol, 2*size)
	copy(larger[shift:], t.cells)
	t.cells, t.origin = larger, t.origin+shift
}

func (t *tape) checkpoint() {
	t.saved = append(t.saved[:0], t.slice(t.visited)...)
	t.savedHead, t.savedVisited, t.recent, t.mismatch = t.head, t.visited, span{t.head, t.head}, t.head
}

// landmarks returns the only positions of the head at which a repeat is looked for: where it was at
// the checkpoint, or as far from an end of visited as it was then. A head that drifts forever ends up
// pushing that end along, so no repeat is missed for good, and most steps need no comparison.
func (t *tape) landmarks() (left, same, right int) {
	return t.savedHead + t.visited.first - t.savedVisited.first, t.savedHead, t.savedHead + t.visited.last - t.savedVisited.last
}

func (t *tape) atLandmark() bool {
	left, same, right := t.landmarks()
	return t.head == left || t.head == same || t.head == right
}

// repeats reports whether the head, which is at a landmark, faces what it faced at the checkpoint in
// all the cells that it would visit if it repeated its moves forever. It also counts those compared.
func (t *tape) repeats() (same bool, compared int64) {
	shift, needed := t.head-t.savedHead, t.recent
	if shift > 0 {
		needed.last = t.savedVisited.last // both half-tapes are blank beyond
	} else if shift < 0 {
		needed.first = t.savedVisited.first
	}
	if needed.has(t.mismatch) && t.differs(t.mismatch, shift) {
		return false, 1
	}
	for position := needed.first; position <= needed.last; position++ {
		if t.differs(position, shift) {
			t.mismatch = position
			return false, int64(position - needed.first + 1)
		}
	}
	return true, int64(needed.size())
}

func (t *tape) differs(position, shift int) bool {
	return t.savedAt(position) != t.cells[t.origin+position+shift]
}

func (t *tape) savedAt(position int) turing.Symbol {
	if t.savedVisited.has(position) {
		return t.saved[position-t.savedVisited.first]
	}
	return turing.Blank
}
