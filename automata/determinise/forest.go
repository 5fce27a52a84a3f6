package determinise

import "encoding/binary"

const noNode = -1

// run is a state of the source that has been reached, and the deepest node that holds it.
type run struct{ state, node int32 }

// forest is a state of the deterministic automaton. The runs are sorted by state. The nodes of a group
// are adjacent and sorted by age, so a parent precedes its children, and each has a run of its own.
//
// The breakpoint set is the one node of the weak group. A kept group has one root for each run.
type forest struct {
	runs    []run
	parents []int32
}

func appendNumber(key []byte, n int32) []byte {
	if n < 0x80 {
		return append(key, byte(n))
	}
	return binary.AppendUvarint(key, uint64(n))
}

func cutNumber(key []byte) (n int32, rest []byte) {
	for shift := 0; ; shift += 7 {
		digit := key[0]
		n, key = n|int32(digit&0x7f)<<shift, key[1:]
		if digit < 0x80 {
			return n, key
		}
	}
}

func (f *forest) encode(key []byte) []byte {
	key = appendNumber(key, int32(len(f.runs)))
	previous := int32(0)
	for _, r := range f.runs {
		key, previous = appendNumber(appendNumber(key, r.state-previous), r.node+1), r.state
	}
	for _, parent := range f.parents {
		key = appendNumber(key, parent+1)
	}
	return key
}

func (f *forest) decode(key []byte) {
	f.runs, f.parents = f.runs[:0], f.parents[:0]
	var count, state, number int32
	for count, key = cutNumber(key); count > 0; count-- {
		number, key = cutNumber(key)
		state += number
		number, key = cutNumber(key)
		f.runs = append(f.runs, run{state, number - 1})
	}
	for len(key) > 0 {
		number, key = cutNumber(key)
		f.parents = append(f.parents, number-1)
	}
}
