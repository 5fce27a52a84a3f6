package advice

import (
	"context"
	"fmt"
	"math/big"
	"math/bits"
	"math/rand/v2"
)

// Simulator is inclusion (i). It stands in for some flips of a real coin, with fair flips and the first digits of
// the coin's probability as advice.
type Simulator struct {
	// Advice is the first ⌈log₂(flips/failure)⌉ binary digits.
	Advice Bits
	real   Coin
	cut    Coin
	flips  int
}

// Simulator returns one whose run of that many flips differs from the coin's with probability at most failure.
func (c Coin) Simulator(flips int, failure float64) (Simulator, error) {
	if err := checkFailure(failure); err != nil {
		return Simulator{}, err
	}
	if flips < 1 {
		return Simulator{}, fmt.Errorf("cannot simulate %d flips", flips)
	}
	ratio := new(big.Rat).Quo(big.NewRat(int64(flips), 1), new(big.Rat).SetFloat64(failure))
	ceiling := new(big.Int).Div(new(big.Int).Neg(ratio.Num()), ratio.Denom())
	length := ceilingLog(ceiling.Neg(ceiling))
	digits := c.digits(length)
	cut := newCoin(new(big.Rat).SetFrac(digits, Plain.places(length)))
	return Simulator{Bits(fmt.Sprintf("%0*b", length, digits)), c, cut, flips}, nil
}

// Bound returns the flips times the part of the probability that the advice leaves out. A run differs from the real
// coin's with at most that probability.
func (s Simulator) Bound() *big.Rat {
	lost := new(big.Rat).Sub(s.real.p, s.cut.p)
	return lost.Mul(lost, big.NewRat(int64(s.flips), 1))
}

// Comparison totals some runs of a Simulator.
type Comparison struct {
	Ones, FairFlips int64
	// Different counts the runs in which some flip was not that of the real coin.
	Different int
}

// Compare runs the simulator beside the real coin, on the same fair bits.
func (s Simulator) Compare(ctx context.Context, runs int, fair rand.Source) (Comparison, error) {
	var total Comparison
	for range runs {
		var different uint64
		for flip := range s.flips {
			if flip%(1<<16) == 0 && ctx.Err() != nil {
				return total, ctx.Err()
			}
			// The fair bits fall below a probability if it has a 1 where they first part from it.
			place := s.real.firstDifference(fair)
			var simulated uint64
			if place < len(s.Advice) {
				simulated = uint64(s.Advice[place] - '0')
			}
			different |= simulated ^ s.real.digit(place)
			total.Ones += int64(simulated)
			total.FairFlips += int64(min(place+1, len(s.Advice)))
		}
		total.Different += int(different)
	}
	return total, nil
}

// firstDifference draws fair bits until one is not the coin's digit, and returns its place.
func (c Coin) firstDifference(fair rand.Source) int {
	place := bits.LeadingZeros64(fair.Uint64() ^ c.leading)
	for place >= 64 && fair.Uint64()&1 == c.digit(place) {
		place++
	}
	return place
}
