package inclusion

import (
	"errors"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/automata/determinise"
)

// surveyRight lists about that many edges of the right side alone, to find states that accept every
// stream. It pays when each of them would be paired with many states of the left side.
func (s *search) surveyRight(edges int) error {
	const bytesPerEdge = 256
	room := min(s.room(), s.right.Size()+bytesPerEdge*edges)
	g := automata.Graph{First: []int32{0}}
	var doubtful []int32
	for state := int32(0); int(state) < s.right.States() && len(g.To) < edges; state++ {
		moves, err := s.movesOf(state, bdd.True, room)
		if errors.Is(err, automata.ErrTooLarge) {
			break
		} else if err != nil {
			return err
		}
		for _, move := range moves {
			if move.To == determinise.Dead {
				doubtful = append(doubtful, state)
			} else {
				g.To, g.Marks = append(g.To, move.To), append(g.Marks, move.Marks)
			}
		}
		g.First = append(g.First, int32(len(g.To)))
	}
	for g.Nodes() < s.right.States() {
		doubtful, g.First = append(doubtful, int32(g.Nodes())), append(g.First, int32(len(g.To)))
	}
	g.MarkSets = s.right.MarkSets()
	rejecting, err := g.ComponentsFor(s.ctx, s.right.Acceptance().Goal(0, false))
	if err != nil {
		return err
	}
	for _, component := range rejecting {
		doubtful = append(doubtful, component.Nodes[0])
	}
	s.mayReject = g.Reaching(doubtful)
	return nil
}
