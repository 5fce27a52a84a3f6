package sweeps

import (
	"context"
	"math/big"

	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/nets"
)

// CheckContracts takes the rules on trust, so that a wrong list of sweeps reaches the arithmetic.
func CheckContracts(source *nets.Network, target *turing.Machine, l *Layout, words int) error {
	c := checker{ctx: context.Background(), source: source, target: target, layout: l}
	return c.inTurn(c.checkSource, c.checkTarget, c.resolve, c.checkStart, func() error { return c.checkStepWithin(words) })
}

// IsQuotient asks whether ⌊α·w/β⌋ is ⌊w/divisor⌋ for all w up to most.
func IsQuotient(alpha, beta, divisor, most int64) bool {
	a := algebra{limit: maxWords}
	w := single(clamped, 0)
	return a.isQuotient(quotient{a.times(big.NewInt(alpha), w), big.NewInt(beta)}, w, big.NewInt(divisor), big.NewInt(most))
}
