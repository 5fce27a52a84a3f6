package membership

import (
	"context"
	"math/big"

	"github.com/omeganet/omeganet/automata"
)

// MaxListedPeriod is the longest period whose states are ever listed.
const MaxListedPeriod = 1 << 20

// Repetition is a proved claim about a run's states, which are a network's Boolean states or a machine's
// states: at every time t ≥ From the state is the same as at t + Period. Neither number need be the least.
// The state at time t is that after t steps.
type Repetition struct {
	From, Period *big.Int
	// Recent holds any number of states in a row, of which the last is at From + Period − 1. A proof that leaps
	// gives them, since no simulation could follow it.
	Recent []Stretch
}

// NewRepetition returns a Repetition with no states.
func NewRepetition(from, period int64) *Repetition {
	return &Repetition{From: big.NewInt(from), Period: big.NewInt(period)}
}

// Stretch is some states in a row, gone through a number of times. Neither is 0.
type Stretch struct {
	States []string
	Times  *big.Int
}

// Steps returns the length of the stretch.
func (s Stretch) Steps() *big.Int { return new(big.Int).Mul(s.Times, big.NewInt(int64(len(s.States)))) }

// Log counts the steps of a run that leaps, and keeps its latest stretches in bounded memory.
type Log struct {
	// Time is that of the last state.
	Time      big.Int
	stretches []Stretch
	size      int
}

// stretchSize is the memory of a Stretch without its states, in states.
const stretchSize = 6

// Add appends a stretch, unless it has no states.
func (l *Log) Add(s Stretch) {
	if len(s.States) == 0 {
		return
	}
	l.Time.Add(&l.Time, s.Steps())
	for l.size > 2*MaxListedPeriod {
		l.size, l.stretches = l.size-len(l.stretches[0].States)-stretchSize, l.stretches[1:]
	}
	l.size, l.stretches = l.size+len(s.States)+stretchSize, append(l.stretches, s)
}

// Repeats returns the claim that the last so many states repeat forever.
func (l *Log) Repeats(period *big.Int) *Repetition {
	from := new(big.Int).Sub(&l.Time, period)
	return &Repetition{From: from.Add(from, big.NewInt(1)), Period: period, Recent: l.stretches}
}

// Timer is a Decider that can also tell when a run repeats.
type Timer interface {
	Decider
	// Time returns the verdict of Decide, and the Repetition that its proof implies, or nil. A decision with a
	// Repetition has an Attractor.
	Time(ctx context.Context, lasso automata.Lasso, effort Effort) (Decision, *Repetition)
}
