package automata

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
)

// Marks is a set of small numbers, as a bit vector of any length. The zero value is empty.
type Marks []uint64

// MarksOf returns the set of the given marks.
func MarksOf(marks ...int) Marks {
	var set Marks
	for _, mark := range marks {
		set.Add(mark)
	}
	return set
}

// Has reports whether mark is in the set.
func (m Marks) Has(mark int) bool { return m.word(mark/64)>>(mark%64)&1 == 1 }

func (m Marks) word(i int) uint64 {
	if i < len(m) {
		return m[i]
	}
	return 0
}

func (m *Marks) reach(words int) {
	if words > len(*m) {
		*m = append(*m, make(Marks, words-len(*m))...)
	}
}

// Add puts mark in the set, in place.
func (m *Marks) Add(mark int) {
	m.reach(mark/64 + 1)
	(*m)[mark/64] |= 1 << (mark % 64)
}

// AddAll puts all of other in the set, in place.
func (m *Marks) AddAll(other Marks) {
	m.reach(len(other))
	for i, word := range other {
		(*m)[i] |= word
	}
}

// Minus returns a new set without the marks of other.
func (m Marks) Minus(other Marks) Marks {
	rest := slices.Clone(m)
	for i := range rest {
		rest[i] &^= other.word(i)
	}
	return rest
}

// Toggled returns a new set with the marks that are in just one of the two.
func (m Marks) Toggled(other Marks) Marks { return m.Minus(other).Plus(other.Minus(m)) }

// SubsetOf reports whether other has every mark of m.
func (m Marks) SubsetOf(other Marks) bool {
	for i, word := range m {
		if word&^other.word(i) != 0 {
			return false
		}
	}
	return true
}

// Meets reports whether the sets share a mark.
func (m Marks) Meets(other Marks) bool {
	for i, word := range m {
		if word&other.word(i) != 0 {
			return true
		}
	}
	return false
}

// Equal reports whether the sets have the same marks.
func (m Marks) Equal(other Marks) bool { return m.SubsetOf(other) && other.SubsetOf(m) }

// Count returns the number of marks.
func (m Marks) Count() int {
	count := 0
	for _, word := range m {
		count += bits.OnesCount64(word)
	}
	return count
}

// All yields the marks in increasing order.
func (m Marks) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range m {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// Key returns a map key that is equal for equal sets only.
func (m Marks) Key() string {
	for len(m) > 0 && m[len(m)-1] == 0 {
		m = m[:len(m)-1]
	}
	key := make([]byte, 0, 8*len(m))
	for _, word := range m {
		key = binary.LittleEndian.AppendUint64(key, word)
	}
	return string(key)
}

// Shifted returns a new set with offset added to each mark.
func (m Marks) Shifted(offset int) Marks {
	var shifted Marks
	for mark := range m.All() {
		shifted.Add(mark + offset)
	}
	return shifted
}

// Plus returns the union as a new set.
func (m Marks) Plus(other Marks) Marks {
	union := slices.Clone(m)
	union.AddAll(other)
	return union
}
