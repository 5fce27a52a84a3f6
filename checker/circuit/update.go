package circuit

import (
	"math/big"

	"github.com/omeganet/omeganet/checker/circuit/aig"
	"github.com/omeganet/omeganet/nets"
)

// update computes the next value of one Number as ⌊sum/divisor⌋, clamped; or, for a Boolean, as
// whether the sum is not negative. The literals of the sum are signals: aig.NodeLit(i) stands for
// latch i, and the inputs follow the latches.
type update struct {
	target  Number
	sum     aig.Sum
	divisor *big.Int
}

func (u *update) build(g *aig.Graph, signals aig.Image, next []aig.Lit) {
	sum := aig.Sum{Terms: make([]aig.Term, len(u.sum.Terms)), Constant: u.sum.Constant}
	for i, term := range u.sum.Terms {
		sum.Terms[i] = aig.Term{Lit: signals.Of(term.Lit), Weight: term.Weight}
	}
	latches := u.target.In(next)
	if u.target.Bits == 0 {
		latches[0] = g.NotNegative(sum)
		return
	}
	fraction, full := g.Quotient(sum, u.divisor, u.target.Bits)
	latches[0] = full
	copy(latches[1:], fraction)
}

// addend is a weight on a Number of signals, or on its negation.
type addend struct {
	number  Number
	negated bool
	weight  *big.Rat
}

// lowerBound is bias plus the addends. It is at most the sum that it was made from, and equal to it
// if that reads only exact cells and was not coarsened.
type lowerBound struct {
	addends []addend
	bias    *big.Rat
}

// bound rewrites each negative term w·x as w + |w|·(1 − x), so that lower bounds suffice.
func (d *network) bound(sum nets.Sum) lowerBound {
	bound := lowerBound{bias: new(big.Rat).Set(sum.Bias)}
	add := func(cell Cell, weight *big.Rat) {
		next := addend{cell.Value, false, new(big.Rat).Abs(weight)}
		if weight.Sign() < 0 {
			bound.bias.Add(bound.bias, weight)
			if next.negated = cell.Exact; !cell.Exact {
				next.number = cell.Complement
			}
		}
		bound.addends = append(bound.addends, next)
	}
	for _, term := range sum.Inputs {
		add(Cell{Exact: true, Value: Number{First: d.latches + term.From}}, term.Weight)
	}
	atFirst := new(big.Rat)
	for _, term := range sum.Cells {
		add(d.cells[term.From], term.Weight)
		if start := d.unrounded[term.From]; start != nil {
			atFirst.Add(atFirst, new(big.Rat).Mul(term.Weight, start))
		}
	}
	if atFirst.Sign() != 0 {
		add(Cell{Exact: true, Value: Number{First: d.latches - 1}}, atFirst)
	}
	return bound
}

// coarsen rounds the weights down to multiples of 2^−bits if their common denominator is larger than
// that, since long weights make large adders and an interval gains nothing from them.
func (b lowerBound) coarsen(bits int) {
	common := big.NewInt(1)
	for _, addend := range b.addends {
		if common = nets.LCM(common, addend.weight.Denom()); common.BitLen() > bits {
			for i := range b.addends {
				b.addends[i].weight = new(big.Rat).SetFrac(floor(b.addends[i].weight, bits), power(bits))
			}
			return
		}
	}
}

// update returns the update of target to ⌊bound·2^Bits⌋ units. For a Boolean that is "bound ≥ 1", or
// "bound > 0" if positive is set. It takes its estimate of the gates from room, and fails before it
// would spend more.
func (b lowerBound) update(target Number, positive bool, room *int) (update, error) {
	denominator, finest := b.bias.Denom(), target.Bits
	for _, addend := range b.addends {
		denominator, finest = nets.LCM(denominator, addend.weight.Denom()), max(finest, addend.number.Bits)
		if len(b.addends)*denominator.BitLen() > 16*MaxNodes {
			return update{}, ErrTooLarge
		}
	}
	scale := new(big.Int).Lsh(denominator, uint(finest))
	u := update{target, aig.Sum{Constant: nets.Scaled(b.bias, scale)}, new(big.Int).Rsh(scale, uint(target.Bits))}
	*room -= target.Bits * (denominator.BitLen() - int(denominator.TrailingZeroBits()))
	for _, addend := range b.addends {
		unit := nets.Scaled(addend.weight, new(big.Int).Rsh(scale, uint(addend.number.Bits)))
		if *room -= (addend.number.Bits + 1) * (1 + (unit.BitLen()-int(unit.TrailingZeroBits()))/4); *room < 0 {
			return update{}, ErrTooLarge
		}
		for place := range addend.number.Bits + 1 {
			signal := aig.NodeLit(addend.number.First + place).NotIf(addend.negated)
			u.sum.Terms = append(u.sum.Terms, aig.Term{Lit: signal, Weight: new(big.Int).Lsh(unit, uint(max(place-1, 0)))})
		}
	}
	if target.Bits == 0 && positive {
		u.sum.Constant.Sub(u.sum.Constant, big.NewInt(1))
	} else if target.Bits == 0 {
		u.sum.Constant.Sub(u.sum.Constant, scale)
	}
	return u, nil
}
