package theorem1

import (
	"fmt"
	"strconv"

	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/certificate/stacks"
	"github.com/omeganet/omeganet/nets"
)

// Limits on the two things that make a network's file grow faster than the machine's.
const (
	// MaxRulesPerState limits the rules of one state. The weights of rule number i have 2i bits.
	MaxRulesPerState = 4096
	// MaxDelays limits the number of inputs times the depth of the deepest guard.
	MaxDelays = 1 << 20
)

// ToNetwork returns a strict network with the machine's inputs and language, which takes four ticks
// for each of its steps, and says where the machine's configurations sit in it.
//
// Cells and weights are linear in the size of the machine's file, but for the cells that delay each
// input by the depth of the deepest guard.
func ToNetwork(m *turing.Machine) (*nets.Network, *stacks.Layout, error) {
	for _, state := range m.States {
		if len(state.Rules) > MaxRulesPerState {
			return nil, nil, fmt.Errorf("state %q has %d rules, and a network can be made for at most %d in one state; "+
				"move the later ones to a new state, reached by a last rule with stay: true", state.Name, len(state.Rules), MaxRulesPerState)
		}
	}
	c := &compiler{builder: newBuilder(m.Inputs), machine: m, queue: planQueue(m)}
	if len(m.Inputs)*c.queue.latency > MaxDelays {
		return nil, nil, fmt.Errorf("%d inputs and a `when` nested %d deep would need more than the limit of %d cells to delay the inputs",
			len(m.Inputs), c.queue.latency, MaxDelays)
	}
	bootTick := c.queue.firstFullWindow()
	c.clock = newClock(c.builder, bootTick)
	c.layout = &stacks.Layout{Start: bootTick + stacks.Period, Ones: []string{c.name(c.clock.on), c.name(c.clock.phase[0])}}
	c.ballot = newBallot(c.builder)
	c.addStates()
	c.addStorage()
	c.addRules()
	meaningful := addOutputs(c.builder, m, c.states, c.halted)
	network := c.finish()
	network.Meaningful = &meaningful
	return network, c.layout, nil
}

// compiler joins the parts. A store, be it the queue or a tape, meets the control in two places
// only: it offers bits in phase 0, for rules to test, and obeys effects in phase 3.
type compiler struct {
	*builder
	machine *turing.Machine
	layout  *stacks.Layout
	clock   *clock
	ballot  *ballot
	queue   *queue
	advance *effect
	tapes   []*tape
	states  []signal
	enter   []*effect // by state
	halted  signal
}

// addStates adds a latch for each state, which holds through a step, and one for having halted.
func (c *compiler) addStates() {
	stepEnds := c.clock.phase[stacks.Period-1]
	for _, state := range c.machine.States {
		enter := c.ballot.effect("goto_" + state.Name)
		cell := c.cell("control_in_"+state.Name, 0, times(2, enter.taken), minus(stepEnds))
		c.feed(cell, plus(cell))
		c.states, c.enter = append(c.states, cell), append(c.enter, enter)
		c.layout.States = append(c.layout.States, stacks.State{Name: state.Name, Cell: c.name(cell), Enter: enter.name})
	}
	c.halted = c.cell("control_halted", 0, plus(stepEnds), minus(c.ballot.proceeds.taken))
	c.feed(c.halted, plus(c.halted))
	c.layout.Halted, c.layout.Proceeds = c.name(c.halted), c.ballot.proceeds.name
}

func (c *compiler) addStorage() {
	if len(c.queue.bits) > 0 {
		c.advance = c.ballot.effect("advance")
		c.layout.Queue = c.queue.build(c.builder, c.clock, c.advance.taken)
		c.layout.Queue.Advance = c.advance.name
	}
	for i, symbols := range mentionedSymbols(c.machine) {
		tape, layout := newTape(c.builder, c.ballot, c.machine.Tapes[i], symbols)
		c.tapes, c.layout.Tapes = append(c.tapes, tape), append(c.layout.Tapes, layout)
	}
}

func (c *compiler) addRules() {
	// The boot step puts a blank under each head and the first letter under the input head.
	boot := turing.Rule{Goto: c.machine.Start}
	for tape := range c.tapes {
		boot.Actions = append(boot.Actions, turing.Action{Tape: tape, Write: turing.Blank})
	}
	c.ballot.cast(c.clock.boot, 1, c.effects(&boot))
	for i, state := range c.machine.States {
		for j := range state.Rules {
			rule := &state.Rules[j]
			needs := append(c.tests(rule), literal{signal: c.states[i]}, literal{signal: c.clock.phase[0]})
			fits := c.atLeast("control_fits_"+state.Name+"_"+strconv.Itoa(j+1), len(needs), needs)
			c.layout.States[i].Fits = append(c.layout.States[i].Fits, c.name(fits))
			c.ballot.cast(fits, j+1, c.effects(rule))
		}
	}
	c.ballot.count()
}

// tests returns what a rule asks of the letter and the tapes.
func (c *compiler) tests(rule *turing.Rule) []literal {
	tests := c.queue.guard(rule.When)
	for _, action := range rule.Actions {
		if action.Read != turing.Any {
			tests = append(tests, literal{signal: c.tapes[action.Tape].scanned[action.Read]})
		}
	}
	return tests
}

func (c *compiler) effects(rule *turing.Rule) []*effect {
	effects := []*effect{c.enter[rule.Goto]}
	if c.advance != nil && !rule.Stay {
		effects = append(effects, c.advance)
	}
	for _, action := range rule.Actions {
		effects = append(effects, c.tapes[action.Tape].effects(action)...)
	}
	return effects
}
