package hoa

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/omeganet/omeganet/automata/alternating"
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
		var err error
		if result.Automaton, err = alternating.Remove(r.ctx, r.alternating(), alternationMemory); err != nil {
			return nil, &fault{r.origin, fmt.Errorf("removing the universal branching: %w", err)}
		}
		result.Alternating = true
		result.Name = func(state int32) string { return "new" + strconv.Itoa(int(state)) }
		return result, nil
	}
	slices.Sort(a.Start)
	a.Start = slices.Compact(a.Start)
	names := r.states.names
	result.Name = names.of
	if places := r.built.DropUnreachable(); places != nil {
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

// alternating returns what was read, once its starts and targets are places.
func (r *reader) alternating() *alternating.Automaton {
	b := r.built
	for _, conjunction := range r.states.conjunctions {
		r.toPlaces(conjunction)
	}
	members := func(destination int32) []int32 {
		if destination < 0 {
			return r.states.conjunctions[^destination]
		}
		return []int32{destination}
	}
	a := &alternating.Automaton{Inputs: b.Inputs, Edges: make([][]alternating.Edge, b.Nodes()), Letters: b.Letters, Acceptance: b.Acceptance}
	for _, start := range b.Start {
		a.Start = append(a.Start, members(start))
	}
	for state := range a.Edges {
		for edge := b.First[state]; edge < b.First[state+1]; edge++ {
			a.Edges[state] = append(a.Edges[state], alternating.Edge{Label: b.Labels[edge], To: members(b.To[edge]), Marks: b.MarkSets[b.Marks[edge]]})
		}
	}
	return a
}
