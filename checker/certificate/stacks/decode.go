package stacks

import (
	"fmt"
	"math/big"
	"math/bits"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
)

// Configuration is a machine's configuration, as a network holds it.
type Configuration struct {
	// State is the name of the state, or empty if the machine has halted.
	State string
	Tapes []Content
	// Read counts the letters that the input head has passed. It is −1 if there is no queue.
	Read int
	// Queue holds the letter under the input head and those behind it, with one bit for each track.
	Queue automata.Word
}

// Content is the shortest stretch of a tape that holds the head and all that is not blank.
type Content struct {
	Symbols []string
	// Head is an index into Symbols.
	Head int
}

// Decoder reads configurations from the values of a network's cells.
type Decoder struct {
	layout *Layout
	cells  map[string]int
}

// NewDecoder returns the decoder for a network with this layout.
func NewDecoder(layout *Layout, network *nets.Network) *Decoder {
	d := &Decoder{layout, make(map[string]int, len(network.Cells))}
	for i := range network.Cells {
		d.cells[network.Cells[i].Name] = i
	}
	return d
}

// Decode returns the configuration at the boundary after that many steps, where the network's cell
// i has value(i). It fails if the values encode none, as happens once rounding has damaged a stack.
func (d *Decoder) Decode(steps int, value func(cell int) *big.Rat) (*Configuration, error) {
	r := reading{Decoder: d, value: value}
	c := &Configuration{Read: -1}
	states := d.layout.States
	state := r.oneHot("the state", len(states)+1, func(i int) Register {
		if i == len(states) {
			return Register{d.layout.Halted}
		}
		return Register{states[i].Cell}
	})
	if state < len(states) {
		c.State = states[state].Name
	}
	for _, tape := range d.layout.Tapes {
		c.Tapes = append(c.Tapes, r.tape(tape))
	}
	if len(d.layout.Queue.Tracks) > 0 {
		c.Queue = r.queue(d.layout.Queue)
		c.Read = Period*(steps+1) - len(c.Queue)
		if c.Read < 0 {
			r.failf("the queue holds more letters than have arrived")
		}
	}
	if r.err != nil {
		return nil, r.err
	}
	return c, nil
}

// reading is one decoding. It keeps its first error, and goes on with harmless values.
type reading struct {
	*Decoder
	value func(cell int) *big.Rat
	err   error
}

func (r *reading) failf(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

func (r *reading) sum(register Register) *big.Rat {
	sum := new(big.Rat)
	for _, name := range register {
		if cell, known := r.cells[name]; !known {
			r.failf("the network has no cell %q", name)
		} else if value := r.value(cell); value.Sign() != 0 {
			sum.Add(sum, value)
		}
	}
	return sum
}

func (r *reading) bit(register Register) bool {
	sum := r.sum(register)
	if !sum.IsInt() || sum.Num().BitLen() > 1 {
		r.failf("the cells %q add up to neither 0 nor 1", register)
	}
	return sum.Sign() != 0
}

// oneHot returns which of the registers is 1, or count if there is none.
func (r *reading) oneHot(what string, count int, register func(i int) Register) int {
	found, ones := count, 0
	for i := range count {
		if r.bit(register(i)) {
			found, ones = i, ones+1
		}
	}
	if ones != 1 {
		r.failf("%s has %d values at once, and should have one", what, ones)
	}
	return found
}

// digits returns the halved digits of a register, up to the last that is not 0. Each must be below limit.
func (r *reading) digits(register Register, base, limit int) []int {
	if base < 2 || base&(base-1) != 0 {
		r.failf("the base %d is not a power of two", base)
		return nil
	}
	sum := r.sum(register)
	width, length := bits.TrailingZeros(uint(base)), sum.Denom().BitLen()-1
	if int(sum.Denom().TrailingZeroBits()) != length || sum.Num().BitLen() > length {
		r.failf("the cells %q do not add up to a binary fraction below 1", register)
		return nil
	}
	digits := make([]int, (length+width-1)/width)
	for i := range digits {
		digit := 0
		for place := i*width + 1; place <= (i+1)*width; place++ {
			digit *= 2
			if place <= length {
				digit += int(sum.Num().Bit(length - place))
			}
		}
		if digit%2 != 0 || digit/2 >= limit {
			r.failf("the cells %q hold the digit %d, which stands for nothing", register, digit)
			return nil
		}
		digits[i] = digit / 2
	}
	return digits
}

func (r *reading) tape(tape Tape) Content {
	count := len(tape.Symbols)
	scanned := r.oneHot(fmt.Sprintf("the symbol under the head of tape %q", tape.Name), count, func(k int) Register { return tape.Symbols[k].Scanned })
	left, right := r.digits(tape.Left, tape.Base, count), r.digits(tape.Right, tape.Base, count)
	if r.err != nil {
		return Content{}
	}
	slices.Reverse(left)
	content := Content{Head: len(left)}
	for _, k := range slices.Concat(left, []int{scanned}, right) {
		content.Symbols = append(content.Symbols, tape.Symbols[k].Name)
	}
	return content
}

func (r *reading) queue(queue Queue) automata.Word {
	// Twice QueueBase^−n is n digits, of which only the last is not 0.
	marker := r.digits(slices.Concat(queue.End, queue.End), QueueBase, 2)
	if len(marker) == 0 || slices.Index(marker, 1) != len(marker)-1 {
		r.failf("the cells %q do not add up to a negative power of %d", queue.End, QueueBase)
	}
	tracks := make([][]int, len(queue.Tracks))
	for i, track := range queue.Tracks {
		tracks[i] = r.digits(track.Waiting, QueueBase, 2)
		if len(tracks[i]) > len(marker) {
			r.failf("the cells %q hold digits beyond the end of the queue", track.Waiting)
		}
	}
	word := automata.Word{automata.MakeBits(len(tracks), func(i int) bool { return r.bit(queue.Tracks[i].Current) })}
	for place := range marker {
		word = append(word, automata.MakeBits(len(tracks), func(i int) bool { return place < len(tracks[i]) && tracks[i][place] == 1 }))
	}
	return word
}
