package pi2

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/omeganet/omeganet/automata"
)

const (
	// firstBudget is row 0's allowance in the first round, in bits of code.
	firstBudget = 256
	// callCost is what a row is charged for a look at one column, on top of the bits that it writes.
	callCost = 16
	// bitCost is the most code that one bit of a prefix takes, to add and later to drop.
	bitCost = int(ExtendOne) + 1 + int(Shorten) + 1
	// maxPutOff is the number of long prefixes at which a row stops looking at further columns.
	maxPutOff = 4
)

// rowSearch lists a Listed, in rounds of doubling budget. A round goes through the rows in order, and allows
// row i the share 1/(i+1) of the budget. So a row that needs n bits of code has them within O(i·n·log(i·n)).
//
// A prefix that would not fit in its row's allowance is put off to a round in which it does. While a row has only
// such prefixes, no later row is opened: no stream could get that far, and their prefixes may be longer still.
// Every entry is reached, since each round is finite and each row's allowance grows without bound.
type rowSearch struct {
	set    Listed
	rows   []row
	budget int
	// at is the row being served, which has used spent of its allowance.
	at, spent int
}

type row struct {
	// column is the first that has not been looked at.
	column int
	// latest is the last prefix found, which is not listed again if the next column repeats it.
	latest []byte
	putOff [][]byte
	listed bool
}

func (s *rowSearch) step(ctx context.Context, w *writer) error {
	allowance := s.budget / (s.at + 1)
	if s.at == len(s.rows) {
		if allowance < callCost || s.at > 0 && s.rows[s.at-1].stalled() {
			s.at, s.budget = 0, min(2*s.budget, maxBudget)
			return nil
		}
		s.rows = append(s.rows, row{})
	}
	r := &s.rows[s.at]
	fitting := slices.IndexFunc(r.putOff, func(prefix []byte) bool { return bitCost*len(prefix) <= allowance })
	columns := s.set.Columns(s.at)
	switch {
	case fitting >= 0:
		before := len(w.code)
		w.list(List, s.at, r.putOff[fitting])
		s.spent += len(w.code) - before
		r.putOff, r.listed = slices.Delete(r.putOff, fitting, fitting+1), true
	case s.spent < allowance && len(r.putOff) < maxPutOff && (columns < 0 || r.column < columns):
		return s.look(ctx, r)
	default:
		s.at, s.spent = s.at+1, 0
	}
	return nil
}

// maxBudget keeps the doubling from overflowing. It allows any row that MaxBits can reach any prefix in memory.
const maxBudget = 1 << 61

func (r *row) stalled() bool { return !r.listed && len(r.putOff) > 0 }

// look takes a row's next column.
func (s *rowSearch) look(ctx context.Context, r *row) error {
	word, present, err := s.set.Entry(ctx, s.at, r.column)
	if err != nil {
		return err
	}
	if present {
		prefix, err := spell(word, s.set.Width())
		if err != nil {
			return fmt.Errorf("p(%d, %d): %w", s.at, r.column, err)
		}
		if r.latest == nil || !bytes.Equal(prefix, r.latest) {
			r.latest, r.putOff = prefix, append(r.putOff, prefix)
		}
	}
	r.column++
	s.spent += callCost
	return nil
}

// spell returns a word as a cursor holds it, and never nil.
func spell(word automata.Word, width int) ([]byte, error) {
	bits := make([]byte, 0, len(word)*LetterBits(width))
	for _, letter := range word {
		if len(letter) != width {
			return nil, fmt.Errorf("the letter %q should have %d bits", letter, width)
		}
		bits = append(bits, letter...)
		if width == 0 {
			bits = append(bits, '0')
		}
	}
	return bits, nil
}
