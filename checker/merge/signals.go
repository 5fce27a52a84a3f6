package merge

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// maxDelay is the most steps by which an atom is moved back. It ends the walk round a ring of copies.
const maxDelay = 256

// output returns an output cell as a formula over the variables of binary classes.
func (m *merged) output(index int) (f automata.Formula, ok bool) {
	tie, start := m.ties[index], m.cells[index].start
	if tie.class == constant {
		return automata.Constant(!start.isZero()), true
	}
	value := form{[]term{{m.inputs + tie.class, tie.scale}}, start}
	return formulaOf(value), m.isBit(value)
}

// formulaOf takes a form that is a bit.
func formulaOf(f form) automata.Formula {
	if len(f.terms) == 0 {
		return automata.Constant(!f.bias.isZero())
	}
	return automata.Literal(f.terms[0].variable, f.bias.isZero())
}

// before returns the formula that holds one step before a formula over binary classes does.
func (m *merged) before(f automata.Formula) automata.Formula {
	return f.Substitute(func(variable int) automata.Formula { return formulaOf(m.successors[variable-m.inputs]) })
}

// earliest moves a formula back in time for as long as all its classes only copy other classes.
// That does not change whether it holds infinitely often.
func (m *merged) earliest(f automata.Formula) automata.Formula {
	noCopy := func(variable int) bool { return !m.isCopy(variable - m.inputs) }
	for range maxDelay {
		if variables := f.Variables(); len(variables) == 0 || slices.ContainsFunc(variables, noCopy) {
			break
		}
		f = m.before(f)
	}
	return f
}

// isCopy reports whether the next value of a binary class is a constant, a class or its mirror.
func (m *merged) isCopy(class int) bool {
	terms := m.successors[class].terms
	return len(terms) == 0 || m.inputs <= terms[0].variable && terms[0].variable < m.inputs+len(m.cells)
}

// contradictory reports whether a goal fails whichever atoms recur, given only that atoms which are
// the same function recur together. In the goal, variable i means that atoms[i] recurs.
func (m *merged) contradictory(ctx context.Context, goal automata.Formula, atoms []automata.Formula) (proved bool, err error) {
	defer bdd.Catch(&err)
	diagrams := bdd.New(ctx)
	var signals, functions numbering
	recurs := make([]automata.Formula, len(atoms))
	for i, atom := range atoms {
		// One more step back makes cells that differ only at time 0 the same.
		renamed := m.before(atom).Substitute(func(variable int) automata.Formula { return automata.Var(signals.of(variable)) })
		if function := renamed.Diagram(diagrams); function == bdd.True || function == bdd.False {
			recurs[i] = automata.Constant(function == bdd.True)
		} else {
			recurs[i] = automata.Var(functions.of(int(function)))
		}
	}
	return goal.Substitute(func(atom int) automata.Formula { return recurs[atom] }).Diagram(diagrams) == bdd.False, nil
}

// numbering numbers keys from 0, as they come.
type numbering struct {
	keys   []int
	places map[int]int
}

func (n *numbering) of(key int) int {
	place, known := n.places[key]
	if !known {
		if n.places == nil {
			n.places = map[int]int{}
		}
		place = len(n.keys)
		n.places[key], n.keys = place, append(n.keys, key)
	}
	return place
}
