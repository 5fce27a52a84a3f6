package turing

import (
	"slices"

	"github.com/omeganet/omeganet/automata"
)

// Run is a machine's configuration, stepped by the definition and nothing cleverer.
type Run struct {
	State int
	Tapes []Content
	// Read counts the letters that the input head has passed; the next step sees letter number Read.
	Read    int
	machine *Machine
}

// Content is one tape. Positions count from the cell on which the head started.
type Content struct {
	Head  int
	right []Symbol // positions 0, 1, …
	left  []Symbol // positions −1, −2, …
}

// Begin returns the machine's first configuration.
func (m *Machine) Begin() *Run {
	return &Run{State: m.Start, Tapes: make([]Content, len(m.Tapes)), machine: m}
}

// Clone returns a copy that steps on its own.
func (r *Run) Clone() *Run {
	clone := *r
	clone.Tapes = make([]Content, len(r.Tapes))
	for i, tape := range r.Tapes {
		clone.Tapes[i] = Content{tape.Head, slices.Clone(tape.right), slices.Clone(tape.left)}
	}
	return &clone
}

// Step takes the first rule that fits, with letter under the input head, and returns it. If none
// fits it changes nothing and returns nil: the machine has halted.
func (r *Run) Step(letter automata.Letter) *Rule {
	rule := r.Fitting(letter)
	if rule != nil {
		r.take(rule)
	}
	return rule
}

// Fitting returns the rule that Step would take.
func (r *Run) Fitting(letter automata.Letter) *Rule {
	rules := r.machine.States[r.State].Rules
	for i := range rules {
		if rule := &rules[i]; r.scans(rule) && rule.When.Holds(letter) {
			return rule
		}
	}
	return nil
}

func (r *Run) scans(rule *Rule) bool {
	for _, action := range rule.Actions {
		if tape := &r.Tapes[action.Tape]; action.Read != Any && action.Read != tape.At(tape.Head) {
			return false
		}
	}
	return true
}

func (r *Run) take(rule *Rule) {
	for _, action := range rule.Actions {
		tape := &r.Tapes[action.Tape]
		if action.Write != Keep {
			tape.write(action.Write)
		}
		tape.Head += int(action.Move)
	}
	if !rule.Stay {
		r.Read++
	}
	r.State = rule.Goto
}

func (c *Content) half(position int) (half *[]Symbol, index int) {
	if position < 0 {
		return &c.left, -1 - position
	}
	return &c.right, position
}

// At returns the symbol at a position.
func (c *Content) At(position int) Symbol {
	if half, index := c.half(position); index < len(*half) {
		return (*half)[index]
	}
	return Blank
}

func (c *Content) write(symbol Symbol) {
	half, index := c.half(c.Head)
	for index >= len(*half) {
		*half = append(*half, Blank)
	}
	(*half)[index] = symbol
}

// Span returns the shortest range of positions that holds the head and all that is not blank.
func (c *Content) Span() (first, last int) {
	first, last = min(-len(c.left), c.Head), max(len(c.right)-1, c.Head)
	for first < c.Head && c.At(first) == Blank {
		first++
	}
	for last > c.Head && c.At(last) == Blank {
		last--
	}
	return first, last
}
