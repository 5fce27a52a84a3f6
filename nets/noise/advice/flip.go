package advice

import (
	"errors"
	"math"
	"math/big"
	"math/bits"
	"math/rand/v2"
)

// Coin shows 1 when a string of fair bits, read as a binary fraction, is below its probability.
type Coin struct {
	p *big.Rat
	// leading is the first 64 binary digits of p, which settle nearly every flip.
	leading uint64
}

// NewCoin returns the coin with that probability of 1.
func NewCoin(p *big.Rat) (Coin, error) {
	if p.Sign() < 0 || p.Cmp(big.NewRat(1, 1)) >= 0 {
		return Coin{}, errors.New("a coin's probability must be at least 0 and below 1")
	}
	return newCoin(new(big.Rat).Set(p)), nil
}

func newCoin(p *big.Rat) Coin {
	c := Coin{p: p}
	c.leading = c.digits(64).Uint64()
	return c
}

// Probability returns the chance of a 1.
func (c Coin) Probability() *big.Rat { return new(big.Rat).Set(c.p) }

// digits returns the first binary digits of p, as a whole number.
func (c Coin) digits(count int) *big.Int {
	scaled := new(big.Int).Lsh(c.p.Num(), uint(count))
	return scaled.Quo(scaled, c.p.Denom())
}

// digit returns the binary digit of weight 2^−(place+1).
func (c Coin) digit(place int) uint64 {
	if place < 64 {
		return c.leading >> (63 - place) & 1
	}
	return uint64(c.digits(place + 1).Bit(0))
}

// Count returns the ones in that many flips, in time that grows with the logarithm of their number.
//
// All flips draw their fair bits together, place by place. Those whose bit differs from the digit of p are settled,
// and show that digit. So the only thing ever drawn is how many of some fair bits are 1, and p is not rounded.
func (c Coin) Count(flips uint64, fair rand.Source) (ones uint64) {
	for place := 0; flips > 0; place++ {
		settled := fairOnes(flips, fair)
		ones += settled * c.digit(place)
		flips -= settled
	}
	return ones
}

// OneByOne is the most flips for which Count draws every fair bit.
const OneByOne = 1 << 16

func fairOnes(flips uint64, fair rand.Source) (ones uint64) {
	if flips > OneByOne {
		return centralBinomial(flips/2, rand.New(fair)) + fair.Uint64()&flips&1
	}
	for ; flips >= 64; flips -= 64 {
		ones += uint64(bits.OnesCount64(fair.Uint64()))
	}
	return ones + uint64(bits.OnesCount64(fair.Uint64()&(1<<flips-1)))
}

// centralBinomial draws the ones in 2·half fair flips, for half ≥ OneByOne/2, by rejection under steps that halve in
// height (Bringmann and others, 2014). The count is a whole number throughout. Only the chance of acceptance is
// rounded, by under 10⁻¹⁴. Samplers that subtract log-factorials, such as gonum's, lose all accuracy by 10¹⁵ flips.
func centralBinomial(half uint64, random *rand.Rand) uint64 {
	width := uint64(math.Sqrt(float64(half))) + 2
	for {
		// The step is at most 64, so the distance is below half. The chance of acceptance is at most 2^step·e^−step².
		step := bits.TrailingZeros64(random.Uint64())
		distance := uint64(step)*width + random.Uint64N(width)
		if random.Float64() >= math.Ldexp(relativeChance(half, distance), step) {
			continue
		}
		if random.Uint64()&1 == 0 {
			return half + distance
		} else if distance > 0 {
			return half - distance
		}
	}
}

// relativeChance returns P(half + distance)/P(half). Its logarithm is −2·Σ artanh(j/(half + ½)) over j = ½, 3/2, …
// below distance. Four terms of artanh's series are summed in closed form; all have one sign, so nothing cancels.
func relativeChance(half, distance uint64) float64 {
	middle := float64(half) + 0.5
	square := float64(distance) * float64(distance)
	shrink := 1 / (middle * middle)
	third := (2*square - 1) / 12
	fifth := ((16*square-20)*square + 7) / 240
	seventh := (((48*square-112)*square+98)*square - 31) / 1344
	return math.Exp(-square / middle * (1 + shrink*(third+shrink*(fifth+shrink*seventh))))
}
