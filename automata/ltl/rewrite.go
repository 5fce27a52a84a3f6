package ltl

import (
	"cmp"
	"slices"

	"github.com/omeganet/omeganet/automata/bdd"
)

// The constructors here simplify as they build, by rules of Somenzi and Bloem ("Efficient Büchi
// automata from LTL formulae", 2000) and of Etessami and Holzmann ("Optimizing Büchi automata", 2000).

const (
	// maxCompared is the longest conjunction whose parts are compared in pairs.
	maxCompared = 64
	// maxSpread is the longest conjunction over which an X is spread.
	maxSpread = 24
	// maxImplications is how many pairs of terms are ever compared.
	maxImplications = 1 << 17
)

func (s *store) or(parts ...term) term  { return s.and(negated(parts)...).not() }
func (s *store) eventually(t term) term { return s.until(top, t) }
func (s *store) always(t term) term     { return s.eventually(t.not()).not() }

// spreadNext returns X t. When splitting, it moves X inside a short conjunction or disjunction.
func (s *store) spreadNext(t term) term {
	parts := s.shapes[t].parts
	if !s.splitting || s.kind(t) != and && s.kind(t) != or || len(parts) > maxSpread {
		return s.next(t)
	}
	later := make([]term, len(parts))
	for i, part := range parts {
		later[i] = s.next(part)
	}
	if s.kind(t) == and {
		return s.and(later...)
	}
	return s.or(later...)
}

func (s *store) next(t term) term {
	if s.timeless(t) {
		return t
	}
	return s.intern(next, t)
}

func partition(terms []term, test func(term) bool) (passing, failing []term) {
	for _, t := range terms {
		if test(t) {
			passing = append(passing, t)
		} else {
			failing = append(failing, t)
		}
	}
	return passing, failing
}

func (s *store) and(terms ...term) term {
	if len(terms) == 1 {
		return terms[0]
	}
	s.spend(0)
	parts := s.flatten(terms)
	if !s.splitting {
		parts = s.gather(parts, func(t term) bool { return s.kind(t) == next }, s.next)
		parts = s.gather(parts, func(t term) bool { return s.isAlways(t) && !s.eventual(t) }, s.always)
	}
	parts = s.gather(parts, func(t term) bool { return s.isEventually(t) && s.universal(s.right(t)) }, s.eventually)
	for i := 0; i < len(parts); i++ {
		if parts[i] == bottom || i > 0 && parts[i-1] == parts[i].not() {
			return bottom
		}
		for j := 0; j < len(parts) && len(parts) <= maxCompared; j++ {
			if j < i && s.implies(parts[j], parts[i].not()) {
				return bottom
			}
			if j != i && s.implies(parts[j], parts[i]) {
				parts = slices.Delete(parts, i, i+1)
				i--
				break
			}
		}
	}
	switch len(parts) {
	case 0:
		return top
	case 1:
		return parts[0]
	}
	return s.intern(and, parts...)
}

// flatten returns the distinct conjuncts in order, with all sets of letters made into one.
func (s *store) flatten(terms []term) []term {
	var parts, presents []term
	for _, t := range terms {
		for _, part := range s.operands(t, and) {
			if s.kind(part) == present {
				presents = append(presents, part)
			} else {
				parts = append(parts, part)
			}
		}
	}
	// Starting from the last input, each step only adds nodes on top.
	slices.SortFunc(presents, func(a, b term) int { return cmp.Compare(s.shapes[b].lastInput, s.shapes[a].lastInput) })
	letters, origins := bdd.True, shape{}
	for _, part := range presents {
		letters = s.letters.And(letters, s.shapes[part].letters)
		origins.mention(s.shapes[part])
	}
	if letters != bdd.True {
		parts = append(parts, s.present(letters, origins))
	}
	slices.Sort(parts)
	return slices.Compact(parts)
}

// gather puts the bodies of the chosen conjuncts under one copy of their common prefix operator.
func (s *store) gather(parts []term, chosen func(term) bool, operator func(term) term) []term {
	if first := slices.IndexFunc(parts, chosen); first < 0 || !slices.ContainsFunc(parts[first+1:], chosen) {
		return parts
	}
	bodies, others := partition(parts, chosen)
	for i, t := range bodies {
		bodies[i] = s.body(t)
	}
	return s.flatten(append(others, operator(s.and(bodies...))))
}

func (s *store) until(hold, goal term) term {
	t, known := s.untils[[2]term{hold, goal}]
	if !known {
		s.spend(32)
		t = s.rewriteUntil(hold, goal)
		s.untils[[2]term{hold, goal}] = t
	}
	return t
}

func (s *store) rewriteUntil(hold, goal term) term {
	if s.eventual(goal) || s.implies(hold, goal) {
		return goal
	}
	if hold != top && s.implies(goal.not(), hold) {
		return s.eventually(goal)
	}
	if hold != top && s.timeless(hold) {
		return s.or(goal, s.and(hold, s.eventually(goal)))
	}
	switch parts := s.shapes[goal].parts; s.kind(goal) {
	case next:
		if hold == top {
			return s.next(s.eventually(parts[0]))
		}
		if s.kind(hold) == next {
			return s.next(s.until(s.left(hold), parts[0]))
		}
	case until:
		if s.implies(hold, parts[0]) {
			return goal
		}
		if s.implies(parts[0], hold) {
			return s.until(hold, parts[1])
		}
	case and:
		if timeless, others := partition(parts, s.timeless); timeless != nil {
			return s.and(append(timeless, s.until(hold, s.and(others...)))...)
		}
	case or:
		apart, others := partition(parts, func(t term) bool {
			return s.eventual(t) || hold == top && (s.splitting || s.universal(t))
		})
		if apart != nil {
			for i, t := range apart {
				apart[i] = s.until(hold, t)
			}
			return s.or(append(apart, s.until(hold, s.or(others...)))...)
		}
	case release:
		if hold != top || parts[0] != bottom {
			break
		}
		if body := s.inTheLongRun(parts[1]); body != parts[1] {
			return s.eventually(s.always(body))
		}
		// A disjunct that changes its value at most once can leave an F G.
		for _, settles := range []func(term) bool{s.eventual, s.universal} {
			if settling, others := partition(s.operands(parts[1], or), settles); settling != nil && others != nil {
				return s.or(s.eventually(s.always(s.or(settling...))), s.eventually(s.always(s.or(others...))))
			}
		}
	}
	return s.intern(until, hold, goal)
}

// inTheLongRun simplifies the body of an F G, where a conjunct X f or e R f says no more than f.
func (s *store) inTheLongRun(body term) term {
	parts, changed := slices.Clone(s.operands(body, and)), false
	for i := range parts {
		for s.kind(parts[i]) == next || s.kind(parts[i]) == release {
			parts[i], changed = s.body(parts[i]), true
		}
	}
	if !changed {
		return body
	}
	return s.and(parts...)
}

// implies reports whether the shapes of the terms show that f implies g.
func (s *store) implies(f, g term) bool {
	switch {
	case f == g || f == bottom || g == top:
		return true
	case f == g.not() || s.shapes[f].inputs&s.shapes[g].inputs == 0:
		return false
	case s.kind(f) == present && s.kind(g) == present:
		return s.letters.And(s.shapes[f].letters, s.shapes[g.not()].letters) == bdd.False
	case f > g.not():
		f, g = g.not(), f.not()
	}
	holds, known := s.implied[[2]term{f, g}]
	if !known && len(s.implied) < maxImplications {
		s.spend(16)
		holds = s.concludes(f, g) || s.concludes(g.not(), f.not())
		s.implied[[2]term{f, g}] = holds
	}
	return holds
}

// concludes tries the rules that take g apart. Their contrapositives take f apart.
func (s *store) concludes(f, g term) bool {
	switch parts := s.shapes[g].parts; s.kind(g) {
	case and:
		return !slices.ContainsFunc(parts, func(part term) bool { return !s.implies(f, part) })
	case or:
		return slices.ContainsFunc(parts, func(part term) bool { return s.implies(f, part) })
	case next:
		return s.kind(f) == next && s.implies(s.left(f), parts[0]) || s.universal(f) && s.implies(f, parts[0])
	case until:
		return s.implies(f, parts[1]) || s.kind(f) == until && s.implies(s.left(f), parts[0]) && s.implies(s.right(f), g)
	case release:
		return (s.universal(f) || s.implies(f, parts[0])) && s.implies(f, parts[1])
	}
	return false
}
