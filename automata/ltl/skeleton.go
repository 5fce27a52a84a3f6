package ltl

import "github.com/omeganet/omeganet/automata/bdd"

const (
	// maxSkeleton is the most leaves of a skeleton, repeats included.
	maxSkeleton = 24
	// maxDelay is the most X above one of them.
	maxDelay = 32
)

// skeletons tells when terms differ only in how they spell and, or, not and X. A term's skeleton is
// its value as a Boolean function of its leaves.
type skeletons struct {
	*store
	diagrams  *bdd.Manager
	variables map[leaf]int
	first     map[bdd.Node]term
	room      int // for leaves; once it is below 0 the skeleton in hand is of no use
}

// leaf is an input or an until, some steps ahead.
type leaf struct {
	input int
	until term
	delay int
}

func (s *store) newSkeletons() *skeletons {
	return &skeletons{store: s, diagrams: bdd.New(s.ctx), variables: map[leaf]int{}, first: map[bdd.Node]term{bdd.True: top, bdd.False: bottom}}
}

// firstAlike returns the first term that was asked about and has the same small skeleton. So two
// formulas share a part such as a <-> X b, even if one of them writes it out.
func (s *skeletons) firstAlike(t term) term {
	s.room = maxSkeleton
	function := s.of(t, 0)
	if s.room < 0 {
		return t
	}
	if first, known := s.first[function]; known {
		return first
	}
	s.spend(256)
	s.first[function], s.first[s.diagrams.Not(function)] = t, t.not()
	return t
}

func (s *skeletons) of(t term, delay int) bdd.Node {
	if s.room < 0 || delay > maxDelay {
		s.room = -1
		return bdd.False
	}
	switch s.kind(t) {
	case present:
		return s.ofLetters(s.shapes[t].letters, delay)
	case next:
		return s.of(s.left(t), delay+1)
	case until:
		return s.ofLeaf(leaf{until: t, delay: delay})
	case and:
		whole := bdd.True
		for _, part := range s.shapes[t].parts {
			whole = s.diagrams.And(whole, s.of(part, delay))
		}
		return whole
	}
	return s.diagrams.Not(s.of(t.not(), delay))
}

func (s *skeletons) ofLetters(letters bdd.Node, delay int) bdd.Node {
	if letters <= bdd.True || s.room < 0 {
		return min(letters, bdd.True)
	}
	input, low, high := s.letters.Branches(letters)
	return s.diagrams.Ite(s.ofLeaf(leaf{input: input, delay: delay}), s.ofLetters(high, delay), s.ofLetters(low, delay))
}

func (s *skeletons) ofLeaf(l leaf) bdd.Node {
	s.room--
	if _, known := s.variables[l]; !known {
		s.variables[l] = len(s.variables)
	}
	return s.diagrams.Var(s.variables[l])
}
