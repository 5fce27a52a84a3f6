package ltl

import "slices"

// probe looks along the path for a few related obligations that cannot be met, and reports whether
// it found some. The walk itself would learn that only after trying every way to meet the others.
func (s *search) probe(steps int) bool {
	interrupted := s.walk
	defer func() { s.walk = interrupted }()
	mentioned := func(index int) uint64 { return s.shapes[s.variables[index].term].inputs }
	suspects := [][]int{s.lastRefuted}
	for _, frame := range interrupted.path {
		suspects = append(suspects, frame.obligations)
	}
	for _, obligations := range suspects {
		for _, index := range obligations {
			for _, group := range related(obligations, mentioned(index), mentioned) {
				if steps--; steps <= 0 {
					return false
				}
				cube := s.cube(group)
				if len(group) == len(obligations) || s.probed[cube] {
					continue
				}
				s.begin(s.advance(cube))
				steps -= s.run(steps)
				s.probed[cube] = s.good || len(s.path) == 0
				if len(s.path) == 0 {
					s.remember(group)
					return true
				}
			}
		}
	}
	return false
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
