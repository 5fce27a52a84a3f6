// Package advice is Lemma 1 of Redd, Senger and Obafemi-Ajayi (2021), in both directions: the flips of a biased coin
// yield advice, and fair flips with advice stand in for a biased coin.
//
// Probabilities and decoding are exact rationals. A number of flips comes from Hoeffding's inequality with its one
// logarithm rounded up, so it is never too small. The caller supplies the fair bits.
package advice

import (
	"fmt"
	"math"
	"math/big"
	"strings"
)

// MostBits is the length of the longest advice.
const MostBits = 4096

// Bits is advice, written in 0 and 1.
type Bits string

// Parse reads binary digits, or hexadecimal ones after 0x, which are four bits each. Spaces and
// underscores may group them, and 0b may precede binary ones.
func Parse(text string) (Bits, error) {
	joined := strings.Join(strings.Fields(strings.ReplaceAll(strings.ToLower(text), "_", "")), "")
	digits, hexadecimal := strings.CutPrefix(joined, "0x")
	if !hexadecimal {
		digits = strings.TrimPrefix(digits, "0b")
	}
	alphabet, base, length := "01", 2, len(digits)
	if hexadecimal {
		alphabet, base, length = "0123456789abcdef", 16, 4*len(digits)
	}
	if length > MostBits {
		return "", fmt.Errorf("advice has at most %d bits", MostBits)
	}
	if length == 0 || strings.Trim(digits, alphabet) != "" {
		return "", fmt.Errorf("advice is bits, such as 1011 or 0xfeed, not %.60q", text)
	}
	value, _ := new(big.Int).SetString(digits, base) // the digits were checked
	return Bits(fmt.Sprintf("%0*b", length, value)), nil
}

// Encoding is a way to hide bits a₁…a_b, which spell the number a, in a probability from ¼ to ½.
type Encoding string

// The encodings.
const (
	// Midpoint is ¼ + (a + ½)·2^−(b+2). It needs the fewest flips, but the reader must know b.
	Midpoint Encoding = "midpoint"
	// Cantor is ¼ + ¼·Σ 2aᵢ·3^−i. One coin serves every prefix, as the lemma requires.
	Cantor Encoding = "cantor"
	// Plain is the paper's: binary 0.01 and then the advice. An estimate that is low by any amount has other digits,
	// so it fails about half the time, however many flips are spent.
	Plain Encoding = "plain"
)

// base is the factor by which each further bit shrinks its place.
func (e Encoding) base() int64 {
	if e == Cantor {
		return 3
	}
	return 2
}

// places returns base^length. A quarter is cut into that many places.
func (e Encoding) places(length int) *big.Int {
	return new(big.Int).Exp(big.NewInt(e.base()), big.NewInt(int64(length)), nil)
}

// Hide returns the coin that holds the advice.
func (e Encoding) Hide(advice Bits) Coin {
	halfPlaces := new(big.Int)
	for _, bit := range advice {
		halfPlaces.Mul(halfPlaces, big.NewInt(e.base()))
		if bit == '1' {
			halfPlaces.Add(halfPlaces, big.NewInt(2*(e.base()-1)))
		}
	}
	if e == Midpoint {
		halfPlaces.Add(halfPlaces, big.NewInt(1))
	}
	p := new(big.Rat).SetFrac(halfPlaces, new(big.Int).Lsh(e.places(len(advice)), 3))
	return newCoin(p.Add(p, big.NewRat(1, 4)))
}

// Read returns that many bits from an estimate of the probability. Except in Plain, they are right if the estimate
// is off by less than base^−length/8.
func (e Encoding) Read(estimate *big.Rat, length int) Bits {
	// The rest is numerator/denominator, in units where the bits still to be read span 0 to 1.
	denominator := estimate.Denom()
	numerator := new(big.Int).Lsh(estimate.Num(), 2)
	if e == Plain {
		numerator.Mod(numerator, denominator) // strips two bits, whatever they are
	} else {
		numerator.Sub(numerator, denominator)
	}
	base, twice := big.NewInt(e.base()), new(big.Int)
	one := new(big.Int).Mul(denominator, big.NewInt(e.base()-1))
	read := make([]byte, length)
	for i := range read {
		high := twice.Lsh(numerator, 1).Cmp(denominator) >= 0
		numerator.Mul(numerator, base)
		read[i] = '0'
		if high {
			read[i] = '1'
			numerator.Sub(numerator, one)
		}
	}
	return Bits(read)
}

// flipsPerNat returns 1/(2t²), where t is the error that Read bears. By Hoeffding's inequality, an estimate from N
// flips is off by t or more with probability at most 2·exp(−2Nt²).
func (e Encoding) flipsPerNat(length int) *big.Rat {
	return new(big.Rat).SetInt(new(big.Int).Lsh(e.places(2*length), 5))
}

// Flips returns a number of flips that gives that many bits, wrong with probability at most failure: 32·4^b·ln(2/δ),
// or 32·9^b·ln(2/δ) in Cantor. Plain gets the flips of Midpoint, but no promise.
func (e Encoding) Flips(length int, failure float64) (*big.Int, error) {
	if err := checkFailure(failure); err != nil {
		return nil, err
	}
	const roundUp = 1 + 0x1p-48 // 16 units in the last place; the logarithm and the difference lose under 2
	flips := new(big.Rat).SetFloat64((math.Ln2 - math.Log(failure)) * roundUp)
	flips.Mul(flips, e.flipsPerNat(length))
	whole := new(big.Int).Quo(flips.Num(), flips.Denom())
	return whole.Add(whole, big.NewInt(1)), nil
}

// LeastFailure is the smallest probability of error that can be asked for.
const LeastFailure = 1e-100

func checkFailure(failure float64) error {
	if failure >= LeastFailure && failure < 1 {
		return nil
	}
	return fmt.Errorf("the probability of error must be at least %v and below 1, not %v", LeastFailure, failure)
}

// Bound returns Hoeffding's bound on the probability of a wrong reading from that many flips. It is 1 for Plain.
func (e Encoding) Bound(length int, flips uint64) float64 {
	if e == Plain {
		return 1
	}
	ratio := new(big.Rat).SetUint64(flips)
	nats, _ := ratio.Quo(ratio, e.flipsPerNat(length)).Float64()
	return min(1, max(2*math.Exp(-nats), LeastFailure))
}
