package stacks

import "slices"

// form is an affine function of the variables of a case. A weight's from is a variable.
type form struct {
	constant number
	terms    []weight
}

func fixed(n number) form { return form{constant: n} }

// add adds factor·other to a form that shares its terms with no other.
func (f *form) add(factor number, other form) {
	f.constant = f.constant.plus(factor.times(other.constant))
	for _, term := range other.terms {
		f.terms = append(f.terms, weight{term.from, factor.times(term.value)})
	}
}

func (f form) times(factor number) (product form) {
	product.add(factor, f)
	return product
}

// collect leaves one term for each variable, in order.
func (f *form) collect() {
	slices.SortFunc(f.terms, func(a, b weight) int { return a.from - b.from })
	kept := f.terms[:0]
	for _, term := range f.terms {
		if last := len(kept) - 1; last >= 0 && kept[last].from == term.from {
			kept[last].value = kept[last].value.plus(term.value)
		} else {
			kept = append(kept, term)
		}
	}
	f.terms = kept
}

// variable ranges over a span or, if choices is not 0, is one of that many variables numbered from
// first, of which one is 1 and the others are 0.
type variable struct {
	span           span
	first, choices int
}

// step evaluates cells in one case of a step, on demand. A case gives forms to some cells at the
// boundary and at the cuts. In every run that agrees with them, each cell's value is its form, for
// some one choice of the variables. What cannot be followed becomes a new variable in [0, 1].
type step struct {
	frames    [Period + 1]frame
	variables []variable
	// forms holds the forms of this case, by cell·(Period+1) + phase.
	forms map[int]form
}

func (s *step) newCase() {
	// Clearing takes time in the size that a map once had.
	if s.forms == nil || len(s.forms) > 64 {
		s.forms = map[int]form{}
	}
	clear(s.forms)
	s.variables = s.variables[:0]
}

func (s *step) give(cell, phase int, f form) { s.forms[cell*(Period+1)+phase] = f }

func (s *step) giveEffect(cell int, on bool) { s.give(cell, Period-1, fixed(bit(on))) }

func (s *step) newVariable(v variable) form {
	s.variables = append(s.variables, v)
	return form{terms: []weight{{len(s.variables) - 1, whole(1)}}}
}

func (s *step) between(low, high number) form { return s.newVariable(variable{span: span{low, high}}) }

// oneOf returns forms of which one is 1 and the others are 0.
func (s *step) oneOf(choices int) []form {
	forms, first := make([]form, choices), len(s.variables)
	for i := range forms {
		forms[i] = s.newVariable(variable{first: first, choices: choices})
	}
	return forms
}

// bounds returns the span of a form whose terms are collected.
func (s *step) bounds(f form) span {
	total := point(f.constant)
	for terms := f.terms; len(terms) > 0; {
		v := &s.variables[terms[0].from]
		if v.choices == 0 {
			total, terms = total.plusTimes(terms[0].value, v.span), terms[1:]
			continue
		}
		hull, count := point(terms[0].value), 0
		include := func(n number) {
			if n.compare(hull.low) < 0 {
				hull.low = n
			} else if n.compare(hull.high) > 0 {
				hull.high = n
			}
		}
		for ; count < len(terms) && terms[count].from < v.first+v.choices; count++ {
			include(terms[count].value)
		}
		if count < v.choices {
			include(number{})
		}
		total, terms = total.plusTimes(whole(1), hull), terms[count:]
	}
	return total
}

func (c *checker) formOf(cell, phase int) form {
	if f, known := c.forms[cell*(Period+1)+phase]; known {
		return f
	}
	if l := c.frames[phase][cell]; !l.open {
		return fixed(l.value)
	}
	f := c.follow(cell, phase)
	c.give(cell, phase, f)
	return f
}

func (c *checker) follow(cell, phase int) form {
	if phase > 0 && c.roles[cell] != roleArriving && !c.isCut(cell, phase) && !c.stopped() {
		total := fixed(c.sums[cell].bias)
		for _, w := range c.sums[cell].cells {
			total.add(w.value, c.formOf(w.from, phase-1))
		}
		total.collect()
		switch bounds := c.bounds(total); {
		case bounds.allOff():
			return form{}
		case bounds.allOn():
			return fixed(whole(1))
		case bounds.unclamped():
			return total
		}
	}
	return c.between(number{}, whole(1))
}

// expect fails unless, in a phase of this case, the cells add up to want.
func (c *checker) expect(cells []int, phase int, want form, complaint string) {
	difference := want.times(whole(-1))
	for _, cell := range cells {
		difference.add(whole(1), c.formOf(cell, phase))
	}
	difference.collect()
	if bounds := c.bounds(difference); bounds.low.sign() != 0 || bounds.high.sign() != 0 {
		names := make([]string, len(cells))
		for i, cell := range cells {
			names[i] = c.name(cell)
		}
		c.failf("%q may not hold %s", names, complaint)
	}
}
