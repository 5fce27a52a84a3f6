package wagner

import (
	"slices"

	"github.com/omeganet/omeganet/automata"
)

// witness spells out the trees that the stages promise. Its cycles are short walks inside those of
// the decomposition, so they stay small in a large automaton.
type witness struct {
	*survey
	automaton *automata.Automaton
	walker    *automata.Walker
	accepts   automata.Goal
	stages    []stage
	trees     map[treeKey]*Tree
}

// copiedPrefix is the longest prefix that is worth a copy of its own to shorten the lasso. Copying
// all would make a long sequence of chains cost its square.
const copiedPrefix = 64

type treeKey struct {
	stage int
	first int32
}

// tree returns the tree that begins in a part with a longest sequence of a stage.
func (w *witness) tree(stage int, first int32) *Tree {
	key := treeKey{stage, first}
	if tree, known := w.trees[key]; known {
		return tree
	}
	tree, best := &Tree{}, w.stages[stage].best
	w.trees[key] = tree
	// Each prefix extends the one before, and shares its memory.
	var prefix automata.Word
	state, at := w.automaton.Start[0], first
	for {
		nested := []automata.Component{w.parts[at].cycle}
		if w.parts[at].sets > 1 {
			nested = w.longestChain(nested[0])
		}
		if w.stopped() {
			return tree
		}
		var path []int32
		path, state = w.walker.Enter(state, nested[0], func(state int32) bool { return w.Part[state] >= at })
		prefix = append(prefix, w.walker.Spell(path)...)
		tree.Chains = append(tree.Chains, w.chain(slices.Clip(prefix), state, nested))
		next := best[at][1-w.parts[at].sign]
		if next.length == 0 {
			break
		}
		at = next.first
	}
	if stage > 0 {
		onward := w.stages[stage-1].best[at]
		tree.Branches = []*Tree{w.tree(stage-1, onward[1].first), w.tree(stage-1, onward[0].first)}
	}
	return tree
}

// chain returns loops through the state that the prefix leads to, one in each nested component.
func (w *witness) chain(prefix automata.Word, state int32, nested []automata.Component) Chain {
	var chain Chain
	var loop []int32
	for _, component := range nested {
		if w.stopped() {
			break
		}
		cycle, goal := Cycle{Accepts: w.accepts.Holds(component.Marks)}, w.accepts
		if !cycle.Accepts {
			goal = goal.Not()
		}
		loop = w.walker.Widen(loop, state, component, goal)
		for _, edge := range loop {
			cycle.States = append(cycle.States, w.automaton.To[edge])
		}
		slices.Sort(cycle.States)
		cycle.States = slices.Compact(cycle.States)
		if state == w.sink {
			cycle.States[0] = Sink
		}
		cycle.Lasso = automata.Lasso{Prefix: prefix, Cycle: w.walker.Spell(loop)}
		if len(prefix) <= copiedPrefix {
			cycle.Lasso = cycle.Lasso.Shortest()
		}
		chain = append(chain, cycle)
	}
	return chain
}
