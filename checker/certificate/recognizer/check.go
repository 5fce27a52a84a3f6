package recognizer

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/omeganet/omeganet/automata/pi2"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/language"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
)

// Check returns nil only if it has proved, from the network's weights, that the network has the language's inputs
// and accepts the same streams. An error names the cell or weight at fault. It does not mean that the languages differ.
//
// The network is cut into one closed part for each set. A part's reader delivers the set's code, and its copy is
// pi2.Machine on the stream and that code, so its output recurs just on the set's streams. That last step is the
// specification of package pi2, which is trusted.
//
// It costs one stacks.Check for each set, and two decision diagrams if `meaningful` is not written as the language is.
func Check(ctx context.Context, source *language.Language, target *analog.Network, l *Layout) error {
	if source == nil || target == nil || target.Rational == nil || l == nil {
		return errors.New("a certificate needs a language, a network and a layout")
	}
	c := &checker{ctx: ctx, source: source, target: target, net: target.Rational, layout: l}
	// Each step may rely on those before it.
	for _, step := range []func() error{c.checkFrame, c.divideCells, c.checkWeights, c.checkProducts, c.checkCondition} {
		if err := step(); err != nil {
			return err
		}
	}
	c.machine = pi2.Machine(len(source.Inputs))
	for i := range c.parts {
		for _, step := range []func(*part) error{c.checkReader, c.checkCopy} {
			if err := step(&c.parts[i]); err != nil {
				return fmt.Errorf("set %q: %w", source.Names[i], err)
			}
		}
	}
	return nil
}

// checker is one proof.
type checker struct {
	ctx     context.Context
	source  *language.Language
	target  *analog.Network
	net     *nets.Network
	layout  *Layout
	machine *turing.Machine

	parts []part
	// byName lists the cells in the order of their names.
	byName []int
	// places has an entry for each cell.
	places []place
	// loads has, for each cell, the products in its sum.
	loads map[int][]nets.Product
}

// part is a Set with numbers for names.
type part struct {
	*Set
	reader, copy        []int
	bit, output, weight int
}

func (c *checker) name(cell int) string {
	if cell < 0 || cell >= len(c.net.Cells) {
		return fmt.Sprint("number ", cell)
	}
	return c.net.Cells[cell].Name
}

func (c *checker) checkFrame() error {
	if !slices.Equal(c.net.Inputs, c.source.Inputs) {
		return fmt.Errorf("the network has the inputs %q, and the language %q", c.net.Inputs, c.source.Inputs)
	}
	if c.net.Rounded {
		return errors.New("the network has a precision, and rounding damages its codes and stacks")
	}
	if !slices.EqualFunc(c.layout.Sets, c.source.Names, func(s Set, name string) bool { return s.Name == name && s.Output == name }) {
		return fmt.Errorf("the layout does not have the sets %q in order, each with the output of its name", c.source.Names)
	}
	return nil
}

// checkWeights shows that each part's weight is the code of its set.
func (c *checker) checkWeights() error {
	numbers := map[string]int{}
	for i, weight := range c.target.Weights {
		numbers[weight.Name] = i
	}
	for i := range c.parts {
		p := &c.parts[i]
		number, known := numbers[p.Weight]
		if !known {
			return fmt.Errorf("the network has no real or evolving weight %q", p.Weight)
		}
		p.weight = number
		// Only a language.Code is known to have the bits that package pi2 specifies.
		if code, ok := c.target.Weights[number].Code.(*language.Code); !ok || !language.Same(code.Set, c.source.Sets[i]) {
			return fmt.Errorf("the weight %q does not encode the set %q as the source writes it", p.Weight, p.Name)
		}
		if err := c.ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// checkProducts shows that a named weight of any kind is used only in the biases of the reader whose code it is.
func (c *checker) checkProducts() error {
	c.loads = map[int][]nets.Product{}
	for _, product := range c.target.Products {
		at := c.placeOf(product.Cell)
		if at.role != inReader {
			return fmt.Errorf("cell %q has a weight that is not a rational constant, and is in no reader", c.name(product.Cell))
		}
		if !slices.Equal(product.Times, []int{at.part.weight}) || len(product.Over) > 0 || !product.Sum.IsConstant() {
			return fmt.Errorf("cell %q uses a named weight other than as a multiple of %q in its bias", c.name(product.Cell), at.part.Weight)
		}
		c.loads[product.Cell] = append(c.loads[product.Cell], product)
	}
	return nil
}
