package pi2

import (
	"context"

	"github.com/omeganet/omeganet/automata"
)

// levelSearch lists an Often: the prefixes of 0, 1, 2, … letters that hold, each level in dictionary order.
// A level is one walk of a binary tree, so prefixes of n bits are through within O(2ⁿ) bits of code. Each level
// starts again from the root, which keeps only one path in memory.
type levelSearch struct {
	set   Often
	level int
	// bits spells the prefix to be judged next, and path holds all its proper prefixes.
	bits []byte
	path []Prefix
}

func (s *levelSearch) step(ctx context.Context, w *writer) error {
	prefix, err := s.judge(ctx)
	if err != nil {
		return err
	}
	if prefix != nil && len(s.path) < s.level {
		s.path = append(s.path, prefix)
		for range LetterBits(s.set.Width()) {
			s.bits = append(s.bits, '0')
		}
		return nil
	}
	if prefix != nil && prefix.Holds() {
		w.list(ListUpTo, s.level, s.bits)
	}
	s.moveOn()
	return nil
}

func (s *levelSearch) judge(ctx context.Context) (Prefix, error) {
	if len(s.path) == 0 {
		return s.set.Root(ctx)
	}
	return s.path[len(s.path)-1].Extend(ctx, automata.Letter(s.lastLetter()))
}

func (s *levelSearch) lastLetter() []byte { return s.bits[len(s.bits)-s.set.Width():] }

// moveOn goes to the next prefix that does not begin with this one, or else to the root of the next level.
func (s *levelSearch) moveOn() {
	for len(s.path) > 0 {
		if increment(s.lastLetter()) {
			return
		}
		s.path, s.bits = s.path[:len(s.path)-1], s.bits[:len(s.bits)-LetterBits(s.set.Width())]
	}
	s.level++
}

// increment adds one to a binary numeral, and reports whether the sum fits.
func increment(numeral []byte) bool {
	for i := len(numeral) - 1; i >= 0; i-- {
		numeral[i] ^= '0' ^ '1'
		if numeral[i] == '1' {
			return true
		}
	}
	return false
}
