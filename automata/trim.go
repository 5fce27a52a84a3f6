package automata

import "context"

// Trimmed returns the automaton without the states from which no stream is accepted. Every finite
// run of the result can be continued to an accepting one.
func (a *Automaton) Trimmed(ctx context.Context) (*Automaton, error) {
	components, err := a.ComponentsFor(ctx, a.Acceptance.Goal(0, true))
	if err != nil {
		return nil, err
	}
	var good []int32
	for _, component := range components {
		good = append(good, component.Nodes[0])
	}
	useful := a.Reaching(good)
	number, count := make([]int32, a.Nodes()), int32(0)
	for state := range number {
		number[state] = count
		if useful[state] {
			count++
		}
	}
	trimmed := &Automaton{Inputs: a.Inputs, Graph: Graph{First: []int32{0}, MarkSets: a.MarkSets}, Letters: a.Letters, Acceptance: a.Acceptance}
	for _, start := range a.Start {
		if useful[start] {
			trimmed.Start = append(trimmed.Start, number[start])
		}
	}
	for state := range number {
		if !useful[state] {
			continue
		}
		for edge := a.First[state]; edge < a.First[state+1]; edge++ {
			if to := a.To[edge]; useful[to] {
				trimmed.To, trimmed.Marks, trimmed.Labels = append(trimmed.To, number[to]), append(trimmed.Marks, a.Marks[edge]), append(trimmed.Labels, a.Labels[edge])
			}
		}
		trimmed.First = append(trimmed.First, int32(len(trimmed.To)))
	}
	return trimmed, nil
}

// DropUnreachable ends a build in which some states may be unreachable. It works in place and keeps the
// order of states. It returns the old number of each state that is left, or nil if all are.
func (b *Builder) DropUnreachable() (kept []int32) {
	a := b.Automaton
	reached := make([]bool, a.Nodes())
	kept = make([]int32, 0, a.Nodes())
	reach := func(states []int32) {
		for _, state := range states {
			if !reached[state] {
				reached[state], kept = true, append(kept, state)
			}
		}
	}
	reach(a.Start)
	for next := 0; next < len(kept) && len(kept) < len(reached); next++ {
		reach(a.To[a.First[kept[next]]:a.First[kept[next]+1]])
	}
	if len(kept) == len(reached) {
		return nil
	}
	renamed := make([]int32, len(reached))
	kept = kept[:0]
	for state, stays := range reached {
		if stays {
			renamed[state], kept = int32(len(kept)), append(kept, int32(state))
		}
	}
	for i, start := range a.Start {
		a.Start[i] = renamed[start]
	}
	edges := int32(0)
	for state, old := range kept {
		first, end := a.First[old], a.First[old+1]
		a.First[state] = edges
		for edge := first; edge < end; edge++ {
			a.To[edges], a.Marks[edges], a.Labels[edges] = renamed[a.To[edge]], a.Marks[edge], a.Labels[edge]
			edges++
		}
	}
	a.First, a.To, a.Marks, a.Labels = append(a.First[:len(kept)], edges), a.To[:edges], a.Marks[:edges], a.Labels[:edges]
	return kept
}
