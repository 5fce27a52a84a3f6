// Package sweeps checks that a machine holds and steps the values of a network. It shares no code
// with the compiler.
//
// Between sweeps every tape holds a natural number: digits Zero and One from the head rightwards,
// lowest first, and blanks everywhere else. A blank tape holds 0. The machine is a straight list of
// sweeps, each of which assigns one tape. A Layout lists them, by the names of states, tapes and
// inputs. It is a claim, which Check proves or refuses, and which a Decoder takes on trust.
// docs/network-to-machine.md lists the checks.
package sweeps

import "math/big"

// The names of the digits, on every tape.
const (
	Zero = "0"
	One  = "1"
)

// Layout ties a machine to its source network. The machine runs Start once, and then forever:
// Boundary, the Marks whose atoms hold, Step, Read.
type Layout struct {
	// Scale is the tape of the positive number that stands for 1.
	Scale string
	// Cells has one entry for each cell of the network, in order.
	Cells []Cell
	// Start takes the blank tapes to the values at time 0, and Step from one time to the next. Each
	// sweep ends in the State of the next; the last of Start in Boundary, and of Step in Read.
	Start, Step []Sweep
	// Boundary is the state in which the tapes hold the values at time t, with t letters read.
	Boundary string
	// Read is the only state that advances the input head.
	Read string
	// Marks has the designated state of each atom of the network's condition.
	Marks []string
}

// Cell says where a cell's value is. A sigmoid cell is Scaled: its tape holds its value times the
// scale. The tape of a Boolean cell holds 0 or 1.
type Cell struct {
	Tape   string
	Scaled bool
}

// Sweep is a pass over some tapes and back, with the contract
//
//	To := ⌊max(0, Constant + the sum of the Terms) / Divisor⌋
//
// on natural numbers of any size. It changes no other tape and leaves every head where it was.
type Sweep struct {
	// State is where the sweep begins. Its other states are those that its rules lead to.
	State    string
	To       string
	Terms    []Term   // at most two; To may be among their tapes
	Constant *big.Int // never nil or negative
	Divisor  int      // at least 1
}

// Term is Weight times the number on Tape while its Gate is open, and otherwise 0.
type Term struct {
	Weight int
	Tape   string
	Gate   Gate
}

// Gate is open if the Input is 1 in the current letter, or if the lowest digit of the tape Flag is
// One. At most one of the two is set, and with neither it is always open. A sweep neither assigns
// a Flag of its own nor has it as the Tape of a term.
type Gate struct {
	Input, Flag string
}
