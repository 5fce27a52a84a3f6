package stacks

import (
	"fmt"
	"slices"

	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/certificate/internal/wellformed"
)

// role is what the layout says of a hidden cell. No cell has two.
type role uint8

const (
	roleScratch role = iota // not named
	roleOne
	roleState // or Halted
	roleFits
	roleEffect
	roleArriving
	roleHead // the first cell of a register, which stands for the whole sum
	roleTail // any other cell of a register
)

// binding is the layout with cell numbers for names, and in the machine's order of states and tapes.
type binding struct {
	cells     map[string]int
	roles     []role
	registers [][]int
	states    []boundState
	tapes     []boundTape
	tracks    []boundTrack
	arriving  []int
	// end and advance are set only if there are tracks.
	end              []int
	advance          int
	halted, proceeds int
}

type boundState struct {
	cell, enter int
	fits        []int
}

// boundTape has two sides, left and then right. A move to a side pops its stack.
type boundTape struct {
	base    int
	stacks  [2][]int
	moves   [2]int
	writes  int
	write   []int   // by the layout's number of a symbol
	scanned [][]int // likewise
	numbers map[turing.Symbol]int
}

type boundTrack struct {
	current, waiting []int
	window           [Period]int
}

func (c *checker) ruleName(state, rule int) string {
	return fmt.Sprintf("rule %d of state %q", rule+1, c.source.States[state].Name)
}

// numbered returns the index of each item by its name, which must be its own.
func numbered[T any](c *checker, noun string, items []T, name func(T) string) map[string]int {
	numbers := make(map[string]int, len(items))
	for i, item := range items {
		numbers[name(item)] = i
		if len(numbers) <= i {
			c.failf("there are two %s called %q", noun, name(item))
		}
	}
	return numbers
}

func itself(name string) string { return name }

// claim gives a cell its role.
func (c *checker) claim(name string, r role) int {
	cell, known := c.cells[name]
	switch {
	case !known:
		c.failf("the network has no sigmoid cell %q", name)
	case c.roles[cell] != roleScratch:
		c.failf("the layout gives cell %q two roles", name)
	default:
		c.roles[cell] = r
	}
	return cell
}

func (c *checker) claimAll(names []string, r role) []int {
	cells := make([]int, len(names))
	for i, name := range names {
		cells[i] = c.claim(name, r)
	}
	return cells
}

func (c *checker) claimEffect(e Effect) int { return c.claim(string(e), roleEffect) }

func (c *checker) claimRegister(r Register) []int {
	if len(r) == 0 {
		c.failf("the layout has a register with no cells")
		return nil
	}
	cells := append(c.claimAll(r[:1], roleHead), c.claimAll(r[1:], roleTail)...)
	c.registers = append(c.registers, cells)
	return cells
}

func (c *checker) bindLayout() {
	l, m := c.layout, c.source
	c.cells, c.roles = numbered(c, "cells", c.target.CellNames()[:c.hidden], itself), make([]role, c.hidden)
	if l.Start < Period || l.Start > Period+c.hidden {
		c.failf("the layout starts at tick %d, which is not from %d to %d", l.Start, Period, Period+c.hidden)
	}
	c.claimAll(l.Ones, roleOne)
	c.halted, c.proceeds = c.claim(l.Halted, roleState), c.claimEffect(l.Proceeds)
	if len(l.States) != len(m.States) || len(l.Tapes) != len(m.Tapes) {
		c.failf("the layout has %d states and %d tapes, and the machine %d and %d", len(l.States), len(l.Tapes), len(m.States), len(m.Tapes))
	}
	// Two states or tapes of the machine that share a name would claim the same cells.
	states := numbered(c, "states", l.States, func(s State) string { return s.Name })
	for _, state := range m.States {
		i, known := states[state.Name]
		if !known || len(l.States[i].Fits) != len(state.Rules) {
			c.failf("the layout does not have state %q with its %d rules", state.Name, len(state.Rules))
			return
		}
		s := &l.States[i]
		c.states = append(c.states, boundState{c.claim(s.Cell, roleState), c.claimEffect(s.Enter), c.claimAll(s.Fits, roleFits)})
	}
	tapes := numbered(c, "tapes", l.Tapes, func(t Tape) string { return t.Name })
	for _, tape := range m.Tapes {
		i, known := tapes[tape.Name]
		if !known {
			c.failf("the layout does not have tape %q", tape.Name)
			return
		}
		c.tapes = append(c.tapes, c.bindTape(tape, &l.Tapes[i]))
	}
	if len(l.Queue.Tracks) > 0 {
		c.bindQueue(&l.Queue)
	}
}

func (c *checker) bindTape(source turing.Tape, t *Tape) boundTape {
	if t.Base < 2*len(t.Symbols) || t.Base > maxBase || t.Base&(t.Base-1) != 0 {
		c.failf("the base of tape %q is not a power of two from twice its symbols to %d", t.Name, maxBase)
	}
	if len(t.Symbols) == 0 || len(source.Symbols) == 0 || t.Symbols[0].Name != source.Symbols[turing.Blank] {
		c.failf("the first symbol of tape %q is not blank", t.Name)
	}
	bound := boundTape{
		base: t.Base, stacks: [2][]int{c.claimRegister(t.Left), c.claimRegister(t.Right)},
		moves: [2]int{c.claimEffect(t.MovesLeft), c.claimEffect(t.MovesRight)}, writes: c.claimEffect(t.Writes),
		numbers: map[turing.Symbol]int{},
	}
	numbered(c, "symbols", t.Symbols, func(s Symbol) string { return s.Name })
	symbols := numbered(c, "symbols", source.Symbols, itself)
	for k, symbol := range t.Symbols {
		bound.write, bound.scanned = append(bound.write, c.claimEffect(symbol.Write)), append(bound.scanned, c.claimRegister(symbol.Scanned))
		if i, known := symbols[symbol.Name]; known {
			bound.numbers[turing.Symbol(i)] = k
		}
	}
	return bound
}

// symbolNumber returns the layout's number for a symbol that a rule mentions.
func (c *checker) symbolNumber(tape int, symbol turing.Symbol) int {
	k, known := c.tapes[tape].numbers[symbol]
	if !known {
		c.failf("the layout does not have symbol %q of tape %q", c.source.Tapes[tape].Symbols[symbol], c.source.Tapes[tape].Name)
	}
	return k
}

func (c *checker) bindQueue(q *Queue) {
	c.end, c.advance, c.arriving = c.claimRegister(q.End), c.claimEffect(q.Advance), c.claimAll(q.Arriving, roleArriving)
	for i, track := range q.Tracks {
		if !wellformed.Formula(c.ctx, track.Bit, len(c.source.Inputs)) {
			c.failf("the bit of track %d is malformed", i+1)
		}
		bound := boundTrack{current: c.claimRegister(track.Current), waiting: c.claimRegister(track.Waiting)}
		for j, name := range track.Window {
			cell, known := c.cells[name]
			bound.window[j] = cell
			if !known || c.roles[cell] != roleArriving {
				c.failf("the window cell %q is not among the arriving cells", name)
			}
		}
		c.tracks = append(c.tracks, bound)
	}
}

// checkRegisters shows that no cell can tell how a register shares out its sum. So at a boundary,
// where that sum is in [0, 1], the first cell may be taken to hold all of it.
func (c *checker) checkRegisters() {
	weightOn := func(reader, cell int) number {
		weights := c.sums[reader].cells
		if i, found := slices.BinarySearchFunc(weights, cell, func(w weight, cell int) int { return w.from - cell }); found {
			return weights[i].value
		}
		return number{}
	}
	for _, register := range c.registers {
		for _, cell := range register[1:] {
			for _, reader := range slices.Concat(c.readers[register[0]], c.readers[cell]) {
				if weightOn(reader, cell).compare(weightOn(reader, register[0])) != 0 {
					c.failf("cell %q weighs %q and %q differently, though they are one register", c.name(reader), c.name(register[0]), c.name(cell))
				}
			}
			if c.stopped() {
				return
			}
		}
	}
}
