package tapes

import (
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
)

// table makes a step a single look-up, by state, letter and the symbols under the heads. There is none where it
// would be much larger than the rules.
type table struct {
	transitions []transition
	// strides says, for each tape, how far apart the transitions for its symbols are.
	strides [mostTableTapes]int32
	// letterStride and stateStride say the same of letters and states.
	letterStride, stateStride int32
}

type transition struct {
	row      int32 // where the transitions of the next state start
	next     int32 // for a halt, the state after the last
	advances bool
	actions  [mostTableTapes]struct{ write, move int16 }
	_        [6]byte // a size of 32 bytes makes indexing a shift
}

const (
	mostTableTapes = 4
	// A table has at most smallTable transitions, or else transitionsPerRule for each rule.
	smallTable         = 1 << 12
	transitionsPerRule = 16
	// maxTableWork bounds the tests made in filling the table.
	maxTableWork = 1 << 24
	// workBeforeCruising spares short runs the table: nearly each of their steps is eventful.
	workBeforeCruising = 256
)

func tabulate(m *turing.Machine, p *program) *table {
	if len(m.Tapes) == 0 || len(m.Tapes) > mostTableTapes || len(m.Inputs) > 8 {
		return nil
	}
	var t table
	scans, probe := 1, make([]tape, len(m.Tapes))
	for i, tape := range m.Tapes {
		t.strides[i], probe[i].cells = int32(scans), make([]turing.Symbol, 1)
		scans *= len(tape.Symbols)
		if scans >= 1<<15 {
			return nil
		}
	}
	width := scans << len(m.Inputs)
	if width*len(m.States) > max(smallTable, transitionsPerRule*len(p.rules)) || width*len(p.tests) > maxTableWork {
		return nil
	}
	t.letterStride, t.stateStride, t.transitions = int32(scans), int32(width), make([]transition, width*len(m.States))
	letters := automata.Alphabet(len(m.Inputs))
	for index := range t.transitions {
		step := &t.transitions[index]
		for i := range probe {
			symbol := index / int(t.strides[i]) % len(m.Tapes[i].Symbols)
			probe[i].cells[0], step.actions[i].write = turing.Symbol(symbol), int16(symbol)
		}
		chosen, _ := p.choose(int32(index/width), letters[index%width/scans], probe)
		if chosen == halt {
			step.next = int32(len(m.States))
			continue
		}
		taken := p.rules[^chosen]
		step.next, step.row, step.advances = taken.next, taken.next*t.stateStride, taken.advances
		for _, effect := range p.effects[taken.first:taken.end] {
			action := &step.actions[effect.tape]
			action.move = int16(effect.move)
			if effect.write != turing.Keep {
				action.write = int16(effect.write)
			}
		}
	}
	return &t
}

// stop is a position of the lasso, as the table sees it.
type stop struct {
	position, next int32
	column         int32 // where its letter's transitions start, within those of a state
}

func (t *table) appendStops(stops []stop, lasso automata.Lasso) []stop {
	for position := range lasso.Size() {
		number := int32(0)
		for _, bit := range []byte(lasso.At(position)) {
			number = 2*number + int32(bit&1)
		}
		stops = append(stops, stop{int32(position), int32(lasso.After(position)), number * t.letterStride})
	}
	return stops
}

// cruiser is the recent part of a tape, with positions counted from its start.
type cruiser struct {
	cells             []turing.Symbol
	head              int
	stride            int32
	left, same, right int
	// The cell at telltale held was at the checkpoint, and is likely to differ now.
	telltale int
	was      turing.Symbol
}

// cruise takes up to that many steps by the table, and at least one unless the machine halts, which it reports.
// It stops after any step that needs a record or a comparison: one that enters a state or cell that is not
// recent, or may complete a repeat.
func (r *run) cruise(most int64) (halts bool) {
	table := r.table()
	if len(r.stops) == 0 {
		r.stops = table.appendStops(r.stops, r.lasso)
	}
	var space [mostTableTapes]cruiser
	heads, scan := space[:len(r.tapes)], int32(0)
	for i := range heads {
		t := &r.tapes[i]
		left, same, right := t.landmarks()
		first, telltale := t.recent.first, min(max(t.mismatch, t.recent.first), t.recent.last)
		heads[i] = cruiser{
			cells: t.slice(t.recent), head: t.head - first, stride: table.strides[i],
			left: left - first, same: same - first, right: right - first,
			telltale: telltale - first, was: t.savedAt(telltale),
		}
		scan += int32(*t.scanned()) * table.strides[i]
	}
	steps, halts := r.glide(table.transitions, heads, r.state*table.stateStride+scan, most)
	for i := range heads {
		t := &r.tapes[i]
		t.head = heads[i].head + t.recent.first
		if !t.recent.has(t.head) {
			t.extend()
		}
	}
	r.steps += steps
	r.work += steps * int64(len(heads))
	return halts
}

// glide is the loop of cruise. Index is that of the next transition, but for the letter. The first tape, whose
// stride is 1, is kept in registers.
func (r *run) glide(transitions []transition, heads []cruiser, index int32, most int64) (steps int64, halts bool) {
	cells, head, others := heads[0].cells, heads[0].head, heads[1:]
	state, here := r.state, &r.stops[r.position]
	for index += here.column; ; {
		step := &transitions[index]
		if int(step.next) == len(r.isRecent)-1 {
			halts = true
			break
		}
		state = step.next
		if step.advances {
			here = &r.stops[here.next]
		}
		steps++
		index = step.row + here.column
		cells[head] = turing.Symbol(step.actions[0].write)
		head += int(step.actions[0].move)
		strayed := false
		for i := range others {
			h, action := &others[i], &step.actions[uint(i+1)%mostTableTapes]
			h.cells[h.head] = turing.Symbol(action.write)
			h.head += int(action.move)
			if uint(h.head) < uint(len(h.cells)) {
				index += int32(h.cells[h.head]) * h.stride
			} else {
				strayed = true
			}
		}
		if strayed || uint(head) >= uint(len(cells)) || !r.isRecent[state] || steps >= most {
			break
		}
		index += int32(cells[head])
		if state == r.savedState && here.position == r.savedPosition {
			heads[0].head = head
			if mayRepeat(heads) {
				break
			}
		}
	}
	r.state, r.position, heads[0].head = state, here.position, head
	return steps, halts
}

// mayRepeat is a quick part of tapesRepeat.
func mayRepeat(heads []cruiser) bool {
	for i := range heads {
		h := &heads[i]
		if h.head == h.same && h.cells[h.telltale] != h.was || h.head != h.same && h.head != h.left && h.head != h.right {
			return false
		}
	}
	return true
}
