package minimise

import (
	"context"
	"errors"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/wagner"
)

// kind is how plain a condition is.
type kind int

const (
	generalKind kind = iota
	parityKind
	weakKind
)

// remarked returns the same states and edges under the plainest condition that it finds to give every
// cycle its present verdict.
func remarked(ctx context.Context, a *automata.Automaton) (*automata.Automaton, kind, error) {
	const visitsPerState, visits = 32, 1 << 18
	parity, err := wagner.Prioritise(ctx, a, visitsPerState*a.Nodes()+visits)
	switch {
	case err != nil && !errors.Is(err, automata.ErrTooLarge):
		return nil, generalKind, err
	case parity == nil:
		return withoutIdleMarks(a), generalKind, nil
	}
	found := parityKind
	if parity.Weak {
		found = weakKind
		rankWeak(a, parity)
	}
	// The last priority needs no mark, since it decides when no other recurs.
	last := parity.Count - 1
	accepts := func(priority int) bool { return (priority%2 == 0) == parity.EvenAccepts }
	formula, sets := automata.Constant(accepts(last)), make([]automata.Marks, parity.Count)
	for priority := last - 1; priority >= 0; priority-- {
		sets[priority] = automata.MarksOf(priority)
		if accepts(priority) {
			formula = automata.Or(automata.Var(priority), formula)
		} else {
			formula = automata.And(automata.Literal(priority, false), formula)
		}
	}
	for edge, priority := range parity.Priorities {
		if priority == wagner.NoPriority {
			parity.Priorities[edge] = int32(last)
		}
	}
	return withMarks(a, parity.Priorities, sets, automata.Acceptance{Sets: last, Formula: formula}), found, nil
}

func withMarks(a *automata.Automaton, marks []int32, sets []automata.Marks, acceptance automata.Acceptance) *automata.Automaton {
	marked := *a
	marked.Marks, marked.MarkSets, marked.Acceptance = marks, sets, acceptance
	return &marked
}

// rankWeak gives all the edges from a state of a weak automaton one priority. A state's rank is the
// length of the longest sequence of cycles that it can reach, each from the last, that alternate and
// end by accepting. Odd ranks accept. In a deterministic automaton the rank depends on the state's
// language alone, so bisimulation then finds the minimal automaton (Löding 2001).
func rankWeak(a *automata.Automaton, parity *wagner.Parity) {
	if parity.Count == 1 {
		return
	}
	condensation := a.Condense()
	ranks := make([]int32, condensation.Parts)
	for _, state := range condensation.Order {
		rank, verdict := &ranks[condensation.Part[state]], int32(wagner.NoPriority) // 0 accepts
		for edge := a.First[state]; edge < a.First[state+1]; edge++ {
			*rank = max(*rank, ranks[condensation.Part[a.To[edge]]])
			if priority := parity.Priorities[edge]; priority != wagner.NoPriority {
				verdict = priority
			}
		}
		if verdict == *rank%2 {
			*rank++
		}
	}
	for state, part := range condensation.Part {
		for edge := a.First[state]; edge < a.First[state+1]; edge++ {
			parity.Priorities[edge] = 1 - ranks[part]%2
		}
	}
}

// withoutIdleMarks takes the marks off the edges that are on no cycle, and drops those that the
// condition cannot use. Of marks that are always together it keeps one.
func withoutIdleMarks(a *automata.Automaton) *automata.Automaton {
	part := a.Condense().Part
	marks, sets := slices.Repeat([]int32{-1}, len(a.To)), []automata.Marks(nil)
	number := slices.Repeat([]int32{-1}, len(a.MarkSets))
	carriers := make([]automata.Marks, a.Acceptance.Sets) // by mark, the members of sets that have it
	for state := range part {
		for edge := a.First[state]; edge < a.First[state+1]; edge++ {
			if old := a.Marks[edge]; part[a.To[edge]] == part[state] {
				if number[old] < 0 {
					for mark := range a.MarkSets[old].All() {
						carriers[mark].Add(len(sets))
					}
					number[old], sets = int32(len(sets)), append(sets, a.MarkSets[old])
				}
				marks[edge] = number[old]
			}
		}
	}
	acceptance, kept := condensed(a.Acceptance, carriers, len(sets))
	b := automata.NewBuilder(context.Background(), nil, acceptance)
	renumber := []int32{b.MarkSet(nil)}
	for _, set := range sets {
		renumber = append(renumber, b.MarkSet(restricted(set, kept)))
	}
	for edge, set := range marks {
		marks[edge] = renumber[set+1]
	}
	return withMarks(a, marks, b.MarkSets, acceptance)
}

// restricted returns the places in kept of the marks in a set.
func restricted(set automata.Marks, kept []int) automata.Marks {
	var places automata.Marks
	for place, mark := range kept {
		if set.Has(mark) {
			places.Add(place)
		}
	}
	return places
}

// condensed rewrites a condition over fewer marks, and lists which of the old ones they are. Carriers
// tells for each mark which of that many sets have it; only their unions can recur.
func condensed(acceptance automata.Acceptance, carriers []automata.Marks, sets int) (automata.Acceptance, []int) {
	var kept []int
	twin, first := make([]int, len(carriers)), map[string]int{}
	for mark, carrier := range carriers {
		key := carrier.Key()
		if _, known := first[key]; !known {
			first[key] = mark
			if key != "" {
				kept = append(kept, mark)
			}
		}
		twin[mark] = first[key]
	}
	if acceptance.Table != nil {
		var rows []automata.Marks
		for _, row := range acceptance.Table.Rows {
			possible := true
			for mark := range carriers {
				possible = possible && row.Has(mark) == (row.Has(twin[mark]) && len(carriers[mark]) > 0)
			}
			if possible {
				rows = append(rows, restricted(row, kept))
			}
		}
		return automata.Acceptance{Sets: len(kept), Table: automata.NewTable(rows)}, kept
	}
	formula := acceptance.Formula.Substitute(func(mark int) automata.Formula {
		if count := carriers[mark].Count(); count == 0 || count == sets {
			return automata.Constant(count > 0)
		}
		return automata.Var(twin[mark])
	})
	formula, kept = absorbed(formula, map[int]bool{}).Compacted()
	return automata.Acceptance{Sets: len(kept), Formula: formula}, kept
}

// absorbed simplifies a formula, given some variables' values. A literal in a conjunction may be taken
// to hold in the other arguments, and one in a disjunction to fail.
func absorbed(f automata.Formula, known map[int]bool) automata.Formula {
	switch f.Op {
	case automata.OpVar:
		if value, ok := known[f.Var]; ok {
			return automata.Constant(value)
		}
		return f
	case automata.OpNot:
		return automata.Not(absorbed(f.Args[0], known))
	}
	args, compound := make([]automata.Formula, len(f.Args)), []int(nil)
	for i, arg := range f.Args {
		variable, positive := arg, arg.Op != automata.OpNot
		if !positive {
			variable = arg.Args[0]
		}
		if variable.Op != automata.OpVar {
			compound = append(compound, i)
			continue
		}
		args[i] = absorbed(arg, known)
		if _, ok := known[variable.Var]; !ok {
			known[variable.Var] = positive == (f.Op == automata.OpAnd)
			defer delete(known, variable.Var)
		}
	}
	for _, i := range compound {
		args[i] = absorbed(f.Args[i], known)
	}
	if f.Op == automata.OpAnd {
		return automata.And(args...)
	}
	return automata.Or(args...)
}
