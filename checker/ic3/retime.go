package ic3

import (
	"github.com/omeganet/omeganet/checker/circuit/aig"
)

const (
	// mostAhead is the most steps by which a latch is moved forward.
	mostAhead = 24
	// maxRetimed is the most nodes and latches that retiming may build.
	maxRetimed = 1 << 17
)

// retimed returns a model that watches the same values on all inputs, with each latch computed as early
// as the inputs allow and then delayed (Leiserson and Saxe, "Retiming synchronous circuitry", 1991).
// Designs that differ only in where their delays stand then have equal latches. It returns nil if no
// latch can move, or the result would be too large.
func (m *model) retimed() *model {
	leads := m.leads()
	first, furthest := make([]int, len(leads)+1), 0 // latch i, k steps from now, is held by first[i] + k
	for i, lead := range leads {
		first[i+1], furthest = first[i]+lead+1, max(furthest, lead)
	}
	if furthest == 0 || m.graph.Len()+first[len(leads)] > maxRetimed {
		return nil
	}
	// A latch that starts true is held negated. No input can reach it within its lead.
	starts, state := make([]bool, first[len(leads)]), make([]uint64, len(leads))
	for k := 1; k <= furthest; k++ {
		values := m.evaluate(func(variable aig.Lit) bool { return m.isLatch(variable) && state[m.index(variable)] != 0 })
		state = mapped(m.next, values.Of)
		for i, lead := range leads {
			if k <= lead {
				starts[first[i]+k] = state[i] != 0
			}
		}
	}
	tooLarge := false
	early := newModel(len(m.inputs), len(starts), func(g *aig.Graph, state, inputs []aig.Lit) (next, watched []aig.Lit) {
		type future struct{ node, steps int32 }
		known := map[future]aig.Lit{}
		var ahead func(lit aig.Lit, steps int) aig.Lit
		ahead = func(lit aig.Lit, steps int) aig.Lit {
			key := future{int32(lit.Node()), int32(steps)}
			value, found := known[key]
			switch left, right, isGate := m.graph.Gate(lit.Node()); {
			case found || lit.Node() == 0:
				return value.NotIf(lit.Negated())
			case len(known) > maxRetimed:
				tooLarge = true
				return aig.False
			case isGate:
				value = g.And(ahead(left, steps), ahead(right, steps))
			case !m.isLatch(lit):
				value = inputs[lit.Node()-1] // the leads make steps 0 here
			case steps <= leads[m.index(lit)]:
				holder := first[m.index(lit)] + steps
				value = state[holder].NotIf(starts[holder])
			default:
				value = ahead(m.next[m.index(lit)], steps-1)
			}
			known[key] = value
			return value.NotIf(lit.Negated())
		}
		for i, latch := range m.latches {
			for k := range leads[i] + 1 {
				next = append(next, ahead(latch, k+1).NotIf(starts[first[i]+k]))
			}
		}
		return next, mapped(m.watched, func(lit aig.Lit) aig.Lit { return ahead(lit, 0) })
	})
	if tooLarge {
		return nil
	}
	early.step = early.copyStep
	return early.relevant().compact()
}

// leads returns, for each latch, for how many steps its future is fixed whatever the inputs are, because
// every path from them passes that many other latches. It is 0 for one that they do not reach soon.
func (m *model) leads() []int {
	readers, leads := m.readers(), make([]int, len(m.latches))
	seen, pending := make([]bool, m.graph.Len()), mapped(m.inputs, aig.Lit.Node)
	for lead := 0; lead <= mostAhead; lead++ {
		var latches []int
		for ; len(pending) > 0; pending = pending[1:] {
			for _, reader := range readers[pending[0]] {
				if own := aig.NodeLit(reader); !seen[reader] && m.isLatch(own) {
					leads[m.index(own)], latches = lead, append(latches, reader)
				} else if !seen[reader] {
					pending = append(pending, reader)
				}
				seen[reader] = true
			}
		}
		pending = latches
	}
	return leads
}
