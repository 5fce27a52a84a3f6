package ltl

import (
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// search looks for a stream that satisfies a term, by Couvreur's depth-first search for a good
// component. Letters do not matter until one is found, so a state's successors are only the least
// cubes that any letter allows, and they are drawn one at a time. A set of obligations that proves
// unsatisfiable rules out every set that contains it.
type search struct {
	*tableau
	projected nodeTable
	numbers   map[bdd.Node]int32
	states    []visited
	path      []frame
	roots     []root
	open      []int32 // the states of unfinished components
	// refuted lists unsatisfiable sets of obligations by their last variable.
	refuted map[int][][]int
	chosen  []bool // scratch, by variable
}

type visited struct {
	expansion bdd.Node
	steps     []step
	dead      bool
}

type step struct {
	cube bdd.Node
	to   int32
}

type frame struct {
	state       int32
	obligations []int
	untried     bdd.Node
}

// root is the first state of an unfinished component.
type root struct {
	state           int32
	entering, marks automata.Marks
}

// recentlyRefuted is how many refuted sets are tried for each obligation.
const recentlyRefuted = 64

// satisfy searches for a stream that satisfies f.
func (s *store) satisfy(f term, inputs int) (found *search) {
	if f == bottom {
		return nil
	}
	memory := s.memory
	t := s.newTableau(f, inputs, interleaved)
	found = &search{tableau: t, numbers: map[bdd.Node]int32{}, refuted: map[int][][]int{}, chosen: make([]bool, len(t.variables))}
	if found.run(t.expand(f)) {
		return found
	}
	s.memory = memory
	return nil
}

func (s *search) run(start bdd.Node) bool {
	s.enter(start, nil, nil)
	for len(s.path) > 0 {
		s.spend(64)
		current := &s.path[len(s.path)-1]
		if current.untried == bdd.False {
			s.leave()
			continue
		}
		chosen, obligations := s.least(current.untried)
		if conflict := s.conflict(obligations); conflict != nil {
			s.exclude(conflict)
			continue
		}
		cube := s.exclude(chosen)
		expansion := s.advance(cube)
		to, seen := s.numbers[expansion]
		if !seen {
			to = int32(len(s.states))
		} else if s.states[to].dead {
			s.refute(obligations)
			continue
		}
		s.states[current.state].steps = append(s.states[current.state].steps, step{cube, to})
		if !seen {
			s.enter(expansion, obligations, s.marks(cube))
		} else if s.closesGoodCycle(to, s.marks(cube)) {
			return true
		}
	}
	return false
}

func (s *search) enter(expansion bdd.Node, obligations []int, entering automata.Marks) {
	s.spend(256 + 8*len(obligations))
	state := int32(len(s.states))
	s.numbers[expansion], s.states = state, append(s.states, visited{expansion: expansion})
	s.path = append(s.path, frame{state, obligations, s.project(expansion)})
	s.roots, s.open = append(s.roots, root{state: state, entering: entering}), append(s.open, state)
}

func (s *search) leave() {
	done := s.path[len(s.path)-1]
	s.path = s.path[:len(s.path)-1]
	if s.roots[len(s.roots)-1].state != done.state {
		return
	}
	first, _ := slices.BinarySearch(s.open, done.state)
	for _, state := range s.open[first:] {
		s.states[state] = visited{dead: true}
	}
	s.roots, s.open = s.roots[:len(s.roots)-1], s.open[:first]
	if len(s.path) > 0 {
		s.refute(done.obligations)
	}
}

func (s *search) closesGoodCycle(to int32, marks automata.Marks) bool {
	last := len(s.roots) - 1
	for ; s.roots[last].state > to; last-- {
		marks.AddAll(s.roots[last].marks)
		marks.AddAll(s.roots[last].entering)
	}
	s.roots = s.roots[:last+1]
	s.roots[last].marks.AddAll(marks)
	return s.allMarks.SubsetOf(s.roots[last].marks)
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

// least returns the variables of the first cube in dictionary order, which contains no other, and
// those of them that are obligations.
func (s *search) least(cubes bdd.Node) (chosen, obligations []int) {
	for cubes != bdd.True {
		index, low, high := s.diagrams.Branches(cubes)
		if cubes = low; low != bdd.False {
			continue
		}
		if cubes, chosen = high, append(chosen, index); s.variables[index].role == obligation {
			obligations = append(obligations, index)
		}
	}
	return chosen, obligations
}

// exclude spares the current state every cube that has all these variables, and returns the least such.
func (s *search) exclude(variables []int) bdd.Node {
	cube := bdd.True
	for _, index := range slices.Backward(variables) {
		cube = s.diagrams.Branch(index, bdd.False, cube)
	}
	current := &s.path[len(s.path)-1]
	current.untried = s.diagrams.Without(current.untried, cube)
	return cube
}

func (s *search) refute(obligations []int) {
	last := obligations[len(obligations)-1]
	s.refuted[last] = append(s.refuted[last], obligations)
	s.exclude(obligations)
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

// witness returns a short stream through the states that a successful search has seen.
func (s *search) witness(inputs []string) (*automata.Lasso, error) {
	seen := automata.NewBuilder(s.ctx, inputs, s.acceptance())
	seen.Start, s.labels = []int32{0}, seen.Letters
	for _, state := range s.open {
		for _, step := range s.states[state].steps {
			if to, alive := slices.BinarySearch(s.open, step.to); alive {
				seen.AddEdge(s.allows(s.states[state].expansion, step.cube), int32(to), seen.MarkSet(s.marks(step.cube)))
			}
		}
		seen.EndState()
	}
	return seen.FindLasso(s.ctx, seen.Acceptance.Goal(0, true))
}
