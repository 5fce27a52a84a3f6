package ltl

import (
	"cmp"
	"context"
	"encoding/binary"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// move is what a state leaves for later on some letters.
type move struct{ left, label bdd.Node }

// unfolding builds the automaton whose states are a tableau's.
type unfolding struct {
	*tableau
	*automata.Explorer[place]
	order layout
	known map[bdd.Node][]move
}

// place is a state of the tableau, and which of several goals it pursues.
type place struct {
	state bdd.Node
	turn  int
}

func (t *tableau) unfold(ctx context.Context, inputs []string, acceptance automata.Acceptance, order layout) *unfolding {
	explorer := automata.NewExplorer[place](ctx, inputs, acceptance, t.memory)
	t.labels = explorer.Letters
	return &unfolding{t, explorer, order, map[bdd.Node][]move{}}
}

func (u *unfolding) reach(p place) int32 {
	var key [8]byte
	binary.LittleEndian.PutUint64(key[:], uint64(p.state)<<32|uint64(p.turn))
	return u.Reach(key[:], func() place { return p })
}

// moves lists the ways on from a state, sorted by what they leave. With inputs first, each letter
// has one. Otherwise each leaves a cube, on the letters that allow it and no smaller cube. The cost
// follows the number of moves rather than the number of letters.
func (u *unfolding) moves(state bdd.Node) []move {
	if state == bdd.False {
		return nil
	}
	moves, known := u.known[state]
	if known {
		return moves
	}
	switch index, low, high := u.diagrams.Branches(state); {
	case state != bdd.True && u.variables[index].role == input:
		moves = u.branch(u.variables[index].number, u.moves(low), u.moves(high))
	case state == bdd.True || u.order == inputsFirst:
		moves = []move{{state, bdd.True}}
	default:
		moves = slices.Clone(u.moves(low))
		for _, m := range u.moves(high) {
			if label := u.labels.Without(m.label, u.allows(low, m.left)); label != bdd.False {
				moves = append(moves, move{u.diagrams.Branch(index, bdd.False, m.left), label})
			}
		}
		slices.SortFunc(moves, func(a, b move) int { return cmp.Compare(a.left, b.left) })
	}
	u.spend(64 + 24*len(moves))
	u.known[state] = moves
	return moves
}

// branch merges the moves for the two values of an input.
func (u *unfolding) branch(input int, low, high []move) []move {
	moves := make([]move, 0, max(len(low), len(high)))
	for len(low)+len(high) > 0 {
		var zero, one move
		inLow := len(high) == 0 || len(low) > 0 && low[0].left <= high[0].left
		inHigh := len(low) == 0 || len(high) > 0 && high[0].left <= low[0].left
		if inLow {
			zero, low = low[0], low[1:]
		}
		if inHigh {
			one, high = high[0], high[1:]
		}
		moves = append(moves, move{max(zero.left, one.left), u.labels.Branch(input, zero.label, one.label)})
	}
	return moves
}

// generalisedBuchi returns the tableau of a term as an automaton.
func (s *store) generalisedBuchi(root term, inputs []string) (*automata.Automaton, error) {
	t := s.newTableau(root, len(inputs), interleaved)
	u := t.unfold(s.ctx, inputs, t.acceptance(), interleaved)
	u.Start = []int32{u.reach(place{state: t.expand(root)})}
	edges := map[bdd.Node][2]int32{} // the target and marks for a cube
	return u.Run(func(p place) error {
		for _, m := range u.moves(p.state) {
			edge, known := edges[m.left]
			if !known {
				edge = [2]int32{u.reach(place{state: t.advance(m.left)}), u.MarkSet(t.marks(m.left))}
				edges[m.left] = edge
			}
			u.AddEdge(m.label, edge[0], edge[1])
		}
		return nil
	})
}

// safety returns a deterministic automaton for a safe term: it follows what is left of the term,
// and has no edge where nothing can be.
func (s *store) safety(root term, inputs []string) (*automata.Automaton, error) {
	t := s.newTableau(root, len(inputs), inputsFirst)
	u := t.unfold(s.ctx, inputs, everyMark(0), inputsFirst)
	u.Start = []int32{u.reach(place{state: t.expand(root)})}
	unmarked := u.MarkSet(nil)
	return u.Run(func(p place) error {
		for _, m := range u.moves(p.state) {
			u.AddEdge(m.label, u.reach(place{state: t.advance(m.left)}), unmarked)
		}
		return nil
	})
}

// recurrence returns a Büchi automaton that fulfils cosafe goals one after another,
// for ever. That is the conjunction of G goal if each is an F (Esparza, Křetínský and Sickert, "One
// theorem to rule them all", 2018), and its size is the sum of theirs. With once, the one goal need
// only hold at the start. With inputs first it is deterministic.
func (s *store) recurrence(goals []term, once bool, order layout, inputs []string) (*automata.Automaton, error) {
	t := s.newTableau(s.intern(and, goals...), len(inputs), order)
	u := t.unfold(s.ctx, inputs, everyMark(1), order)
	u.Start = []int32{u.reach(place{state: t.expand(goals[0])})}
	unmarked, marked := u.MarkSet(nil), u.MarkSet(automata.MarksOf(0))
	return u.Run(func(p place) error {
		for _, m := range u.moves(p.state) {
			to, marks := place{t.advance(m.left), p.turn}, unmarked
			if to.state == bdd.True {
				marks = marked
				if !once {
					to.turn = (p.turn + 1) % len(goals)
					to.state = t.expand(goals[to.turn])
				}
			}
			u.AddEdge(m.label, u.reach(to), marks)
		}
		return nil
	})
}
