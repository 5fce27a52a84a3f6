package randmodel

import (
	"context"
	"math"
	"strconv"

	"github.com/omeganet/omeganet/automata"
)

// Layered draws a small nondeterministic automaton with any acceptance, Büchi and co-Büchi often. Its
// states lie in layers that runs pass through in order, and some layers are deterministic inside, so
// it has the several sorts of component that Automaton seldom draws.
func Layered(r Source, inputs int) *automata.Automaton {
	acceptance := Acceptance(r, Between(r, 1, 4))
	if OneIn(r, 2) {
		acceptance = automata.Acceptance{Sets: 1, Formula: automata.Literal(0, !OneIn(r, 4))}
	}
	layers := Between(r, 1, 3)
	width := Between(r, 1, 7-layers)
	deterministic := Marks(r, layers)
	e := automata.NewExplorer[int](context.Background(), Names("u", inputs), acceptance, math.MaxInt)
	draw := func(layer int) int32 {
		state := layer*width + r.IntN(width)
		return e.Reach([]byte(strconv.Itoa(state)), func() int { return state })
	}
	e.Start = []int32{draw(0)}
	if other := draw(r.IntN(layers) * r.IntN(2)); other != e.Start[0] {
		e.Start = append(e.Start, other)
	}
	a, _ := e.Run(func(state int) error { // nothing limits it
		layer := state / width
		for _, letter := range automata.Alphabet(inputs) {
			add := func(layer int) {
				marks := Marks(r, acceptance.Sets).Minus(Marks(r, acceptance.Sets*r.IntN(2)))
				e.AddEdge(automata.Minterm(letter).Diagram(e.Letters), draw(layer), e.MarkSet(marks))
			}
			edges := []int{1, 1, 1, 2, 0, 2}[r.IntN(6)]
			if deterministic.Has(layer) {
				edges = min(edges, 1)
			}
			for range edges {
				add(layer)
			}
			if layer+1 < layers && OneIn(r, 3) {
				add(Between(r, layer+1, layers-1))
			}
		}
		return nil
	})
	return a
}
