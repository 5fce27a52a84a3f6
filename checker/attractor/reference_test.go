package attractor

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
)

// reference is a state graph made by the definition of a step, for brute force.
type reference struct {
	outputs []automata.Bits
	next    [][]int // without repeats
}

// newReference returns nil if more than most states can be reached. The starts come first.
func newReference(n *nets.Network, starts []nets.Values, most int) *reference {
	r, index := &reference{}, map[string]int{}
	var states []nets.Values
	reach := func(values nets.Values) int {
		key := fmt.Sprint(values)
		if _, known := index[key]; !known {
			index[key], states = len(states), append(states, values)
		}
		return index[key]
	}
	for _, start := range starts {
		reach(start)
	}
	for i := 0; i < len(states); i++ {
		if len(states) > most {
			return nil
		}
		var next []int
		for _, letter := range automata.Alphabet(len(n.Inputs)) {
			next = append(next, reach(n.Next(states[i], letter)))
		}
		slices.Sort(next)
		r.outputs, r.next = append(r.outputs, n.Outputs(states[i])), append(r.next, slices.Compact(next))
	}
	return r
}

func allStarts(n *nets.Network) []nets.Values {
	starts := []nets.Values{nil}
	for _, cell := range n.Cells {
		top := int64(1)
		if cell.Kind == nets.Sigmoid {
			top <<= n.Precision
		}
		var longer []nets.Values
		for _, start := range starts {
			for digit := range top + 1 {
				longer = append(longer, append(slices.Clone(start), big.NewRat(digit, top)))
			}
		}
		starts = longer
	}
	return starts
}

func setName(states []automata.Bits) string {
	return fmt.Sprint(slices.Compact(slices.Sorted(slices.Values(states))))
}

// cycleName is the same for all rotations.
func cycleName(states []automata.Bits) string {
	var names []string
	for i := range states {
		names = append(names, fmt.Sprint(slices.Concat(states[i:], states[:i])))
	}
	return slices.Min(names)
}

// sets follows every walk from every state, with the Boolean states that it has seen, and notes each return.
func (r *reference) sets() (names []string) {
	type walk struct {
		at   int
		seen string
	}
	for first := range r.next {
		known := map[walk]bool{}
		var follow func(at int, seen []automata.Bits)
		follow = func(at int, seen []automata.Bits) {
			if !slices.Contains(seen, r.outputs[at]) {
				seen = append(slices.Clip(seen), r.outputs[at])
			}
			if w := (walk{at, setName(seen)}); !known[w] {
				known[w] = true
				for _, next := range r.next[at] {
					if next == first {
						names = append(names, w.seen)
					}
					if next >= first {
						follow(next, seen)
					}
				}
			}
		}
		follow(first, nil)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// cycles tries every simple path, and gives up if they are too many.
func (r *reference) cycles() (names []string, finished bool) {
	budget := 5000
	var follow func(path []int, states []automata.Bits)
	follow = func(path []int, states []automata.Bits) {
		if budget--; budget < 0 {
			return
		}
		at := path[len(path)-1]
		states = append(states, r.outputs[at])
		for _, next := range r.next[at] {
			if next == path[0] {
				names = append(names, cycleName(states))
			} else if next > path[0] && !slices.Contains(path, next) {
				follow(append(path, next), states)
			}
		}
	}
	for first := range r.next {
		follow([]int{first}, nil)
	}
	slices.Sort(names)
	return names, budget >= 0
}

// settled returns the set in which a run without inputs ends.
func (r *reference) settled(at int) string {
	var states []automata.Bits
	for t := range 2 * len(r.next) {
		if at = r.next[at][0]; t >= len(r.next) {
			states = append(states, r.outputs[at])
		}
	}
	return setName(states)
}

// recurring returns the set that recurs on a witness, by running until state and position repeat.
func recurring(n *nets.Network, entry Attractor) string {
	values := entry.Start
	if values == nil {
		values = n.Start()
	}
	var states []automata.Bits
	firstSeen := map[string]int{}
	for position := 0; ; position = entry.Witness.After(position) {
		key := fmt.Sprint(position, values)
		if t, known := firstSeen[key]; known {
			return setName(states[t:])
		}
		firstSeen[key], states = len(states), append(states, n.Outputs(values))
		values = n.Next(values, entry.Witness.At(position))
	}
}
