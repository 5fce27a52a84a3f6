package merge

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"strconv"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
)

const (
	// maxLayers is how many layers of shared classes a remainder may keep.
	maxLayers = 3
	// The bytes for listing a remainder's states grow with the square of what is shared, so that
	// unrelated networks, on which other engines do better, cost next to nothing.
	leastMemory, memoryPerSharedSquared, mostMemory = 4 << 10, 1 << 10, 8 << 20
	// Each letter of a remainder takes about as long to prepare as this many bytes of states.
	memoryPerLetter = 256
)

var errRemainder = errors.New("the parts that the networks do not share may differ")

// finish asks whether a goal can hold on ever larger remainders, each of which has every run that
// the system has. Mark i is on the steps at which atoms[i] holds.
func (m *merged) finish(ctx context.Context, atoms []automata.Formula, possible func(*automata.Automaton) (bool, error)) error {
	shared, count := make([]bool, len(m.members)), 0
	for class, members := range m.members {
		if shared[class] = len(members) > 0 && m.cells[members[0]].network != m.cells[members[len(members)-1]].network; shared[class] {
			count++
		}
	}
	memory := min(mostMemory, leastMemory+memoryPerSharedSquared*min(count, 1<<10)*min(count, 1<<10))
	for layers := range maxLayers + 1 {
		c := &cutter{merged: m, shared: shared, layers: layers, depth: map[int]int{}}
		remainder := c.remainder(atoms)
		if remainder == nil || memory/memoryPerLetter>>len(remainder.Inputs) == 0 {
			break
		}
		automaton, _, err := remainder.Automaton(ctx, memory)
		if err != nil {
			return err
		}
		if found, err := possible(automaton); err != nil || !found {
			return err
		}
		if !c.deeper {
			break
		}
	}
	return errRemainder
}

// cutter builds a remainder: a network with one cell for each class that some atoms need, in which
// the shared classes below some layers take their next values from free inputs.
type cutter struct {
	*merged
	shared []bool // by class
	layers int

	// depth counts the shared classes on the way from the atoms to each class that is needed.
	depth         map[int]int
	classes, free numbering
	// deeper says that one more layer would give another remainder.
	deeper bool
}

// remainder returns nil if its cells would round in different ways. Its outputs copy the variables
// of the atoms, one step late.
func (c *cutter) remainder(atoms []automata.Formula) *nets.Network {
	var watched numbering
	renamed := make([]automata.Formula, len(atoms))
	for i, atom := range atoms {
		renamed[i] = atom.Substitute(func(variable int) automata.Formula { return automata.Var(watched.of(variable)) })
	}
	for _, variable := range watched.keys {
		c.classes.of(variable - c.inputs)
	}
	sums, cut := c.explore()
	order := slices.Clone(c.classes.keys)
	kindOf := func(class int) nets.Kind {
		if cut[class] || !c.model(class).sigmoid {
			return nets.Threshold
		}
		return nets.Sigmoid
	}
	slices.SortStableFunc(order, func(a, b int) int { return int(kindOf(a)) - int(kindOf(b)) })
	var places numbering
	for _, class := range order {
		places.of(class)
	}
	// A class that is cut has a cell that holds z. Any other has a copy of its model.
	rewritten := func(f form, allFree bool) nets.Sum {
		var inputs, cells []nets.Term
		for _, t := range f.terms {
			class := t.variable - c.inputs
			if allFree || class < 0 {
				inputs = append(inputs, nets.Term{From: c.free.of(t.variable), Weight: t.weight.rat()})
				continue
			}
			if !cut[class] {
				t.weight = t.weight.over(c.ties[c.modelIndex(class)].scale)
				f.bias = f.bias.minus(t.weight.times(c.model(class).start))
			}
			cells = append(cells, nets.Term{From: places.of(class), Weight: t.weight.rat()})
		}
		return nets.NewSum(inputs, cells, f.bias.rat())
	}
	meaningful := automata.FormulaCondition(automata.True(), renamed)
	n := &nets.Network{Meaningful: &meaningful}
	for place, class := range order {
		model, start := c.model(class), new(big.Rat)
		if !cut[class] {
			start = model.start.rat()
		}
		if rounded := !model.grid.isZero(); kindOf(class) == nets.Sigmoid {
			if place > 0 && (n.Rounded != rounded || n.Precision != model.precision) {
				return nil
			}
			n.Rounded, n.Precision = rounded, model.precision
		}
		n.Cells = append(n.Cells, nets.Cell{Kind: kindOf(class), Sum: rewritten(sums[class], cut[class]), Initial: start})
	}
	for _, variable := range watched.keys {
		n.Cells = append(n.Cells, nets.Cell{Kind: nets.Output, Sum: rewritten(literalForm(variable, false), false)})
	}
	for input := range c.free.keys {
		n.Inputs = append(n.Inputs, strconv.Itoa(input))
	}
	return n
}

// explore finds the classes that are needed. It returns the sum of each, or its successor if it is cut.
func (c *cutter) explore() (sums map[int]form, cut map[int]bool) {
	sums, cut = map[int]form{}, map[int]bool{}
	// No free input can stand for a class with many values, so the cut runs through its readers.
	sharedLevel := func(t term) bool {
		return t.variable >= c.inputs && c.shared[t.variable-c.inputs] && !c.binary[t.variable-c.inputs]
	}
	for i := 0; i < len(c.classes.keys); i++ {
		class := c.classes.keys[i]
		sum, depth := c.sum(c.modelIndex(class)), c.depth[class]
		if c.binary[class] && (c.shared[class] || slices.ContainsFunc(sum.terms, sharedLevel)) {
			// A copy is no layer of its own, so a ring of copies is kept whole.
			if c.layers == 0 || !c.isCopy(class) {
				depth++
			}
			if depth > c.layers {
				sums[class], cut[class], c.deeper = c.successors[class], true, true
				continue
			}
		}
		sums[class] = form{slices.Clone(sum.terms), sum.bias}
		for _, t := range sum.terms {
			if known := len(c.classes.keys); t.variable >= c.inputs && c.classes.of(t.variable-c.inputs) == known {
				c.depth[t.variable-c.inputs] = depth
			}
		}
	}
	return sums, cut
}

// modelIndex returns the cell that stands for a class. Any would do.
func (c *cutter) modelIndex(class int) int { return c.members[class][0] }

func (c *cutter) model(class int) *cell { return &c.cells[c.modelIndex(class)] }
