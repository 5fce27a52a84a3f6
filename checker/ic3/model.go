package ic3

import (
	"math/rand/v2"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/circuit/aig"
)

// stepper builds one step in any graph.
type stepper func(g *aig.Graph, state, inputs []aig.Lit) (next, watched []aig.Lit)

// model is a circuit whose latches all start false. The first inputs are the letter; the others are
// free choices. A model that watches one literal, called bad, is safe if no run ever makes it true.
type model struct {
	// step may simplify further than a copy of the graph would.
	step stepper
	// graph holds one step. Its first variables are the inputs and then the latches.
	graph                          *aig.Graph
	inputs, latches, next, watched []aig.Lit
}

func newModel(inputs, latches int, step stepper) *model {
	m := &model{step: step, graph: aig.New()}
	m.inputs, m.latches = m.graph.Vars(inputs), m.graph.Vars(latches)
	m.next, m.watched = step(m.graph, m.latches, m.inputs)
	return m
}

func (m *model) bad() aig.Lit { return m.watched[0] }

// index returns the number of the latch in a literal, which is out of range for any other node.
func (m *model) index(lit aig.Lit) int { return lit.Node() - 1 - len(m.inputs) }

func (m *model) isLatch(lit aig.Lit) bool { return uint(m.index(lit)) < uint(len(m.latches)) }

// after returns the literal that says that a latch's literal holds after the step.
func (m *model) after(lit aig.Lit) aig.Lit { return m.next[m.index(lit)].NotIf(lit.Negated()) }

// copyStep is a stepper that copies the graph.
func (m *model) copyStep(g *aig.Graph, state, inputs []aig.Lit) (next, watched []aig.Lit) {
	image := g.Copy(m.graph, slices.Concat(m.inputs, m.latches), slices.Concat(inputs, state), slices.Concat(m.next, m.watched)...)
	return mapped(m.next, image.Of), mapped(m.watched, image.Of)
}

func mapped[From, To any](values []From, change func(From) To) []To {
	changed := make([]To, len(values))
	for i, value := range values {
		changed[i] = change(value)
	}
	return changed
}

// moment is what a monitor sees in one step.
type moment struct{ state, watched, ownLatches, ownInputs []aig.Lit }

// watching returns the model together with a monitor, which has inputs and latches of its own and says what is bad.
func (m *model) watching(inputs, latches int, monitor func(g *aig.Graph, now moment) (next []aig.Lit, bad aig.Lit)) *model {
	return newModel(len(m.inputs)+inputs, len(m.latches)+latches, func(g *aig.Graph, state, inputs []aig.Lit) ([]aig.Lit, []aig.Lit) {
		next, watched := m.step(g, state[:len(m.latches)], inputs[:len(m.inputs)])
		more, bad := monitor(g, moment{state[:len(m.latches)], watched, state[len(m.latches):], inputs[len(m.inputs):]})
		return slices.Concat(next, more), []aig.Lit{bad}
	})
}

// readers lists, for each node, the gates that read it and the latches whose next value it is.
func (m *model) readers() [][]int {
	readers := make([][]int, m.graph.Len())
	read := func(source aig.Lit, reader int) { readers[source.Node()] = append(readers[source.Node()], reader) }
	for node := range readers {
		if left, right, isGate := m.graph.Gate(node); isGate {
			read(left, node)
			read(right, node)
		} else if own := aig.NodeLit(node); m.isLatch(own) {
			read(m.after(own), node)
		}
	}
	return readers
}

// relevant drops the latches that can never influence what is watched.
func (m *model) relevant() *model {
	needed, pending := make([]bool, m.graph.Len()), slices.Clone(m.watched)
	for len(pending) > 0 {
		lit := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; needed[lit.Node()] {
			continue
		}
		needed[lit.Node()] = true
		if left, right, isGate := m.graph.Gate(lit.Node()); isGate {
			pending = append(pending, left, right)
		} else if m.isLatch(lit) {
			pending = append(pending, m.after(lit))
		}
	}
	var kept []int
	for i, latch := range m.latches {
		if needed[latch.Node()] {
			kept = append(kept, i)
		}
	}
	if len(kept) == len(m.latches) {
		return m
	}
	return m.keeping(kept)
}

// keeping returns the model with only these latches, in this order. The others read as false.
func (m *model) keeping(kept []int) *model {
	return newModel(len(m.inputs), len(kept), func(g *aig.Graph, state, inputs []aig.Lit) ([]aig.Lit, []aig.Lit) {
		whole := make([]aig.Lit, len(m.latches))
		for i, latch := range kept {
			whole[latch] = state[i]
		}
		next, watched := m.step(g, whole, inputs)
		return mapped(kept, func(latch int) aig.Lit { return next[latch] }), watched
	})
}

// compact returns the model without unused gates, and with a step that only copies.
func (m *model) compact() *model {
	compact := newModel(len(m.inputs), len(m.latches), m.copyStep)
	compact.step = compact.copyStep
	return compact
}

// trace is the values of the inputs in each step of a run from the start.
type trace []automata.Bits

func valuesOf(variables []aig.Lit, value func(aig.Lit) bool) automata.Bits {
	return automata.MakeBits(len(variables), func(i int) bool { return value(variables[i]) })
}

// word returns the letters without the free choices.
func (t trace) word(width int) automata.Word {
	return mapped(t, func(inputs automata.Bits) automata.Letter { return inputs[:width] })
}

// everyLane returns a word whose bits all have that value.
func everyLane(value bool) uint64 {
	if value {
		return ^uint64(0)
	}
	return 0
}

// sample holds 64 runs, one in each bit. Its rows are times.
type sample struct{ inputs, states, watched [][]uint64 }

// simulate follows a trace from the start in every run, and goes on with random inputs.
func (m *model) simulate(work *meter, prefix trace) sample {
	const leastSteps, frugalSteps, mostSteps, nodeSteps = 64, 192, 384, 1 << 23
	steps := min(max(nodeSteps/m.graph.Len(), leastSteps), mostSteps)
	if work.frugal {
		steps = min(steps, frugalSteps)
	}
	return m.simulateFrom(work, make([]uint64, len(m.latches)), prefix, steps)
}

// simulateFrom takes that many random steps after the prefix. Half of the runs lean to 0 or to 1, by
// degrees, since fair coins seldom fire a cell that waits for many inputs at once.
func (m *model) simulateFrom(work *meter, state []uint64, prefix trace, steps int) sample {
	var runs sample
	random := rand.New(rand.NewPCG(1, uint64(len(prefix))))
	values := make(aig.Lanes, m.graph.Len())
	for t := range len(prefix) + steps {
		if t > 0 && work.ctx.Err() != nil {
			break
		}
		for i, input := range m.inputs {
			lanes := random.Uint64()
			for _, leaning := range [...]uint64{0xFFFF_FFFF, 0x0FFF_0FFF, 0x00FF_00FF, 0x00FF_00FF, 0x000F_000F, 0x000F_000F} {
				lanes &= random.Uint64() | ^leaning
			}
			if lanes ^= 0xFFFF; t < len(prefix) {
				lanes = everyLane(prefix[t].Has(i))
			}
			values.Set(input, lanes)
		}
		for i, latch := range m.latches {
			values.Set(latch, state[i])
		}
		m.graph.Simulate(values)
		runs.inputs, runs.watched = append(runs.inputs, mapped(m.inputs, values.Of)), append(runs.watched, mapped(m.watched, values.Of))
		runs.states, state = append(runs.states, state), mapped(m.next, values.Of)
		work.spend(m.graph.Len() / 32)
	}
	return runs
}

// evaluate returns the value of every node, in all lanes, given those of the inputs and latches.
func (m *model) evaluate(value func(aig.Lit) bool) aig.Lanes {
	values := make(aig.Lanes, m.graph.Len())
	for node := 1; node <= len(m.inputs)+len(m.latches); node++ {
		values[node] = everyLane(value(aig.NodeLit(node)))
	}
	m.graph.Simulate(values)
	return values
}
