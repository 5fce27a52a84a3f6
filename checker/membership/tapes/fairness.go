package tapes

import (
	"math/bits"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
)

// events is a set of things that one step does to one watched tape.
//
// A graph of windows forgets that a tape is finite at every moment, so it has cycles that no run can
// stay on, such as a sweep that never ends. Events mark the edges, and fair rules those cycles out.
type events uint64

// The events. The first three come in pairs, to which a side is added, and the last to each symbol.
const (
	slides        = 0 // the window slides towards the side
	slidesOverOld = 2 // and takes in a cell that is not fresh
	turnsForGood  = 4 // the head turns back from the side, in a way that it could repeat at that cell
	moves         = 6
	grows         = 7 // the window takes in a fresh cell
	firstCounted  = 8 // consumes and produces

	countedSymbols = (64 - firstCounted) / 2
)

func consumes(symbol uint32) int { return firstCounted + 2*int(symbol) }

func produces(symbol uint32) int { return consumes(symbol) + 1 }

func slideEvents(ahead side, fresh bool) events {
	if fresh {
		return 1<<(slides+ahead) | 1<<grows | 1<<produces(uint32(turing.Blank))
	}
	return 1<<(slides+ahead) | 1<<(slidesOverOld+ahead)
}

// rewriteEvents returns the events of a write and a move within the window. Where the head stops or turns, it also
// adds the write to rewrites, and keeps that transitively closed.
func (w *watch) rewriteEvents(read, written uint32, lastMove, move int32) (happened events) {
	if read != written {
		happened = 1<<consumes(read) | 1<<produces(written) // past countedSymbols the shift gives 0
	}
	if move != 0 {
		happened |= 1 << moves
	}
	if lastMove == 0 || move == lastMove {
		return happened
	}
	s := towards(lastMove)
	rewrites := w.rewrites[s][:w.fresh]
	if read != written && rewrites[read]>>written&1 == 0 {
		reached := 1<<written | rewrites[written]
		for from := range rewrites {
			if uint32(from) == read || rewrites[from]>>read&1 == 1 {
				rewrites[from] |= reached
			}
		}
		w.stale = true
	}
	if move != 0 && (read == written || rewrites[written]>>read&1 == 1) {
		happened |= 1 << (turnsForGood + s)
	}
	return happened
}

// fair returns what holds of the recurring events of every real run, given all that occur in the
// graph. Their marks are numbered from offset.
func fair(offset int, occurring events) automata.Goal {
	recurs := func(event int) automata.Goal { return automata.Recurs(offset + event) }
	ceases := func(event int) automata.Goal { return automata.Ceases(offset + event) }
	laws := []automata.Goal{
		// A window that at last slides only one way runs out of old cells.
		automata.AnyOf(ceases(slidesOverOld+int(leftward)), recurs(slides+int(rightward))),
		automata.AnyOf(ceases(slidesOverOld+int(rightward)), recurs(slides+int(leftward))),
		// A head that moves forever within bounds has a last cell on each side that it visits forever.
		// In the end it only turns back there, and what it writes there must go round in a circle.
		// This is what makes a counter overflow.
		automata.AnyOf(ceases(moves), recurs(grows), recurs(turnsForGood+int(leftward))),
		automata.AnyOf(ceases(moves), recurs(grows), recurs(turnsForGood+int(rightward))),
	}
	// A symbol that is overwritten forever must be supplied forever.
	for symbol := uint32(0); symbol < countedSymbols && consumes(symbol) < bits.Len64(uint64(occurring)); symbol++ {
		laws = append(laws, automata.AnyOf(ceases(consumes(symbol)), recurs(produces(symbol))))
	}
	return automata.AllOf(laws...)
}
