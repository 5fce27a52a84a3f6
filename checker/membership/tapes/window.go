package tapes

import (
	"math/bits"

	"github.com/omeganet/omeganet/automata/turing"
)

// side is a direction on a tape.
type side uint8

const (
	leftward side = iota
	rightward
)

// window is what an abstract configuration keeps of a tape: a core of cells, in which the head moves
// freely, and a context on each side. When the head steps out of the core, all slide by one cell.
// Cells are packed with the lowest bits first: a core's leftmost cell, and a context's nearest.
type window struct {
	contexts [2]uint32
	core     uint32
	tallies  [2]uint8 // of all the cells on each side of the core
	head     int8     // within the core
	lastMove int8
}

// focus is the size of a window, in cells, and what it counts outside.
type focus struct {
	context, core int
	tally         tally
}

// tally counts the cells on one side of the core up to a modulus, which n-grams cannot do. A bouncer may
// be safe only because its block has an even length. The zero value counts nothing.
type tally struct {
	modulus uint8
	blanks  bool // count too, unless they are fresh
}

// flank is what a window keeps of one side: the context in the low half, and the tally above it.
type flank uint64

func (v *window) flank(s side) flank { return flank(v.contexts[s]) | flank(v.tallies[s])<<32 }

// maxSymbols is the largest alphabet of a watched tape: sets of its symbols, with fresh, fill a word.
const maxSymbols = 63

// watch abstracts one tape by n-grams, as in the closed position sets of the bbchallenge collaboration.
//
// Its invariant: wherever a context's worth of cells stands on one side of the core, the next cell
// outward is in beyond, under those cells and the tally from them outward. It holds of the starting tape by
// construction, and each slide keeps it.
type watch struct {
	focus
	tape int
	// fresh stands for a blank that has never been in the core, and so for the end of the tape.
	fresh      uint32
	symbolBits int
	beyond     [2]map[flank]continuations
	// rewrites[s][a] is the set of symbols into which a can be turned, in one or more steps, by a head
	// that came moving towards s and goes no further.
	rewrites [2][maxSymbols]uint64
	// stale says that beyond or rewrites grew after an edge had been derived from it.
	stale bool
}

type continuations struct {
	symbols uint64
	used    bool
}

// newWatch returns a watch whose invariant holds of the tape, and the tape's window.
func newWatch(index, symbols int, t *tape, f focus) (*watch, window) {
	w := &watch{focus: f, tape: index, fresh: uint32(symbols), symbolBits: bits.Len(uint(symbols))}
	w.context, w.core = min(f.context, 32/w.symbolBits), min(f.core, 32/w.symbolBits)
	start := window{head: int8(w.core / 2)}
	core := span{t.head - w.core/2, t.head - w.core/2 + w.core - 1}
	for position := max(core.first, t.visited.first); position <= min(core.last, t.visited.last); position++ {
		start.core |= uint32(t.cells[t.origin+position]) << ((position - core.first) * w.symbolBits)
	}
	for s := range w.beyond {
		w.beyond[s] = map[flank]continuations{}
		for range w.context {
			start.contexts[s] = start.contexts[s]<<w.symbolBits | w.fresh
		}
		w.push(&start, side(s), w.fresh)
	}
	for position := t.visited.first; position < core.first; position++ {
		w.push(&start, leftward, uint32(t.cells[t.origin+position]))
	}
	for position := t.visited.last; position > core.last; position-- {
		w.push(&start, rightward, uint32(t.cells[t.origin+position]))
	}
	return w, start
}

func (w *watch) mask(cells int) uint32 { return 1<<(cells*w.symbolBits) - 1 }

func (w *watch) cell(packed uint32, index int) uint32 {
	return packed >> (index * w.symbolBits) & w.mask(1)
}

func (w *watch) scanned(v window) uint32 { return w.cell(v.core, int(v.head)) }

// count adds a cell to a tally, or takes it away if change is -1.
func (w *watch) count(total *uint8, symbol uint32, change int) {
	if modulus := int(w.tally.modulus); modulus > 0 && symbol != w.fresh && (w.tally.blanks || symbol != uint32(turing.Blank)) {
		*total = uint8((int(*total) + modulus + change) % modulus)
	}
}

// push puts a cell at the near end of a context, and remembers the one that drops off the far end.
func (w *watch) push(v *window, s side, symbol uint32) {
	dropped := uint64(1) << w.cell(v.contexts[s], w.context-1)
	v.contexts[s] = (v.contexts[s]<<w.symbolBits | symbol) & w.mask(w.context)
	w.count(&v.tallies[s], symbol, 1)
	if known := w.beyond[s][v.flank(s)]; known.symbols&dropped == 0 {
		w.beyond[s][v.flank(s)] = continuations{known.symbols | dropped, known.used}
		w.stale = w.stale || known.used
	}
}

// step appends each window that may follow an effect, and returns what the step does for fairness.
func (w *watch) step(v window, e effect, successors []window) ([]window, events) {
	read := w.scanned(v)
	written := read
	if e.write != turing.Keep {
		written = uint32(e.write)
	}
	happened := w.rewriteEvents(read, written, int32(v.lastMove), e.move)
	v.core ^= (read ^ written) << (int(v.head) * w.symbolBits)
	if e.move != 0 {
		v.lastMove = int8(e.move)
	}
	if head := v.head + int8(e.move); 0 <= head && int(head) < w.core {
		v.head = head
		return append(successors, v), happened
	}

	ahead := towards(e.move)
	entering := w.cell(v.contexts[ahead], 0)
	happened |= slideEvents(ahead, entering == w.fresh)
	if entering == w.fresh {
		entering = uint32(turing.Blank)
	}
	var leaving uint32
	if ahead == rightward {
		leaving, v.core = w.cell(v.core, 0), v.core>>w.symbolBits|entering<<((w.core-1)*w.symbolBits)
	} else {
		leaving, v.core = w.cell(v.core, w.core-1), (v.core<<w.symbolBits|entering)&w.mask(w.core)
	}
	w.push(&v, 1-ahead, leaving)
	context := v.contexts[ahead]
	known := w.beyond[ahead][v.flank(ahead)]
	if !known.used {
		w.beyond[ahead][v.flank(ahead)] = continuations{known.symbols, true}
	}
	w.count(&v.tallies[ahead], w.cell(context, 0), -1)
	for symbols := known.symbols; symbols != 0; symbols &= symbols - 1 {
		v.contexts[ahead] = context>>w.symbolBits | uint32(bits.TrailingZeros64(symbols))<<((w.context-1)*w.symbolBits)
		successors = append(successors, v)
	}
	return successors, happened
}

func towards(move int32) side {
	if move > 0 {
		return rightward
	}
	return leftward
}
