package analog

import (
	"context"
	"fmt"
	"slices"

	"github.com/omeganet/omeganet/nets/reals"
)

// MaxCutBits is the most bits that Cut keeps. A weight of that length can still be written in a file.
const MaxCutBits = 990_000

// Cut returns the network with each named weight that is not rational replaced by a multiple of 2^−bits.
// A real that encodes a set keeps its first bits/2 digits, and any other goes to a nearest multiple.
// Scripts and evolving codes stay as they are.
func (n *Network) Cut(ctx context.Context, bits int) (*Network, error) {
	const guard = 64
	if bits < 0 || bits > MaxCutBits {
		return nil, fmt.Errorf("a weight can be cut to between 0 and %d bits", MaxCutBits)
	}
	cut := *n
	cut.Weights = slices.Clone(n.Weights)
	for i := range cut.Weights {
		weight := &cut.Weights[i]
		if weight.Code != nil && !weight.Evolving {
			digits, err := weight.real().Enclose(ctx, bits&^1)
			if err != nil {
				return nil, err
			}
			low, _ := digits.Rats(bits &^ 1)
			weight.Code, weight.Value = nil, reals.Rational(low)
			continue
		}
		values := slices.Concat([]reals.Number{weight.Value}, weight.Prefix, weight.Cycle)
		for v, value := range values {
			if isRational(value) {
				continue
			}
			bounds, err := value.Enclose(ctx, bits+guard)
			if err != nil {
				return nil, err
			}
			half := reals.Unit(guard - 1)
			bounds.Low = half.Add(half, bounds.Low)
			nearest, _ := bounds.Coarser(guard).Rats(bits)
			values[v] = reals.Rational(nearest)
		}
		weight.Value, weight.Prefix, weight.Cycle = values[0], values[1:1+len(weight.Prefix)], values[1+len(weight.Prefix):]
	}
	return &cut, nil
}
