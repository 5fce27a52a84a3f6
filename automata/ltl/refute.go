package ltl

import (
	"iter"
	"slices"
)

// probe looks along the path for a few related obligations that cannot be met, and reports whether
// it found some. The walk itself would learn that only after trying every way to meet the others.
func (s *search) probe(steps int) bool {
	interrupted := s.walk
	defer func() { s.walk = interrupted }()
	suspects := [][]int{s.lastRefuted}
	for _, frame := range interrupted.path {
		suspects = append(suspects, frame.obligations)
	}
	learned, glances, share := false, 8*steps, steps/4
	for group := range s.groups(suspects) {
		glances--
		if glances <= 0 || steps <= 0 {
			break
		}
		cube := s.cube(group)
		if s.probed[cube] || s.conflict(group) != nil {
			continue
		}
		s.begin(s.advance(cube))
		steps -= s.run(share)
		s.probed[cube] = s.good || len(s.path) == 0
		if len(s.path) == 0 {
			s.remember(group)
			learned = true
		}
	}
	return learned
}

// groups yields proper subsets of sets of obligations: those related by their inputs, and pairs.
func (s *search) groups(sets [][]int) iter.Seq[[]int] {
	mentioned := func(index int) uint64 { return s.shapes[s.variables[index].term].inputs }
	return func(yield func([]int) bool) {
		for _, set := range sets {
			for _, index := range set {
				for _, group := range related(set, mentioned(index), mentioned) {
					if len(group) < len(set) && !yield(group) {
						return
					}
				}
			}
			for i, last := range set {
				for _, first := range set[:i] {
					if len(set) > 2 && mentioned(first)&mentioned(last) != 0 && !yield([]int{first, last}) {
						return
					}
				}
			}
		}
	}
}

// related returns the items that mention only these inputs, and those that mention any of them.
func related[Item ~int | ~int32](items []Item, inputs uint64, mentioned func(Item) uint64) [2][]Item {
	var within, touching []Item
	for _, item := range items {
		if mentioned(item)&^inputs == 0 {
			within = append(within, item)
		}
		if mentioned(item)&^inputs == 0 || mentioned(item)&inputs != 0 {
			touching = append(touching, item)
		}
	}
	return [2][]Item{within, touching}
}

func (s *search) refute(obligations []int) {
	s.lastRefuted = obligations
	s.remember(obligations)
	s.exclude(obligations)
}

func (s *search) remember(unsatisfiable []int) {
	last := unsatisfiable[len(unsatisfiable)-1]
	s.refuted[last] = append(s.refuted[last], unsatisfiable)
}

// conflict returns some of the obligations that are known to be unsatisfiable together, or nil.
func (s *search) conflict(obligations []int) []int {
	for _, index := range obligations {
		s.chosen[index] = true
	}
	defer func() {
		for _, index := range obligations {
			s.chosen[index] = false
		}
	}()
	for _, index := range obligations {
		if opposite, declared := s.obligations[s.variables[index].term.not()]; declared && s.chosen[opposite] {
			return []int{min(index, opposite), max(index, opposite)}
		}
		sets := s.refuted[index]
		for _, set := range sets[max(0, len(sets)-recentlyRefuted):] {
			if !slices.ContainsFunc(set, func(member int) bool { return !s.chosen[member] }) {
				return set
			}
		}
	}
	return nil
}
