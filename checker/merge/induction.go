package merge

import (
	"bytes"
	"context"
	"errors"
	"slices"
)

var errNotInductive = errors.New("a step breaks the ties between cells")

// merged is a system with a relation that holds at every time on every stream.
type merged struct {
	*stepper
	members    [][]int // by class
	successors []form  // by class
}

// check proves a relation by induction, and takes nothing else from whoever guessed it. At time 0
// it holds with every z at 0. A step keeps it if constant cells stay at their start, the cells of
// each class agree on the next z, and that is a bit where it is claimed to be.
func check(ctx context.Context, s *system, r relation) (*merged, error) {
	m := &merged{newStepper(s, r), make([][]int, len(r.binary)), make([]form, len(r.binary))}
	for index, tie := range r.ties {
		if tie.class != constant {
			if tie.scale.isZero() {
				return nil, errNotInductive
			}
			m.members[tie.class] = append(m.members[tie.class], index)
		}
	}
	for class, members := range m.members {
		if len(members) > 0 {
			m.domains[s.inputs+class] = m.classDomain(class, members)
		}
	}
	var got, want []byte
	for index, tie := range r.ties {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if tie.class == constant {
			if change := m.change(index); len(change.terms) > 0 || !change.bias.isZero() {
				return nil, errNotInductive
			}
			continue
		}
		next := m.successor(index)
		if index == m.members[tie.class][0] {
			m.successors[tie.class] = form{slices.Clone(next.terms), next.bias}
		}
		got, want = next.appendKey(got[:0]), m.successors[tie.class].appendKey(want[:0])
		if !bytes.Equal(got, want) || r.binary[tie.class] && !m.isBit(next) {
			return nil, errNotInductive
		}
	}
	return m, nil
}

// prove merges what it can, and returns nil if conclude does.
func (s *system) prove(ctx context.Context, conclude func(*merged) error) error {
	if err := s.bound(ctx); err != nil {
		return err
	}
	attempt := func(tableBits int) error {
		s.tableBits = tableBits
		m, err := mergeCells(ctx, s)
		if err != nil {
			return err
		}
		return conclude(m)
	}
	err := attempt(fewBits)
	if err != nil && s.passedOver && s.resemble(ctx) {
		return attempt(manyBits)
	}
	return err
}

// mergeCells finds ties and proves them.
func mergeCells(ctx context.Context, s *system) (*merged, error) {
	r, err := guess(ctx, s)
	if err != nil {
		return nil, err
	}
	return check(ctx, s, r)
}
