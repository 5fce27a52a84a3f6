package sweeps

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/omeganet/omeganet/automata/turing"
)

// symbol is what a head scans, whatever number the machine gives it. No checked rule writes other.
type symbol uint8

const (
	zero symbol = iota
	one
	blank
	other
)

func symbolNames() []string { return []string{zero: Zero, one: One, blank: turing.BlankName} }

func (c *checker) symbol(tape int, number turing.Symbol) symbol {
	if at := slices.Index(symbolNames(), c.target.Tapes[tape].Symbols[number]); at >= 0 {
		return symbol(at)
	}
	return other
}

type phase uint8

const (
	unvisited phase = iota
	adding          // rightwards, with a carry
	dividing        // leftwards, with a remainder
	clearing        // leftwards, after a negative sum
	leaving         // stands for the state that follows the sweep
	testing         // between the boundary and the step
	reading
)

// role is what a state must do. When dividing, number is the remainder. When adding, the carry is
// number plus the sweep's constant without its lowest shift bits; so a long constant is never copied.
type role struct {
	pass   *pass
	phase  phase
	shift  int
	number int64
}

// carry returns the role of a carry, with the rest of the constant moved into number once it is
// short. Until then number is within twice maxFactor, plus one, so the carry is positive.
func (p *pass) carry(shift int, number int64) role {
	const short = 40
	length := p.Constant.BitLen()
	if shift < length && length-shift <= short {
		number += new(big.Int).Rsh(p.Constant, uint(shift)).Int64()
		shift = length
	}
	return role{p, adding, min(shift, length), number}
}

// duty says what a state with this role does in a scene: what it leaves on To, where all moving
// heads go, and the role of the next state.
func (r role) duty(s *scene) (symbol, turing.Move, role) {
	p, scanned := r.pass, s.symbols[0]
	ended := s.allBlank && r.shift == p.Constant.BitLen()
	switch {
	case r.phase == adding && ended && r.number == 0:
		return blank, turing.Left, role{pass: p, phase: dividing}
	case r.phase == adding && ended && r.number < 0:
		return blank, turing.Left, role{pass: p, phase: clearing}
	case r.phase == adding:
		sum := int64(p.Constant.Bit(r.shift)) + r.number + s.weight
		return symbol(sum & 1), turing.Right, p.carry(r.shift+1, sum>>1)
	case scanned == blank:
		return blank, turing.Right, role{phase: leaving}
	case r.phase == clearing:
		return zero, turing.Left, r
	}
	dividend, divisor := 2*r.number+int64(scanned), int64(p.Divisor)
	return symbol(dividend / divisor), turing.Left, role{pass: p, phase: dividing, number: dividend % divisor}
}

// A sweep has a head on To, and on the tape and the flag of each term.
const (
	maxTerms = 2
	maxHeads = 1 + 2*maxTerms
)

// scene is one combination of all that a sweep's rules may depend on.
type scene struct {
	symbols  [maxHeads]symbol
	letter   uint8 // a bit for each of the sweep's inputs
	facts    facts
	allBlank bool  // under the moving heads
	weight   int64 // of the terms that show 1
}

// facts is a set of statements, each either "this head scans this symbol" or "this is the letter".
type facts uint32

func scans(head int, s symbol) facts { return 1 << (4*head + int(s)) }
func letterIs(letter uint8) facts    { return 1 << (4*maxHeads + letter) }

// sweepRule is a rule that keeps to a sweep's tapes and inputs.
type sweepRule struct {
	excluded facts // it fits the scenes that have none of these
	writes   bool
	written  symbol
	move     turing.Move
}

// sweepChecker holds one sweep's rules to the duties of their states. Its storage serves all sweeps.
type sweepChecker struct {
	*checker
	heads, gates []int // tapes, with To first and flags last; and inputs
	moving       int   // how many of the heads move
	scenes       []scene
	rules        []sweepRule
	pending      []int
}

// checkSweeps proves that every sweep ends in its exit and meets its contract. The duties do so, by
// the argument in docs/network-to-machine.md, and here each state is shown to do its duty.
func (c *checker) checkSweeps() error {
	s := sweepChecker{checker: c}
	for _, p := range c.passes {
		s.prepare(p)
		s.pending = append(s.pending[:0], p.entry)
		for i := 0; i < len(s.pending); i++ {
			if err := c.ctx.Err(); err != nil {
				return err
			}
			if err := s.checkState(s.pending[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

func include(list []int, item int) []int {
	if item == none || slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// prepare lists a sweep's heads and gates, and all its scenes.
func (s *sweepChecker) prepare(p *pass) {
	s.heads, s.gates, s.scenes = append(s.heads[:0], p.to), s.gates[:0], s.scenes[:0]
	for _, o := range p.operands {
		s.heads = include(s.heads, o.tape)
	}
	s.moving = len(s.heads)
	for _, o := range p.operands {
		s.heads, s.gates = include(s.heads, o.flag), include(s.gates, o.input)
	}
	letters := 1 << len(s.gates)
	count := letters
	for range s.heads {
		count *= 3
	}
	for code := range count {
		view := scene{letter: uint8(code % letters), allBlank: true}
		view.facts = letterIs(view.letter)
		for head, rest := 0, code/letters; head < len(s.heads); head, rest = head+1, rest/3 {
			view.symbols[head] = symbol(rest % 3)
			view.facts |= scans(head, view.symbols[head])
			view.allBlank = view.allBlank && (head >= s.moving || view.symbols[head] == blank)
		}
		showsOne := func(tape int) bool { return view.symbols[slices.Index(s.heads, tape)] == one }
		for _, o := range p.operands {
			if showsOne(o.tape) && (o.flag == none || showsOne(o.flag)) && (o.input == none || s.isSet(o.input, view.letter)) {
				view.weight += o.weight
			}
		}
		s.scenes = append(s.scenes, view)
	}
}

func (s *sweepChecker) isSet(input int, letter uint8) bool {
	return letter>>slices.Index(s.gates, input)&1 == 1
}

// confine restates a rule over the sweep's heads and gates, or says how it strays from them.
func (s *sweepChecker) confine(rule *turing.Rule) (confined sweepRule, fault string) {
	if !rule.Stay {
		return confined, "it advances the input in a sweep"
	}
	for _, input := range rule.When.Variables() {
		if !slices.Contains(s.gates, input) {
			return confined, fmt.Sprintf("input %q is no gate of the sweep", s.target.Inputs[input])
		}
	}
	for letter := range uint8(1 << len(s.gates)) {
		if !rule.When.Eval(func(input int) bool { return s.isSet(input, letter) }) {
			confined.excluded |= letterIs(letter)
		}
	}
	var moves [maxHeads]turing.Move
	for _, action := range rule.Actions {
		head, name := slices.Index(s.heads, action.Tape), s.target.Tapes[action.Tape].Name
		switch {
		case head < 0:
			return confined, fmt.Sprintf("tape %q is no part of the sweep", name)
		case head > 0 && action.Write != turing.Keep:
			return confined, fmt.Sprintf("it writes on tape %q, which the sweep only reads", name)
		case head >= s.moving && action.Move != turing.Still:
			return confined, fmt.Sprintf("it moves on the flag %q", name)
		case action.Write != turing.Keep:
			confined.writes, confined.written = true, s.symbol(action.Tape, action.Write)
		}
		moves[head] = action.Move
		if action.Read != turing.Any {
			confined.excluded |= (scans(head, zero) | scans(head, one) | scans(head, blank)) &^ scans(head, s.symbol(action.Tape, action.Read))
		}
	}
	confined.move = moves[0]
	if slices.Min(moves[:s.moving]) != slices.Max(moves[:s.moving]) {
		return confined, "the sweep's heads do not move together"
	}
	return confined, ""
}

// checkState compares, in every scene, the first rule that fits with the state's duty. A state that
// it leads to gets its role, and is queued, unless it has that role already.
func (s *sweepChecker) checkState(state int) error {
	rules, own := s.target.States[state].Rules, s.roles[state]
	s.rules = s.rules[:0]
	for i := range rules {
		confined, fault := s.confine(&rules[i])
		if fault != "" {
			return s.ruleFault(state, i, "%s", fault)
		}
		s.rules = append(s.rules, confined)
	}
	for i := range s.scenes {
		view := &s.scenes[i]
		at := slices.IndexFunc(s.rules, func(rule sweepRule) bool { return rule.excluded&view.facts == 0 })
		if at < 0 {
			return fmt.Errorf("state %q halts on %s", s.target.States[state].Name, s.describe(view))
		}
		left, target := view.symbols[0], rules[at].Goto
		if s.rules[at].writes {
			left = s.rules[at].written
		}
		switch want, move, next := own.duty(view); {
		case left != want:
			return s.ruleFault(state, at, "on %s it must leave %s on tape %q", s.describe(view), symbolNames()[want], own.pass.To)
		case s.rules[at].move != move:
			return s.ruleFault(state, at, "on %s it moves the wrong way", s.describe(view))
		case next.phase == leaving:
			if target != own.pass.exit {
				return s.ruleFault(state, at, "it must end the sweep in state %q", s.target.States[own.pass.exit].Name)
			}
		case s.roles[target].phase == unvisited:
			s.roles[target], s.pending = next, append(s.pending, target)
		case s.roles[target] != next:
			return s.ruleFault(state, at, "on %s it goes to state %q, which has another role", s.describe(view), s.target.States[target].Name)
		}
	}
	return nil
}

func (s *sweepChecker) describe(view *scene) string {
	var parts []string
	for head, tape := range s.heads {
		parts = append(parts, s.target.Tapes[tape].Name+": "+symbolNames()[view.symbols[head]])
	}
	for i, input := range s.gates {
		parts = append(parts, fmt.Sprintf("input %s: %d", s.target.Inputs[input], view.letter>>i&1))
	}
	return "{" + strings.Join(parts, ", ") + "}"
}
