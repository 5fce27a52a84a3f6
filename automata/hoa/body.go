package hoa

import (
	"slices"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// states is the reader's knowledge of states. A state's place counts the states listed before it.
type states struct {
	bound
	// The entry of a number is 1 + the place of its state. Until that is listed it is minus the
	// offset of its first use, or 0. Numbers too high for the length of the text are kept in sparse.
	dense    []int32
	sparse   map[int32]*int32
	unlisted int // how many entries are negative
	// met has dense numbers whose entry is not 0. Unlike the entries, it fits the processor's cache.
	met   automata.Marks
	names names
	// conjunctions holds the destinations that branch universally.
	conjunctions [][]int32
}

func (s *states) meet(state int32) {
	if int(state) < len(s.dense) {
		s.met.Add(int(state))
	}
}

func (r *reader) entry(state int32) *int32 {
	if int(state) < len(r.states.dense) {
		return &r.states.dense[state]
	}
	return r.newEntry(state)
}

func (r *reader) newEntry(state int32) *int32 {
	s := &r.states
	if int(state) < len(r.text)/len("State:0") {
		s.dense = append(s.dense, make([]int32, int(state)+1-len(s.dense))...)
		return &s.dense[state]
	}
	if s.sparse == nil {
		s.sparse = map[int32]*int32{}
	}
	if s.sparse[state] == nil {
		s.sparse[state] = new(int32)
	}
	return s.sparse[state]
}

// destination reads a state and returns its number, or a conjunction of states and returns the
// complement of its index.
func (r *reader) destination() int32 {
	first := r.target()
	if r.kind != '&' {
		return first
	}
	all := []int32{first}
	for r.take('&') {
		all = append(all, r.target())
	}
	r.states.conjunctions = append(r.states.conjunctions, all)
	return ^int32(len(r.states.conjunctions) - 1)
}

func (r *reader) target() int32 {
	r.step()
	at := r.start
	state := r.numberIn(&r.states.bound)
	if r.states.met.Has(int(state)) {
		return state
	}
	if entry := r.entry(state); *entry == 0 {
		*entry = -int32(at)
		r.states.unlisted++
	}
	r.states.meet(state)
	return state
}

// body reads up to --END--.
func (r *reader) body() {
	r.reserve()
	for r.isHeader("State:") {
		r.state()
	}
	if r.kind != endMarker && r.built.Nodes() == 0 {
		r.unexpected("`State:` or --END--", "State:")
	} else if r.kind != endMarker {
		r.unexpected("an edge, `State:` or --END--", "State:")
	}
	if r.fault == nil && r.states.unlisted > 0 {
		first := len(r.text)
		for _, entry := range r.states.dense {
			if entry < 0 {
				first = min(first, int(-entry))
			}
		}
		for _, entry := range r.states.sparse {
			if *entry < 0 {
				first = min(first, int(-*entry))
			}
		}
		r.failAt(first, "state %d is used here, but has no `State:` in the body", newLexer(r.text, first).value)
	}
}

// reserve sizes the arrays by a count of signs up to the next marker, which spares their regrowth.
func (r *reader) reserve() {
	body, _, _ := strings.Cut(r.text[r.start:], "--")
	states := min(strings.Count(body, ":"), len(body)/len("State:0"))
	edges := min(strings.Count(body, "["), len(body)/len("[t]0"))
	b, s := r.built, &r.states
	b.First, s.dense, s.names.numbers = slices.Grow(b.First, states), slices.Grow(s.dense, states), make([]int32, 0, states)
	b.To, b.Marks, b.Labels = make([]int32, 0, edges), make([]int32, 0, edges), make([]bdd.Node, 0, edges)
}

func (r *reader) state() {
	r.step()
	at, label := r.start, bdd.False
	r.next()
	labelled := r.kind == '['
	if labelled {
		label = r.label()
	}
	state := r.numberIn(&r.states.bound)
	entry := r.entry(state)
	if *entry > 0 {
		r.failAt(at, "state %d is listed twice", state)
	} else if *entry < 0 {
		r.states.unlisted--
	}
	*entry = int32(r.built.Nodes()) + 1
	r.states.meet(state)
	r.states.names.add(state, &r.lexer)
	signature := r.signature()
	inputs, explicit, implicit := len(r.built.Inputs), false, 0
	letters := 1 << min(inputs, 31)
	for r.kind == '[' || r.kind == number {
		switch {
		case labelled && r.kind == '[':
			r.fail("state %d has a label, so its edges may not have one", state)
		case labelled:
		case r.kind == '[' && implicit == 0:
			label, explicit = r.label(), true
		case r.kind == '[' || explicit:
			r.fail("state %d has edges with labels and edges without", state)
		case implicit < letters && letters < len(r.text):
			label = r.implicitLabel(implicit)
			fallthrough
		default:
			implicit++
		}
		to := r.destination()
		r.built.AddEdge(label, to, r.markSet(signature, r.signature()))
	}
	if implicit != 0 && implicit != letters && r.kind != endOfText {
		r.failAt(at, "edges without labels must be one for each of the 2^%d letters, but state %d has %d", inputs, state, implicit)
	}
	r.built.EndState()
}
