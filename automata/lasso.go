package automata

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Bits is a vector of Booleans, one '0' or '1' each. A network's Boolean state is Bits.
type Bits string

// Has reports whether bit i is 1.
func (b Bits) Has(i int) bool { return b[i] == '1' }

// MakeBits returns the vector of that width whose bit i is bit(i).
func MakeBits(width int, bit func(i int) bool) Bits {
	var text strings.Builder
	text.Grow(width)
	for i := range width {
		if bit(i) {
			text.WriteByte('1')
		} else {
			text.WriteByte('0')
		}
	}
	return Bits(text.String())
}

// Letter is one step of input: a bit for each input, in the model's order.
type Letter = Bits

// NthLetter returns letter number n of that width, in dictionary order.
func NthLetter(width int, n uint64) Letter {
	return MakeBits(width, func(i int) bool { return n>>(width-1-i)&1 == 1 })
}

// Alphabet returns all 2^width letters in dictionary order.
func Alphabet(width int) []Letter {
	letters := make([]Letter, 1<<width)
	for n := range letters {
		letters[n] = NthLetter(width, uint64(n))
	}
	return letters
}

// Word is a finite sequence of letters.
type Word []Letter

// String separates letters with spaces, unless they are single bits.
func (w Word) String() string { return string(w.appendText(nil)) }

func (w Word) appendText(text []byte) []byte {
	for i, letter := range w {
		if len(letter) == 1 {
			text = append(text, letter[0])
			continue
		}
		if i > 0 && len(letter) > 1 {
			text = append(text, ' ')
		}
		text = append(text, letter...)
	}
	return text
}

// Project returns the word whose bit i of each letter is bit wires[i] of w's letter.
func (w Word) Project(wires []int) Word {
	projected := make(Word, len(w))
	for t, letter := range w {
		projected[t] = MakeBits(len(wires), func(i int) bool { return letter.Has(wires[i]) })
	}
	return projected
}

// Lasso is the infinite stream Prefix·Cycle·Cycle·…. The cycle has at least one letter; with no
// inputs that letter is empty.
type Lasso struct{ Prefix, Cycle Word }

// Size is the number of letters, prefix plus cycle.
func (l Lasso) Size() int { return len(l.Prefix) + len(l.Cycle) }

// At returns the letter at time t. A time below Size is called a position.
func (l Lasso) At(t int) Letter {
	if t < len(l.Prefix) {
		return l.Prefix[t]
	}
	t -= len(l.Prefix)
	if t >= len(l.Cycle) {
		t %= len(l.Cycle)
	}
	return l.Cycle[t]
}

// Take returns the first n letters.
func (l Lasso) Take(n int) Word {
	word := make(Word, n)
	for t := range word {
		word[t] = l.At(t)
	}
	return word
}

// After returns the position that follows a position.
func (l Lasso) After(position int) int {
	if position+1 == l.Size() {
		return len(l.Prefix)
	}
	return position + 1
}

// Project applies Word.Project to the whole stream.
func (l Lasso) Project(wires []int) Lasso {
	return Lasso{l.Prefix.Project(wires), l.Cycle.Project(wires)}
}

// Shortest returns the one smallest lasso for the same stream: its cycle is no power of a shorter
// word, and its prefix does not end in the cycle's last letter.
func (l Lasso) Shortest() Lasso {
	period, start := l.Cycle.period(), len(l.Prefix)
	for start > 0 && l.At(start-1) == l.At(start-1+period) {
		start--
	}
	letters := make(Word, start+period)
	for t := range letters {
		letters[t] = l.At(t)
	}
	return Lasso{letters[:start:start], letters[start:]}
}

// IsShortest reports whether Shortest would change nothing.
func (l Lasso) IsShortest() bool {
	return (len(l.Prefix) == 0 || l.Prefix[len(l.Prefix)-1] != l.Cycle[len(l.Cycle)-1]) && l.Cycle.period() == len(l.Cycle)
}

// period returns the length of the shortest word of which w is a power.
func (w Word) period() int {
	for period := 1; 2*period <= len(w); period++ {
		if len(w)%period == 0 && slices.Equal(w[period:], w[:len(w)-period]) {
			return period
		}
	}
	return len(w)
}

// String writes the lasso as ParseLasso reads it, as in 01(10) or 00 01 (10 11).
func (l Lasso) String() string {
	text := l.Prefix.appendText(make([]byte, 0, 128))
	if len(l.Prefix) > 0 && len(l.Prefix[0]) > 1 {
		text = append(text, ' ')
	}
	return string(append(l.Cycle.appendText(append(text, '(')), ')'))
}

// Check reports a lasso that has no cycle, or a letter that is not that many bits.
func (l Lasso) Check(width int) error {
	if len(l.Cycle) == 0 {
		return errors.New("a lasso needs at least one letter in its cycle")
	}
	for _, word := range [...]Word{l.Prefix, l.Cycle} {
		for _, letter := range word {
			if len(letter) != width || leadingBits(string(letter)) < width {
				return fmt.Errorf("%q is not a letter of %d bits", letter, width)
			}
		}
	}
	return nil
}

// leadingBits counts the characters 0 and 1 at the start of a text.
func leadingBits(text string) int {
	count := 0
	for count < len(text) && text[count]|1 == '1' {
		count++
	}
	return count
}
