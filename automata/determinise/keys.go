package determinise

import (
	"bytes"
	"hash/maphash"
)

// keyTable numbers keys in the order in which they are first seen. Unlike a map of strings it holds no
// pointers, and grows without reading the keys again.
type keyTable struct {
	seed   maphash.Seed
	text   []byte
	starts []int
	slots  []keySlot // open addressing
}

type keySlot struct {
	hash   uint32
	number int32 // plus one; 0 in a free slot
}

func newKeyTable() keyTable {
	return keyTable{seed: maphash.MakeSeed(), starts: []int{0}, slots: make([]keySlot, 16)}
}

func (t *keyTable) count() int { return len(t.starts) - 1 }

func (t *keyTable) size() int { return cap(t.text) + 8*cap(t.starts) + 8*len(t.slots) }

func (t *keyTable) key(number int32) []byte { return t.text[t.starts[number]:t.starts[number+1]] }

func (t *keyTable) number(key []byte) int32 {
	hash, mask := uint32(maphash.Bytes(t.seed, key)), uint32(len(t.slots)-1)
	at := hash & mask
	for ; t.slots[at].number != 0; at = (at + 1) & mask {
		if slot := t.slots[at]; slot.hash == hash && bytes.Equal(t.key(slot.number-1), key) {
			return slot.number - 1
		}
	}
	t.text = append(t.text, key...)
	t.starts = append(t.starts, len(t.text))
	t.slots[at] = keySlot{hash, int32(t.count())}
	if 2*t.count() > len(t.slots) {
		t.grow()
	}
	return int32(t.count() - 1)
}

func (t *keyTable) grow() {
	old := t.slots
	t.slots = make([]keySlot, 2*len(old))
	mask := uint32(len(t.slots) - 1)
	for _, slot := range old {
		if slot.number == 0 {
			continue
		}
		at := slot.hash & mask
		for t.slots[at].number != 0 {
			at = (at + 1) & mask
		}
		t.slots[at] = slot
	}
}
