package automata

// PairSet numbers pairs in the order in which they are first seen. The product of two large automata
// is little else, so it is built to be smaller and quicker than a map.
type PairSet struct {
	// Pairs lists them by number.
	Pairs [][2]int32
	// In most products a state of the larger side meets few partners. So first holds the first pair of
	// each member of that side, and only later pairs are hashed.
	side   int
	first  []partner
	slots  []int32 // open addressing; a pair's number plus one
	hashed int
}

type partner struct {
	other int32
	entry int32 // the pair's number plus one
}

const bytesPerPair = 24

// NewPairSet returns an empty set. It takes any pairs, and is quickest on those from 0 up to the two sizes.
func NewPairSet(lefts, rights int) *PairSet {
	size := max(lefts, rights)
	s := &PairSet{Pairs: make([][2]int32, 0, size), first: make([]partner, size), slots: make([]int32, 16)}
	if rights > lefts {
		s.side = 1
	}
	return s
}

// Number returns the number of a pair, which is added if it is new.
func (s *PairSet) Number(left, right int32) int32 {
	own, other := left, right
	if s.side == 1 {
		own, other = right, left
	}
	if uint(own) < uint(len(s.first)) {
		first := &s.first[own]
		if first.entry == 0 {
			s.Pairs = append(s.Pairs, [2]int32{left, right})
			*first = partner{other, int32(len(s.Pairs))}
		}
		if first.other == other {
			return first.entry - 1
		}
	}
	slot := s.slot([2]int32{left, right})
	if *slot != 0 {
		return *slot - 1
	}
	s.Pairs = append(s.Pairs, [2]int32{left, right})
	*slot = int32(len(s.Pairs))
	s.hashed++
	if 2*s.hashed > len(s.slots) {
		s.grow()
	}
	return int32(len(s.Pairs) - 1)
}

func (s *PairSet) slot(pair [2]int32) *int32 {
	for at := (uint64(pair[0])*0x9E3779B97F4A7C15 + uint64(pair[1])*0xC2B2AE3D27D4EB4F) >> 32; ; at++ {
		if slot := &s.slots[at&uint64(len(s.slots)-1)]; *slot == 0 || s.Pairs[*slot-1] == pair {
			return slot
		}
	}
}

func (s *PairSet) grow() {
	s.slots = make([]int32, 2*len(s.slots))
	for i, pair := range s.Pairs {
		if own := pair[s.side]; uint(own) >= uint(len(s.first)) || s.first[own].entry != int32(i+1) {
			*s.slot(pair) = int32(i + 1)
		}
	}
}

// appendNumbers is Number for a batch of pairs within the sizes. See batchSize.
func (s *PairSet) appendNumbers(numbers []int32, pairs [][2]int32) []int32 {
	start := len(numbers)
	for _, pair := range pairs {
		numbers = append(numbers, s.first[pair[s.side]].entry-1)
	}
	for i, pair := range pairs {
		numbers[start+i] = s.Number(pair[0], pair[1])
	}
	return numbers
}
