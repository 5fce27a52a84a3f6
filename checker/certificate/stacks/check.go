package stacks

import (
	"context"
	"errors"
	"fmt"

	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/nets"
)

// Check returns nil only if it has proved, from the network's weights, that the network has the
// machine's inputs and accepts the same streams. An error names the cell or rule at fault. It does
// not mean that the languages differ.
//
// The proof is an induction: the Layout is true at its first boundary, and if it is true at one it
// is true at the next. The step is cut at the Fits and the Effects into parts with few cases each.
//
// Time is linear in the network, but for three products: a tape's symbols squared, a state's rules
// times their distinct effects, and the Boolean states times the size of the acceptance condition.
func Check(ctx context.Context, source *turing.Machine, target *nets.Network, l *Layout) error {
	if source == nil || target == nil || l == nil {
		return errors.New("a certificate needs a machine, a network and a layout")
	}
	c := &checker{ctx: ctx, source: source, target: target, layout: l}
	// Each part may rely on those before it.
	for _, part := range []func(){
		c.checkMachine, c.readNetwork, c.bindLayout, c.checkRegisters, c.checkLetters,
		c.checkRest, c.checkFits, c.checkEffects, c.checkStates, c.checkTapes, c.checkQueue,
		c.checkStart, c.checkAcceptance,
	} {
		part()
		if c.stopped() {
			return c.err
		}
	}
	return nil
}

// checker is one proof. It keeps its first error, after which loops end early.
type checker struct {
	ctx    context.Context
	source *turing.Machine
	target *nets.Network
	layout *Layout
	err    error

	wiring
	binding
	formulas formulas
	// bits holds each track's Bit.
	bits []literal
	step
}

func (c *checker) stopped() bool {
	if c.err == nil {
		c.err = c.ctx.Err()
	}
	return c.err != nil
}

// failf keeps a fault, unless the context has ended: a check that was cut short has found none.
func (c *checker) failf(format string, args ...any) {
	if !c.stopped() {
		c.err = fmt.Errorf(format, args...)
	}
}

func (c *checker) name(cell int) string { return c.target.Cells[cell].Name }
