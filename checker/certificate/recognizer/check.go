package recognizer

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"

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

type role uint8

const (
	unclaimed role = iota
	inReader
	inCopy
	setOutput
	// spentOutput has no bearing on the language, since neither a part nor the condition may read it.
	spentOutput
)

// place is a cell's one role, the part in which it has it, and its index in that part's list.
type place struct {
	role  role
	part  *part
	index int
}

// placeOf returns no role for a number that is no cell's.
func (c *checker) placeOf(cell int) place {
	if cell < 0 || cell >= len(c.places) {
		return place{}
	}
	return c.places[cell]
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

// divideCells gives every cell exactly one role.
func (c *checker) divideCells() error {
	c.parts, c.places = make([]part, len(c.layout.Sets)), make([]place, len(c.net.Cells))
	byName := make([]int, len(c.net.Cells))
	for cell := range byName {
		byName[cell] = cell
	}
	slices.SortFunc(byName, func(a, b int) int { return strings.Compare(c.name(a), c.name(b)) })
	from := func(name string) []int {
		return byName[sort.Search(len(byName), func(i int) bool { return c.name(byName[i]) >= name }):]
	}
	var err error
	claim := func(cell int, p place) int {
		switch isOutput := p.role == setOutput || p.role == spentOutput; {
		case err != nil:
		case c.places[cell].role != unclaimed:
			err = fmt.Errorf("the layout gives cell %q two roles", c.name(cell))
		case isOutput && c.net.Cells[cell].Kind != nets.Output:
			err = fmt.Errorf("cell %q is not an output", c.name(cell))
		case !isOutput && c.net.Cells[cell].Kind != nets.Sigmoid:
			err = fmt.Errorf("cell %q is not a sigmoid cell", c.name(cell))
		default:
			c.places[cell] = p
		}
		return cell
	}
	claimNamed := func(name string, p place) int {
		if found := from(name); len(found) > 0 && c.name(found[0]) == name {
			return claim(found[0], p)
		}
		if err == nil {
			err = fmt.Errorf("the network has no cell %q", name)
		}
		return -1
	}
	claimNamed(c.layout.Spent, place{role: spentOutput})
	for i := 0; i < len(c.parts) && err == nil; i++ {
		p := &c.parts[i]
		p.Set = &c.layout.Sets[i]
		p.output = claimNamed(p.Output, place{setOutput, p, i})
		for index, name := range p.Reader {
			p.reader = append(p.reader, claimNamed(name, place{inReader, p, index}))
		}
		bit := slices.Index(p.Reader, p.Bit)
		if bit < 0 {
			return fmt.Errorf("cell %q is not in the reader of set %q", p.Bit, p.Name)
		}
		p.bit = p.reader[bit]
		rest := from(p.Prefix)
		p.copy = slices.Clone(rest[:sort.Search(len(rest), func(i int) bool { return !strings.HasPrefix(c.name(rest[i]), p.Prefix) })])
		slices.Sort(p.copy)
		for index, cell := range p.copy {
			claim(cell, place{inCopy, p, index})
		}
	}
	if stray := slices.Index(c.places, place{}); stray >= 0 && err == nil {
		err = fmt.Errorf("cell %q has no role in the layout", c.name(stray))
	}
	return err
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
