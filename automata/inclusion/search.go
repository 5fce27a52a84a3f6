package inclusion

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/automata/determinise"
	"github.com/omeganet/omeganet/automata/simulation"
)

type pair struct{ left, right int32 }

// search builds, breadth first, the product of a trimmed left side with the determinised right side.
// The product's marks are the left side's, then one for a dead right side, then the right side's.
//
// Until the left side is in a component where it can accept, only the set of the right side's runs
// matters, and a smaller set is the better place to look for a counterexample (De Wulf, Doyen,
// Henzinger and Raskin, "Antichains", 2006). Against a safety automaton that is so everywhere.
type search struct {
	ctx    context.Context
	memory int
	left   *automata.Automaton
	labels []bdd.Node // of left, in the Letters of right
	home   []int32    // by state of left: its component if that has an accepting cycle, or homeless
	right  *determinise.Lazy
	safety bool
	// simulators, if not nil, gives for each state of left some of right's Source that accept no less.
	simulators simulation.Relation
	// mayReject is false for the states of right that are known to accept every stream.
	mayReject []bool

	product  automata.Automaton // the pairs that have been expanded
	states   *automata.PairSet
	markSets map[pair]int32
	doomed   bool // a pair with a dead right side was reached, so a counterexample is certain

	moves    []determinise.Move
	spans    map[pair][2]int32 // of moves, by label and state of right
	members  []automata.Marks  // by state of right, once asked for
	smallest map[int32][]automata.Marks
	size     int // of members
}

const (
	homeless = -1
	// antichainWidth bounds the sets kept for one state, and so the cost of a test for subsumption.
	antichainWidth = 512
)

func newSearch(ctx context.Context, left *automata.Automaton, right *determinise.Lazy, memory int) (*search, error) {
	s := &search{
		ctx: ctx, memory: memory, left: left, labels: left.LabelsIn(right.Letters), right: right, safety: right.Safety(),
		home:    slices.Repeat([]int32{homeless}, left.Nodes()),
		product: automata.Automaton{Inputs: left.Inputs, Graph: automata.Graph{First: []int32{0}}, Letters: right.Letters},
		states:  automata.NewPairSet(left.Nodes(), 0), markSets: map[pair]int32{}, spans: map[pair][2]int32{}, smallest: map[int32][]automata.Marks{},
	}
	homes, err := left.ComponentsFor(ctx, left.Acceptance.Goal(0, true))
	if err != nil {
		return nil, err
	}
	for i, component := range homes {
		for _, state := range component.Nodes {
			s.home[state] = int32(i)
		}
	}
	for _, start := range left.Start {
		s.product.Start = append(s.product.Start, s.reach(pair{start, right.Start}))
	}
	return s, nil
}

func (s *search) reach(p pair) int32 {
	s.doomed = s.doomed || p.right == determinise.Dead
	return s.states.Number(p.left, p.right)
}

// run goes on until the product has that many edges, and reports whether that settles the question.
func (s *search) run(edges int) (lasso *automata.Lasso, done bool, err error) {
	for s.product.Nodes() < len(s.states.Pairs) && (len(s.product.To) < edges || s.doomed) {
		if s.product.Nodes()%64 == 0 && s.ctx.Err() != nil {
			return nil, false, s.ctx.Err()
		}
		next := s.states.Pairs[s.product.Nodes()]
		if from := (pair{next[0], next[1]}); !s.needless(from) {
			if err := s.expand(from); err != nil {
				return nil, false, err
			}
		}
		s.product.First = append(s.product.First, int32(len(s.product.To)))
	}
	waiting := len(s.states.Pairs) - s.product.Nodes()
	if s.safety && !s.doomed {
		return nil, waiting == 0, nil
	}
	soFar, dead := s.product, s.left.Acceptance.Sets
	soFar.First = slices.Concat(soFar.First, slices.Repeat([]int32{int32(len(soFar.To))}, waiting))
	rejects := automata.AnyOf(automata.Recurs(dead), s.right.Acceptance().Goal(dead+1, false))
	lasso, err = soFar.FindLasso(s.ctx, automata.AllOf(s.left.Acceptance.Goal(0, true), rejects))
	return lasso, lasso != nil || waiting == 0, err
}

// needless reports whether the search finds a counterexample without this pair, if there is one.
func (s *search) needless(p pair) bool {
	switch {
	case p.right == determinise.Dead:
		return false
	case s.doomed || int(p.right) < len(s.mayReject) && !s.mayReject[p.right]:
		return true
	case s.simulators != nil && s.simulators[p.left].Meets(s.membersOf(p.right)):
		return true
	case !s.safety && s.home[p.left] != homeless:
		return false
	}
	members, smallest := s.membersOf(p.right), s.smallest[p.left]
	if slices.ContainsFunc(smallest, func(other automata.Marks) bool { return other.SubsetOf(members) }) {
		return true
	}
	smallest = slices.DeleteFunc(smallest, members.SubsetOf)
	if len(smallest) < antichainWidth {
		s.smallest[p.left] = append(smallest, members)
	}
	return false
}

func (s *search) membersOf(state int32) automata.Marks {
	if missing := s.right.States() - len(s.members); missing > 0 {
		s.members = append(s.members, make([]automata.Marks, missing)...)
	}
	if s.members[state] == nil {
		s.members[state] = s.right.Members(state)
		s.size += 32 + 8*cap(s.members[state])
	}
	return s.members[state]
}

// room returns the bytes that the right side may take.
func (s *search) room() int {
	return s.memory - s.size - 2*s.product.Size() - 96*len(s.states.Pairs) - 12*len(s.moves) - 32*len(s.spans)
}

func (s *search) expand(from pair) error {
	room := s.room()
	if room < s.right.Size() {
		return automata.ErrTooLarge
	}
	for edge := s.left.First[from.left]; edge < s.left.First[from.left+1]; edge++ {
		to, marks := s.left.To[edge], s.left.Marks[edge]
		moves, err := s.movesOf(from.right, s.labels[edge], room)
		if err != nil {
			return err
		}
		forget := !s.safety && (s.home[to] == homeless || s.home[to] != s.home[from.left])
		for _, move := range moves {
			if move.To == determinise.Dead {
				move.Marks = determinise.Dead
			} else if forget {
				move.To = s.right.StartFrom(s.membersOf(move.To))
			}
			s.product.To = append(s.product.To, s.reach(pair{to, move.To}))
			s.product.Marks = append(s.product.Marks, s.markSet(pair{marks, move.Marks}))
			s.product.Labels = append(s.product.Labels, move.Letters)
		}
	}
	return nil
}

func (s *search) movesOf(state int32, letters bdd.Node, room int) (moves []determinise.Move, err error) {
	key := pair{int32(letters), state}
	span, known := s.spans[key]
	if !known {
		span[0] = int32(len(s.moves))
		if state == determinise.Dead {
			s.moves = append(s.moves, determinise.Move{Letters: letters, To: determinise.Dead})
		} else if moves, err = s.right.AppendMoves(s.moves, state, letters, room); err != nil {
			return nil, err
		} else {
			s.moves = moves
		}
		span[1] = int32(len(s.moves))
		s.spans[key] = span
	}
	return s.moves[span[0]:span[1]], nil
}

func (s *search) markSet(sets pair) int32 {
	id, known := s.markSets[sets]
	if !known {
		dead := s.left.Acceptance.Sets
		marks := automata.MarksOf(dead)
		if sets.right != determinise.Dead {
			marks = s.right.MarkSets()[sets.right].Shifted(dead + 1)
		}
		id = int32(len(s.product.MarkSets))
		s.markSets[sets], s.product.MarkSets = id, append(s.product.MarkSets, marks.Plus(s.left.MarkSets[sets.left]))
	}
	return id
}
