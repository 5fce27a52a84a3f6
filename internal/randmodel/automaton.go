package randmodel

import "github.com/omeganet/omeganet/automata"

// Marks draws a set of marks below sets.
func Marks(r Source, sets int) automata.Marks {
	var marks automata.Marks
	for mark := range sets {
		if OneIn(r, 2) {
			marks.Add(mark)
		}
	}
	return marks
}

// Acceptance draws a Fin/Inf formula or, one time in three, a Muller table.
func Acceptance(r Source, sets int) automata.Acceptance {
	if !OneIn(r, 3) {
		return automata.Acceptance{Sets: sets, Formula: Formula(r, sets, 3)}
	}
	rows := make([]automata.Marks, r.IntN(2<<min(sets, 4)))
	for i := range rows {
		rows[i] = Marks(r, sets)
	}
	return automata.Acceptance{Sets: sets, Table: automata.NewTable(rows)}
}
