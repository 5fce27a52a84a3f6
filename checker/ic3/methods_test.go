package ic3

import (
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/circuit/aig"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// randomModel is bad in one cube of states. One in three has no feedback.
func randomModel(r randmodel.Source) *model {
	inputs, latches, forgetful := r.IntN(3), randmodel.Between(r, 1, 9), randmodel.OneIn(r, 3)
	var updates, bad []automata.Formula
	for i := range latches {
		readable := inputs + latches
		if forgetful {
			readable = max(inputs+i, 1)
		}
		updates = append(updates, automata.Xor(randmodel.Formula(r, readable, 2), randmodel.Formula(r, readable, 1)))
		if !randmodel.OneIn(r, 3) {
			bad = append(bad, automata.Literal(r.IntN(inputs+latches), !randmodel.OneIn(r, 3)))
		}
	}
	return newModel(inputs, latches, func(g *aig.Graph, state, inputs []aig.Lit) (next, watched []aig.Lit) {
		build := func(f automata.Formula) aig.Lit { return g.Formula(f, slices.Concat(inputs, state)) }
		return mapped(updates, build), []aig.Lit{build(automata.And(bad...))}
	}).compact()
}

func (m *model) take(state, inputs automata.Bits) (next automata.Bits, bad bool) {
	values := m.evaluate(func(variable aig.Lit) bool { return (inputs + state).Has(variable.Node() - 1) })
	return inLane(mapped(m.next, values.Of), 0), values.Of(m.bad()) != 0
}

func (m *model) safeByListing() bool {
	states := []automata.Bits{automata.NthLetter(len(m.latches), 0)}
	for i := 0; i < len(states); i++ {
		for _, inputs := range automata.Alphabet(len(m.inputs)) {
			next, bad := m.take(states[i], inputs)
			if bad {
				return false
			}
			if !slices.Contains(states, next) {
				states = append(states, next)
			}
		}
	}
	return true
}

func (m *model) endsBadly(steps trace) (bad bool) {
	state := automata.NthLetter(len(m.latches), 0)
	for _, inputs := range steps {
		state, bad = m.take(state, inputs)
	}
	return bad
}

// Simulation settles most small models, so each method is asked on its own, and sees only the start.
func TestEachMethodAgreesWithListing(t *testing.T) {
	answers := map[bool]int{}
	rapid.Check(t, func(t *rapid.T) {
		m := randomModel(modeltest.Source(t))
		safe, work := m.safeByListing(), newMeter(t.Context(), endless)
		answers[safe]++
		wrong := func(result verdict) bool { return result.safe != safe || !safe && !m.endsBadly(result.trace) }
		if result, err := newFrames(work, m).run(); err != nil || wrong(result) {
			t.Errorf("IC3: got %+v, %v", result, err)
		}
		if result, err := kInduction(work.share(second/100), m); !errors.Is(err, errSpent) && wrong(result) {
			t.Errorf("k-induction: got %+v, %v", result, err)
		}
		if safeByDiagrams(work, m) != safe {
			t.Errorf("diagrams: want %v", safe)
		}
		if safeByParities(work, m, sample{}) && !safe {
			t.Errorf("parities prove a model that is not safe")
		}
		cubes, found := guessInvariant(work, m, sample{states: [][]uint64{make([]uint64, len(m.latches))}})
		if _, err := certify(work, m, cubes, ""); found != safe || (err == nil) != safe {
			t.Errorf("guessing: got %v, %v, %v", cubes, found, err)
		}
		whole, cut, err := m.merged(work)
		if err != nil || whole.safeByListing() != safe || cut != nil && cut.safeByListing() && !safe {
			t.Errorf("merging changed the answer: %v", err)
		}
	})
	if len(answers) < 2 {
		t.Errorf("a method with one answer would pass: %v", answers)
	}
}

func TestRetimingKeepsWhatIsWatched(t *testing.T) {
	moved := 0
	rapid.Check(t, func(t *rapid.T) {
		m := randomModel(modeltest.Source(t))
		m = newModel(len(m.inputs), len(m.latches), func(g *aig.Graph, state, inputs []aig.Lit) (next, watched []aig.Lit) {
			next, _ = m.step(g, state, inputs)
			return next, slices.Concat(state, next)
		})
		if early := m.retimed(); early != nil {
			moved++
			work := newMeter(t.Context(), endless)
			if !slices.EqualFunc(m.simulate(work, nil).watched, early.simulate(work, nil).watched, slices.Equal) {
				t.Error("the runs differ")
			}
		}
	})
	if moved == 0 {
		t.Error("no latch ever moved")
	}
}

// scrambled is a step of latches that each read two others and an input.
func scrambled(g *aig.Graph, state, inputs []aig.Lit) (next []aig.Lit) {
	for i := range state {
		next = append(next, g.Xor(g.Or(state[(i+1)%len(state)], state[(7*i+3)%len(state)]), inputs[i%len(inputs)]))
	}
	return next
}

func TestMergingSeesThroughMovedDelays(t *testing.T) {
	const inputs, size = 4, 40
	m := newModel(inputs, 2*size+inputs+1, func(g *aig.Graph, state, letter []aig.Lit) (next, watched []aig.Lit) {
		late, early, lateLetter, lateOutput := state[:size], state[size:2*size], state[2*size:][:inputs], state[2*size+inputs]
		return slices.Concat(scrambled(g, late, lateLetter), scrambled(g, early, letter), letter, early[:1]), []aig.Lit{g.Xor(late[0], lateOutput)}
	})
	if whole, _, err := m.merged(newMeter(t.Context(), endless)); err != nil || whole.bad() != aig.False {
		t.Errorf("got %+v, %v", whole, err)
	}
}

func TestParitiesTieALatchToItsCases(t *testing.T) {
	const inputs, size = 24, 40
	for _, faulty := range []bool{false, true} {
		m := newModel(inputs, 3*size, func(g *aig.Graph, state, letter []aig.Lit) (next, watched []aig.Lit) {
			joined := make([]aig.Lit, size)
			for i := range joined {
				joined[i] = g.Or(state[size+2*i], state[size+2*i+1])
			}
			next = scrambled(g, state[:size], letter)
			for i, value := range scrambled(g, joined, letter) {
				if faulty && i == 5 { // on one letter, which simulation does not draw
					value = g.Xor(value, g.And(g.All(letter[:inputs/2]...), g.Any(letter[inputs/2:]...).Not()))
				}
				next = append(next, g.And(value, letter[(i+1)%inputs]), g.And(value, letter[(i+1)%inputs].Not()))
			}
			return next, []aig.Lit{g.Xor(state[0], joined[0])}
		}).compact()
		work := newMeter(t.Context(), endless)
		if safeByParities(work, m, m.simulate(work, nil)) == faulty {
			t.Errorf("the answer is wrong when faulty is %v", faulty)
		}
	}
}

// keptByListing reports whether a claim holds after each state that follows another and respects all claims.
func (m *model) keptByListing(claims parities, claim parity) bool {
	successors := func(state automata.Bits) []automata.Bits {
		return mapped(automata.Alphabet(len(m.inputs)), func(inputs automata.Bits) automata.Bits {
			next, _ := m.take(state, inputs)
			return next
		})
	}
	breaks := func(state automata.Bits, claim parity) (odd bool) {
		for _, latch := range claim {
			odd = odd != state.Has(int(latch))
		}
		return odd
	}
	for _, first := range automata.Alphabet(len(m.latches)) {
		for _, second := range successors(first) {
			if !slices.ContainsFunc(claims, func(p parity) bool { return breaks(second, p) }) &&
				slices.ContainsFunc(successors(second), func(third automata.Bits) bool { return breaks(third, claim) }) {
				return false
			}
		}
	}
	return true
}

func TestLocalProofsAgreeWithListing(t *testing.T) {
	proved, left := 0, 0
	for seed := range uint64(1000) {
		r := randmodel.Seeded(seed)
		m, claims := randomModel(r), make(parities, randmodel.Between(r, 1, 3))
		for i := range claims {
			for latch := range int32(len(m.latches)) {
				if randmodel.OneIn(r, 2) {
					claims[i] = append(claims[i], latch)
				}
			}
		}
		rest := claims.unproved(newMeter(t.Context(), endless), m)
		for _, claim := range claims {
			if rest.has(claim) {
				left++
			} else if proved += min(len(claim), 1); !m.keptByListing(claims, claim) {
				t.Fatalf("seed %d: %v does not follow from %v", seed, claim, claims)
			}
		}
	}
	if proved < 100 || left < 100 {
		t.Errorf("%d claims were proved and %d left", proved, left)
	}
}

func TestMergingPartsLatchesThatSimulationCannot(t *testing.T) {
	m := newModel(64, 2, func(g *aig.Graph, state, inputs []aig.Lit) (next, watched []aig.Lit) {
		rare := g.And(g.All(inputs[:32]...), g.Any(inputs[32:]...).Not())
		return []aig.Lit{rare, state[0]}, []aig.Lit{state[1]}
	})
	if whole, _, err := m.merged(newMeter(t.Context(), endless)); err != nil || len(whole.latches) != 2 {
		t.Errorf("got %+v, %v", whole, err)
	}
}

func TestEachConditionOfAnInvariantIsChecked(t *testing.T) {
	// The first latch stays false, the second follows it, and is bad.
	m := newModel(0, 2, func(_ *aig.Graph, state, _ []aig.Lit) (next, watched []aig.Lit) {
		return []aig.Lit{state[0], state[0]}, state[1:]
	})
	first, last := m.latches[0], m.latches[1]
	for name, cubes := range map[string][]cube{
		"right": {{first}, {last}}, "has bad": {{first}}, "not closed": {{last}}, "lacks the start": {{first}, {first.Not()}},
	} {
		if result, err := certify(newMeter(t.Context(), endless), m, cubes, ""); result.safe != (name == "right") {
			t.Errorf("%s: got %+v, %v", name, result, err)
		}
	}
}
