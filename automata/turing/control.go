package turing

import (
	"context"
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// Control returns the machine's states as a deterministic automaton that reads, in binary, the number of
// each rule taken. A number past the last rule is a halt, unless the last rule always fits. The machine
// accepts a stream just if this automaton accepts the rules of its run.
func (m *Machine) Control(ctx context.Context) (*automata.Automaton, error) {
	width := 0
	for _, state := range m.States {
		width = max(width, bits.Len(uint(len(state.Rules))))
	}
	e := automata.NewExplorer[int](ctx, make([]string, width), m.Accept.Acceptance, math.MaxInt)
	reach := func(state int) int32 {
		return e.Reach(binary.AppendUvarint(nil, uint64(state)), func() int { return state })
	}
	e.Start = []int32{reach(m.Start)}
	marks := m.Accept.StateMarks(len(m.States))
	return e.Run(func(state int) error {
		rest := bdd.True
		for number, rule := range m.States[state].Rules {
			label := rest
			if !rule.alwaysFits() {
				label = e.Letters.And(rest, automata.Minterm(automata.NthLetter(width, uint64(number))).Diagram(e.Letters))
			}
			if label != bdd.False {
				e.AddEdge(label, reach(rule.Goto), e.MarkSet(marks[state]))
			}
			rest = e.Letters.Without(rest, label)
		}
		return nil
	})
}
