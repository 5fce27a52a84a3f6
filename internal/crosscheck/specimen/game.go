package specimen

import (
	"slices"

	"github.com/omeganet/omeganet/automata"
)

// game decides a lasso on an automaton. The prover picks edges and the refuter one state of each, and the
// prover wins a play that goes on forever with an accepted set of marks.
type game struct {
	places     []place
	acceptance automata.Acceptance
}

type place struct {
	provers bool // whether the prover moves here
	next    []int
	marks   automata.Marks
}

// region says of each place whether it belongs.
type region []bool

func (r region) without(other region) region {
	rest := slices.Clone(r)
	for i := range rest {
		rest[i] = r[i] && !other[i]
	}
	return rest
}

func (a automaton) accepts(lasso automata.Lasso) bool {
	size := lasso.Size()
	g := game{make([]place, len(a.edges)*size), a.acceptance}
	for state, edges := range a.edges {
		for position := range size {
			here := state*size + position
			g.places[here].provers = true
			for _, e := range edges {
				if e.when.Holds(lasso.At(position)) {
					taken := place{marks: e.marks}
					for _, to := range e.to {
						taken.next = append(taken.next, to*size+lasso.After(position))
					}
					g.places[here].next = append(g.places[here].next, len(g.places))
					g.places = append(g.places, taken)
				}
			}
		}
	}
	all := region(slices.Repeat([]bool{true}, len(g.places)))
	won := g.winning(all.without(g.forced(all, make(region, len(all)), false))) // the prover loses where there is no edge
	return slices.ContainsFunc(a.starts, func(start []int) bool {
		return !slices.ContainsFunc(start, func(state int) bool { return !won[state*size] })
	})
}

// forced returns the part of an arena from which a player can force a play into the target, or to a place
// where the other has no move.
func (g game) forced(arena, target region, prover bool) region {
	reached := slices.Clone(target)
	for grew := true; grew; {
		grew = false
		for i, p := range g.places {
			if !arena[i] || reached[i] {
				continue
			}
			if p.provers == prover {
				reached[i] = slices.ContainsFunc(p.next, func(next int) bool { return reached[next] })
			} else {
				reached[i] = !slices.ContainsFunc(p.next, func(next int) bool { return arena[next] && !reached[next] })
			}
			grew = grew || reached[i]
		}
	}
	return reached
}

// winning returns where the prover wins, in an arena in which each place has a move (McNaughton 1993). The
// player who would win if all marks recurred wins everywhere, unless the other can win while avoiding one.
func (g game) winning(arena region) region {
	var marks automata.Marks
	for i, p := range g.places {
		if arena[i] {
			marks.AddAll(p.marks)
		}
	}
	favoured := g.acceptance.Accepts(marks)
	for mark := range marks.All() {
		marked := make(region, len(arena))
		for i, p := range g.places {
			marked[i] = arena[i] && p.marks.Has(mark)
		}
		avoiding := arena.without(g.forced(arena, marked, favoured))
		upset := g.winning(avoiding)
		if favoured {
			upset = avoiding.without(upset)
		}
		if slices.Contains(upset, true) {
			rest := arena.without(g.forced(arena, upset, !favoured))
			if favoured {
				return g.winning(rest)
			}
			return arena.without(rest.without(g.winning(rest)))
		}
	}
	if favoured {
		return arena
	}
	return make(region, len(arena))
}
