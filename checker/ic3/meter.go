package ic3

import (
	"context"
	"errors"
	"math"

	"github.com/omeganet/omeganet/checker/circuit/aig"
	"github.com/omeganet/omeganet/checker/sat"
)

// Work is counted in the solver's propagations, so that results do not depend on the machine's load.
const (
	second  = 10_000_000 // roughly
	endless = math.MaxInt / 8
	// firstRound is the work of the first attempt. Each further round gets four times as much.
	firstRound = second / 10
)

var errSpent = errors.New("induction found no proof within its limit of work")

// meter is an allowance of work. What is spent on it is also spent on its parent.
type meter struct {
	ctx    context.Context
	left   int
	parent *meter
	// frugal says that there is one round, with short simulations and no frames. Most of it goes to guessing an
	// invariant: on small interval circuits, that succeeds where the first steps of the other methods do not.
	frugal bool
}

func newMeter(ctx context.Context, work int) *meter { return &meter{ctx: ctx, left: work} }

// share returns an allowance of at most that much out of m.
func (m *meter) share(work int) *meter { return &meter{m.ctx, min(work, m.left), m, m.frugal} }

func (m *meter) spend(work int) {
	for ; m != nil; m = m.parent {
		m.left -= work
	}
}

// err tells why work must stop, if it must. Once it is not nil, it stays so.
func (m *meter) err() error {
	if err := m.ctx.Err(); err != nil || m.left > 0 {
		return err
	}
	return errSpent
}

// solve asks a solver that has loaded about that many nodes. After Unfinished, err is not nil.
func (m *meter) solve(solver *sat.Solver, nodes int, assumptions ...aig.Lit) sat.Result {
	if m.err() != nil {
		return sat.Unfinished
	}
	result, used := solver.SolveAbout(m.ctx, 1+m.left/sat.SliceWork, assumptions...)
	m.spend(max(used-1, 0)*sat.SliceWork + min(nodes/2, sat.SliceWork) + 100)
	if result == sat.Unfinished {
		m.spend(max(m.left, 0))
	}
	return result
}

// rounds repeats an attempt with ever more work, for as long as it ends in errSpent.
func (m *meter) rounds(attempt func(work int) error) error {
	for work := firstRound; ; work = min(4*work, endless) {
		if err := attempt(work); !errors.Is(err, errSpent) || m.frugal {
			return err
		}
		if err := m.err(); err != nil {
			return err
		}
	}
}
