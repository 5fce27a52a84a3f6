package unroll

import (
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/circuit"
	"github.com/omeganet/omeganet/checker/circuit/aig"
	"github.com/omeganet/omeganet/checker/query"
)

// circuitOf returns the circuit of a side, or nil if it has none at that refinement.
func circuitOf(side query.Side, refinement int) *circuit.System {
	if source, ok := side.Model.(circuit.Source); ok {
		if system, err := source.Circuit(refinement); err == nil && system.Acceptance != nil {
			return system
		}
	}
	return nil
}

// pace is how many steps a system is given for each letter.
func pace(system *circuit.System) int {
	if system.Frame.Reads == aig.True {
		return 1
	}
	return 2
}

// shape is the lengths of a lasso, and the width of its letters.
type shape struct{ width, prefix, cycle int }

func (s shape) size() int { return s.prefix + s.cycle }
func (s shape) bits() int { return s.width * s.size() }

// lasso returns the lasso of this shape whose letters, laid end to end, have these bits.
func (s shape) lasso(bit func(i int) bool) automata.Lasso {
	bits, word := automata.MakeBits(s.bits(), bit), make(automata.Word, s.size())
	for t := range word {
		word[t] = bits[t*s.width:][:s.width]
	}
	return automata.Lasso{Prefix: word[:s.prefix:s.prefix], Cycle: word[s.prefix:]}
}

// stream is a lasso whose bits are literals of a graph.
type stream struct {
	shape
	graph *aig.Graph
	lits  []aig.Lit
}

// newStream returns a stream in a new graph that begins with the fixed letters and is otherwise free.
func newStream(s shape, fixed automata.Word) stream {
	g, lits := aig.New(), make([]aig.Lit, 0, s.bits())
	for _, letter := range fixed {
		for input := range s.width {
			lits = append(lits, aig.Constant(letter.Has(input)))
		}
	}
	return stream{s, g, append(lits, g.Vars(s.bits()-len(lits))...)}
}

// fixedStream returns one lasso as a stream of constants.
func fixedStream(width int, lasso automata.Lasso) stream {
	return newStream(shape{width, len(lasso.Prefix), len(lasso.Cycle)}, slices.Concat(lasso.Prefix, lasso.Cycle))
}

func (s stream) letters(from, to int) []aig.Lit { return s.lits[from*s.width : to*s.width] }

// solution reads the lasso off a model.
func (s stream) solution(value func(aig.Lit) bool) automata.Lasso {
	return s.lasso(func(i int) bool { return value(s.lits[i]) })
}

// inLane reads the lasso off one lane of a simulation.
func (s stream) inLane(values aig.Lanes, lane int) automata.Lasso {
	return s.solution(func(lit aig.Lit) bool { return values.Of(lit)>>lane&1 == 1 })
}

// shortest returns whether no smaller lasso spells the same stream.
func (s stream) shortest() aig.Lit {
	g, size, shortest := s.graph, s.size(), aig.True
	if s.prefix > 0 {
		shortest = g.Equal(s.letters(s.prefix-1, s.prefix), s.letters(size-1, size)).Not()
	}
	for period := 1; period < s.cycle; period++ {
		if s.cycle%period == 0 {
			shortest = g.And(shortest, g.Equal(s.letters(s.prefix, size-period), s.letters(s.prefix+period, size)).Not())
		}
	}
	return shortest
}

// run is a system unrolled over a stream. It has one more state and place than it has frames.
type run struct {
	stream
	system *circuit.System
	wires  []int
	states [][]aig.Lit
	// places has, for each time, a literal for each position of the lasso: the input head is there.
	// For a system that always reads they are constants, and cost no gates.
	places [][]aig.Lit
	frames []circuit.Frame
}

func (s stream) begin(system *circuit.System, wires []int) *run {
	place := make([]aig.Lit, s.size())
	place[0] = aig.True
	return &run{stream: s, system: system, wires: wires, states: [][]aig.Lit{system.Start}, places: [][]aig.Lit{place}}
}

func (r *run) step() {
	g, now := r.graph, len(r.frames)
	letter, place := make([]aig.Lit, len(r.wires)), r.places[now]
	for position, here := range place {
		for input := 0; here != aig.False && input < len(letter); input++ {
			letter[input] = g.Or(letter[input], g.And(here, r.lits[position*r.width+r.wires[input]]))
		}
	}
	frame := r.system.Step(g, r.states[now], letter)
	next := slices.Concat([]aig.Lit{aig.False}, place[:len(place)-1])
	next[r.prefix] = g.Or(next[r.prefix], place[len(place)-1])
	for position := range next {
		next[position] = g.Ite(frame.Reads, next[position], place[position])
	}
	r.frames, r.states, r.places = append(r.frames, frame), append(r.states, frame.Next), append(r.places, next)
}
