package wagner

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/omeganet/omeganet/automata"
)

// ErrNotPi2 reports a language that no deterministic Büchi automaton accepts.
var ErrNotPi2 = errors.New("the language is not Π₂⁰: an accepting cycle lies within a rejecting one")

// buchiMemory is about how many bytes Buchi may use.
const buchiMemory = 1 << 30

// Buchi returns a deterministic automaton with acceptance Inf(0) for the language of a deterministic
// automaton, or ErrNotPi2. Past about 1 GB it returns automata.ErrTooLarge.
//
// In a Π₂⁰ language a run rejects exactly when it ends up inside a maximal rejecting cycle (Landweber
// 1969). The result watches one such cycle through the present state. When the run leaves it, the mark
// is given and the next in turn is watched, so a cycle that is never left is never passed over.
func Buchi(ctx context.Context, a *automata.Automaton) (*automata.Automaton, error) {
	if err := requireDeterministic(ctx, a); err != nil {
		return nil, err
	}
	cycles, through, err := rejectingCycles(ctx, a)
	if err != nil {
		return nil, err
	}
	const none = -1
	type watch struct{ state, cycle int32 }
	e := automata.NewExplorer[watch](ctx, a.Inputs, automata.Acceptance{Sets: 1, Formula: automata.Var(0)}, buchiMemory)
	var key []byte
	// reach watches the first cycle through the state from this one on, going round.
	reach := func(state, cycle int32) int32 {
		w := watch{state, none}
		if choices := through[state]; len(choices) > 0 {
			at, _ := slices.BinarySearch(choices, cycle)
			w.cycle = choices[at%len(choices)]
		}
		key = binary.LittleEndian.AppendUint64(key[:0], uint64(w.state)<<32|uint64(w.cycle+1))
		return e.Reach(key, func() watch { return w })
	}
	for _, start := range a.Start {
		e.Start = append(e.Start, reach(start, none))
	}
	plain, marked := e.MarkSet(nil), e.MarkSet(automata.MarksOf(0))
	part, carry := a.Condense().Part, a.LabelCopier(e.Letters)
	return e.Run(func(w watch) error {
		for edge := a.First[w.state]; edge < a.First[w.state+1]; edge++ {
			to, label := a.To[edge], carry(a.Labels[edge])
			switch _, stays := slices.BinarySearch(through[to], w.cycle); {
			case part[to] != part[w.state]:
				e.AddEdge(label, reach(to, none), plain)
			case stays && a.MarkSets[a.Marks[edge]].SubsetOf(cycles[w.cycle]):
				e.AddEdge(label, reach(to, w.cycle), plain)
			default:
				e.AddEdge(label, reach(to, w.cycle+1), marked)
			}
		}
		return nil
	})
}

// rejectingCycles returns the marks of each maximal rejecting cycle, and for each state the numbers of
// those through it, in increasing order.
func rejectingCycles(ctx context.Context, a *automata.Automaton) (cycles []automata.Marks, through [][]int32, err error) {
	d := newDecomposition(ctx, &a.Graph, a.Acceptance, math.MaxInt)
	through = make([][]int32, a.Nodes())
	for _, whole := range d.splitter.Whole() {
		rejecting := []automata.Component{whole}
		if d.Accepts(whole.Marks) {
			rejecting = d.opposites(whole, true)
		}
		for _, c := range rejecting {
			if slices.ContainsFunc(through[c.Nodes[0]], func(other int32) bool { return c.Marks.SubsetOf(cycles[other]) }) {
				continue
			}
			if good, err := d.splitter.Find(ctx, []automata.Component{c}, a.Acceptance.Goal(0, true)); err != nil {
				return nil, nil, err
			} else if good != nil {
				return nil, nil, ErrNotPi2
			}
			for _, state := range c.Nodes {
				through[state] = append(through[state], int32(len(cycles)))
			}
			cycles = append(cycles, c.Marks)
		}
		if d.stopped() {
			return nil, nil, d.err
		}
	}
	return cycles, through, nil
}
