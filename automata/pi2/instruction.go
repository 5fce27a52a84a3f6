package pi2

import (
	"iter"

	"github.com/omeganet/omeganet/automata"
)

// Instruction is one step of a code. Instruction k is written as k zeros and then a one, so a code that is
// cut short and padded with zeros gains no instruction.
//
// A code steers a cursor, which is a row and a string of bits, at first row 0 and the empty string. It never
// shortens the empty string or leaves row 0 backwards, and lists only whole letters.
type Instruction uint8

// The instructions, the commonest first.
const (
	Shorten     Instruction = iota // drop the cursor's last bit
	ExtendZero                     // add a 0 to its bits
	ExtendOne                      // add a 1
	ListUpTo                       // its bits are a prefix in its row and in every earlier row
	List                           // its bits are a prefix in its row
	NextRow                        // add 1 to its row
	PreviousRow                    // take 1 from its row
	Wait                           // do nothing

	// spentAfter is the number of zeros in a row that no code has.
	spentAfter = int(iota)
)

// LetterBits returns the bits that a cursor spends on a letter. The one letter of no bits is spelt 0.
func LetterBits(width int) int { return max(width, 1) }

// Entry is a prefix that a code lists.
type Entry struct {
	// The prefix is in rows FirstRow to Row.
	FirstRow, Row int
	Prefix        automata.Word
	// End is the number of the code's bits up to and with the instruction that lists it.
	End int
}

// Decoder follows a code bit by bit.
type Decoder struct {
	// Width is the number of bits in a letter.
	Width int

	row, zeros, read int
	bits             []byte
}

// Push takes the code's next bit, and reports whether it ends an instruction that lists an entry.
func (d *Decoder) Push(bit bool) (instruction Instruction, lists bool) {
	d.read++
	if !bit || d.Spent() {
		d.zeros++
		return Wait, false
	}
	instruction, d.zeros = Instruction(d.zeros), 0
	switch instruction {
	case Shorten:
		d.bits = d.bits[:max(len(d.bits)-1, 0)]
	case ExtendZero:
		d.bits = append(d.bits, '0')
	case ExtendOne:
		d.bits = append(d.bits, '1')
	case NextRow:
		d.row++
	case PreviousRow:
		d.row--
	}
	return instruction, instruction == List || instruction == ListUpTo
}

// Spent reports whether the bits have stopped being a code, by too long a run of zeros.
func (d *Decoder) Spent() bool { return d.zeros >= spentAfter }

// Cursor returns the row, and the whole letters among the cursor's bits.
func (d *Decoder) Cursor() (row int, prefix automata.Word) {
	size, bits := LetterBits(d.Width), string(d.bits)
	for at := 0; at+size <= len(bits); at += size {
		prefix = append(prefix, automata.Letter(bits[at:at+d.Width]))
	}
	return d.row, prefix
}

// Decode yields the entries that the first bits of a code list, in order.
func Decode(width int, bits []bool) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		d := Decoder{Width: width}
		for _, bit := range bits {
			instruction, lists := d.Push(bit)
			if !lists {
				continue
			}
			entry := Entry{End: d.read}
			entry.Row, entry.Prefix = d.Cursor()
			if instruction == List {
				entry.FirstRow = entry.Row
			}
			if !yield(entry) {
				return
			}
		}
	}
}

// Begins reports whether a stream begins with a prefix.
func Begins(stream automata.Lasso, prefix automata.Word) bool {
	for i, letter := range prefix {
		if stream.At(i) != letter {
			return false
		}
	}
	return true
}
