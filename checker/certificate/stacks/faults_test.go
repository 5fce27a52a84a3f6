package stacks_test

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/nets"
)

type damage func(*certificate)

func (c *certificate) cell(name string) *nets.Cell {
	return &c.target.Cells[slices.Index(c.target.CellNames(), name)]
}

// add adds to a cell's weight on an input or a cell, or with no name to its bias.
func add(cell, amount, from string) damage {
	return func(c *certificate) {
		value, _ := new(big.Rat).SetString(amount)
		change := nets.NewSum(nil, nil, value)
		if input := slices.Index(c.target.Inputs, from); input >= 0 {
			change = nets.NewSum([]nets.Term{{From: input, Weight: value}}, nil, nil)
		} else if from != "" {
			change = nets.NewSum(nil, []nets.Term{{From: slices.Index(c.target.CellNames(), from), Weight: value}}, nil)
		}
		c.cell(cell).Sum = nets.Total(c.cell(cell).Sum, change)
	}
}

func both(first, second damage) damage { return func(c *certificate) { first(c); second(c) } }

// tables gives both models a Muller table. The outputs are p, q and halted.
func tables(source [][]int, target ...[]automata.Bits) damage {
	return func(c *certificate) {
		c.source.Accept = automata.TableCondition(source, automata.Var)
		*c.target.Meaningful = automata.TableCondition(target, automata.Minterm)
	}
}

// Each fault must be found by the check that is meant for it, so none can go unnoticed if removed.
func TestEachCheckFindsItsFault(t *testing.T) {
	const boot = "clock_tick5" // 1 in phase 1 of the step before the first boundary
	for _, test := range []struct {
		want   string
		damage damage
	}{
		{"needs a machine", func(c *certificate) { c.layout = nil }},
		{"start or acceptance condition is malformed", func(c *certificate) { c.source.Start = 2 }},
		{`rule 1 of state "p" is malformed`, func(c *certificate) { c.source.States[0].Rules[0].Actions[0].Move = 2 }},
		{"has the inputs", func(c *certificate) { c.target.Inputs = []string{"v", "u"} }},
		{"precision", func(c *certificate) { c.target = c.target.WithPrecision(64) }},
		{"out of place", func(c *certificate) { c.cell("halted").Kind = nets.Threshold }},
		{"does not start at 0", func(c *certificate) { c.cell("control_halted").Initial = big.NewRat(1, 1) }},
		{"`meaningful` is missing", func(c *certificate) { c.target.Meaningful = nil }},
		{"not a binary fraction", add("clock_on", "1/3", "")},
		{"reads an output", add("clock_on", "1", "halted")},

		{"two symbols called", func(c *certificate) { c.layout.Tapes[0].Symbols[2].Name = "a" }},
		{`no sigmoid cell "halted"`, func(c *certificate) { c.layout.Halted = "halted" }},
		{"two roles", func(c *certificate) { c.layout.Halted = "control_in_p" }},
		{"register with no cells", func(c *certificate) { c.layout.Queue.End = nil }},
		{"starts at tick", func(c *certificate) { c.layout.Start = 1 << 30 }},
		{"has 1 states", func(c *certificate) { c.layout.States = c.layout.States[:1] }},
		{"with its 3 rules", func(c *certificate) { c.layout.States[0].Fits = nil }},
		{`does not have tape "t"`, func(c *certificate) { c.layout.Tapes[0].Name = "s" }},
		{"the base of tape", func(c *certificate) { c.layout.Tapes[0].Base = 4 }},
		{"the base of tape", func(c *certificate) { c.layout.Tapes[0].Base = 24 }},
		{"is not blank", func(c *certificate) { slices.Reverse(c.layout.Tapes[0].Symbols) }},
		{`does not have symbol "b"`, func(c *certificate) { c.layout.Tapes[0].Symbols[2].Name = "c" }},
		{"track 1 is malformed", func(c *certificate) { c.layout.Queue.Tracks[0].Bit = automata.Var(2) }},
		{`"clock_on" is not among the arriving`, func(c *certificate) { c.layout.Queue.Tracks[0].Window[0] = "clock_on" }},
		{"one register", add("stacks_t_left_phase1", "-1", "stacks_t_left_popped")},

		{"reads an input", add("control_halted", "1", "u")},
		{"is not the bit of track 1", func(c *certificate) { slices.Reverse(c.layout.Queue.Tracks[0].Window[:]) }},
		{"is not the bit of track 1", func(c *certificate) { c.layout.Queue.Tracks[0].Bit = automata.Var(1) }},
		{"different ages", add("queue_u_age2", "1", "u")},
		{"not an earlier one", add("queue_u_age2", "1", "clock_on")},
		{"neither a conjunction", add("queue_u_age2", "1/2", "")},
		{`"clock_tick1" may not be 0 at the end of a step`, add("clock_tick1", "1", "clock_phase3")},

		{"no rule can test", add("control_fits_p_1", "-1", "queue_u_age1")},
		{`whether rule 1 of state "p" fits`, func(c *certificate) { c.source.States[0].Rules[0].Actions[0].Read = turing.Any }},
		{"not a sum of votes", add("control_votes_proceed", "1", "control_fits_p_1")},
		{"not a sum of votes", add("control_votes_goto_q", "-1/4", "control_fits_p_3")},
		{"not a sum of votes", add("control_votes_goto_q", "1/4", "stacks_t_left_phase1")},
		{"not 0 when no rule fits", add("control_do_goto_q", "1/4", "clock_phase2")},
		{`may not be 1 when rule 1 of state "q"`, func(c *certificate) { c.source.States[1].Rules[0].Stay = false }},
		{`may not be 0 when rule 2 of state "q"`, func(c *certificate) { c.source.States[1].Rules[1].Stay = true }},
		{`may not be 0 when rule 1 of state "p"`, add("control_votes_goto_p", "1/8", "control_fits_p_3")},
		{`may not be 0 when rule 2 of state "q"`, add("control_votes_t_right", "1/4", "control_fits_q_2")},
		{"its value through a step", add("control_in_p", "1", "clock_phase1")},
		{`["control_in_p"] may not hold the next state`, add("control_in_p", "-1", "control_do_goto_p")},
		{`["control_halted"] may not hold the next state`, add("control_halted", "1", "control_do_proceed")},
		{`["control_halted"] may not hold the next state`, add("control_halted", "-1", "clock_phase3")},

		{"the same stack", add("stacks_t_left_kept", "-1/2", "")},
		{"the popped stack", add("stacks_t_right_popped", "-1/2", "")},
		{"the pushed stack", add("stacks_t_left_pushed_old", "-1/2", "")},
		{"the pushed stack", add("stacks_t_left_pushed_new", "-1/2", "")},
		{"symbol when the head stays", add("stacks_t_scans_a_still", "-1/2", "")},
		{"symbol after a move", add("stacks_t_scans_b_from_left", "-1/2", "")},
		{"the end of the queue", add("queue_end_advanced", "-1", "")},
		{"the waiting letters", add("queue_u_joins4", "-1", "")},
		{"the current letter", add("queue_u_current_kept", "-1", "")},

		{"may not be 0 at the first boundary", add(boot, "1", boot)},
		{`["control_in_p"] may not hold the right value`, func(c *certificate) { c.source.Start = 1 }},
		{`["control_halted"] may not hold the right value`, add("control_halted", "1", boot)},
		{`"stacks_t_left_pushed_new"] may not hold the right value`, add("stacks_t_left_phase2", "1/4", boot)},
		{`"stacks_t_scans_a_from_right"] may not hold the right value`, add("control_votes_t_write_a", "1/4", boot)},
		{`"queue_end_advanced"] may not hold the right value`, add("queue_end_phase2", "1/256", boot)},
		{`"queue_u_current_advanced"] may not hold the right value`, add("queue_u_waiting_phase2", "1/2", boot)},
		{`"queue_u_waiting_advanced"] may not hold the right value`, add("queue_u_waiting_phase2", "1/1024", boot)},

		{"by its bias alone", add("q", "1", "")},
		{"not the cell of a state", add("q", "1", "clock_phase1")},
		{"has halted", both(add("halted", "-1", "control_halted"), add("p", "1", "control_halted"))},
		{"over the same sets of states", add("q", "1", "control_in_p")},
		{"only one of", func(c *certificate) { c.source.Accept = automata.TableCondition([][]int{{0}}, automata.Var) }},
		{"the same states apart", tables([][]int{{0}, {1}}, []automata.Bits{"110"})},
		{"the same rows", tables([][]int{{0}, {1}}, []automata.Bits{"100", "010"})},
		{"two entries", both(tables([][]int{{0}}, []automata.Bits{"100"}), func(c *certificate) { c.source.Accept.Atoms[1] = automata.Var(0) })},
	} {
		c := compile(t, modeltest.Machine(t, example))
		test.damage(c)
		if err := c.check(); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
}
