package ltl

import (
	"github.com/omeganet/omeganet/automata/bdd"
)

type price struct {
	round int
	cost  int64
}

// project returns what a state can leave for later on some letter.
func (s *search) project(state bdd.Node) bdd.Node {
	if state <= bdd.True {
		return state
	}
	if projection, known := s.projected.get(state); known {
		return projection
	}
	s.spend(48)
	index, low, high := s.diagrams.Branches(state)
	if s.variables[index].role == input {
		return s.projected.put(state, s.diagrams.Or(s.project(low), s.project(high)))
	}
	return s.projected.put(state, s.diagrams.Branch(index, s.project(low), s.project(high)))
}

// cheapest returns the variables of the current state's most promising cube, and those of them that
// are obligations. Every variable costs something, so the cube contains no other. The dearest are the
// promises that the path has gone on making, and that its component has never kept.
func (s *search) cheapest(current *frame) (chosen, obligations []int) {
	s.kept = append(s.kept[:0], current.kept...)
	s.kept.AddAll(s.roots[len(s.roots)-1].marks)
	s.round++
	for cubes := current.untried; cubes != bdd.True; {
		index, low, high := s.diagrams.Branches(cubes)
		if s.cost(low) == s.cost(cubes) {
			cubes = low
			continue
		}
		cubes, chosen = high, append(chosen, index)
		if s.variables[index].role == obligation {
			obligations = append(obligations, index)
		}
	}
	return chosen, obligations
}

func (s *search) cost(cubes bdd.Node) int64 {
	const impossible, overdue, promised = 1 << 60, 1 << 16, 1 << 8
	if cubes <= bdd.True {
		return impossible * int64(bdd.True-cubes)
	}
	if missing := int(cubes) + 1 - len(s.prices); missing > 0 {
		s.spend(32 * missing)
		s.prices = append(s.prices, make([]price, missing)...)
	}
	if s.prices[cubes].round != s.round {
		index, low, high := s.diagrams.Branches(cubes)
		own := int64(1)
		if v := s.variables[index]; v.role == promise && s.kept.Has(v.number) {
			own = promised
		} else if v.role == promise {
			own = overdue
		}
		cost := min(s.cost(low), own+s.cost(high))
		s.prices[cubes] = price{s.round, cost}
	}
	return s.prices[cubes].cost
}
