package automata

import "slices"

// Walker finds short walks in an automaton, each at the cost of the states that it looks at. It holds
// the scratch space of one goroutine.
type Walker struct {
	automaton *Automaton
	paths     pathFinder
	inside    []bool
}

// NewWalker returns a Walker for the automaton.
func (a *Automaton) NewWalker() *Walker {
	return &Walker{a, a.newPathFinder(), make([]bool, a.Nodes())}
}

// Spell returns a word that the edges read.
func (w *Walker) Spell(edges []int32) Word { return w.automaton.spell(edges) }

func (w *Walker) setInside(component Component, inside bool) {
	for _, node := range component.Nodes {
		w.inside[node] = inside
	}
}

// Enter returns the edges of a shortest path from a state into a component, and the state where it
// ends. The path keeps to allowed states, and there must be one.
func (w *Walker) Enter(from int32, component Component, allowed func(state int32) bool) (edges []int32, end int32) {
	w.setInside(component, true)
	defer w.setInside(component, false)
	if w.inside[from] {
		return nil, from
	}
	to := w.automaton.To
	edges = w.paths.shortest([]int32{from}, func(edge int32) bool { return allowed(to[edge]) }, func(edge int32) bool { return w.inside[to[edge]] })
	return edges, to[edges[len(edges)-1]]
}

// Widen extends a loop, perhaps empty, that leads from a state back to it within a component. The
// result is such a loop too, is not empty, and satisfies the goal, as the whole component must.
func (w *Walker) Widen(loop []int32, state int32, component Component, goal Goal) []int32 {
	w.setInside(component, true)
	defer w.setInside(component, false)
	a, missing, at := w.automaton, goal.needs(component.Marks), state
	usable := a.staysInside(component, w.inside)
	leg := loop
	for loop = nil; ; {
		var seen Marks
		for _, edge := range leg {
			seen.AddAll(a.MarkSets[a.Marks[edge]])
			at = a.To[edge]
		}
		loop, missing = append(loop, leg...), missing.Minus(seen)
		wanted := func(edge int32) bool { return a.MarkSets[a.Marks[edge]].Meets(missing) }
		if missing.Count() == 0 {
			if at == state && len(loop) > 0 {
				return slices.Clip(loop)
			}
			wanted = func(edge int32) bool { return a.To[edge] == state }
		}
		leg = w.paths.shortest([]int32{at}, usable, wanted)
	}
}
