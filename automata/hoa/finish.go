package hoa

import (
	"errors"
	"slices"
	"strconv"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/named"
)

// names holds, by place, what the file calls its states.
type names struct {
	numbers []int32
	text    []byte
	ends    []int32 // in text; it stops at the last state that has a name
}

// add records the next state, and passes over its name if one comes next.
func (n *names) add(state int32, l *lexer) {
	if l.kind == quoted {
		for len(n.ends) < len(n.numbers) {
			n.ends = append(n.ends, int32(len(n.text)))
		}
		n.text = l.appendUnquoted(n.text)
		n.ends = append(n.ends, int32(len(n.text)))
		l.next()
	}
	n.numbers = append(n.numbers, state)
}

func (n names) of(place int32) string {
	if int(place) < len(n.ends) {
		start := int32(0)
		if place > 0 {
			start = n.ends[place-1]
		}
		if start < n.ends[place] {
			return string(n.text[start:n.ends[place]])
		}
	}
	return strconv.Itoa(int(n.numbers[place]))
}

// finish turns what was read into an automaton.
func (r *reader) finish() (*named.Automaton, *fault) {
	a := r.built.Automaton
	r.toPlaces(a.Start)
	r.toPlaces(a.To)
	result := &named.Automaton{Automaton: a, Declared: r.states.count, Accept: r.marks.text}
	if len(r.states.conjunctions) > 0 {
		return nil, &fault{r.origin, errors.New("universal branching is not supported")}
	}
	slices.Sort(a.Start)
	a.Start = slices.Compact(a.Start)
	names := r.states.names
	result.Name = names.of
	if places := dropUnreachable(a); places != nil {
		result.Name = func(state int32) string { return names.of(places[state]) }
	}
	return result, nil
}

func (r *reader) toPlaces(destinations []int32) {
	for i, state := range destinations {
		if state >= 0 {
			destinations[i] = *r.entry(state) - 1
		}
	}
}

// dropUnreachable works in place and keeps the order of states. It returns the old number of each
// state that is left, or nil if all are.
func dropUnreachable(a *automata.Automaton) (kept []int32) {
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
