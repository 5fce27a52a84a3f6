// Package coin is the unfair coin of Redd, Senger and Obafemi-Ajayi (2021), Section II C: a point in the double
// well of their Eq. (4), tilted and shaken by Eq. (2), and read at random moments by Eq. (3).
//
// Positions are taken modulo 2, with tails at 0 and heads at 1. The noise that tunes a coin is never the noise that
// measures it. A seed fixes every result, on any number of cores.
package coin

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
)

// The range of a coin's probability. Beyond it the narrow well is only a few steps wide.
const (
	LeastP = 0.05
	MostP  = 0.95
)

// steepest is the paper's limit on the slope, which is infinite at the bottom of each well.
const steepest = 2

// Coin has its mass at an angle θ from its axis.
type Coin struct{ p, sine, cosine float64 }

// New returns the coin whose probability of heads is p = (1 − sin θ)/2.
func New(p float64) (Coin, error) {
	if !(p >= LeastP && p <= MostP) {
		return Coin{}, fmt.Errorf("the probability must be from %v to %v, not %v", LeastP, MostP, p)
	}
	sine := 1 - 2*p
	return Coin{p, sine, math.Sqrt(1 - sine*sine)}, nil
}

// Angle returns θ in radians.
func (c Coin) Angle() float64 { return math.Asin(c.sine) }

// Barriers returns the maxima of the potential on the two sides of heads, as positions in (−½, 3/2].
func (c Coin) Barriers() (left, right float64) { return 1 - c.p, 1 - position(-1-c.p) }

// position returns the x in [−½, 3/2), the cycle of Eq. (4), that is at an offset from heads.
func position(offset float64) float64 { return fromHeads(offset+1.5) + 0.5 }

// fromHeads returns x − 1 modulo 2, in [−1, 1]. The potential is an even function of it, which makes one formula of
// the three in Eq. (4).
func fromHeads(x float64) float64 { return x - 1 - 2*math.Floor(x/2) }

// Potential returns U(x) of Eq. (4).
func (c Coin) Potential(x float64) float64 {
	across := 1 - 2*math.Abs(fromHeads(x))
	return (math.Sqrt(1-across*across)*c.cosine + across*c.sine) / 2
}

// slope returns the limited U′ at an offset from heads.
func (c Coin) slope(offset float64) float64 {
	across := 1 - 2*math.Abs(offset)
	outward := across*c.cosine/math.Sqrt(1-across*across) - c.sine
	return min(max(outward, -steepest), steepest) * math.Copysign(1, offset)
}

// Boltzmann returns the share of heads that theory gives without a tilt: the density is exp(−2U/D), where U is the
// integral of the limited slope. It is NaN for D = 0.
func (c Coin) Boltzmann(noise float64) float64 {
	if noise == 0 {
		return math.NaN()
	}
	const cells = 20_000
	exponents, height := make([]float64, cells), 0.0
	for i := range exponents {
		rise := c.slope((float64(i)+0.5)/cells) / cells
		exponents[i] = -2 * (height + rise/2) / noise
		height += rise
	}
	return math.Exp(floats.LogSumExp(exponents[:int(math.Round(c.p*cells))]) - floats.LogSumExp(exponents))
}
