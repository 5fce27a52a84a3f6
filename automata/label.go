package automata

import (
	"context"
	"errors"

	"github.com/omeganet/omeganet/automata/bdd"
)

// MaxLabelCubes is the most conjunctions in the formula of one label.
const MaxLabelCubes = 1 << 14

// ErrLongLabel reports a set of letters, such as the parity of many inputs, that has no short formula.
var ErrLongLabel = errors.New("a set of letters has no formula of reasonable length")

// LabelCopier returns a function that copies a label to another Manager, where it may be combined with others.
func (a *Automaton) LabelCopier(letters *bdd.Manager) func(bdd.Node) bdd.Node {
	return letters.Importer(a.Letters, SameWires(len(a.Inputs)))
}

// LabelsIn returns a copy of all the labels in another Manager.
func (a *Automaton) LabelsIn(letters *bdd.Manager) []bdd.Node {
	carry := a.LabelCopier(letters)
	labels := make([]bdd.Node, len(a.Labels))
	for edge, label := range a.Labels {
		labels[edge] = carry(label)
	}
	return labels
}

// LabelFormulas returns each distinct label as an irredundant sum of products (Minato 1992), or
// where that is long, as the negation of one.
func (a *Automaton) LabelFormulas(ctx context.Context) (formulas map[bdd.Node]Formula, err error) {
	defer bdd.Catch(&err)
	c := coverer{Manager: bdd.New(ctx)}
	carry := a.LabelCopier(c.Manager)
	formulas = map[bdd.Node]Formula{}
	for _, label := range a.Labels {
		if _, known := formulas[label]; known {
			continue
		}
		if formulas[label], err = c.formula(carry(label)); err != nil {
			return nil, err
		}
	}
	return formulas, nil
}

// ShortFormula is AsFormula, but a table's rows are merged into an irredundant sum of products.
func (a Acceptance) ShortFormula(ctx context.Context) (f Formula, err error) {
	defer bdd.Catch(&err)
	if a.Table == nil {
		return a.Formula, nil
	}
	c := coverer{Manager: bdd.New(ctx), most: len(a.Table.Rows)} // each product has a row of its own
	rows := a.AsFormula().Diagram(c.Manager)
	c.cover(rows, rows, nil)
	if len(c.cubes) > c.most {
		return a.AsFormula(), nil // the cover was cut short
	}
	return Or(c.cubes...), nil
}

func (c *coverer) formula(label bdd.Node) (Formula, error) {
	for _, most := range []int{16, MaxLabelCubes} {
		c.most = most
		for _, letters := range []bdd.Node{label, c.Not(label)} {
			c.cubes = nil
			c.cover(letters, letters, nil)
			if len(c.cubes) > c.most {
				continue
			}
			if letters != label {
				return Not(Or(c.cubes...)), nil
			}
			return Or(c.cubes...), nil
		}
	}
	return Formula{}, ErrLongLabel
}

// coverer finds irredundant sums of products.
type coverer struct {
	*bdd.Manager
	cubes []Formula
	most  int // covering stops past this many cubes
}

// cover adds cubes, each with the given literals in front, whose union lies between least and most.
// It returns that union.
func (c *coverer) cover(least, most bdd.Node, literals []Formula) bdd.Node {
	if least == bdd.False || len(c.cubes) > c.most {
		return least
	}
	if most == bdd.True {
		c.cubes = append(c.cubes, And(literals...))
		return most
	}
	input, least0, least1 := c.Branches(least)
	other, most0, most1 := c.Branches(most)
	if other < input {
		input, least0, least1 = other, least, least
	} else if input < other {
		most0, most1 = most, most
	}
	low := c.cover(c.Without(least0, most1), most0, append(literals, Not(Var(input))))
	high := c.cover(c.Without(least1, most0), most1, append(literals, Var(input)))
	both := c.cover(c.Or(c.Without(least0, low), c.Without(least1, high)), c.And(most0, most1), literals)
	return c.Branch(input, c.Or(low, both), c.Or(high, both))
}
