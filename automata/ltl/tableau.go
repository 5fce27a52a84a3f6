package ltl

import (
	"cmp"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// tableau expands terms into diagrams that say what must hold now and what is left for later
// (Couvreur, "On-the-fly verification of linear temporal logic", 1999). Its variables are the inputs,
// obligations that a term holds from the next step on, and promises that put off the goal of an
// until. An expansion is monotone in the last two kinds. A run is good if no promise is made at
// every step from some time on.
//
// A state is an expansion, so sets of terms that expand alike are one state. A cube is a
// conjunction of obligations and promises.
type tableau struct {
	*store
	diagrams  *bdd.Manager
	variables []variable
	carry     func(bdd.Node) bdd.Node // from the store's letters
	// obligations and promises give the variables of a term.
	obligations, promises map[term]int
	allMarks              automata.Marks
	expansions, deferrals map[term]bdd.Node
	advanced              nodeTable
	// labels holds the sets of letters that the tableau hands out.
	labels  *bdd.Manager
	allowed map[[2]bdd.Node]bdd.Node
}

type role uint8

const (
	input role = iota
	obligation
	promise
)

type variable struct {
	role   role
	term   term // of an obligation or promise
	number int  // of an input, or of the mark that a promise withholds
	after  int  // the input that it follows in the order
}

// layout is the choice and order of a tableau's variables.
type layout uint8

const (
	// interleaved keeps a term's variables near its inputs, so that independent parts add up in size.
	interleaved layout = iota
	// unpromising is interleaved without promises, for terms that finitely many letters settle.
	unpromising
	// inputsFirst lets each letter lead to one node. It makes no promises.
	inputsFirst
)

// fewInputs is how many inputs always go first: they can cost little there, and the other variables
// then stay in the order of the formula.
const fewInputs = 6

func (s *store) newTableau(root term, inputs int, order layout) *tableau {
	t := &tableau{
		store: s, diagrams: bdd.New(s.ctx),
		obligations: map[term]int{}, promises: map[term]int{},
		expansions: map[term]bdd.Node{}, deferrals: map[term]bdd.Node{}, allowed: map[[2]bdd.Node]bdd.Node{},
	}
	for number := range inputs {
		t.variables = append(t.variables, variable{role: input, number: number, after: number})
	}
	t.declare(root, order)
	if order != inputsFirst && inputs > fewInputs {
		slices.SortStableFunc(t.variables, func(a, b variable) int { return cmp.Compare(a.after, b.after) })
	}
	wires := make([]int, inputs)
	for index, v := range t.variables {
		switch v.role {
		case input:
			wires[v.number] = index
		case obligation:
			t.obligations[v.term] = index
		case promise:
			t.promises[v.term] = index
			t.allMarks.Add(v.number)
		}
	}
	t.carry = t.diagrams.Importer(s.letters, wires)
	return t
}

// declare lists the variables of a term after those of its parts. Untils with one goal share a promise.
func (t *tableau) declare(f term, order layout) {
	if _, seen := t.obligations[f]; seen {
		return
	}
	t.obligations[f] = 0
	for _, part := range t.shapes[f].parts {
		t.declare(part, order)
	}
	// An until or release is put off on the strength of its left side, so it belongs beside that.
	after := t.shapes[f].lastInput
	if t.kind(f) >= until && t.left(f) > bottom {
		after = t.shapes[t.left(f)].lastInput
	}
	if t.kind(f) == until && order == interleaved {
		goal := t.right(f)
		if _, seen := t.promises[goal]; !seen {
			t.variables = append(t.variables, variable{promise, goal, len(t.promises), after})
			t.promises[goal] = 0
		}
	}
	t.variables = append(t.variables, variable{role: obligation, term: f, after: after})
}

func (t *tableau) expand(f term) bdd.Node {
	if expansion, known := t.expansions[f]; known {
		return expansion
	}
	t.spend(0)
	m, parts := t.diagrams, t.shapes[f].parts
	var expansion bdd.Node
	switch t.kind(f) {
	case present:
		expansion = t.carry(t.shapes[f].letters)
	case next:
		expansion = t.deferred(parts[0])
	case and:
		expansion = join(parts, t.expand, m.And)
	case or:
		expansion = join(parts, t.expand, m.Or)
	case until:
		later := t.deferred(f)
		if index, promised := t.promises[parts[1]]; promised {
			later = m.And(later, m.Var(index))
		}
		expansion = m.Or(t.expand(parts[1]), m.And(t.expand(parts[0]), later))
	case release:
		expansion = m.And(t.expand(parts[1]), m.Or(t.expand(parts[0]), t.deferred(f)))
	}
	t.expansions[f] = expansion
	return expansion
}

// join combines by halves, which keeps long lists from taking quadratic time.
func join(parts []term, diagram func(term) bdd.Node, combine func(f, g bdd.Node) bdd.Node) bdd.Node {
	if len(parts) == 1 {
		return diagram(parts[0])
	}
	return combine(join(parts[:len(parts)/2], diagram, combine), join(parts[len(parts)/2:], diagram, combine))
}

// deferred returns the cube for X f. It names what f plainly implies too, so that more cubes contain others.
func (t *tableau) deferred(f term) bdd.Node {
	cube, known := t.deferrals[f]
	if known {
		return cube
	}
	cube = t.diagrams.Var(t.obligations[f])
	switch t.kind(f) {
	case and:
		cube = join(t.shapes[f].parts, t.deferred, t.diagrams.And)
	case release:
		cube = t.diagrams.And(cube, t.deferred(t.right(f)))
	}
	t.deferrals[f] = cube
	return cube
}

// nodeTable remembers a diagram for each diagram.
type nodeTable []bdd.Node

func (table nodeTable) get(key bdd.Node) (value bdd.Node, known bool) {
	if int(key) >= len(table) {
		return 0, false
	}
	return table[key] - 1, table[key] != 0
}

func (table *nodeTable) put(key, value bdd.Node) bdd.Node {
	if missing := int(key) + 1 - len(*table); missing > 0 {
		*table = append(*table, make(nodeTable, missing)...)
	}
	(*table)[key] = value + 1
	return value
}

// advance returns the state that meets a monotone combination of obligations.
func (t *tableau) advance(left bdd.Node) bdd.Node {
	if left <= bdd.True {
		return left
	}
	if state, known := t.advanced.get(left); known {
		return state
	}
	t.spend(64)
	index, low, high := t.diagrams.Branches(left)
	state := t.advance(high)
	if v := t.variables[index]; v.role == obligation {
		state = t.diagrams.Or(t.advance(low), t.diagrams.And(t.expand(v.term), state))
	}
	return t.advanced.put(left, state)
}

// marks returns the promises that a cube does not make.
func (t *tableau) marks(cube bdd.Node) automata.Marks {
	var withheld automata.Marks
	for cube != bdd.True {
		index, _, rest := t.diagrams.Branches(cube)
		cube = rest
		if t.variables[index].role == promise {
			withheld.Add(t.variables[index].number)
		}
	}
	return t.allMarks.Minus(withheld)
}

func (t *tableau) acceptance() automata.Acceptance { return everyMark(len(t.promises)) }

func everyMark(sets int) automata.Acceptance {
	marks := make([]automata.Formula, sets)
	for mark := range marks {
		marks[mark] = automata.Var(mark)
	}
	return automata.Acceptance{Sets: sets, Formula: automata.And(marks...)}
}

// allows returns the letters on which a state asks for no more than the cube.
func (t *tableau) allows(state, cube bdd.Node) bdd.Node {
	for state > bdd.True {
		index, low, high := t.diagrams.Branches(state)
		first, _, rest := t.diagrams.Branches(cube)
		switch {
		case first < index:
			cube = rest
		case first == index:
			state, cube = high, rest
		case t.variables[index].role != input:
			state = low
		default:
			label, known := t.allowed[[2]bdd.Node{state, cube}]
			if !known {
				t.spend(32)
				label = t.labels.Branch(t.variables[index].number, t.allows(low, cube), t.allows(high, cube))
				t.allowed[[2]bdd.Node{state, cube}] = label
			}
			return label
		}
	}
	return state
}
