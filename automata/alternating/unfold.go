package alternating

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// unfold returns the reachable part of a, with labels in a Manager of its own, and starts and targets
// as sets. A state that has a component also remembers the order in which its branch last saw the
// component's joint marks (Gurevich and Harrington 1982).
//
// Some marks all recur just if, again and again, they fill the front of that record up to the deepest
// one seen. So each conjunction of Inf becomes one Inf, and the condition a Rabin condition, for which
// the choice of an edge needs no more memory (Klarlund 1994).
func (a *Automaton) unfold(ctx context.Context, components []*component, memory int) (*Automaton, error) {
	type place struct {
		state  int32
		record []int32
	}
	unfolded := &Automaton{Inputs: a.Inputs, Letters: bdd.New(ctx), Acceptance: a.Acceptance}
	carry := unfolded.Letters.Importer(a.Letters, automata.SameWires(len(a.Inputs)))
	var places []place
	numbers, firstRecords := map[string]int32{}, map[*component][]int32{nil: nil}
	reach := func(states []int32, from *component, record []int32) []int32 {
		reached := make([]int32, len(states))
		for i, state := range states {
			to, c := place{state, record}, components[state]
			if _, known := firstRecords[c]; !known {
				_, joint := infMarks(c.condition)
				for mark := range joint.All() {
					firstRecords[c] = append(firstRecords[c], int32(mark))
				}
			}
			if c != from {
				to.record = firstRecords[c]
			}
			key := string(appendKey(binary.AppendUvarint(nil, uint64(state)), to.record))
			if _, known := numbers[key]; !known {
				numbers[key], places = int32(len(places)), append(places, to)
				memory -= 128 + 5*len(key)
			}
			reached[i] = numbers[key]
		}
		memory -= 64 + 4*len(states)
		return asSet(reached)
	}
	for _, start := range a.Start {
		unfolded.Start = append(unfolded.Start, reach(start, nil, nil))
	}
	slices.SortFunc(unfolded.Start, slices.Compare)
	unfolded.Start = slices.CompactFunc(unfolded.Start, slices.Equal)
	for next := 0; next < len(places); next++ {
		from := places[next]
		var edges []Edge
		for _, edge := range a.Edges[from.state] {
			if edge.Label != bdd.False {
				edges = append(edges, Edge{carry(edge.Label), reach(edge.To, components[from.state], toFront(from.record, edge.Marks)), edge.Marks})
			}
		}
		unfolded.Edges = append(unfolded.Edges, edges)
		if memory < 0 {
			return nil, automata.ErrTooLarge
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return unfolded, nil
}

func toFront(record []int32, seen automata.Marks) []int32 {
	var front, back []int32
	for _, mark := range record {
		if seen.Has(int(mark)) {
			front = append(front, mark)
		} else {
			back = append(back, mark)
		}
	}
	return append(front, back...)
}

// infMarks returns the marks that stand under Inf, and those of them that are joint: in a conjunction
// with another Inf. Parity and Rabin conditions have none that are joint.
func infMarks(f automata.Formula) (all, joint automata.Marks) {
	switch f.Op {
	case automata.OpVar:
		return automata.MarksOf(f.Var), nil
	case automata.OpNot:
		return nil, nil
	}
	demanding := 0
	for _, arg := range f.Args {
		some, together := infMarks(arg)
		if some != nil {
			demanding++
		}
		all.AddAll(some)
		joint.AddAll(together)
	}
	if f.Op == automata.OpAnd && demanding > 1 {
		return all, all
	}
	return all, joint
}
