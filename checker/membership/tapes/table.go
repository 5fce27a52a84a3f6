package tapes

import (
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
)

// table makes a step of a one-tape machine a single look-up, by state, letter and symbol. It is empty
// for other machines, and where it would be much larger than the rules.
type table struct {
	cells          []transition
	symbols, width int32 // width is the length of a state's row
}

type transition struct {
	row           int32 // where the next state's row starts
	next          int32 // for a halt, the state after the last
	write         turing.Symbol
	move, advance int16
}

const (
	tableCellsPerRule = 16
	// maxTableWork bounds the tests made in filling the table.
	maxTableWork = 1 << 24
	// workBeforeCruising spares short runs the table: nearly each of their steps is eventful.
	workBeforeCruising = 256
)

func tabulate(m *turing.Machine, p *program) table {
	if len(m.Tapes) != 1 || len(m.Inputs) > 8 {
		return table{}
	}
	symbols := len(m.Tapes[0].Symbols)
	width := symbols << len(m.Inputs)
	if width*len(m.States) > tableCellsPerRule*len(p.rules) || width*len(p.tests) > maxTableWork {
		return table{}
	}
	cells := make([]transition, 0, width*len(m.States))
	letters, probe := automata.Alphabet(len(m.Inputs)), []tape{{cells: make([]turing.Symbol, 1)}}
	for state := range int32(len(m.States)) {
		for column := range width {
			cell := transition{next: int32(len(m.States)), write: turing.Symbol(column % symbols)}
			*probe[0].scanned() = cell.write
			if chosen, _ := p.choose(state, letters[column/symbols], probe); chosen != halt {
				taken := p.rules[^chosen]
				cell.next, cell.row = taken.next, taken.next*int32(width)
				if taken.advances {
					cell.advance = 1
				}
				for _, effect := range p.effects[taken.first:taken.end] {
					if cell.move = int16(effect.move); effect.write != turing.Keep {
						cell.write = effect.write
					}
				}
			}
			cells = append(cells, cell)
		}
	}
	return table{cells, int32(symbols), int32(width)}
}

// appendColumns appends, for each position, where its letter's part of a row starts.
func (t *table) appendColumns(columns []int32, lasso automata.Lasso) []int32 {
	if t.cells == nil {
		return columns
	}
	for position := range lasso.Size() {
		number := int32(0)
		for _, bit := range []byte(lasso.At(position)) {
			number = 2*number + int32(bit&1)
		}
		columns = append(columns, number*t.symbols)
	}
	return columns
}

// cruise takes up to that many steps by the table. It stops short of any step that needs a record or
// a comparison: one that halts, enters a state or cell that is not recent, or may complete a repeat.
func (r *run) cruise(most int64) {
	t := &r.tapes[0]
	cells, head := t.slice(t.recent), t.head-t.recent.first
	left, same, right := t.landmarks()
	left, same, right = left-t.recent.first, same-t.recent.first, right-t.recent.first
	transitions, columns, isRecent := r.table.cells, r.columns, r.isRecent
	row, position, remaining := r.state*r.table.width, r.position, most
	for ; remaining > 0; remaining-- {
		step := &transitions[row+columns[position]+int32(cells[head])]
		nextHead, nextPosition := head+int(step.move), position+int32(step.advance)
		if int(nextPosition) == len(columns) {
			nextPosition = int32(len(r.lasso.Prefix))
		}
		if uint(nextHead) >= uint(len(cells)) || !isRecent[step.next] ||
			(nextHead == same || nextHead == left || nextHead == right) && step.next == r.savedState && nextPosition == r.savedPosition {
			break
		}
		cells[head] = step.write
		row, head, position = step.row, nextHead, nextPosition
	}
	r.state, r.position, t.head = row/r.table.width, position, head+t.recent.first
	r.steps += most - remaining
	r.work += most - remaining
}
