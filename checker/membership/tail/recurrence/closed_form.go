package recurrence

import (
	"math"
	"math/big"

	"github.com/omeganet/omeganet/checker/membership/tail/ball"
)

// mode is the sequence coefficient·C(n,degree)·root^n.
type mode struct {
	*root
	degree      int
	coefficient *ball.Ball
	// ratio is the root's modulus over that of the leading mode, and fades says that it is below 1.
	ratio *ball.Ball
	fades bool
}

// helps reports whether the mode is never negative.
func (m *mode) helps() bool { return m.positive && m.coefficient.Sign() > 0 }

// closedForm is a real sequence as a sum of modes. Its bounds are on the sequence over the powers of
// the leading root, which has the same signs.
type closedForm struct {
	*Solver
	modes []mode
	// lead has the largest positive root and, for that root, the highest degree. It may be nil.
	lead *mode
}

func (s *Solver) closedForm(modes []mode) closedForm {
	f := closedForm{Solver: s, modes: modes}
	for i := range modes {
		if m := &modes[i]; m.positive && (f.lead == nil || m.root == f.lead.root || m.value.Minus(f.lead.value).Sign() > 0) {
			f.lead = m
		}
	}
	if f.lead != nil {
		for i := range modes {
			m := &modes[i]
			m.ratio = m.modulus.Over(f.lead.modulus)
			m.fades = m.ratio.Whole(1).Minus(m.ratio).Sign() > 0
		}
	}
	s.spend(6 * len(modes))
	return f
}

func binomial(n *big.Int, k int) *big.Int {
	result := big.NewInt(1)
	for i := range int64(k) {
		result.Mul(result, new(big.Int).Sub(n, big.NewInt(i)))
		result.Quo(result, big.NewInt(i+1))
	}
	return result
}

// size returns |coefficient|·C(n,degree).
func (f closedForm) size(m *mode, n *big.Int) *ball.Ball {
	return m.coefficient.Modulus().Times(f.ball(binomial(n, m.degree)))
}

// value returns term n over base^n.
func (f closedForm) value(n *big.Int, base *ball.Ball) *ball.Ball {
	total := base.Whole(0)
	for _, m := range f.modes {
		total = total.Plus(m.coefficient.Times(f.ball(binomial(n, m.degree))).Times(f.power(m.value.Over(base), n)))
	}
	return total
}

// sign returns the sign of term n, or 0 if it cannot be proved. Dividing by the powers of the largest
// modulus keeps the sign of a term that is too small for a ball.
func (f closedForm) sign(n *big.Int) int {
	largest := f.ball(big.NewInt(1))
	for _, m := range f.modes {
		if m.modulus.Minus(largest).Sign() > 0 {
			largest = m.modulus.Centre()
		}
	}
	return f.value(n, largest).Sign()
}

// afford charges for one bound, but for its powers.
func (f closedForm) afford() bool { return f.spend(5 * len(f.modes)) }

func (f closedForm) power(base *ball.Ball, n *big.Int) *ball.Ball {
	f.spend(1 + n.BitLen())
	return base.Power(n)
}

// positiveOn reports whether it can prove every term from first to last positive. Each mode is
// bounded by the worst ends of its monotonic factors.
func (f closedForm) positiveOn(first, last *big.Int) bool {
	switch {
	case !f.afford():
		return false
	case first.Cmp(last) == 0:
		return f.sign(first) > 0
	case f.lead == nil:
		return false
	}
	total := f.lead.value.Whole(0)
	for i := range f.modes {
		m := &f.modes[i]
		least, most := total.Whole(1), total.Whole(1)
		switch {
		case m.root == f.lead.root:
		case !m.fades:
			least, most = total.Whole(0), f.power(m.ratio, first).Plus(f.power(m.ratio, last))
		case m.helps():
			least = f.power(m.ratio, last)
		default:
			most = f.power(m.ratio, first)
		}
		if m.helps() {
			total = total.Plus(f.size(m, first).Times(least))
		} else {
			total = total.Minus(f.size(m, last).Times(most))
		}
	}
	return total.Sign() > 0
}

// positiveFrom reports whether it can prove every term from n on positive: the leading mode
// outweighs all that do not help, and none of those gains on it later.
func (f closedForm) positiveFrom(n *big.Int) bool {
	if f.lead == nil || !f.lead.helps() || !f.afford() {
		return false
	}
	total := f.size(f.lead, n)
	next := f.ball(n).Plus(total.Whole(1))
	for i := range f.modes {
		m := &f.modes[i]
		switch {
		case m.helps():
		case m.root == f.lead.root:
			total = total.Minus(f.size(m, n))
		case m.fades && next.Minus(total.Whole(int64(m.degree))).Minus(next.Times(m.ratio)).Sign() > 0:
			// From n to n+1 the mode changes by the factor ratio·(n+1)/(n+1−degree), which falls with n.
			total = total.Minus(f.size(m, n).Times(f.power(m.ratio, n)))
		default:
			return false
		}
	}
	return total.Sign() > 0
}

// rivals yields the modes that turn, and that the leading mode is not proved to outlast.
func (f closedForm) rivals(yield func(*mode) bool) {
	for i := range f.modes {
		if m := &f.modes[i]; !m.positive && !m.fades && !yield(m) {
			return
		}
	}
}

// stride guesses a number of terms after which some rival has made whole turns, or returns 1.
func (f closedForm) stride() int {
	const maxStride = 60
	for m := range f.rivals {
		turn := m.value.Angle() / (2 * math.Pi)
		for stride := 2.0; stride <= maxStride && math.Abs(turn) > 1e-3; stride++ {
			if math.Abs(stride*turn-math.Round(stride*turn)) < 1e-12 {
				return int(stride)
			}
		}
	}
	return 1
}
