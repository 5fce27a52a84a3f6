package abstract

import (
	"context"
	"errors"

	"github.com/omeganet/omeganet/automata"
)

// Work is counted in units of about one product of a weight and a bound.
const (
	edgeCost    = 40
	firstWork   = 1 << 21
	boundedWork = 1 << 25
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

// solve plays rounds until one settles the question. Nothing tells beforehand how finely the keepers
// must be told apart, so each way gets a turn, with more work every time.
func (s *system) solve(ctx context.Context, bounded bool, play round) (err error) {
	ways := []int64{0}
	if len(s.keepers) > 0 {
		ways = append(ways, 1, 8, 256)
	}
	for limit := firstWork; len(ways) > 0; limit *= 4 {
		if len(ways) == 1 && !bounded {
			limit = 1 << 60
		} else if bounded && (len(ways) == 1 || limit > firstWork) {
			limit = boundedWork / len(ways)
		}
		var hopeful []int64
		for _, bands := range ways {
			if err = s.attempt(bands, &budget{ctx: ctx, limit: limit}, play); err == nil || ctx.Err() != nil {
				return err
			}
			if errors.Is(err, errOutOfWork) && (!bounded || limit == firstWork) {
				hopeful = append(hopeful, bands)
			}
		}
		ways = hopeful
	}
	return err
}

func (s *system) attempt(bands int64, spent *budget, play round) error {
	a, err := s.newAbstraction(bands, spent)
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
