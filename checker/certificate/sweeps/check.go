package sweeps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/nets"
)

// ErrTooLarge reports a step whose sums need too much memory to check. It shows no fault.
var ErrTooLarge = errors.New("the sums of a step pass the limit")

// Check returns nil only if it has proved that the machine has the network's inputs and accepts
// the same streams. It trusts none of its arguments.
//
// The rules cost linear time. The sums cost their terms times the square of their weights' bits,
// and at worst the square of the layout. Only the two acceptance conditions, which are compared as
// decision diagrams, can cost more; past the diagrams' limit of size the result is bdd.ErrTooLarge.
func Check(ctx context.Context, source *nets.Network, target *turing.Machine, l *Layout) error {
	if source == nil || target == nil || l == nil {
		return errors.New("a certificate needs a network, a machine and a layout")
	}
	c := checker{ctx: ctx, source: source, target: target, layout: l}
	return c.inTurn(c.checkSource, c.checkTarget, c.resolve, c.checkSweeps, c.checkRead, c.checkStart, c.checkStep, c.checkAcceptance)
}

// inTurn runs checks up to the first that fails. One that the context cut short has found no fault.
func (c *checker) inTurn(checks ...func() error) error {
	for _, check := range checks {
		if err := c.ctx.Err(); err != nil {
			return err
		}
		if err := check(); err != nil {
			return cmp.Or(c.ctx.Err(), err)
		}
	}
	return nil
}

// checker holds what each check leaves for the later ones. Tapes, states and inputs are numbered
// as in the target.
type checker struct {
	ctx    context.Context
	source *nets.Network
	target *turing.Machine
	layout *Layout

	inputs, tapes, states map[string]int

	scale          int
	cells          []int   // the tape of each cell
	passes         []*pass // those of Start, then those of Step
	boundary, read int
	// stepEntry is where the tests of the outputs end: the first state of Step, or else read.
	stepEntry int
	marks     map[int]bool
	// roles says what each state does. In the end every state that a run can reach has one.
	roles []role
	// firstScale is the scale at time 0.
	firstScale *big.Int
}

// none stands for an absent tape or input.
const none = -1

// maxFactor bounds weights and divisors, so that carries and remainders fit a word.
const maxFactor = 1 << 20

// pass is a Sweep with its names looked up.
type pass struct {
	*Sweep
	entry, exit, to int
	operands        []operand
}

// operand is a Term with its names looked up.
type operand struct {
	weight            int64
	tape, input, flag int
}

func (c *checker) ruleFault(state, rule int, format string, args ...any) error {
	return fmt.Errorf("state %q, rule %d: %s", c.target.States[state].Name, rule+1, fmt.Sprintf(format, args...))
}

// finder looks names up, and keeps the first that is missing.
type finder struct{ err error }

func (f *finder) find(noun string, numbers map[string]int, name string) int {
	number, known := numbers[name]
	if !known && f.err == nil {
		f.err = fmt.Errorf("the machine has no %s %q", noun, name)
	}
	return number
}

// resolve looks up the layout's names, and gives the states that it names their roles.
func (c *checker) resolve() error {
	l, f := c.layout, &finder{}
	if !slices.Equal(c.source.Inputs, c.target.Inputs) {
		return fmt.Errorf("the network's inputs are %q, but the machine's are %q", c.source.Inputs, c.target.Inputs)
	}
	if len(l.Cells) != len(c.source.Cells) {
		return fmt.Errorf("the layout has %d cells, but the network has %d", len(l.Cells), len(c.source.Cells))
	}
	c.scale = f.find("tape", c.tapes, l.Scale)
	c.boundary, c.read = f.find("state", c.states, l.Boundary), f.find("state", c.states, l.Read)
	c.marks = map[int]bool{}
	for _, mark := range l.Marks {
		c.marks[f.find("state", c.states, mark)] = true
	}
	taken := map[int]bool{c.scale: true}
	for i, cell := range c.source.Cells {
		tape := f.find("tape", c.tapes, l.Cells[i].Tape)
		switch {
		case f.err != nil:
			return f.err
		case taken[tape]:
			return fmt.Errorf("cell %q shares its tape %q", cell.Name, l.Cells[i].Tape)
		case l.Cells[i].Scaled != (cell.Kind == nets.Sigmoid):
			return fmt.Errorf("cell %q is of another kind in the layout", cell.Name)
		}
		taken[tape], c.cells = true, append(c.cells, tape)
	}
	if f.err != nil {
		return f.err
	}
	c.roles = make([]role, len(c.target.States))
	c.roles[c.read] = role{phase: reading}
	start, err := c.resolveList(l.Start, c.boundary)
	if err != nil {
		return err
	}
	if start != c.target.Start {
		return fmt.Errorf("the machine starts in state %q, not in %q", c.target.States[c.target.Start].Name, c.target.States[start].Name)
	}
	c.stepEntry, err = c.resolveList(l.Step, c.read)
	return err
}

// resolveList adds sweeps that run in turn and end in exit, and returns the state that begins them.
func (c *checker) resolveList(list []Sweep, exit int) (entry int, err error) {
	next := &entry
	for i := range list {
		p, err := c.resolveSweep(&list[i])
		if err != nil {
			return 0, fmt.Errorf("sweep %q: %w", list[i].State, err)
		}
		c.passes = append(c.passes, p)
		*next, next = p.entry, &p.exit
	}
	*next = exit
	return entry, nil
}

func (c *checker) resolveSweep(s *Sweep) (*pass, error) {
	switch {
	case s.Constant == nil || s.Constant.Sign() < 0:
		return nil, errors.New("its constant is not a natural number")
	case s.Divisor < 1 || s.Divisor > maxFactor:
		return nil, fmt.Errorf("its divisor is not from 1 to %d", maxFactor)
	case len(s.Terms) > maxTerms:
		return nil, fmt.Errorf("it has more than %d terms", maxTerms)
	}
	f := &finder{}
	p := &pass{Sweep: s, entry: f.find("state", c.states, s.State), to: f.find("tape", c.tapes, s.To)}
	for _, term := range s.Terms {
		o := operand{int64(term.Weight), f.find("tape", c.tapes, term.Tape), none, none}
		switch flag := term.Gate.Flag; {
		case term.Weight < -maxFactor || term.Weight > maxFactor:
			return nil, fmt.Errorf("a weight is beyond ±%d", maxFactor)
		case term.Gate.Input != "" && flag != "":
			return nil, errors.New("a term has two gates")
		case term.Gate.Input != "":
			o.input = f.find("input", c.inputs, term.Gate.Input)
		case flag == "":
		case flag == s.To || slices.ContainsFunc(s.Terms, func(other Term) bool { return other.Tape == flag }):
			return nil, fmt.Errorf("the head of its flag %q moves", flag)
		default:
			o.flag = f.find("tape", c.tapes, flag)
		}
		p.operands = append(p.operands, o)
	}
	if f.err != nil {
		return nil, f.err
	}
	if c.roles[p.entry].phase != unvisited {
		return nil, errors.New("its state has another role too")
	}
	c.roles[p.entry] = p.carry(0, 0)
	return p, nil
}

// checkRead proves that the last state of a step passes one letter and does nothing else.
func (c *checker) checkRead() error {
	rules := c.target.States[c.read].Rules
	switch {
	case len(rules) != 1:
		return fmt.Errorf("state %q must have exactly one rule", c.layout.Read)
	case !rules[0].When.IsTrue() || len(rules[0].Actions) > 0:
		return c.ruleFault(c.read, 0, "it must always fit, and touch no tape")
	case rules[0].Stay:
		return c.ruleFault(c.read, 0, "it must advance the input")
	case rules[0].Goto != c.boundary:
		return c.ruleFault(c.read, 0, "it must go to the boundary %q", c.layout.Boundary)
	}
	return nil
}
