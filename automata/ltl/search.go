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
	walk
	probed map[bdd.Node]bool
	// refuted lists unsatisfiable sets of obligations by their last variable.
	refuted     map[int][][]int
	lastRefuted []int
	chosen      []bool // scratch, by variable
	// prices are those of cubes when these marks are kept; round counts the changes of the marks.
	prices []price
	kept   automata.Marks
	round  int
}

// walk is one depth-first search.
type walk struct {
	numbers map[bdd.Node]int32
	states  []visited
	path    []frame
	roots   []root
	open    []int32 // the states of unfinished components
	good    bool    // whether a good cycle is closed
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
	kept        automata.Marks // on the path, since it last had them all
}

// root is the first state of an unfinished component.
type root struct {
	state           int32
	entering, marks automata.Marks
}

const (
	// recentlyRefuted is how many refuted sets are tried for each obligation.
	recentlyRefuted = 64
	// firstSteps is how far the walk goes before the first probe.
	firstSteps = 128
)

// satisfy searches for a stream that satisfies f.
func (s *store) satisfy(f term, inputs int) (found *search) {
	if f == bottom {
		return nil
	}
	memory := s.memory
	t := s.newTableau(f, inputs, interleaved)
	found = &search{tableau: t, probed: map[bdd.Node]bool{}, refuted: map[int][][]int{}, chosen: make([]bool, len(t.variables))}
	found.begin(t.expand(f))
	for steps := firstSteps; ; steps *= 2 {
		found.run(steps)
		if found.good {
			return found
		}
		if len(found.path) == 0 {
			s.memory = memory
			return nil
		}
		if found.probe(steps / 2) {
			found.begin(t.expand(f))
		}
	}
}

func (s *search) begin(start bdd.Node) {
	s.walk = walk{numbers: map[bdd.Node]int32{}}
	s.enter(start, nil, nil)
}

// run walks on until it closes a good cycle, has nowhere left to go, or has taken that many steps.
func (s *search) run(limit int) (steps int) {
	for ; len(s.path) > 0 && !s.good && steps < limit; steps++ {
		s.spend(64)
		current := &s.path[len(s.path)-1]
		if current.untried == bdd.False {
			s.leave()
			continue
		}
		chosen, obligations := s.cheapest(current)
		if conflict := s.conflict(obligations); conflict != nil {
			s.exclude(conflict)
			continue
		}
		cube := s.cube(chosen)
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
			s.exclude(chosen)
			s.enter(expansion, obligations, s.marks(cube))
			continue
		}
		s.good = s.closesGoodCycle(to, s.marks(cube))
		// The step stays in its component, so it makes up for any promise that the component keeps elsewhere.
		s.exclude(slices.DeleteFunc(chosen, func(index int) bool {
			return s.variables[index].role == promise && s.roots[len(s.roots)-1].marks.Has(s.variables[index].number)
		}))
	}
	return steps
}

func (s *search) enter(expansion bdd.Node, obligations []int, entering automata.Marks) {
	s.spend(256 + 8*len(obligations))
	state := int32(len(s.states))
	s.numbers[expansion], s.states = state, append(s.states, visited{expansion: expansion})
	var kept automata.Marks
	if len(s.path) > 0 {
		kept = entering.Plus(s.path[len(s.path)-1].kept)
		if s.allMarks.SubsetOf(kept) {
			kept = nil
		}
	}
	s.path = append(s.path, frame{state, obligations, s.project(expansion), kept})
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

func (s *search) cube(variables []int) bdd.Node {
	cube := bdd.True
	for _, index := range slices.Backward(variables) {
		cube = s.diagrams.Branch(index, bdd.False, cube)
	}
	return cube
}

// exclude spares the current state every cube that has all these variables.
func (s *search) exclude(variables []int) {
	current := &s.path[len(s.path)-1]
	current.untried = s.diagrams.Without(current.untried, s.cube(variables))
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
