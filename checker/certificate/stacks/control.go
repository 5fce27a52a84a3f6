package stacks

import (
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
)

// checkFits shows that in phase 1 each rule's cell is 1 if the machine is in its state and the rule
// fits, and otherwise 0.
func (c *checker) checkFits() {
	// tests holds the meaning of the cells that are 0 or 1 at a boundary, and that a rule may test.
	tests := map[int]literal{}
	for _, state := range c.states {
		tests[state.cell] = c.formulas.fresh()
	}
	for _, tape := range c.tapes {
		for _, scanned := range tape.scanned {
			tests[scanned[0]] = c.formulas.fresh()
		}
	}
	for i, track := range c.tracks {
		tests[track.current[0]] = c.bits[i]
	}
	for q, state := range c.states {
		for j, cell := range state.fits {
			want := c.conditionOf(q, &c.source.States[q].Rules[j], tests)
			settled, open := c.split(cell, c.frames[0], nil)
			weights, args := make([]number, len(open)), make([]literal, len(open))
			for i, w := range open {
				weights[i], args[i] = w.value, tests[w.from]
				if args[i] == 0 {
					c.failf("cell %q reads %q, which no rule can test", c.name(cell), c.name(w.from))
				}
			}
			if got, ok := c.formulas.gate(settled, weights, args); !ok || got != want {
				c.failf("cell %q does not say whether %s fits", c.name(cell), c.ruleName(q, j))
			}
			if c.stopped() {
				return
			}
		}
	}
}

// conditionOf returns "the machine is in state q and the rule fits", given the meaning of the cells that it tests.
func (c *checker) conditionOf(q int, rule *turing.Rule, tests map[int]literal) literal {
	needs, conjuncts := []literal{tests[c.states[q].cell]}, []automata.Formula{rule.When}
	if rule.When.Op == automata.OpAnd {
		conjuncts = rule.When.Args
	}
	for _, conjunct := range conjuncts {
		needs = append(needs, c.formulas.of(conjunct))
	}
	for _, action := range rule.Actions {
		if action.Read != turing.Any {
			scanned := c.tapes[action.Tape].scanned[c.symbolNumber(action.Tape, action.Read)]
			needs = append(needs, tests[scanned[0]])
		}
	}
	return c.formulas.and(needs...)
}

// effectsOf returns the cells that must be 1 in phase 3 if a rule is taken.
func (c *checker) effectsOf(rule *turing.Rule) []int {
	effects := []int{c.proceeds, c.states[rule.Goto].enter}
	if len(c.tracks) > 0 && !rule.Stay {
		effects = append(effects, c.advance)
	}
	for _, action := range rule.Actions {
		tape := &c.tapes[action.Tape]
		if action.Write != turing.Keep {
			effects = append(effects, tape.writes, tape.write[c.symbolNumber(action.Tape, action.Write)])
		}
		switch action.Move {
		case turing.Left:
			effects = append(effects, tape.moves[0])
		case turing.Right:
			effects = append(effects, tape.moves[1])
		}
	}
	return effects
}

// tally is a cell that in phase 2 is a sum of Fits with positive weights, which σ never clamps.
type tally struct {
	votes map[int]number // by the cell in Fits
	// states are those whose rules have votes.
	states []int
}

// readTally shows that a cell is a tally. The Fits of only one state can be 1 together.
func (c *checker) readTally(cell int, stateOf []int) *tally {
	settled, open := c.split(cell, c.frames[1], nil)
	t, totals := &tally{votes: make(map[int]number, len(open))}, map[int]number{}
	ok := settled.sign() == 0 && c.roles[cell] != roleArriving
	for _, w := range open {
		state := stateOf[w.from]
		if totals[state].sign() == 0 {
			t.states = append(t.states, state)
		}
		t.votes[w.from], totals[state] = w.value, totals[state].plus(w.value)
		ok = ok && c.roles[w.from] == roleFits && w.value.sign() > 0 && point(totals[state]).unclamped()
	}
	if !ok {
		c.failf("an effect reads cell %q, which is not a sum of votes, at most 1 for each state", c.name(cell))
	}
	return t
}

// checkEffects shows that in phase 3 the effects of the first rule that fits are 1, and all others 0.
func (c *checker) checkEffects() {
	stateOf := make([]int, c.hidden)  // by the cell in Fits
	owners := make([][]int, c.hidden) // by effect: the Fits of the rules that have it
	for q, state := range c.states {
		for j, fits := range state.fits {
			stateOf[fits] = q
			for _, effect := range c.effectsOf(&c.source.States[q].Rules[j]) {
				owners[effect] = append(owners[effect], fits)
			}
		}
	}
	tallies, owns := make([]*tally, c.hidden), make([]bool, c.hidden)
	for effect, r := range c.roles {
		if r != roleEffect {
			continue
		}
		settled, open := c.split(effect, c.frames[Period-2], nil)
		if settled.sign() > 0 {
			c.failf("the effect %q is not 0 when no rule fits", c.name(effect))
		}
		// In any other state the sum is at most settled, and the effect is rightly 0.
		var states []int
		for _, w := range open {
			if tallies[w.from] == nil {
				tallies[w.from] = c.readTally(w.from, stateOf)
			}
			if w.value.sign() > 0 {
				states = append(states, tallies[w.from].states...)
			}
		}
		for _, fits := range owners[effect] {
			states, owns[fits] = append(states, stateOf[fits]), true
		}
		slices.Sort(states)
		sum := effectSum{effect, settled, open, tallies}
		for _, q := range slices.Compact(states) {
			c.checkEffectInState(&sum, q, owns)
		}
		if c.stopped() {
			return
		}
		for _, fits := range owners[effect] {
			owns[fits] = false
		}
	}
}

// effectSum is the sum of an effect's cell: a constant, and weights on tallies.
type effectSum struct {
	cell    int
	settled number
	open    []weight
	tallies []*tally // by cell
}

// share returns what a rule adds to the sum by fitting.
func (s *effectSum) share(fits int) (total number) {
	for _, w := range s.open {
		total = total.plus(w.value.times(s.tallies[w.from].votes[fits]))
	}
	return total
}

// checkEffectInState shows that in state q an effect is 1 just if the first rule that fits owns it.
func (c *checker) checkEffectInState(sum *effectSum, q int, owns []bool) {
	// later spans the sum when no rule up to j fits, whichever of the others do.
	later := point(sum.settled)
	for j, fits := range slices.Backward(c.states[q].fits) {
		if c.stopped() {
			return
		}
		share := sum.share(fits)
		if total := later.plusTimes(share, point(whole(1))); owns[fits] && !total.allOn() || !owns[fits] && !total.allOff() {
			c.failf("the effect %q may not be %d when %s is the first to fit", c.name(sum.cell), bit(owns[fits]).sign(), c.ruleName(q, j))
		}
		later = later.plusTimes(share, anything())
	}
}

// checkStates shows that the state cells and Halted hold through a step, and then follow the effects.
func (c *checker) checkStates() {
	latch := func(cell int, before bool, effect int, on, after bool) {
		c.newCase()
		c.give(cell, 0, fixed(bit(before)))
		c.giveEffect(effect, on)
		for phase := 1; phase < Period; phase++ {
			c.expect([]int{cell}, phase, fixed(bit(before)), "its value through a step")
		}
		c.expect([]int{cell}, Period, fixed(bit(after)), "the next state")
	}
	for _, state := range c.states {
		if c.stopped() {
			return
		}
		for _, entered := range []bool{false, true} {
			latch(state.cell, false, state.enter, entered, entered)
			latch(state.cell, true, state.enter, entered, entered)
		}
	}
	// Once the machine has halted it is in no state, so no rule fits and it cannot proceed.
	latch(c.halted, false, c.proceeds, true, false)
	latch(c.halted, false, c.proceeds, false, true)
	latch(c.halted, true, c.proceeds, false, true)
}
