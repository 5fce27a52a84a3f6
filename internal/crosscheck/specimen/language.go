package specimen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// set is a Π₂⁰ set: the keys that give it, one line or more, and its oracle.
type set struct {
	text  string
	judge func(automata.Lasso) membership.Decision
}

func (d drawer) set() set {
	return pick(d, drawer.tableSet, drawer.formulaSet, drawer.tableSet, drawer.formulaSet, drawer.recurrenceSet, drawer.recurrenceSet, drawer.scriptedSet, drawer.familySet)(d)
}

func bitsOf(word automata.Word) string {
	return strconv.Quote(strings.ReplaceAll(word.String(), " ", ""))
}

func (d drawer) tableSet() set {
	rows, texts := make([][]automata.Word, randmodel.Between(d, 1, 2)), []string{}
	for i := range rows {
		var prefixes []string
		for range randmodel.Between(d, 1, 3) {
			prefix := randmodel.Word(d, d.width, randmodel.Between(d, 1, 2))
			rows[i], prefixes = append(rows[i], prefix), append(prefixes, bitsOf(prefix))
		}
		texts = append(texts, "["+strings.Join(prefixes, ", ")+"]")
	}
	return set{"table: [" + strings.Join(texts, ", ") + "]", always(func(lasso automata.Lasso) bool {
		return !slices.ContainsFunc(rows, func(row []automata.Word) bool {
			return !slices.ContainsFunc(row, func(prefix automata.Word) bool { return slices.Equal(prefix, lasso.Take(len(prefix))) })
		})
	})}
}

// formulaSet is Π₂⁰, since a formula with one temporal operator is open or closed, and so is Π₂⁰ itself.
func (d drawer) formulaSet() set {
	p := DrawProperty(d, d.inputs(), 1)
	p = pick(d, p, apply("G", p), apply("G", apply("F", DrawProperty(d, d.inputs(), 0))))
	return set{"model: " + strconv.Quote("ltl:"+p.String()), always(p.holds)}
}

func (d drawer) recurrenceSet() set {
	m := d.table(d.IntN(2))
	state := d.IntN(len(m.States))
	text := "recurs: " + m.States[state].Name + "\nmodel:\n" + indent(m.String())
	m.Accept = automata.FormulaCondition(automata.Var(0), []automata.Formula{automata.Var(state)})
	return set{text, func(lasso automata.Lasso) membership.Decision { return judgeMachine(m, lasso) }}
}

func (d drawer) scriptedSet() set {
	letter := randmodel.Word(d, d.width, 1)
	return set{"often: |\n  def holds(prefix): return prefix.endswith(" + bitsOf(letter) + ")", always(func(lasso automata.Lasso) bool {
		return slices.Contains(lasso.Cycle, letter[0])
	})}
}

// familySet has the streams that repeat one letter for a while, and then another forever.
func (d drawer) familySet() set {
	letters := randmodel.Word(d, d.width, 2)
	text := fmt.Sprintf("family: |\n  def p(i, j): return %s * j + %s * (i + 1)", bitsOf(letters[:1]), bitsOf(letters[1:]))
	return set{text, always(func(lasso automata.Lasso) bool {
		lasso = lasso.Shortest()
		return slices.Equal(lasso.Cycle, letters[1:]) && slices.Equal(lasso.Prefix, slices.Repeat(letters[:1], len(lasso.Prefix)))
	})}
}

func indent(text string) string {
	return "  " + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n  ") + "\n"
}

func (d drawer) language() *Specimen {
	sets := make([]set, randmodel.Between(d, 1, 3))
	for i := range sets {
		sets[i] = d.set()
	}
	return d.languageOf(sets, randmodel.Formula(d, len(sets), 2))
}

func (d drawer) languageOf(sets []set, combination automata.Formula) *Specimen {
	names, listed := randmodel.Names("s", len(sets)), ""
	for i, s := range sets {
		listed += names[i] + ":\n" + indent(s.text)
	}
	return &Specimen{
		Kind: d.kind,
		Text: fmt.Sprintf("kind: language\ninputs: [%s]\nsets:\n%slanguage: %q\n", strings.Join(d.inputs(), ", "), indent(listed), combination.Format(names)),
		Judge: func(lasso automata.Lasso) membership.Decision {
			known := true
			accepted := combination.Eval(func(i int) bool {
				verdict := sets[i].judge(lasso).Verdict
				known = known && verdict != membership.Unknown
				return verdict == membership.Accepted
			})
			if !known {
				return membership.Decision{}
			}
			return membership.Decision{Verdict: membership.VerdictOf(accepted)}
		},
		Twin: func() *Specimen { // by cases on a new set
			extra := automata.Var(len(sets))
			return d.languageOf(append(slices.Clip(sets), d.set()), automata.Or(automata.And(extra, combination), automata.And(automata.Not(extra), combination)))
		},
		Mutant: func() *Specimen { return d.languageOf(sets, randmodel.Formula(d, len(sets), 2)) },
	}
}
