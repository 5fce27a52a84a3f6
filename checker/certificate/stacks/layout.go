// Package stacks checks that a network simulates a machine, with each tape held as two stacks of
// digits and the unread letters as a queue. It shares no code with the compiler.
//
// A Layout says how the machine's configurations sit in the cells. It is a claim, which Check proves
// or refuses, and which a Decoder takes on trust. It refers to everything by name, so it stays valid
// when both models are written and read back. docs/machine-to-network.md lists the checks.
package stacks

import "github.com/omeganet/omeganet/automata"

const (
	// Period is the number of ticks in one step of the machine.
	Period = 4
	// QueueBase is the base in which a track of the queue is written.
	QueueBase = 4
)

// Layout describes the network at its boundaries: the ticks Start + Period·s, at which the machine
// has taken s steps, or has halted. At a boundary the only hidden cells that may differ from 0 are
// Ones, the cells of the states and Halted, those of registers, and Queue.Arriving.
//
// It also names the cells at which a step can be cut into parts: the Fits and the Effects.
type Layout struct {
	Start int
	// Ones are the cells that are 1 at every boundary.
	Ones []string
	// Of the States' cells and Halted, one is 1 and the others are 0.
	States []State
	Halted string
	// Proceeds belongs to every rule.
	Proceeds Effect
	Tapes    []Tape
	Queue    Queue
}

// Register is a number held as the sum of some cells. Whatever reads one of them reads them all,
// with one weight, so it does not matter how they share the number.
type Register []string

// Effect names a cell that is 1 on the last tick of a step, three after its boundary, if the rule
// that is taken does a certain thing. Otherwise it is 0.
type Effect string

// State names a state of the machine and the cell that is 1 while the machine is in it.
type State struct {
	Name, Cell string
	// Fits has a cell for each rule. One tick after a boundary it is 1 if the machine is in this state
	// and the rule fits, be it the first to do so or not. Otherwise it is 0.
	Fits []string
	// Enter belongs to the rules that go to this state.
	Enter Effect
}

// Tape holds a work tape as the symbol under the head and a stack on each side of it.
type Tape struct {
	Name string
	// Symbols lists blank first, then the symbols that rules mention. Symbols[k] has the digit 2k.
	Symbols []Symbol
	// Base is a power of two, at least twice the number of Symbols.
	Base int
	// Left and Right are Σ digit(i)·Base^−i, over the distances i ≥ 1 from the head.
	Left, Right Register
	// Writes belongs to the rules that write any symbol on this tape.
	MovesLeft, MovesRight, Writes Effect
}

// Symbol names a symbol and the register that is 1 if it is under the head, and otherwise 0.
type Symbol struct {
	Name    string
	Scanned Register
	// Write belongs to the rules that write this symbol.
	Write Effect
}

// Queue holds the letters that have arrived and that the input head has not passed. After s steps
// the first Period·(s+1) letters have joined it. If no rule looks at the letter, it is the zero value.
type Queue struct {
	// End is QueueBase^−n, when n letters wait behind the one under the input head.
	End    Register
	Tracks []Track
	// Arriving are the cells that work on each letter before it joins the queue, the windows among
	// them. Each is 0 or 1, and reads only inputs and cells earlier in the list.
	Arriving []string
	// Advance belongs to the rules that move the input head.
	Advance Effect
}

// Track holds one bit about each letter of the queue.
type Track struct {
	// Bit is a formula over the machine's inputs.
	Bit automata.Formula
	// Current is the bit of the letter under the input head.
	Current Register
	// Waiting is Σ 2·bit(i)·QueueBase^−i, over the letters i = 1 … n behind it.
	Waiting Register
	// Window holds the bits of the next letters to join the queue, the earliest first.
	Window [Period]string
}

// Boundary returns the tick at which the machine has taken that many steps.
func (l *Layout) Boundary(steps int) int { return l.Start + Period*steps }

// Steps returns the number of steps up to the last boundary at or before a tick, and whether the
// tick is that boundary. Before the first boundary it returns 0 and false.
func (l *Layout) Steps(tick int) (steps int, boundary bool) {
	if tick < l.Start {
		return 0, false
	}
	return (tick - l.Start) / Period, (tick-l.Start)%Period == 0
}
