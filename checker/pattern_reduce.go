package checker

// A proof gives some time and some period. Exact states reduce them to the earliest and the least. A run that
// has a period from some time on has each shorter eventual period from that time too, so the onset can be
// sought with the proof's period.

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/pattern"
)

// maxFollowedSteps is the longest run that is simulated to find an onset.
const maxFollowedSteps = 1 << 23

func atMost(number *big.Int, limit int64) bool { return number.IsInt64() && number.Int64() <= limit }

func plus(number *big.Int, steps int) *big.Int {
	return new(big.Int).Add(number, big.NewInt(int64(steps)))
}

// reduce fills in the pattern from a proof. The follower is at time 0.
func (p *Pattern) reduce(proof *membership.Repetition, next follower) {
	p.Periodic, p.Onset, p.Settled, p.PeriodMultiple = true, proof.From, proof.From, proof.Period
	if len(p.Decision.Attractor) == 1 && proof.Recent == nil {
		proof = &membership.Repetition{From: proof.From, Period: big.NewInt(1), Recent: p.Decision.Attractor}
	}
	if !atMost(proof.Period, membership.MaxListedPeriod) {
		p.Obstacle = fmt.Sprintf("the period that was proved is past the limit of %d steps for listing one", membership.MaxListedPeriod)
		return
	}
	period := int(proof.Period.Int64())
	if recent := proof.Recent; recent != nil {
		start := plus(proof.From, period-len(recent))
		// Reading from a list cannot fail.
		_ = p.scan(start, len(recent), period, func() (state string, _ error) {
			state, recent = recent[0], recent[1:]
			return state, nil
		})
	}
	if p.Period > 0 {
		period = p.Period
	}
	obstacle := fmt.Sprintf("the earliest onset is not known, since finding it could take more than the limit of %d steps", maxFollowedSteps)
	if end := plus(p.Onset, period); atMost(end, maxFollowedSteps) {
		if err := p.scan(new(big.Int), int(end.Int64()), period, next); err != nil {
			obstacle = "the run could not be followed to its onset: " + err.Error()
		}
	}
	if !p.Earliest {
		p.Obstacle = obstacle
	}
}

// scan reads that many states from the time start on, of which the last period repeat forever. It keeps only
// one period in memory, and changes nothing if it fails.
func (p *Pattern) scan(start *big.Int, count, period int, next follower) error {
	recurring := map[string]bool{}
	for _, state := range p.Decision.Attractor {
		recurring[state] = true
	}
	ring, onset, settled := make([]string, period), 0, 0
	for time := range count {
		state, err := next()
		if err != nil {
			return err
		}
		if time >= period && ring[time%period] != state {
			onset = time - period + 1
		}
		if ring[time%period] = state; !recurring[state] {
			settled = time + 1
		}
	}
	// Twice round the ring, so that the least period of the word is one of the cycle.
	states := slices.Concat(ring[onset%period:], ring, ring[:onset%period])
	p.Period = pattern.LeastPeriod(states)
	p.States, p.PeriodMultiple = slices.Clone(states[:p.Period]), big.NewInt(int64(p.Period))
	p.Onset, p.Settled, p.Earliest = plus(start, onset), plus(start, settled), onset > 0 || start.Sign() == 0
	return nil
}
