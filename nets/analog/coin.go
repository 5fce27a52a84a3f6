package analog

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"

	"github.com/omeganet/omeganet/nets/reals"
)

// tossBits is how many random bits a toss draws at a time. With 63, the probability 1 fits a word.
const tossBits = 63

var errNoProbability = errors.New("lies outside [0, 1]")

// coin is 1 when a uniform number in [0, 1) is less than its probability. That number's bits are drawn
// only until the comparison is certain, so the probability is exact.
type coin struct {
	probability reals.Number
	// low and high enclose the probability, in units of 2^−tossBits.
	low, high uint64
}

// newCoin's errors continue the words "the probability".
func newCoin(ctx context.Context, probability reals.Number) (coin, error) {
	for bits := tossBits; ; bits *= 2 {
		bounds, err := encloseTightly(ctx, probability, bits)
		switch one := reals.Unit(bits); {
		case err != nil:
			return coin{}, fmt.Errorf("cannot be computed: %w", err)
		case bounds.Low.Sign() >= 0 && bounds.High.Cmp(one) <= 0:
			first := bounds.Coarser(bits - tossBits)
			return coin{probability, first.Low.Uint64(), first.High.Uint64()}, nil
		case isRational(probability) || bounds.High.Sign() < 0 || bounds.Low.Cmp(one) > 0:
			return coin{}, errNoProbability
		case bits >= tieBits:
			return coin{}, fmt.Errorf("cannot be shown to lie in [0, 1] with %d bits", bits)
		}
	}
}

// encloseTightly gives a rational its closest bounds, so that 0 and 1 are exact.
func encloseTightly(ctx context.Context, x reals.Number, bits int) (reals.Bounds, error) {
	if rational, ok := x.Rat(); ok {
		return reals.Around(rational, bits), nil
	}
	return x.Enclose(ctx, bits)
}

// toss takes one word from random, and more with a probability below 2^−61.
func (c *coin) toss(ctx context.Context, random rand.Source) (bool, error) {
	first := random.Uint64() >> (64 - tossBits)
	if first < c.low || first >= c.high {
		return first < c.low, nil
	}
	drawn := new(big.Int).SetUint64(first)
	for bits := 2 * tossBits; ctx.Err() == nil; bits += tossBits {
		drawn.Lsh(drawn, tossBits).Or(drawn, new(big.Int).SetUint64(random.Uint64()>>(64-tossBits)))
		bounds, err := encloseTightly(ctx, c.probability, bits)
		if err != nil {
			return false, err
		}
		if below := drawn.Cmp(bounds.Low) < 0; below || drawn.Cmp(bounds.High) >= 0 {
			return below, nil
		}
	}
	return false, ctx.Err()
}

// isCertain reports whether the coin always falls the same way.
func (c *coin) isCertain() bool {
	rational, ok := c.probability.Rat()
	return ok && rational.IsInt()
}
