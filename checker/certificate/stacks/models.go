package stacks

import (
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/checker/certificate/internal/wellformed"
	"github.com/omeganet/omeganet/nets"
)

// checkMachine makes sure that every number in the machine stands for something.
func (c *checker) checkMachine() {
	m := c.source
	if !wellformed.Index(m.Start, len(m.States)) || !wellformed.Condition(c.ctx, &m.Accept, len(m.States)) {
		c.failf("the machine's start or acceptance condition is malformed")
	}
	for q, state := range m.States {
		for j := range state.Rules {
			if !wellformed.Rule(c.ctx, &state.Rules[j], m) {
				c.failf("%s is malformed", c.ruleName(q, j))
				return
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
	if !wellformed.Condition(c.ctx, n.Meaningful, len(n.Cells)-c.hidden) {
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
