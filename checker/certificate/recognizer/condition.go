package recognizer

import (
	"errors"
	"fmt"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// checkCondition shows that `meaningful` is the language's formula, given that each set's output recurs just on the
// set's streams. Nothing is known of when outputs fire together or rest, so an atom must be true or a union of them.
func (c *checker) checkCondition() (err error) {
	condition := c.net.Meaningful
	if condition == nil || condition.Table != nil {
		return errors.New("the network's `meaningful` is missing, or is a Muller table")
	}
	defer bdd.Catch(&err)
	manager, outputs, hidden := bdd.New(c.ctx), c.net.OutputNames(), c.net.Hidden()
	// Formulas that are written alike need no diagram, which may be large.
	same := func(f, g automata.Formula, names []string) bool {
		return f.Format(names) == g.Format(names) || f.Diagram(manager) == g.Diagram(manager)
	}
	recurs := map[int]automata.Formula{}
	for _, mark := range condition.Formula.Variables() {
		if mark >= len(condition.Atoms) || slices.ContainsFunc(condition.Atoms[mark].Variables(), func(output int) bool { return output >= len(outputs) }) {
			return errors.New("the network's `meaningful` is malformed")
		}
		atom := condition.Atoms[mark]
		var firing, sets []automata.Formula
		for _, output := range atom.Variables() {
			if at := c.placeOf(hidden + output); at.role == setOutput && atom.Eval(func(i int) bool { return i == output }) {
				firing, sets = append(firing, automata.Var(output)), append(sets, automata.Var(at.index))
			}
		}
		switch {
		case same(atom, automata.Or(firing...), outputs):
			recurs[mark] = automata.Or(sets...)
		case same(atom, automata.True(), outputs):
			recurs[mark] = automata.True()
		default:
			return fmt.Errorf("`meaningful` asks whether %s recurs, and that is not a union of the sets' outputs", atom.Format(outputs))
		}
	}
	meaning := condition.Formula.Substitute(func(mark int) automata.Formula { return recurs[mark] })
	if names := c.source.Names; !same(meaning.NegationsInward(), c.source.Formula.NegationsInward(), names) {
		return fmt.Errorf("`meaningful` says %.200s, and the language is %.200s", meaning.Format(names), c.source.Formula.Format(names))
	}
	return nil
}
