package analog

import (
	"context"
	"encoding/binary"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
)

// drivenRun is a run of the network that reads the coins as inputs.
type drivenRun interface {
	Step(ctx context.Context, letter automata.Letter) error
	Outputs() automata.Bits
	Values(ctx context.Context) ([]Value, error)
}

// filteredRun is for static rational weights.
type filteredRun struct{ *nets.Filtered }

func (r filteredRun) Values(ctx context.Context) ([]Value, error) {
	exact, err := r.Exact(ctx)
	if err != nil {
		return nil, err
	}
	var values []Value
	for _, value := range exact.Values() {
		values = append(values, Exactly(value))
	}
	return values, nil
}

// tosser draws the coins of one run. Each seed and number of a run key a generator of their own.
type tosser struct {
	coins  []coin
	random rand.ChaCha8
	// faces has the digit 0 or 1 for each coin.
	faces []byte
}

func (s *Stochastic) newTosser() *tosser {
	return &tosser{coins: s.coins, faces: make([]byte, len(s.coins))}
}

func (t *tosser) seed(seed, run uint64) {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	binary.LittleEndian.PutUint64(key[8:], run)
	t.random.Seed(key)
}

func (t *tosser) toss(ctx context.Context) error {
	for i := range t.coins {
		heads, err := t.coins[i].toss(ctx, &t.random)
		if err != nil {
			return err
		}
		t.faces[i] = '0'
		if heads {
			t.faces[i] = '1'
		}
	}
	return ctx.Err()
}

// after returns a letter of the driven network.
func (t *tosser) after(letter automata.Letter) automata.Letter {
	return letter + automata.Letter(t.faces)
}

// Sample is one run of a Stochastic network. The coins are tossed at every time from 0 on, and the step
// from t to t+1 reads their values at t. Given those, the run is exact.
type Sample struct {
	run    drivenRun
	tosser *tosser
	hidden int
}

// Begin returns the run of a seed at time 0. It is the first of the runs that Count takes with that seed.
func (s *Stochastic) Begin(ctx context.Context, seed uint64) (sample *Sample, err error) {
	sample = &Sample{tosser: s.newTosser(), hidden: s.driven.Rational.Hidden()}
	if len(s.driven.Products) == 0 {
		sample.run = filteredRun{s.driven.Rational.BeginFiltered()}
	} else if sample.run, err = s.driven.Begin(ctx); err != nil {
		return nil, err
	}
	sample.tosser.seed(seed, 0)
	return sample, sample.tosser.toss(ctx)
}

// Step is Run.Step.
func (s *Sample) Step(ctx context.Context, letter automata.Letter) error {
	if err := s.run.Step(ctx, s.tosser.after(letter)); err != nil {
		return err
	}
	return s.tosser.toss(ctx)
}

// Outputs returns the Boolean state.
func (s *Sample) Outputs() automata.Bits { return s.run.Outputs() }

// Values is Run.Values, for the cells of Stochastic.Outline.
func (s *Sample) Values(ctx context.Context) ([]Value, error) {
	values, err := s.run.Values(ctx)
	if err != nil {
		return nil, err
	}
	coins := make([]Value, len(s.tosser.faces))
	for i, face := range s.tosser.faces {
		coins[i] = Exactly(big.NewRat(int64(face-'0'), 1))
	}
	return slices.Insert(values, s.hidden, coins...), nil
}
