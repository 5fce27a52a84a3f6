package theorem1

import (
	"math/big"

	"github.com/omeganet/omeganet/checker/certificate/stacks"
)

// ballot finds the effects of the first rule that fits, in two ticks and with one weight for each
// effect of each rule. Letting a rule inhibit the later ones would take a weight for each pair.
//
// The rule at position i of its state, counting from 1, has 4^−i votes, which is more than three
// times as many as all later rules together. So an effect belongs to the first rule that fits just
// if it has a majority of the votes of all that fit.
type ballot struct {
	*builder
	// proceeds belongs to every rule, so its votes are the turnout.
	proceeds *effect
	effects  []*effect
	// shares[i−1] is 4^−i.
	shares []*big.Rat
}

// effect is something that a rule may do.
type effect struct {
	// votes holds, in phase 2, the votes of the rules that fit and have the effect.
	votes signal
	// taken is 1, in phase 3, if the first rule that fits has the effect.
	taken signal
	// last is the latest position of a rule that has the effect, or 0 if none has.
	last int
	// name is that of taken.
	name stacks.Effect
}

func newBallot(b *builder) *ballot {
	v := &ballot{builder: b}
	v.proceeds = v.effect("proceed")
	return v
}

func (v *ballot) effect(name string) *effect {
	e := &effect{votes: v.cell("control_votes_"+name, 0), taken: v.cell("control_do_"+name, 0)}
	e.name = stacks.Effect(v.name(e.taken))
	v.effects = append(v.effects, e)
	return e
}

// cast enters a rule, whose cell fits is 1 in phase 1 if it fits.
func (v *ballot) cast(fits signal, position int, effects []*effect) {
	for len(v.shares) < position {
		v.shares = append(v.shares, new(big.Rat).Inv(powerOfTwo(2*(len(v.shares)+1))))
	}
	for _, e := range append(effects, v.proceeds) {
		v.feed(e.votes, term{v.shares[position-1], fits})
		e.last = max(e.last, position)
	}
}

// count wires the decisions, once all rules are cast. A majority 2·votes − turnout is at least
// 2/3 · 4^−last, so the gain 2 · 4^last lifts it past 1.
func (v *ballot) count() {
	for _, e := range v.effects {
		if e.last > 0 {
			gain := powerOfTwo(2*e.last + 1)
			v.feed(e.taken, term{new(big.Rat).Add(gain, gain), e.votes}, term{gain.Neg(gain), v.proceeds.votes})
		}
	}
}

func powerOfTwo(exponent int) *big.Rat {
	return new(big.Rat).SetInt(new(big.Int).Lsh(big.NewInt(1), uint(exponent)))
}
