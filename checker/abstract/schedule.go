package abstract

import (
	"context"
	"errors"

	"github.com/omeganet/omeganet/automata"
)

// Work is counted in units of about one product of a weight and a bound.
const (
	edgeCost    = 40
	firstWork   = 1 << 20
	boundedWork = 3 << 24
	maxMemory   = 1 << 29
)

var (
	errOutOfWork = errors.New("intervals gave no proof within the work allowed")
	errStalled   = errors.New("longer histories do not sharpen the intervals")
)

// budget counts the work and the bytes of one attempt.
type budget struct {
	ctx                 context.Context
	work, limit, memory int
}

func (b *budget) add(work, memory int) error {
	b.work, b.memory = b.work+work, b.memory+memory
	switch {
	case b.memory > maxMemory:
		return automata.ErrTooLarge
	case b.work > b.limit:
		return errOutOfWork
	}
	return b.ctx.Err()
}

// round looks at one graph. Unless it settles the question, it refines the abstraction.
type round func(a *abstraction, g *graph) (settled bool, err error)

// solve plays rounds until one settles the question. Nothing tells beforehand which layout suits the
// system, so each gets a turn, with more work every time. If bounded, there are two turns.
func (s *system) solve(ctx context.Context, bounded bool, layouts []layout, play round) (err error) {
	if len(s.keepers) > 0 {
		layouts = append(layouts, layout{bands: 1, tied: true}, layout{bands: 8}, layout{bands: 256})
	}
	for turn, limit := 0, firstWork; len(layouts) > 0 && !(bounded && turn == 2); turn, limit = turn+1, 4*limit {
		if bounded && turn == 1 {
			limit = boundedWork / len(layouts)
		}
		var hopeful []layout
		for _, l := range layouts {
			if err = s.attempt(l, &budget{ctx: ctx, limit: limit}, play); err == nil || ctx.Err() != nil {
				return err
			}
			if errors.Is(err, errOutOfWork) {
				hopeful = append(hopeful, l)
			}
		}
		layouts = hopeful
	}
	return err
}

func (s *system) attempt(l layout, spent *budget, play round) error {
	a, err := s.newAbstraction(l, spent)
	if err != nil {
		return err
	}
	for {
		g, err := a.graph()
		if err != nil {
			return err
		}
		before := len(a.histories)
		if settled, err := play(a, g); settled || err != nil {
			return err
		}
		if len(a.histories) == before {
			return errStalled
		}
	}
}
