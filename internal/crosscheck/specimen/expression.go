package specimen

import (
	"slices"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// pattern is a regular expression of finite words.
type pattern struct {
	text string
	// ends returns the positions of a lasso at which a match may end, given those at which it may begin.
	ends func(lasso automata.Lasso, begins automata.Marks) automata.Marks
}

// bitsKind is an expression whose letters are 0 and 1, and whose input has no name.
const bitsKind = "expression of plain bits"

func (d drawer) letter() pattern {
	if d.kind == bitsKind {
		zero, one := letterWhen("0", automata.Literal(0, false)), letterWhen("1", automata.Var(0))
		return pick(d, zero, one, zero.or(one))
	}
	when := randmodel.Formula(d, d.width, 1)
	return letterWhen("["+when.Format(d.inputs())+"]", when)
}

func letterWhen(text string, when automata.Formula) pattern {
	return pattern{text, func(lasso automata.Lasso, begins automata.Marks) (ends automata.Marks) {
		for position := range begins.All() {
			if when.Holds(lasso.At(position)) {
				ends.Add(lasso.After(position))
			}
		}
		return ends
	}}
}

func (p pattern) then(q pattern) pattern {
	return pattern{p.text + q.text, func(lasso automata.Lasso, begins automata.Marks) automata.Marks {
		return q.ends(lasso, p.ends(lasso, begins))
	}}
}

func (p pattern) or(q pattern) pattern {
	return pattern{"(" + p.text + "|" + q.text + ")", func(lasso automata.Lasso, begins automata.Marks) automata.Marks {
		return p.ends(lasso, begins).Plus(q.ends(lasso, begins))
	}}
}

func (p pattern) star() pattern {
	return pattern{"((" + p.text + ")*)", func(lasso automata.Lasso, begins automata.Marks) automata.Marks {
		for {
			ends := p.ends(lasso, begins)
			if ends.SubsetOf(begins) {
				return begins
			}
			begins = begins.Plus(ends)
		}
	}}
}

// pattern draws one that does not match the empty word.
func (d drawer) pattern(depth int) pattern {
	if depth == 0 || d.IntN(3) == 0 {
		return d.letter()
	}
	p, q := d.pattern(depth-1), d.pattern(depth-1)
	return pick(d, p.then(q), p.or(q), p.star().then(q), p.then(q.star()))
}

// branch is a stem, followed by a loop forever.
type branch struct{ stem, loop pattern }

func (d drawer) branch() branch {
	stem := d.pattern(2)
	return branch{pick(d, stem.star(), stem), d.pattern(2)}
}

func (b branch) matches(lasso automata.Lasso) bool {
	loops := b.loop.then(b.loop.star())
	for position := range b.stem.then(loops).ends(lasso, automata.MarksOf(0)).All() {
		if loops.ends(lasso, automata.MarksOf(position)).Has(position) {
			return true
		}
	}
	return false
}

func (d drawer) expression() *Specimen {
	branches := make([]branch, randmodel.Between(d, 1, 2))
	for i := range branches {
		branches[i] = d.branch()
	}
	return d.expressionOf(branches)
}

func (d drawer) expressionOf(branches []branch) *Specimen {
	var texts []string
	for _, b := range branches {
		texts = append(texts, b.stem.text+"("+b.loop.text+")^w")
	}
	relative := func(first branch) *Specimen { return d.expressionOf(append([]branch{first}, branches[1:]...)) }
	stem, loop := branches[0].stem, branches[0].loop
	return &Specimen{
		Kind: d.kind, Text: "re:" + strings.Join(texts, " | "),
		Judge: always(func(lasso automata.Lasso) bool {
			return slices.ContainsFunc(branches, func(b branch) bool { return b.matches(lasso) })
		}),
		Twin:   func() *Specimen { return relative(branch{stem.then(loop.star()), loop.then(loop)}) },
		Mutant: func() *Specimen { return relative(branch{stem, loop.or(d.pattern(1))}) },
	}
}
