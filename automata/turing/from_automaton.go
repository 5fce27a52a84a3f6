package turing

import (
	"context"
	"strconv"

	"github.com/omeganet/omeganet/automata"
)

// FromAutomaton returns a machine without tapes that has a deterministic automaton's language. A
// machine's marks are on its states, so each state also remembers the marks of the edge that led to it.
func FromAutomaton(ctx context.Context, a *automata.Automaton) (*Machine, error) {
	m := &Machine{Inputs: a.Inputs}
	if len(a.Start) == 0 {
		m.States, m.Accept = []State{{Name: "q0"}}, automata.FormulaCondition(automata.False(), nil)
		return m, nil
	}
	guards, err := a.LabelFormulas(ctx)
	if err != nil {
		return nil, err
	}
	type arrival struct{ state, markSet int32 }
	// The first step's marks do not recur, so the start may pretend to any.
	arrivals := []arrival{{a.Start[0], 0}}
	for edge, to := range a.To {
		if to == a.Start[0] {
			arrivals[0].markSet = a.Marks[edge]
		}
	}
	number, marked := map[arrival]int{arrivals[0]: 0}, make([][]automata.Formula, a.Acceptance.Sets)
	for state := 0; state < len(arrivals); state++ {
		from := arrivals[state]
		m.States = append(m.States, State{Name: "q" + strconv.Itoa(state)})
		for edge := a.First[from.state]; edge < a.First[from.state+1]; edge++ {
			to := arrival{a.To[edge], a.Marks[edge]}
			if _, known := number[to]; !known {
				number[to], arrivals = len(arrivals), append(arrivals, to)
			}
			m.States[state].Rules = append(m.States[state].Rules, Rule{When: guards[a.Labels[edge]], Goto: number[to]})
		}
		if len(a.To) > 0 {
			for mark := range a.MarkSets[from.markSet].All() {
				marked[mark] = append(marked[mark], automata.Var(state))
			}
		}
	}
	atoms := make([]automata.Formula, len(marked))
	for mark, states := range marked {
		atoms[mark] = automata.Or(states...)
	}
	m.Accept = automata.FormulaCondition(a.Acceptance.AsFormula(), atoms)
	return m, ctx.Err()
}
