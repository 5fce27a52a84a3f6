// Package theorem1 holds the constructions behind Theorem 1 of Cabessa and Villa: recurrent networks
// with rational weights and deterministic Muller Turing machines accept the same ω-languages.
//
// ToNetwork, here, compiles a machine into a strict network. The package tomachine, below this one,
// compiles a network into a table of rules that does its arithmetic on tapes. Both keep the inputs
// and the language, and both say where the source's configurations sit in the target's, so that a
// checker need not trust them. Neither keeps time: one step of the source is several of the target.
//
// In a compiled network a step of the machine is a wave through four layers of cells, one a tick:
//
//	phase  control                   tapes and queue
//	0      the state                 the configuration, in registers
//	1      which rules fit           carried along
//	2      their votes, by priority  carried along; four new letters have joined the queue
//	3      the winner's effects      carried along; the top digits are known
//	0      the next state            every possible outcome has a cell, and the effects open one
//
// A cell of a layer is 0 in the other three phases. Only the state, the outputs and the cells that
// work on arriving letters are live at every tick. docs/machine-to-network.md gives every weight.
package theorem1
