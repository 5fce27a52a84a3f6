package wagner

import (
	"slices"

	"github.com/omeganet/omeganet/automata"
)

// verdict is what a condition says of a set of recurring marks.
type verdict struct {
	accepts bool
	// cuts are sets of marks, none empty. Every subset with the other verdict avoids one of them entirely.
	cuts []automata.Marks
}

// condition is an acceptance condition, with the marks whose recurrence can help and can harm a run.
type condition struct {
	automata.Acceptance
	helpful, harmful automata.Marks
}

func newCondition(acceptance automata.Acceptance) condition {
	helpful, harmful := acceptance.Formula.Polarities()
	return condition{acceptance, helpful, harmful}
}

func (c condition) judge(marks automata.Marks) verdict {
	if c.Table == nil {
		return judgeFormula(c.Formula, marks)
	}
	v := verdict{accepts: c.Table.Lists(marks)}
	var rows []automata.Marks
	for _, row := range c.Table.Rows {
		if row.SubsetOf(marks) {
			rows = append(rows, row)
		}
	}
	if v.accepts {
		// The marks that the fewest rows need come first, as the likeliest to leave a long chain.
		uses, order := make([]int, c.Sets), slices.Collect(marks.All())
		for _, row := range rows {
			for mark := range row.All() {
				uses[mark]++
			}
		}
		slices.SortStableFunc(order, func(a, b int) int { return uses[a] - uses[b] })
		for _, mark := range order {
			v.cuts = append(v.cuts, automata.MarksOf(mark))
		}
		return v
	}
	slices.SortStableFunc(rows, func(a, b automata.Marks) int { return b.Count() - a.Count() })
	var largest []automata.Marks
	for _, row := range rows {
		if !slices.ContainsFunc(largest, row.SubsetOf) {
			largest, v.cuts = append(largest, row), append(v.cuts, marks.Minus(row))
		}
	}
	return v
}

func judgeFormula(f automata.Formula, marks automata.Marks) verdict {
	switch f.Op {
	case automata.OpVar:
		if !marks.Has(f.Var) {
			return verdict{}
		}
		return verdict{true, []automata.Marks{automata.MarksOf(f.Var)}}
	case automata.OpNot:
		v := judgeFormula(f.Args[0], marks)
		return verdict{!v.accepts, v.cuts}
	}
	// If no argument decides the formula, a change in any one changes it. Otherwise all that decide it
	// must change: those with one way to do so go together, and of the others one is enough to branch on.
	decisive, decided := f.Op == automata.OpOr, false
	var either, fewest []automata.Marks
	var forced automata.Marks
	for _, arg := range f.Args {
		v := judgeFormula(arg, marks)
		switch {
		case v.accepts != decisive:
			either = append(either, v.cuts...)
			continue
		case len(v.cuts) == 0:
			return v
		case len(v.cuts) == 1:
			forced.AddAll(v.cuts[0])
		case fewest == nil || len(v.cuts) < len(fewest):
			fewest = v.cuts
		}
		decided = true
	}
	switch {
	case !decided:
		return verdict{!decisive, either}
	case forced != nil:
		return verdict{decisive, []automata.Marks{forced}}
	}
	return verdict{decisive, fewest}
}

// mostSets bounds the length of an alternating chain of sets of these marks, if the outermost has that
// verdict and the innermost has at least fewest marks. Each step inward loses a mark, which must be a
// helpful one if the step is to a rejecting set and a harmful one otherwise.
func (c condition) mostSets(marks automata.Marks, accepts bool, fewest int) int {
	count := marks.Count()
	most := count - fewest + 1
	if c.Table != nil {
		rows := 0
		for _, row := range c.Table.Rows {
			if row.SubsetOf(marks) {
				rows++
			}
		}
		return min(most, 2*rows+1-index(accepts))
	}
	first, second := count-marks.Minus(c.helpful).Count(), count-marks.Minus(c.harmful).Count()
	if !accepts {
		first, second = second, first
	}
	return min(most, 2*first+1, 2*second+2)
}

// index is 1 for accepting and 0 for rejecting.
func index(accepts bool) int {
	if accepts {
		return 1
	}
	return 0
}
