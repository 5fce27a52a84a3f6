package pi2

import (
	"context"
	"errors"
	"fmt"
)

// MaxBits is the most bits of a code that may be asked for.
const MaxBits = 1 << 26

// idleLimit is the work, in calls to the set, after which a search that has listed nothing writes a Wait.
// So each bit of a code takes a bounded number of calls, even if the set is empty.
const idleLimit = 32

// Code is the endless string of bits that stands for a set. It lists every prefix of every row sooner or later,
// and nothing else. It is made on demand and kept, depends on the set alone, and is safe for concurrent use.
type Code struct {
	// turn is a lock that can be waited for under a context.
	turn   chan struct{}
	search search
	writer writer
}

// search finds a set's entries. A step makes at most one call to the set, and changes nothing if that fails.
type search interface {
	step(ctx context.Context, w *writer) error
}

// NewCode returns the code of a set.
func NewCode(set Set) *Code {
	c := &Code{turn: make(chan struct{}, 1)}
	switch set := set.(type) {
	case Listed:
		c.search = &rowSearch{set: set, budget: firstBudget}
	case Often:
		c.search = &levelSearch{set: set}
	}
	return c
}

// Bits returns the first n bits. The caller must not change them.
func (c *Code) Bits(ctx context.Context, n int) ([]bool, error) {
	if c.search == nil {
		return nil, errors.New("the set is neither a Listed nor an Often")
	}
	if n < 0 || n > MaxBits {
		return nil, fmt.Errorf("%d bits of a set's code are needed, and the limit is %d", n, MaxBits)
	}
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	w := &c.writer
	for len(w.code) < n {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := c.search.step(ctx, w); err != nil {
			return nil, err
		}
		w.idle++
		if w.idle >= idleLimit {
			w.write(Wait, 1)
		}
	}
	return w.code[:n:n], nil
}

// writer holds a code so far, and the cursor at its end.
type writer struct {
	code   []bool
	row    int
	prefix []byte
	idle   int
}

// write appends an instruction some number of times, or not at all if that is negative.
func (w *writer) write(instruction Instruction, times int) {
	for range times {
		w.code = append(append(w.code, make([]bool, instruction)...), true)
		w.idle = 0
	}
}

// list takes the cursor to a row and prefix by the shortest way, and ends with List or ListUpTo.
func (w *writer) list(instruction Instruction, row int, prefix []byte) {
	w.write(NextRow, row-w.row)
	w.write(PreviousRow, w.row-row)
	shared := 0
	for shared < min(len(prefix), len(w.prefix)) && prefix[shared] == w.prefix[shared] {
		shared++
	}
	w.write(Shorten, len(w.prefix)-shared)
	for _, bit := range prefix[shared:] {
		w.write(ExtendZero+Instruction(bit-'0'), 1)
	}
	w.write(instruction, 1)
	w.row, w.prefix = row, append(w.prefix[:shared], prefix[shared:]...)
}
