package inclusion

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// sampler draws accepting lassos of a trimmed left side by seeded random walks, and runs the right side
// on them. It can refute an inclusion but never prove one.
type sampler struct {
	left, right *automata.Automaton
	random      *rand.Rand
	tried       map[string]bool
}

func newSampler(left, right *automata.Automaton) *sampler {
	return &sampler{left, right, rand.New(rand.NewPCG(0, 0)), map[string]bool{}}
}

// lastResort looks for a counterexample once the complete search has failed for lack of room.
func (s *sampler) lastResort(ctx context.Context, failure error) (*automata.Lasso, error) {
	if errors.Is(failure, automata.ErrTooLarge) {
		if lasso, err := s.try(ctx, 1<<16); lasso != nil || err != nil {
			return lasso, err
		}
	}
	return nil, failure
}

// try takes a fraction of the time that the search needs for that many edges.
func (s *sampler) try(ctx context.Context, edges int) (*automata.Lasso, error) {
	var lassos []automata.Lasso
	for work := 0; work < edges; {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		lasso, steps := s.walk(min(edges, 4<<s.random.IntN(8)))
		work += 4 * steps
		if lasso != nil && !s.tried[lasso.String()] {
			s.tried[lasso.String()], lassos = true, append(lassos, *lasso)
			work += 16 + lasso.Size()*len(s.right.To)/32
		}
	}
	slices.SortStableFunc(lassos, func(a, b automata.Lasso) int { return a.Size() - b.Size() })
	for _, lasso := range lassos {
		if accepted, err := s.right.Accepts(ctx, lasso); err != nil {
			return nil, err
		} else if !accepted {
			return &lasso, nil
		}
	}
	return nil, nil
}

// walk goes a random way, and then on until the cycle back to the last visit of a state, or to the
// first, is accepting. It gives up after that many steps.
func (s *sampler) walk(limit int) (lasso *automata.Lasso, steps int) {
	a := s.left
	state, least := a.Start[s.random.IntN(len(a.Start))], s.random.IntN(limit/4+1)
	var path []int32
	visits := map[int32][2]int{state: {}}
	for len(path) < limit {
		edge := a.First[state] + s.random.Int32N(a.First[state+1]-a.First[state])
		path, state = append(path, edge), a.To[edge]
		times, seen := visits[state]
		if !seen {
			visits[state] = [2]int{len(path), len(path)}
			continue
		}
		visits[state] = [2]int{times[0], len(path)}
		if len(path) < least {
			continue
		}
		begin := times[s.random.IntN(2)]
		var recurring automata.Marks
		for _, edge := range path[begin:] {
			recurring.AddAll(a.MarkSets[a.Marks[edge]])
		}
		steps += (len(path) - begin) / 16
		if a.Acceptance.Accepts(recurring) {
			word := s.spell(path)
			shortest := automata.Lasso{Prefix: word[:begin], Cycle: word[begin:]}.Shortest()
			return &shortest, steps + len(path)
		}
	}
	return nil, steps + limit
}

// spell draws a letter from each edge.
func (s *sampler) spell(path []int32) automata.Word {
	word := make(automata.Word, len(path))
	for i, edge := range path {
		rest := s.left.Labels[edge]
		word[i] = automata.MakeBits(len(s.left.Inputs), func(input int) bool {
			bit := s.random.IntN(2) == 1
			if variable, low, high := s.left.Letters.Branches(rest); variable == input {
				if low == bdd.False || high == bdd.False { // the label leaves no choice
					bit = low == bdd.False
				}
				rest = low
				if bit {
					rest = high
				}
			}
			return bit
		})
	}
	return word
}
