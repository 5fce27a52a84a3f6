package turing_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// situations returns where a rule over two inputs and two tapes of three symbols fits.
func situations(rule turing.Rule) (fits automata.Marks) {
	for situation := range 4 * 3 * 3 {
		fit := rule.When.Holds(automata.NthLetter(2, uint64(situation%4)))
		for tape, symbol := range []int{situation / 4 % 3, situation / 12} {
			read := rule.On(tape).Read
			fit = fit && (read == turing.Any || int(read) == symbol)
		}
		if fit {
			fits.Add(situation)
		}
	}
	return fits
}

func TestShadowedMatchesTryingEverySituation(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		var rules []turing.Rule
		for range r.IntN(7) {
			rule := turing.Rule{When: randmodel.Formula(r, 2, 2)}
			for tape := range 2 {
				if !randmodel.OneIn(r, 3) {
					rule.Actions = append(rule.Actions, turing.Action{Tape: tape, Read: turing.Symbol(r.IntN(4) - 1)})
				}
			}
			if situations(rule) != nil {
				rules = append(rules, rule)
			}
		}
		wantEarlier, wantLater := -1, -1
		for later := range rules {
			for earlier := range later {
				if wantLater < 0 && situations(rules[later]).SubsetOf(situations(rules[earlier])) {
					wantEarlier, wantLater = earlier, later
				}
			}
		}
		if earlier, later, err := turing.Shadowed(rules); err != nil || earlier != wantEarlier || later != wantLater {
			t.Fatalf("got %d, %d, %v; want %d, %d", earlier, later, err, wantEarlier, wantLater)
		}
	})
}

func TestRulesThatCoverOnlyTogetherDoNotShadow(t *testing.T) {
	u := automata.Var(0)
	if _, later, err := turing.Shadowed([]turing.Rule{{When: u}, {When: automata.Not(u)}, {}}); later >= 0 || err != nil {
		t.Errorf("got rule %d, %v", later, err)
	}
}

func TestShadowedAmongManyRulesThatReadAlike(t *testing.T) {
	const width = 9
	var rules []turing.Rule
	for i := range 1 << width {
		rules = append(rules, turing.Rule{When: automata.Minterm(automata.MakeBits(width, func(bit int) bool { return i>>bit&1 == 1 }))})
	}
	if earlier, later, err := turing.Shadowed(append(rules, rules[400])); earlier != 400 || later != len(rules) || err != nil {
		t.Errorf("got %d, %d, %v", earlier, later, err)
	}
}
