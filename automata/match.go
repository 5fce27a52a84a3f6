package automata

import (
	"cmp"
	"slices"

	"github.com/omeganet/omeganet/automata/bdd"
)

// labelMatch is a pair of labels, by index, with the letters that they share.
type labelMatch struct {
	left, right int32
	label       bdd.Node
}

// labelMatcher finds which labels of two states meet. Trying every pair is quadratic in the
// alphabet, so long lists are first halved on one input after another.
type labelMatcher struct {
	letters *bdd.Manager
	// The last question and its answer: neighbouring states very often have the same labels.
	left, right []bdd.Node
	matches     []labelMatch
	most        int
}

// cofactor is what remains of a label once some inputs are fixed.
type cofactor struct {
	index int32
	rest  bdd.Node
}

const fewPairs = 64

// match returns the pairs that share letters, in order, unless finding them takes room for more than
// most. The result is valid until the next call.
func (m *labelMatcher) match(left, right []bdd.Node, most int) (matches []labelMatch, fit bool) {
	if slices.Equal(left, m.left) && slices.Equal(right, m.right) {
		return m.matches, len(m.matches) <= most
	}
	m.left, m.right, m.matches, m.most = left, right, m.matches[:0], most
	if len(left)*len(right) <= fewPairs {
		for i := range left {
			for j := range right {
				m.try(int32(i), int32(j))
			}
		}
		return m.matches, len(m.matches) <= most
	}
	m.halve(cofactorsOf(left), cofactorsOf(right))
	if len(m.matches) > most {
		m.left, m.right, m.matches = nil, nil, nil
		return nil, false
	}
	slices.SortFunc(m.matches, func(a, b labelMatch) int {
		return cmp.Or(cmp.Compare(a.left, b.left), cmp.Compare(a.right, b.right))
	})
	m.matches = slices.Compact(m.matches)
	return m.matches, true
}

func (m *labelMatcher) try(i, j int32) {
	if label := m.letters.And(m.left[i], m.right[j]); label != bdd.False {
		m.matches = append(m.matches, labelMatch{i, j, label})
	}
}

func cofactorsOf(labels []bdd.Node) []cofactor {
	cofactors := make([]cofactor, len(labels))
	for i, label := range labels {
		cofactors[i] = cofactor{int32(i), label}
	}
	return cofactors
}

func (m *labelMatcher) halve(left, right []cofactor) {
	if pairs := len(left) * len(right); pairs > fewPairs {
		input := min(m.firstInput(left), m.firstInput(right))
		left0, left1 := m.fix(left, input)
		right0, right1 := m.fix(right, input)
		if len(left0)*len(right0)+len(left1)*len(right1) < pairs {
			m.halve(left0, right0)
			m.halve(left1, right1)
			return
		}
	}
	for _, a := range left {
		if len(m.matches) > m.most {
			return
		}
		for _, b := range right {
			m.try(a.index, b.index)
		}
	}
}

func (m *labelMatcher) firstInput(labels []cofactor) int {
	first := bdd.NoVariable
	for _, label := range labels {
		input, _, _ := m.letters.Branches(label.rest)
		first = min(first, input)
	}
	return first
}

func (m *labelMatcher) fix(labels []cofactor, input int) (zero, one []cofactor) {
	for _, label := range labels {
		first, low, high := m.letters.Branches(label.rest)
		if first != input {
			low, high = label.rest, label.rest
		}
		if low != bdd.False {
			zero = append(zero, cofactor{label.index, low})
		}
		if high != bdd.False {
			one = append(one, cofactor{label.index, high})
		}
	}
	return zero, one
}
