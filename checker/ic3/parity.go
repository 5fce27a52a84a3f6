package ic3

import (
	"math/bits"
	"slices"

	"github.com/omeganet/omeganet/checker/circuit/aig"
	"github.com/omeganet/omeganet/checker/sat"
)

const (
	// maxParityTerms is the most latches in a parity that is worth a proof. Longer ones are mostly
	// accidents of sampling, and hard for the solver.
	maxParityTerms = 12
	// aftermath is how many random steps follow a counterexample, to break more parities with it.
	aftermath = 16
)

// parity lists latches, in order, of which an even number are claimed to be true at every time.
type parity []int32

// parities is a basis of the claims that no state has broken yet.
type parities []parity

// latchSet has a bit for each latch. Sums of claims are dense until the last pivots cancel most of them.
type latchSet []uint64

func (s latchSet) assign(claim parity) {
	clear(s)
	for _, latch := range claim {
		s[latch/64] |= 1 << (latch % 64)
	}
}

func (s latchSet) claim() (claim parity) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			claim = append(claim, int32(64*i+bits.TrailingZeros64(word)))
		}
	}
	return claim
}

// keep narrows the claims to the sums of them that hold in 64 states, by Gaussian elimination.
func (claims *parities) keep(work *meter, state []uint64) {
	var pivots [64]struct {
		sum    latchSet
		broken uint64
	}
	kept, terms, sum := (*claims)[:0], 0, make(latchSet, (len(state)+63)/64)
	for _, claim := range *claims {
		var broken uint64
		for _, latch := range claim {
			broken ^= state[latch]
		}
		if terms += len(claim); broken == 0 {
			kept = append(kept, claim)
			continue
		}
		for sum.assign(claim); broken != 0; terms += len(sum) {
			pivot := &pivots[bits.TrailingZeros64(broken)]
			if pivot.broken == 0 {
				pivot.sum, pivot.broken = slices.Clone(sum), broken
				break
			}
			for i, word := range pivot.sum {
				sum[i] ^= word
			}
			broken ^= pivot.broken
		}
		if broken == 0 {
			kept = append(kept, sum.claim())
		}
	}
	*claims = kept
	work.spend(terms / 16)
}

func (claims parities) has(claim parity) bool {
	return slices.ContainsFunc(claims, func(other parity) bool { return slices.Equal(other, claim) })
}

// short returns the claims that are worth a proof. No other is ever assumed.
func (claims parities) short() parities {
	return slices.DeleteFunc(slices.Clone(claims), func(claim parity) bool { return len(claim) > maxParityTerms })
}

// odd returns, for each short claim, whether a state breaks it.
func (claims parities) odd(g *aig.Graph, state []aig.Lit) (odd []aig.Lit) {
	for _, claim := range claims.short() {
		sum := aig.False
		for _, latch := range claim {
			sum = g.Xor(sum, state[latch])
		}
		odd = append(odd, sum)
	}
	return odd
}

// safeByParities reports whether it could prove the model safe from linear relations among its latches,
// modulo 2. They tie a cell to the cases into which another design splits it. The induction is over two
// steps, since the first is what shows that the cases exclude each other.
func safeByParities(work *meter, m *model, runs sample) bool {
	claims := make(parities, len(m.latches))
	for latch := range claims {
		claims[latch] = parity{int32(latch)}
	}
	for _, state := range runs.states {
		if claims.keep(work, state); len(claims) == 0 || work.err() != nil {
			return false
		}
	}
	// Every claim holds at the start, where all latches are false. The base shows that they hold a step
	// later, and the other window that they hold after any two states in which they do.
	base, step := newWindow(m, false), newWindow(m, true)
	for _, w := range []*window{base, step} {
		for {
			result := w.breaks(work, m, claims)
			if result == sat.Unsatisfiable {
				break
			}
			if result == sat.Unfinished || !claims.learn(work, m, w.lastState()) {
				return false
			}
		}
	}
	// The claims of the base may have been others, of which these are sums.
	return base.breaks(work, m, claims) == sat.Unsatisfiable
}

// learn drops the claims that fail in a state or on random runs from it. It reports whether those runs are good.
func (claims *parities) learn(work *meter, m *model, state []uint64) bool {
	runs := m.simulateFrom(work, state, nil, aftermath)
	for _, state := range runs.states {
		claims.keep(work, state)
	}
	return runs.badTrace() == nil
}

// window is one step from the start, or two from any state.
type window struct {
	graph  *aig.Graph
	solver *sat.Solver
	states [][]aig.Lit
	bad    aig.Lit // in the last step
	// local says to try each claim on its neighbourhood first. That needs two steps, and stops once it proves nothing.
	local bool
	// doubtful has the claims that were not proved so. While one of them breaks, the others need no new proof.
	doubtful parities
}

func newWindow(m *model, anywhere bool) *window {
	w, steps := &window{graph: aig.New(), states: [][]aig.Lit{make([]aig.Lit, len(m.latches))}, local: anywhere}, 1
	if w.solver = sat.New(w.graph); anywhere {
		w.states[0], steps = w.graph.Vars(len(m.latches)), 2
	}
	for t := range steps {
		next, watched := m.step(w.graph, w.states[t], w.graph.Vars(len(m.inputs)))
		w.states, w.bad = append(w.states, next), watched[0]
	}
	return w
}

// breaks asks whether the last step can be bad or break a claim, if all states before it respect them.
// A model that is bad there leaves nothing to learn, and gives Unfinished.
func (w *window) breaks(work *meter, m *model, claims parities) sat.Result {
	last, premise := len(w.states)-1, w.solver.NewGuard()
	defer w.solver.Retire(premise)
	for _, state := range w.states[:last] {
		for _, odd := range claims.odd(w.graph, state) {
			w.solver.Add(premise, odd.Not())
		}
	}
	if work.solve(w.solver, w.graph.Len(), premise.Lit(), w.bad) != sat.Unsatisfiable {
		return sat.Unfinished
	}
	breaksOneOf := func(asked parities) sat.Result {
		for odd := range slices.Chunk(asked.odd(w.graph, w.states[last]), 8) {
			if result := work.solve(w.solver, w.graph.Len()/8, premise.Lit(), w.graph.Any(odd...)); result != sat.Unsatisfiable {
				return result
			}
		}
		return sat.Unsatisfiable
	}
	if claims = claims.short(); !w.local {
		return breaksOneOf(claims)
	}
	w.doubtful = slices.DeleteFunc(w.doubtful, func(claim parity) bool { return !claims.has(claim) })
	if result := breaksOneOf(w.doubtful); result != sat.Unsatisfiable {
		return result
	}
	w.doubtful = claims.unproved(work, m)
	w.local = len(w.doubtful) < len(claims)
	return breaksOneOf(w.doubtful)
}

// lastState returns the last state of the solver's model, in every lane.
func (w *window) lastState() []uint64 {
	values := make(aig.Lanes, w.graph.Len())
	for node := 1; node < len(values); node++ {
		values[node] = everyLane(w.solver.Value(aig.NodeLit(node)))
	}
	w.graph.Simulate(values)
	return mapped(w.states[len(w.states)-1], values.Of)
}
