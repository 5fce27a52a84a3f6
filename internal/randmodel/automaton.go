package randmodel

import (
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/omeganet/omeganet/automata"
)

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

// AutomatonShape says what kind of automaton to draw.
type AutomatonShape struct {
	Inputs, States, Sets int
	// Deterministic gives each letter at most one edge, and the automaton one start.
	Deterministic bool
}

// Automaton draws an automaton with any acceptance. A few letters have no edge, and the states that
// are not reachable are left out. It lists the alphabet, so it is for few inputs.
func Automaton(r Source, shape AutomatonShape) *automata.Automaton {
	e := automata.NewExplorer[int](context.Background(), Names("u", shape.Inputs), Acceptance(r, shape.Sets), math.MaxInt)
	draw := func() int32 {
		state := r.IntN(shape.States)
		return e.Reach([]byte(strconv.Itoa(state)), func() int { return state })
	}
	e.Start = []int32{draw()}
	if !shape.Deterministic && OneIn(r, 4) {
		e.Start = slices.Compact(append(e.Start, draw()))
	}
	a, _ := e.Run(func(int) error { // nothing limits it
		for _, letter := range automata.Alphabet(shape.Inputs) {
			edges := 1
			if !shape.Deterministic {
				edges = []int{1, 1, 2, 0, 2, 3}[r.IntN(6)]
			} else if OneIn(r, 12) {
				edges = 0
			}
			for range edges {
				marks := Marks(r, shape.Sets).Minus(Marks(r, shape.Sets))
				e.AddEdge(automata.Minterm(letter).Diagram(e.Letters), draw(), e.MarkSet(marks))
			}
		}
		return nil
	})
	return a
}
