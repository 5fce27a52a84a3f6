package circuit

import (
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/circuit/aig"
)

// machine is the Dynamics of a machine. Its latches are one for each state, one for having halted,
// one for being lost, and then the windows. Exactly one of those before the windows is set. A run is
// lost, for good, when the windows do not tell which rule applies.
type machine struct {
	*turing.Machine
	marks   []automata.Marks
	windows []window // by tape; a tape that no rule reads has no slots
	control int      // the number of latches before the windows
}

// window is a row of slots that moves with the head, which is on the middle one. A slot has a latch
// for each symbol, set if the symbol may be there. Each of the two end slots stands for all the
// rest of the tape on its side, so it gathers every symbol that ever left the window that way.
type window struct{ first, slots, symbols int }

func (w window) slot(state []aig.Lit, slot int) []aig.Lit {
	return state[w.first+slot*w.symbols:][:w.symbols]
}

// OfMachine returns the circuit of a machine, or ErrTooLarge. It is exact if no rule reads a tape.
// Otherwise it follows 2^(refinement+1) cells on either side of each head.
func OfMachine(m *turing.Machine, refinement int) (*System, error) {
	d := &machine{Machine: m, windows: make([]window, len(m.Tapes)), control: len(m.States) + 2}
	latches, tests := d.control, 0
	for _, state := range m.States {
		for _, rule := range state.Rules {
			tests += 1 + len(rule.Actions)
			for _, action := range rule.Actions {
				if w := &d.windows[action.Tape]; action.Read != turing.Any && w.slots == 0 {
					*w = window{latches, 4<<min(max(refinement, 0), MaxRefinement) + 3, len(m.Tapes[action.Tape].Symbols)}
					latches += w.slots * w.symbols
				}
			}
		}
	}
	if 4*latches+tests > MaxNodes {
		return nil, ErrTooLarge
	}
	d.marks = m.Accept.StateMarks(len(m.States))
	start := make([]aig.Lit, latches)
	start[m.Start] = aig.True
	for _, w := range d.windows {
		for slot := range w.slots {
			w.slot(start, slot)[turing.Blank] = aig.True
		}
	}
	return System{Dynamics: d, Start: start, Acceptance: &m.Accept.Acceptance, Exact: latches == d.control}.flatten(len(m.Inputs))
}

// head gathers what the rules see on one tape and do to it.
type head struct {
	scans               []Truth   // by symbol
	writes              []aig.Lit // by symbol
	goesLeft, goesRight aig.Lit
}

func (w window) head(g *aig.Graph, state []aig.Lit) head {
	h := head{scans: make([]Truth, w.symbols), writes: make([]aig.Lit, w.symbols)}
	some, several := aig.False, aig.False
	scanned := w.slot(state, w.slots/2)
	for _, possible := range scanned {
		some, several = g.Or(some, possible), g.Or(several, g.And(some, possible))
	}
	for symbol, possible := range scanned {
		h.scans[symbol] = Truth{g.And(possible, several.Not()), possible}
	}
	return h
}

func (h *head) act(g *aig.Graph, action turing.Action, taken aig.Lit) {
	if action.Write != turing.Keep {
		h.writes[action.Write] = g.Or(h.writes[action.Write], taken)
	}
	switch action.Move {
	case turing.Left:
		h.goesLeft = g.Or(h.goesLeft, taken)
	case turing.Right:
		h.goesRight = g.Or(h.goesRight, taken)
	}
}

// advance sets the window's latches in next.
func (w window) advance(g *aig.Graph, h head, state, next []aig.Lit) {
	written, last, row := g.Any(h.writes...), w.slots-1, make([]aig.Lit, w.slots)
	for symbol := range w.symbols {
		for slot := range row {
			row[slot] = w.slot(state, slot)[symbol]
		}
		row[w.slots/2] = g.Ite(written, h.writes[symbol], row[w.slots/2])
		w.slot(next, 0)[symbol] = g.Or(row[0], g.And(h.goesRight, row[1]))
		w.slot(next, last)[symbol] = g.Or(row[last], g.And(h.goesLeft, row[last-1]))
		for slot := 1; slot < last; slot++ {
			w.slot(next, slot)[symbol] = g.Ite(h.goesRight, row[slot+1], g.Ite(h.goesLeft, row[slot-1], row[slot]))
		}
	}
}

func (d *machine) Step(g *aig.Graph, state, letter []aig.Lit) Frame {
	halted, lost := d.control-2, d.control-1
	next, stays := make([]aig.Lit, len(state)), aig.False
	next[halted], next[lost] = state[halted], state[lost]
	heads := make([]head, len(d.windows))
	for tape, w := range d.windows {
		heads[tape] = w.head(g, state)
	}
	for from := range d.States {
		unmatched := state[from]
		for _, rule := range d.States[from].Rules {
			if unmatched == aig.False {
				break
			}
			fits := Exactly(g.Formula(rule.When, letter))
			for _, action := range rule.Actions {
				if action.Read != turing.Any {
					scans := heads[action.Tape].scans[action.Read]
					fits = Truth{g.And(fits.Sure, scans.Sure), g.And(fits.Possible, scans.Possible)}
				}
			}
			taken := g.And(unmatched, fits.Sure)
			next[lost] = g.Or(next[lost], g.And(unmatched, g.And(fits.Possible, fits.Sure.Not())))
			next[rule.Goto], unmatched = g.Or(next[rule.Goto], taken), g.And(unmatched, fits.Possible.Not())
			if rule.Stay {
				stays = g.Or(stays, taken)
			}
			for _, action := range rule.Actions {
				if d.windows[action.Tape].slots > 0 {
					heads[action.Tape].act(g, action, taken)
				}
			}
		}
		next[halted] = g.Or(next[halted], unmatched)
	}
	for tape, w := range d.windows {
		w.advance(g, heads[tape], state, next)
	}
	unknown := state[lost]
	if len(state) == d.control {
		unknown = aig.False // an exact machine is never lost
	}
	marks := make([]Truth, d.Accept.Sets)
	for from, carried := range d.marks {
		for mark := range carried.All() {
			marks[mark].Sure = g.Or(marks[mark].Sure, state[from])
		}
	}
	for mark := range marks {
		marks[mark].Possible = g.Or(marks[mark].Sure, unknown)
	}
	return Frame{Next: next, Marks: marks, Halted: Truth{state[halted], g.Or(state[halted], unknown)}, Reads: stays.Not()}
}

func (d *machine) Contains(g *aig.Graph, earlier, later []aig.Lit) (whole aig.Lit, marks []aig.Lit) {
	whole = g.Equal(earlier[:d.control], later[:d.control])
	for latch := d.control; latch < len(later) && whole != aig.False; latch++ {
		whole = g.And(whole, g.Or(earlier[latch], later[latch].Not()))
	}
	return whole, slices.Repeat([]aig.Lit{whole}, d.Accept.Sets)
}
