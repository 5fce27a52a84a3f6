package tomachine

import (
	"fmt"
	"math/big"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/certificate/sweeps"
)

// mostRules bounds the rules of a sweep. After i digits the carry is within the total weight of
// Constant/2^i, so each bit of the constant adds at most that many carries.
func mostRules(sweep sweeps.Sweep) int {
	carries := (totalWeight(sweep.Terms) + 1) * (sweep.Constant.BitLen() + 1)
	return carries*(1<<len(sweep.Terms)+1) + 3*sweep.Divisor + 2
}

// sweeps adds the states of sweeps that run one after another and end in exit.
func (t *table) sweeps(list []sweeps.Sweep, exit string) {
	for i, sweep := range list {
		w := sweepWriter{table: t, Sweep: sweep, exit: exit}
		if i+1 < len(list) {
			w.exit = list[i+1].State
		}
		w.write()
	}
}

// sweepWriter makes the rules of one sweep. All its heads move together: right while adding, with
// the carry in the state, then left while dividing, with the remainder in the state. The way out
// fills To with digits, so on the way back its first blank is just left of where the heads began.
type sweepWriter struct {
	*table
	sweeps.Sweep
	exit     string
	carries  []*big.Int        // those reached so far
	names    map[string]string // the state of each of them
	negative bool              // whether one of them is
}

func (w *sweepWriter) write() {
	w.carries, w.names = []*big.Int{w.Constant}, map[string]string{carryKey(w.Constant): w.State}
	for i := 0; i < len(w.carries); i++ {
		w.add(w.carries[i])
	}
	for remainder := range w.Divisor {
		w.divide(remainder)
	}
	if w.negative {
		w.wayBack(w.clearState())
		w.rule(w.rewrite(turing.Any, zero), w.clearState())
	}
}

func carryKey(carry *big.Int) string { return carry.Text(16) }

// carryState returns the state of a carry, and queues the carry if it is new.
func (w *sweepWriter) carryState(carry *big.Int) string {
	key := carryKey(carry)
	if name, known := w.names[key]; known {
		return name
	}
	var name string
	switch {
	case carry.Sign() < 0:
		name, w.negative = fmt.Sprint(w.State, "_borrow", -carry.Int64()), true
	case carry.BitLen() <= 16:
		name = fmt.Sprint(w.State, "_carry", carry.Int64())
	default:
		name = fmt.Sprint(w.State, "_long", len(w.carries))
	}
	w.names[key], w.carries = name, append(w.carries, carry)
	return name
}

func (w *sweepWriter) backState(remainder int) string { return fmt.Sprint(w.State, "_back", remainder) }

func (w *sweepWriter) clearState() string { return w.State + "_clear" }

// moving returns a rule that moves all the sweep's heads.
func (w *sweepWriter) moving(move turing.Move) turing.Rule {
	rule := turing.Rule{Stay: true, Actions: make([]turing.Action, 0, len(w.Terms)+1)}
	w.on(&rule, w.To).Move = move
	for _, term := range w.Terms {
		w.on(&rule, term.Tape).Move = move
	}
	return rule
}

// add makes the state of a carry. Once every tape has ended, a positive carry is still written out
// and a negative one means that the sum is negative.
func (w *sweepWriter) add(carry *big.Int) {
	w.state(w.carryState(carry))
	if carry.Sign() <= 0 {
		turn := w.moving(turing.Left)
		for i := range turn.Actions {
			turn.Actions[i].Read = turing.Blank
		}
		if carry.Sign() == 0 {
			w.rule(turn, w.backState(0))
		} else {
			w.rule(turn, w.clearState())
		}
	}
	// A rule asks only which terms show a 1. Larger sets come first, so the rest show 0 or a blank.
	for ones := 1<<len(w.Terms) - 1; ones >= 0; ones-- {
		if !w.possible(ones) {
			continue
		}
		rule, sum := w.moving(turing.Right), new(big.Int).Set(carry)
		for i, term := range w.Terms {
			if ones>>i&1 == 1 {
				w.requireOne(&rule, term)
				sum.Add(sum, big.NewInt(int64(term.Weight)))
			}
		}
		w.on(&rule, w.To).Write = zero + turing.Symbol(sum.Bit(0))
		w.rule(rule, w.carryState(sum.Rsh(sum, 1)))
	}
}

// possible reports whether exactly this set of terms can show a 1. A gated term cannot without an
// ungated one on the same tape, and a file may not have a rule that an earlier one covers.
func (w *sweepWriter) possible(ones int) bool {
	for i, shown := range w.Terms {
		for j, hidden := range w.Terms {
			if ones>>i&1 == 1 && ones>>j&1 == 0 && shown.Tape == hidden.Tape && hidden.Gate == (sweeps.Gate{}) {
				return false
			}
		}
	}
	return true
}

func (w *sweepWriter) requireOne(rule *turing.Rule, term sweeps.Term) {
	w.on(rule, term.Tape).Read = one
	if term.Gate.Flag != "" {
		w.on(rule, term.Gate.Flag).Read = one
	}
	if term.Gate.Input != "" {
		rule.When = automata.And(rule.When, automata.Var(w.inputs[term.Gate.Input]))
	}
}

// wayBack begins a state that moves left, with the rule that ends the sweep.
func (w *sweepWriter) wayBack(name string) {
	w.state(name)
	home := w.moving(turing.Right)
	w.on(&home, w.To).Read = turing.Blank
	w.rule(home, w.exit)
}

// rewrite returns a rule that replaces a digit of To and moves left.
func (w *sweepWriter) rewrite(read, write turing.Symbol) turing.Rule {
	rule := w.moving(turing.Left)
	action := w.on(&rule, w.To)
	action.Read, action.Write = read, write
	return rule
}

// divide makes the state of a remainder in the long division of To.
func (w *sweepWriter) divide(remainder int) {
	w.wayBack(w.backState(remainder))
	if w.Divisor == 1 {
		w.rule(w.moving(turing.Left), w.backState(0))
		return
	}
	for digit := range 2 {
		dividend := 2*remainder + digit
		w.rule(w.rewrite(zero+turing.Symbol(digit), zero+turing.Symbol(dividend/w.Divisor)), w.backState(dividend%w.Divisor))
	}
}
