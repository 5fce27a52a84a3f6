// Package work meters a computation by counting, so that it stops at the same point on every run.
package work

import (
	"context"
	"math/big"
)

// pollEvery is the work between two looks at the context.
const pollEvery = 1 << 17

// Meter is a budget, in units of very roughly a nanosecond. Once stopped it stays so until Reset.
type Meter struct {
	ctx            context.Context
	left, nextPoll int64
}

// NewMeter returns a meter that stops after that many units, or when ctx ends.
func NewMeter(ctx context.Context, units int64) *Meter {
	m := new(Meter)
	m.Reset(ctx, units)
	return m
}

// Reset makes the meter as NewMeter does.
func (m *Meter) Reset(ctx context.Context, units int64) {
	*m = Meter{ctx: ctx, left: units, nextPoll: units}
}

// Spend charges some units, and reports whether work may go on.
func (m *Meter) Spend(units int) bool {
	m.left -= int64(units)
	if m.left < m.nextPoll {
		m.nextPoll = m.left - pollEvery
		if m.ctx.Err() != nil {
			m.left = -1
		}
	}
	return !m.Stopped()
}

// Product charges for multiplying two numbers, and reports whether work may go on.
func (m *Meter) Product(a, b *big.Int) bool {
	return m.Spend(30 + (len(a.Bits())+1)*len(b.Bits()))
}

// Stopped reports whether the budget or the context has ended.
func (m *Meter) Stopped() bool { return m.left < 0 }
