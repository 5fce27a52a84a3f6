package stacks

import (
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/nets"
)

// maxDepth limits the nesting of a formula, and so the stack of whatever walks it.
const maxDepth = 1 << 18

func within(index, count int) bool { return 0 <= index && index < count }

// wellFormed reports whether f is a formula over that many variables.
func (c *checker) wellFormed(f automata.Formula, variables, depth int) bool {
	if depth > maxDepth || c.stopped() || f.Op > automata.OpVar || f.Op == automata.OpNot && len(f.Args) != 1 {
		return false
	}
	if f.Op == automata.OpVar {
		return within(f.Var, variables)
	}
	return !slices.ContainsFunc(f.Args, func(arg automata.Formula) bool { return !c.wellFormed(arg, variables, depth+1) })
}

func (c *checker) wellFormedCondition(condition *automata.Condition, variables int) bool {
	return condition != nil && condition.Sets == len(condition.Atoms) && c.wellFormed(condition.Formula, condition.Sets, 0) &&
		!slices.ContainsFunc(condition.Atoms, func(atom automata.Formula) bool { return !c.wellFormed(atom, variables, 0) })
}

// checkMachine makes sure that every number in the machine stands for something.
func (c *checker) checkMachine() {
	m := c.source
	if !within(m.Start, len(m.States)) || !c.wellFormedCondition(&m.Accept, len(m.States)) {
		c.failf("the machine's start or acceptance condition is malformed")
	}
	for q, state := range m.States {
		for j, rule := range state.Rules {
			ok, previous := within(rule.Goto, len(m.States)) && c.wellFormed(rule.When, len(m.Inputs), 0), -1
			for _, action := range rule.Actions {
				ok = ok && action.Tape > previous && action.Tape < len(m.Tapes)
				if ok {
					symbols := len(m.Tapes[action.Tape].Symbols)
					ok = (action.Read == turing.Any || within(int(action.Read), symbols)) &&
						(action.Write == turing.Keep || within(int(action.Write), symbols)) &&
						turing.Left <= action.Move && action.Move <= turing.Right
				}
				previous = action.Tape
			}
			if !ok {
				c.failf("%s is malformed", c.ruleName(q, j))
			}
		}
	}
}

// weight is a weight, other than 0, on a cell or an input.
type weight struct {
	from  int
	value number
}

// sum is what a cell adds up. In each list from increases.
type sum struct {
	bias          number
	cells, inputs []weight
}

// wiring is the network in the checker's own numbers. The cells below hidden are sigmoid cells that
// start at 0, and they are the only ones that any cell reads. The others are outputs.
type wiring struct {
	sums    []sum
	hidden  int
	readers [][]int // by hidden cell
}

func (c *checker) readNetwork() {
	n := c.target
	if !slices.Equal(n.Inputs, c.source.Inputs) {
		c.failf("the network has the inputs %q, and the machine %q", n.Inputs, c.source.Inputs)
	}
	if n.Rounded {
		c.failf("the network has a precision, and rounding damages its stacks")
	}
	for c.hidden < len(n.Cells) && n.Cells[c.hidden].Kind == nets.Sigmoid {
		c.hidden++
	}
	c.sums, c.readers = make([]sum, len(n.Cells)), make([][]int, c.hidden)
	for i, cell := range n.Cells {
		if i >= c.hidden && cell.Kind != nets.Output {
			c.failf("cell %q is out of place: there may be only sigmoid cells, and then outputs", cell.Name)
		}
		if cell.Initial != nil && cell.Initial.Sign() != 0 {
			c.failf("cell %q does not start at 0", cell.Name)
		}
		c.sums[i] = sum{c.readNumber(i, cell.Sum.Bias), c.readTerms(i, cell.Sum.Cells, c.hidden), c.readTerms(i, cell.Sum.Inputs, len(n.Inputs))}
		if c.stopped() {
			return
		}
		for _, w := range c.sums[i].cells {
			c.readers[w.from] = append(c.readers[w.from], i)
		}
	}
	if !c.wellFormedCondition(n.Meaningful, len(n.Cells)-c.hidden) {
		c.failf("the network's `meaningful` is missing or malformed")
	}
}

func (c *checker) readNumber(cell int, r *big.Rat) number {
	n, ok := numberOf(r)
	if !ok {
		c.failf("cell %q has a weight or bias that is not a binary fraction", c.name(cell))
	}
	return n
}

func (c *checker) readTerms(cell int, terms []nets.Term, count int) []weight {
	weights, previous := make([]weight, 0, len(terms)), -1
	for _, term := range terms {
		if term.From <= previous || term.From >= count {
			c.failf("cell %q reads an output, or its sum is malformed", c.name(cell))
		}
		if value := c.readNumber(cell, term.Weight); value.sign() != 0 {
			weights = append(weights, weight{term.From, value})
		}
		previous = term.From
	}
	return weights
}
