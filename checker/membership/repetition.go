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
	// Recent, unless nil, holds at least Period states in a row, and the last is at From + Period − 1. A proof
	// that leaps gives them, since no simulation could follow it.
	Recent []string
}

// NewRepetition returns a Repetition with no states.
func NewRepetition(from, period int64) *Repetition {
	return &Repetition{From: big.NewInt(from), Period: big.NewInt(period)}
}

// Timer is a Decider that can also tell when a run repeats.
type Timer interface {
	Decider
	// Time returns the verdict of Decide, and the Repetition that its proof implies, or nil. A decision with a
	// Repetition has an Attractor.
	Time(ctx context.Context, lasso automata.Lasso, effort Effort) (Decision, *Repetition)
}
