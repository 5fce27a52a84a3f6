package ic3

import (
	"slices"

	"github.com/omeganet/omeganet/checker/circuit"
	"github.com/omeganet/omeganet/checker/circuit/aig"
)

// side is a system, the inputs that feed it, and which of its facts are events.
type side struct {
	*circuit.System
	wires  []int
	events []circuit.Truth // in the system's own graph
	pick   func(circuit.Frame) []circuit.Truth
}

func marksOf(frame circuit.Frame) []circuit.Truth   { return frame.Marks }
func outputsOf(frame circuit.Frame) []circuit.Truth { return frame.Outputs }

func (s side) pauses() bool { return s.Frame.Reads != aig.True }

// latches counts the system's, and for one that pauses those of readLetter.
func (s side) latches() int {
	if s.pauses() {
		return len(s.Start) + 2 + len(s.wires)
	}
	return len(s.Start)
}

// lockstep returns the model in which all sides read one letter in each step. It watches each side's
// events, followed by its having halted. Where a side is unsure of one, a free choice decides, so on
// every stream some run of the model has the events that truly recur.
func lockstep(sides []side, width, patience int) (*model, error) {
	inputs, latches := width, 0
	for _, s := range sides {
		if s.pauses() && patience*s.Graph.Len() > circuit.MaxNodes {
			return nil, circuit.ErrTooLarge
		}
		if latches += s.latches(); !s.Exact || s.pauses() {
			inputs += len(s.events) + 1
		}
	}
	return newModel(inputs, latches, func(g *aig.Graph, state, inputs []aig.Lit) (next, watched []aig.Lit) {
		choices := inputs[width:]
		for _, s := range sides {
			letter := mapped(s.wires, func(wire int) aig.Lit { return inputs[wire] })
			after, events := s.readLetter(g, state[len(next):][:s.latches()], letter, patience)
			next = append(next, after...)
			for _, event := range events {
				if !s.Exact || s.pauses() {
					event.Sure, choices = g.Ite(choices[0], event.Possible, event.Sure), choices[1:]
				}
				watched = append(watched, event.Sure)
			}
		}
		return next, watched
	}), nil
}

// step is the system's Step on latches that start false.
func (s side) step(g *aig.Graph, state, letter []aig.Lit) (next []aig.Lit, events []circuit.Truth, reads aig.Lit) {
	flipped := func(latches []aig.Lit) []aig.Lit {
		latches = slices.Clone(latches)
		for i, start := range s.Start {
			latches[i] = latches[i].NotIf(start == aig.True)
		}
		return latches
	}
	frame := s.Step(g, flipped(state), letter)
	return flipped(frame.Next), append(slices.Clone(s.pick(frame)), frame.Halted), frame.Reads
}

// readLetter takes steps until one reads, and gathers their events. A side that has not read after
// patience steps is taken to be stuck: it holds on to that letter and ignores the stream, so the others
// can go on. If it reads after all, it is lost, and from then on every event is possible.
func (s side) readLetter(g *aig.Graph, state, letter []aig.Lit, patience int) (next []aig.Lit, events []circuit.Truth) {
	if !s.pauses() {
		next, events, _ = s.step(g, state, letter)
		return next, events
	}
	own := state[len(s.Start):]
	stuck, lost, held := own[0], own[1], own[2:]
	for i := range letter {
		letter[i] = g.Ite(stuck, held[i], letter[i])
	}
	next, events = slices.Clone(state[:len(s.Start)]), make([]circuit.Truth, len(s.events)+1)
	waiting := aig.True
	for range patience {
		after, now, reads := s.step(g, next, letter)
		for i := range next {
			next[i] = g.Ite(waiting, after[i], next[i])
		}
		for i, event := range now {
			events[i].Sure = g.Or(events[i].Sure, g.All(waiting, event.Sure, lost.Not()))
			events[i].Possible = g.Any(events[i].Possible, g.And(waiting, event.Possible), lost)
		}
		waiting = g.And(waiting, reads.Not())
	}
	next = append(next, waiting, g.Or(lost, g.And(stuck, waiting.Not())))
	return append(next, mapped(letter, func(bit aig.Lit) aig.Lit { return g.And(waiting, bit) })...), events
}
