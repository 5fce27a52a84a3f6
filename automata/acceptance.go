package automata

import (
	"context"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet/automata/bdd"
)

// Acceptance judges a run by the set of marks that recur in it.
type Acceptance struct {
	// Sets is the number of marks; they count from 0.
	Sets int
	// Formula, in which variable i means "mark i recurs", is the condition unless there is a Table.
	Formula Formula
	// Table, if not nil, lists the accepted sets of marks.
	Table *Table
}

// Table is a Muller table over marks.
type Table struct {
	Rows []Marks // distinct
	keys map[string]bool
}

// NewTable returns the table of these rows, without repeats.
func NewTable(rows []Marks) *Table {
	table := &Table{keys: map[string]bool{}}
	for _, row := range rows {
		if key := row.Key(); !table.keys[key] {
			table.keys[key] = true
			table.Rows = append(table.Rows, row)
		}
	}
	return table
}

// Lists reports whether the set is a row.
func (t *Table) Lists(recurring Marks) bool { return t.keys[recurring.Key()] }

// Accepts judges the set of marks that recur.
func (a Acceptance) Accepts(recurring Marks) bool {
	if a.Table != nil {
		return a.Table.Lists(recurring)
	}
	return a.Formula.Eval(recurring.Has)
}

// AsFormula returns the condition as a formula. A table costs its rows times Sets.
func (a Acceptance) AsFormula() Formula {
	if a.Table == nil {
		return a.Formula
	}
	rows := make([]Formula, len(a.Table.Rows))
	for i, row := range a.Table.Rows {
		rows[i] = Minterm(MakeBits(a.Sets, row.Has))
	}
	return Or(rows...)
}

// Condition is an Acceptance together with the meaning of its marks: a step carries mark i when its
// state satisfies Atoms[i]. For a network the variables of an atom are its outputs. For a machine
// they are its states, exactly one of which is true.
//
// In a Muller table each listed state has an atom that it alone satisfies, and a last atom, which
// is in no row, stands for all other states.
type Condition struct {
	Acceptance
	Atoms []Formula
}

// FormulaCondition returns the condition shape, in which variable i means Inf(atoms[i]).
func FormulaCondition(shape Formula, atoms []Formula) Condition {
	return Condition{Acceptance{Sets: len(atoms), Formula: shape}, atoms}
}

// TableCondition returns a Muller table. Describe gives the formula that one state alone satisfies:
// Minterm for a network and Var for a machine.
func TableCondition[State comparable](rows [][]State, describe func(State) Formula) Condition {
	var atoms []Formula
	marks := map[State]int{}
	sets := make([]Marks, len(rows))
	for i, row := range rows {
		for _, state := range row {
			if _, known := marks[state]; !known {
				marks[state] = len(atoms)
				atoms = append(atoms, describe(state))
			}
			sets[i].Add(marks[state])
		}
	}
	atoms = append(atoms, Not(Or(atoms...)))
	return Condition{Acceptance{Sets: len(atoms), Table: NewTable(sets)}, atoms}
}

// Marks returns the marks of a network's Boolean state.
func (c Condition) Marks(state Bits) Marks {
	var marks Marks
	for i, atom := range c.Atoms {
		if atom.Holds(state) {
			marks.Add(i)
			if c.Table != nil {
				break // a table's atoms exclude each other
			}
		}
	}
	return marks
}

// AcceptsAttractor judges a set of a network's Boolean states.
func (c Condition) AcceptsAttractor(states []Bits) bool {
	var recurring Marks
	for _, state := range states {
		recurring.AddAll(c.Marks(state))
	}
	return c.Accepts(recurring)
}

// StateMarks returns the marks of each state of a machine. An atom has one value on all states
// that it does not name, so only those that it names need an evaluation of their own.
func (c Condition) StateMarks(states int) []Marks {
	marks := make([]Marks, states)
	for i, atom := range c.Atoms {
		elsewhere, exceptions := atom.onSingletons()
		if !elsewhere {
			for state := range exceptions {
				marks[state].Add(i)
			}
			continue
		}
		for state := range marks {
			if !exceptions[state] {
				marks[state].Add(i)
			}
		}
	}
	return marks
}

// onSingletons evaluates f wherever exactly one variable is true. It returns the usual value, and
// the variables at which f has the other one.
func (f Formula) onSingletons() (usual bool, exceptions map[int]bool) {
	switch f.Op {
	case OpVar:
		return false, map[int]bool{f.Var: true}
	case OpNot:
		usual, exceptions = f.Args[0].onSingletons()
		return !usual, exceptions
	}
	decisive := f.Op == OpOr
	deciding, change := 0, map[int]int{} // how many arguments have the decisive value
	for _, arg := range f.Args {
		value, others := arg.onSingletons()
		step := 1
		if value == decisive {
			deciding, step = deciding+1, -1
		}
		for variable := range others {
			change[variable] += step
		}
	}
	exceptions = map[int]bool{}
	for variable, by := range change {
		if (deciding+by > 0) != (deciding > 0) {
			exceptions[variable] = true
		}
	}
	return (deciding > 0) == decisive, exceptions
}

// Format writes the condition as ParseCondition reads it. A table is expanded.
func (c Condition) Format(names []string) string {
	var text strings.Builder
	c.AsFormula().write(&text, OpOr, func(i int, recurs bool) string { return recurrence(c.Atoms[i].Format(names), recurs) })
	return text.String()
}

// TableStates returns the rows of a Muller table, each state given as the variables that are true
// in it: a machine's one state, or the outputs that fire.
func (c Condition) TableStates() [][]Marks {
	rows := make([][]Marks, len(c.Table.Rows))
	for i, row := range c.Table.Rows {
		for mark := range row.All() {
			var state Marks
			for _, literal := range c.Atoms[mark].Operands(OpAnd) {
				if literal.Op == OpVar {
					state.Add(literal.Var)
				}
			}
			rows[i] = append(rows[i], state)
		}
	}
	return rows
}

// Describe writes the condition over numbered marks, as in Fin(0) & Inf(1).
func (a Acceptance) Describe() string {
	if a.Table != nil {
		return Condition{Acceptance: a}.Describe(nil)
	}
	var text strings.Builder
	a.Formula.write(&text, OpOr, func(mark int, recurs bool) string { return recurrence(strconv.Itoa(mark), recurs) })
	return text.String()
}

func recurrence(atom string, recurs bool) string {
	if recurs {
		return "Inf(" + atom + ")"
	}
	return "Fin(" + atom + ")"
}

// OnOutputs returns the one-state automaton that reads a network's Boolean states and judges them as the
// condition does, in about that many bytes.
func (c Condition) OnOutputs(ctx context.Context, outputs []string, memory int) (*Automaton, error) {
	e := NewExplorer[struct{}](ctx, outputs, c.Acceptance, memory)
	e.Start = []int32{e.Reach(nil, func() (only struct{}) { return })}
	return e.Run(func(struct{}) error {
		atoms := make([]bdd.Node, len(c.Atoms))
		for mark, atom := range c.Atoms {
			atoms[mark] = atom.Diagram(e.Letters)
		}
		for rest := bdd.True; rest != bdd.False; {
			marks, alike := c.Marks(Bits(e.Letters.Least(rest, len(outputs)))), rest
			for mark, atom := range atoms {
				if marks.Has(mark) {
					alike = e.Letters.And(alike, atom)
				} else {
					alike = e.Letters.Without(alike, atom)
				}
			}
			e.AddEdge(alike, 0, e.MarkSet(marks))
			rest = e.Letters.Without(rest, alike)
			if err := e.Spend(len(atoms)); err != nil {
				return err
			}
		}
		return nil
	})
}
