package advice

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
)

// Recovery is the outcome of hiding advice and reading it back many times.
type Recovery struct {
	// Ones and Read are those of the first trial.
	Ones uint64
	Read Bits
	// Wrong counts the trials that read anything but the advice.
	Wrong int
}

// Recover is inclusion (ii). It hides the advice, and in each trial reads its first length bits from the share of
// ones in that many flips, which is Eq. (3). Midpoint can be read only whole.
func (e Encoding) Recover(ctx context.Context, advice Bits, length int, flips uint64, trials int, fair rand.Source) (Recovery, error) {
	var outcome Recovery
	switch {
	case flips == 0:
		return outcome, errors.New("nothing can be read from no flips")
	case length < 1 || length > len(advice):
		return outcome, fmt.Errorf("the advice has no prefix of %d bits", length)
	case length < len(advice) && e == Midpoint:
		return outcome, fmt.Errorf("the %s encoding can be read only whole; the %s encoding serves every prefix", Midpoint, Cantor)
	}
	coin, all := e.Hide(advice), new(big.Int).SetUint64(flips)
	for trial := range trials {
		if err := ctx.Err(); err != nil {
			return outcome, err
		}
		ones := coin.Count(flips, fair)
		read := e.Read(new(big.Rat).SetFrac(new(big.Int).SetUint64(ones), all), length)
		if trial == 0 {
			outcome.Ones, outcome.Read = ones, read
		}
		if read != advice[:length] {
			outcome.Wrong++
		}
	}
	return outcome, nil
}

// Level is the cost of the advice of BPP/log^(m)*, for one length of input.
type Level struct {
	Logarithms, Bits int
	// Flips are those of the Cantor encoding, since the advice is a prefix.
	Flips *big.Int
}

// Budget returns the levels m = 1, 2, … for inputs of length n, down to the first with one bit. A level has
// ⌈log₂…log₂ n⌉ bits.
func Budget(n *big.Int, failure float64) ([]Level, error) {
	if n.Cmp(big.NewInt(2)) < 0 || ceilingLog(n) > MostBits {
		return nil, fmt.Errorf("the length of the input must be from 2 to 2^%d", MostBits)
	}
	var levels []Level
	for bits := math.MaxInt; bits > 1; n = big.NewInt(int64(bits)) {
		bits = ceilingLog(n)
		flips, err := Cantor.Flips(bits, failure)
		if err != nil {
			return nil, err
		}
		levels = append(levels, Level{len(levels) + 1, bits, flips})
	}
	return levels, nil
}

func ceilingLog(n *big.Int) int { return new(big.Int).Sub(n, big.NewInt(1)).BitLen() }
