package merge

import (
	"math"
	"slices"
	"sort"
)

// diagrams numbers the truth tables of inequalities over bits, as reduced ordered decision diagrams.
// Each node is built once for the whole interval of levels that give it (Abío et al., "A New Look
// at BDDs for Pseudo-Boolean Constraints", 2012), so the size of the weights does not matter.
type diagrams struct {
	nodes map[decision]int32
	// built counts the nodes of all inequalities so far.
	built int

	// The inequality at hand: its terms, and by position the extremes of the terms from there on
	// and the spans found for them, in order.
	variables   []int32
	weights     []int64
	least, most []int64
	spans       [][]span
}

const never, always = 0, 1

type decision struct{ variable, without, with int32 }

// span says that node is the function "sum ≥ level" for each level from first to last.
type span struct {
	first, last int64
	node        int32
	top         decision
}

// load takes the terms of a sum, in units of step, unless they are too large.
func (d *diagrams) load(terms []term, step number) bool {
	d.variables, d.weights = d.variables[:0], d.weights[:0]
	for _, t := range terms {
		weight := t.weight.over(step)
		if weight.wide != nil {
			return false
		}
		d.variables, d.weights = append(d.variables, int32(t.variable)), append(d.weights, weight.above())
	}
	for len(d.spans) <= len(terms) {
		d.least, d.most, d.spans = append(d.least, 0), append(d.most, 0), append(d.spans, nil)
	}
	d.least[len(terms)], d.most[len(terms)] = 0, 0
	for i, weight := range slices.Backward(d.weights) {
		d.least[i], d.most[i], d.spans[i] = d.least[i+1]+min(weight, 0), d.most[i+1]+max(weight, 0), d.spans[i][:0]
	}
	return true
}

// atLeast returns the function "the terms from a position on add up to at least level".
func (d *diagrams) atLeast(position int, level int64) span {
	const endless = math.MaxInt64 / 2 // far beyond any sum of 31-bit weights, and from overflow
	if level <= d.least[position] {
		return span{first: -endless, last: d.least[position], node: always}
	}
	if level > d.most[position] {
		return span{first: d.most[position] + 1, last: endless, node: never}
	}
	known := d.spans[position]
	at := sort.Search(len(known), func(i int) bool { return known[i].last >= level })
	if at < len(known) && known[at].first <= level {
		return known[at]
	}
	weight := d.weights[position]
	without, with := d.atLeast(position+1, level), d.atLeast(position+1, level-weight)
	found := span{max(without.first, with.first+weight), min(without.last, with.last+weight), without.node, without.top}
	if with.node != without.node {
		found.top = decision{d.variables[position], without.node, with.node}
		if found.node = d.nodes[found.top]; found.node == never {
			found.node = int32(len(d.nodes) + 2)
			d.nodes[found.top] = found.node
		}
	}
	d.built++
	d.spans[position] = slices.Insert(known, at, found)
	return found
}
