package ic3

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/circuit/aig"
	"github.com/omeganet/omeganet/checker/sat"
)

// reached is a set of states that are known to be reachable. Each row holds 64 of them, as a word for each latch.
type reached struct {
	model *model
	rows  [][]uint64
	known map[string]bool
	key   []byte
}

// add puts the state in one lane into the set. A new row is filled with copies of it.
func (r *reached) add(states []uint64, lane int) {
	r.key = r.key[:0]
	for latches := range slices.Chunk(states, 64) {
		var packed uint64
		for _, lanes := range latches {
			packed = packed<<1 | lanes>>(lane&63)&1
		}
		r.key = binary.LittleEndian.AppendUint64(r.key, packed)
	}
	if r.known[string(r.key)] {
		return
	}
	free := ^uint64(0) << (len(r.known) % 64)
	if len(r.known)%64 == 0 {
		r.rows = append(r.rows, make([]uint64, len(states)))
	}
	r.known[string(r.key)] = true
	row := r.rows[len(r.rows)-1]
	for i := range row {
		row[i] = row[i]&^free | -(states[i]>>lane&1)&free
	}
}

func (r *reached) satisfying(row int, lit aig.Lit) uint64 {
	return r.rows[row][r.model.index(lit)] ^ everyLane(lit.Negated())
}

// separate returns a few literals of a cube that together hold in no known state. It takes the one that
// rules out most, again and again. If the whole cube holds in a known state, it returns that instead.
func (r *reached) separate(work *meter, c cube) (few cube, inside automata.Bits, separable bool) {
	left, rows := make([]uint64, len(r.rows)), make([]int, len(r.rows))
	for row := range rows {
		left[row], rows[row] = ^uint64(0), row
	}
	for least := 64 * len(rows); len(rows) > 0; {
		work.spend(len(c) * len(rows) / 32)
		best := aig.False
		for _, lit := range c {
			count := 0
			for _, row := range rows {
				count += bits.OnesCount64(left[row] & r.satisfying(row, lit))
			}
			if count < least {
				best, least = lit, count
			}
		}
		if best == aig.False {
			return nil, inLane(r.rows[rows[0]], bits.TrailingZeros64(left[rows[0]])), false
		}
		few = append(few, best)
		rows = slices.DeleteFunc(rows, func(row int) bool {
			left[row] &= r.satisfying(row, best)
			return left[row] == 0
		})
	}
	slices.Sort(few)
	return few, "", true
}

// guessInvariant learns an invariant from simulated states. Whenever a state outside the cubes is bad or
// steps into one, it excludes a wide cube around it that has no known state; if there is none, the step
// reaches a new state, and the cubes that have it go. Where simulation has seen most of what can happen,
// this takes a few calls for each clause, while IC3 needs a frame for each step of a counter.
func guessInvariant(work *meter, m *model, runs sample) (cubes []cube, found bool) {
	states := &reached{model: m, known: map[string]bool{}}
	for _, state := range runs.states {
		for lane := 0; lane < 64 && work.err() == nil; lane++ {
			states.add(state, lane)
			work.spend(1 + len(state)/32)
		}
	}
	for work.err() == nil {
		m := m.compact() // guards add variables to the graph
		solver := sat.New(m.graph)
		invariant, nodes, refuted := solver.NewGuard(), m.graph.Len(), false
		for _, excluded := range cubes {
			solver.Add(invariant, mapped(excluded, aig.Lit.Not)...)
		}
		work.spend(10 * (nodes + len(cubes)))
		// Adding a cube only strengthens the premise, so those before target stay closed.
		for target := -1; !refuted; {
			if target == len(cubes) {
				return cubes, true
			}
			escape := []aig.Lit{m.bad()}
			if target >= 0 {
				escape = mapped(cubes[target], m.after)
			}
			switch work.solve(solver, nodes, append([]aig.Lit{invariant.Lit()}, escape...)...) {
			case sat.Unfinished:
				return nil, false
			case sat.Unsatisfiable:
				target++
				continue
			}
			few, inside, separable := states.separate(work, m.lift(m.evaluate(solver.Value), escape))
			if separable {
				cubes = append(cubes, few)
				solver.Add(invariant, mapped(few, aig.Lit.Not)...)
				continue
			}
			if target < 0 {
				return nil, false
			}
			values := m.evaluate(func(variable aig.Lit) bool {
				if m.isLatch(variable) {
					return inside.Has(m.index(variable))
				}
				return solver.Value(variable)
			})
			states.add(mapped(m.next, values.Of), 0)
			cubes, refuted = slices.DeleteFunc(cubes, func(c cube) bool {
				return !slices.ContainsFunc(c, func(lit aig.Lit) bool { return values.Of(m.after(lit)) == 0 })
			}), true
		}
	}
	return nil, false
}
