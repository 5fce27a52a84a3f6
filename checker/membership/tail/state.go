package tail

import (
	"math/big"

	"github.com/omeganet/omeganet/checker/membership/work"
	"github.com/omeganet/omeganet/nets"
)

// state is what is known of the run at one time. The true values are an average of the corners in
// which every corner has a weight above 0; an exact state has one corner. A step that puts all corners
// in one pattern is affine on them, so it keeps those weights.
type state struct {
	pattern *pattern
	corners []point
}

func (s *stages) start() state {
	regimes := make([]regime, len(s.cells))
	var values []*big.Rat
	for i, c := range s.cells {
		switch {
		case c.Initial == nil || c.Initial.Sign() == 0:
		case c.Initial.IsInt():
			regimes[i] = high
		default:
			regimes[i], values = linear, append(values, c.Initial)
		}
	}
	return state{s.pattern(regimes), []point{pointOf(values)}}
}

func pointOf(values []*big.Rat) point {
	scale := big.NewInt(1)
	for _, value := range values {
		scale = nets.LCM(scale, value.Denom())
	}
	made := make(point, 0, len(values)+1)
	for _, value := range values {
		made = append(made, nets.Scaled(value, scale))
	}
	return append(made, scale)
}

// reduced returns the point in lowest terms. Steps never cancel, since that costs more than they do.
func (p point) reduced(meter *work.Meter) point {
	common := new(big.Int).Set(p.scale())
	for _, number := range p[:len(p)-1] {
		if common.BitLen() == 1 || !meter.Spend(200+10*len(common.Bits())*(len(number.Bits())+20)) {
			return p
		}
		common.GCD(nil, nil, common, number)
	}
	smaller := make(point, len(p))
	for i, number := range p {
		meter.Product(number, common)
		smaller[i] = new(big.Int).Quo(number, common)
	}
	return smaller
}

// regime returns the regime of gate i, unless the corners lie on both sides of a boundary.
func (s *stage) regime(i int, readings []reading) (r regime, sure bool) {
	var negative, positive, under, over bool
	for _, corner := range readings {
		sign, excess := corner.sums[i].Sign(), corner.sums[i].Cmp(corner.ones[i])
		negative, positive = negative || sign < 0, positive || sign > 0
		under, over = under || excess < 0, over || excess > 0
	}
	switch {
	case !under:
		return high, true
	case !positive || !s.gates[i].sigmoid:
		return low, !over
	}
	return linear, !negative && !over
}
