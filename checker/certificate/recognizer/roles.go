package recognizer

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/omeganet/omeganet/nets"
)

// role is what the layout says of a cell.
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

// divideCells gives every cell exactly one role.
func (c *checker) divideCells() error {
	c.parts, c.places = make([]part, len(c.layout.Sets)), make([]place, len(c.net.Cells))
	c.byName = make([]int, len(c.net.Cells))
	for cell := range c.byName {
		c.byName[cell] = cell
	}
	slices.SortFunc(c.byName, func(a, b int) int { return strings.Compare(c.name(a), c.name(b)) })
	if _, err := c.claimNamed(c.layout.Spent, place{role: spentOutput}); err != nil {
		return err
	}
	for i := range c.parts {
		if err := c.claimPart(i); err != nil {
			return err
		}
	}
	if stray := slices.Index(c.places, place{}); stray >= 0 {
		return fmt.Errorf("cell %q has no role in the layout", c.name(stray))
	}
	return nil
}

// claimPart finds the output, reader and copy of set number i.
func (c *checker) claimPart(i int) (err error) {
	p := &c.parts[i]
	p.Set = &c.layout.Sets[i]
	if p.output, err = c.claimNamed(p.Output, place{setOutput, p, i}); err != nil {
		return err
	}
	bit := slices.Index(p.Reader, p.Bit)
	if bit < 0 {
		return fmt.Errorf("cell %q is not in the reader of set %q", p.Bit, p.Name)
	}
	p.reader = make([]int, len(p.Reader))
	for index, name := range p.Reader {
		if p.reader[index], err = c.claimNamed(name, place{inReader, p, index}); err != nil {
			return err
		}
	}
	p.bit, p.copy = p.reader[bit], slices.Clone(c.beginningWith(p.Prefix))
	slices.Sort(p.copy)
	for index, cell := range p.copy {
		if err := c.claim(cell, place{inCopy, p, index}); err != nil {
			return err
		}
	}
	return nil
}

// beginningWith returns the cells whose names have a prefix, in the order of their names.
func (c *checker) beginningWith(prefix string) []int {
	rest := c.byName[sort.Search(len(c.byName), func(i int) bool { return c.name(c.byName[i]) >= prefix }):]
	return rest[:sort.Search(len(rest), func(i int) bool { return !strings.HasPrefix(c.name(rest[i]), prefix) })]
}

func (c *checker) claimNamed(name string, p place) (cell int, err error) {
	found := c.beginningWith(name)
	if len(found) == 0 || c.name(found[0]) != name {
		return 0, fmt.Errorf("the network has no cell %q", name)
	}
	return found[0], c.claim(found[0], p)
}

func (c *checker) claim(cell int, p place) error {
	isOutput, kind := p.role == setOutput || p.role == spentOutput, c.net.Cells[cell].Kind
	switch {
	case c.places[cell].role != unclaimed:
		return fmt.Errorf("the layout gives cell %q two roles", c.name(cell))
	case isOutput && kind != nets.Output:
		return fmt.Errorf("cell %q is not an output", c.name(cell))
	case !isOutput && kind != nets.Sigmoid:
		return fmt.Errorf("cell %q is not a sigmoid cell", c.name(cell))
	}
	c.places[cell] = p
	return nil
}
