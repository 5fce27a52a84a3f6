package language

import (
	"strconv"
	"strings"

	"github.com/omeganet/omeganet/automata"
)

// longestName is the most bytes in a name that spells out an atom.
const longestName = 32

// OfSystem returns the language of a system with a condition (Lemma 2 of Cabessa and Villa). It has a
// set for each atom that the condition uses, which for a Muller table is each listed state and one for
// all others. If mayHalt is set, a run that halts is rejected.
func OfSystem(system System, condition automata.Condition, mayHalt bool) *Language {
	l := &Language{Inputs: system.Inputs()}
	observables, taken, setOf := system.Observables(), map[string]bool{}, map[int]automata.Formula{}
	add := func(name string, atom automata.Formula) automata.Formula {
		for stem, n := name, 2; taken[name] || l.reserved(name); n++ {
			name = stem + "_" + strconv.Itoa(n)
		}
		taken[name], l.Names = true, append(l.Names, name)
		l.Sets = append(l.Sets, &Recurrence{l.Inputs, system, automata.SameWires(len(l.Inputs)), atom})
		return automata.Var(len(l.Sets) - 1)
	}
	shape := condition.AsFormula()
	for _, mark := range shape.Variables() {
		setOf[mark] = add(nameOfSet(condition, mark, observables), condition.Atoms[mark])
	}
	l.Formula = shape.Substitute(func(mark int) automata.Formula { return setOf[mark] })
	// A run that halts is in no set, which the condition alone might accept.
	if mayHalt && shape.Eval(func(int) bool { return false }) {
		l.Formula = automata.And(add("runs", automata.True()), l.Formula)
	}
	return l
}

// OfSet returns the language that is one set.
func OfSet(set Set) *Language {
	l := &Language{Inputs: set.Inputs(), Names: []string{"accepted"}, Sets: []Set{set}, Formula: automata.Var(0)}
	for l.reserved(l.Names[0]) {
		l.Names[0] += "_"
	}
	return l
}

// nameOfSet proposes a short name for the set on which a mark recurs.
func nameOfSet(condition automata.Condition, mark int, observables []string) string {
	atom := condition.Atoms[mark]
	switch {
	case condition.Table != nil && mark == len(condition.Atoms)-1:
		return "other"
	case condition.Table != nil && atom.Op == automata.OpAnd && len(observables) <= longestName:
		return "state_" + string(automata.MakeBits(len(observables), func(i int) bool { return atom.Args[i].Op == automata.OpVar }))
	}
	if name := nameOf(atom, observables); len(name) <= longestName {
		return name
	}
	return "atom_" + strconv.Itoa(mark)
}

// nameOf spells an atom out, as in y_and_not_z.
func nameOf(atom automata.Formula, observables []string) string {
	joined := func(word, ofNothing string) func(...string) string {
		return func(names ...string) string {
			if len(names) == 0 {
				return ofNothing
			}
			return strings.Join(names, word)
		}
	}
	return automata.Fold(atom, automata.Algebra[string]{
		Var: func(i int) string { return observables[i] },
		Not: func(name string) string { return "not_" + name },
		And: joined("_and_", "runs"),
		Or:  joined("_or_", "never"),
	})
}
