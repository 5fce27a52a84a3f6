package aig

import "math/big"

// A threshold gate becomes its reduced decision diagram, over its nodes in order. That form is
// canonical, so gates that compute one function of the same nodes become one Lit whatever their
// weights. Each diagram node is stored with the whole range of thresholds that yield it (Abío,
// Nieuwenhuis, Oliveras, Rodríguez-Carbonell and Mayer-Eichberger 2012), so the cost does not depend
// on the size of the weights.

const (
	maxDiagramWidth = 32      // nodes at one level; adders are smaller beyond it
	farThreshold    = 1 << 61 // stands for infinity; all sums stay below half of it
)

// decision is the function "the terms below some level reach t", for every t from least to most.
type decision struct {
	least, most int64
	low, high   *decision // nil for a constant
	lit         Lit
}

type diagram struct {
	terms  []Term
	totals []int64 // totals[level] is the weight of terms[:level]
	levels [][]*decision
}

// threshold returns whether a normal sum that can take either sign is not negative. It leaves the
// graph as it was if the diagram is too wide.
func (g *Graph) threshold(s Sum) (result Lit, narrow bool) {
	if new(big.Int).Sub(s.most(), s.Constant).BitLen() > 59 {
		return False, false
	}
	d := diagram{s.Terms, make([]int64, len(s.Terms)+1), make([][]*decision, len(s.Terms)+1)}
	for i, term := range s.Terms {
		d.totals[i+1] = d.totals[i] + term.Weight.Int64()
	}
	root := d.reaches(len(s.Terms), -s.Constant.Int64())
	if root == nil {
		return False, false
	}
	for i, term := range s.Terms {
		for _, node := range d.levels[i+1] {
			node.lit = g.monotone(term.Lit, node.low.lit, node.high.lit)
		}
	}
	return root.lit, true
}

// reaches returns nil if some level grows too wide.
func (d *diagram) reaches(level int, threshold int64) *decision {
	switch {
	case threshold <= 0:
		return &decision{least: -farThreshold, most: 0, lit: True}
	case threshold > d.totals[level]:
		return &decision{least: d.totals[level] + 1, most: farThreshold, lit: False}
	}
	for _, node := range d.levels[level] {
		if node.least <= threshold && threshold <= node.most {
			return node
		}
	}
	if len(d.levels[level]) == maxDiagramWidth {
		return nil
	}
	weight := d.terms[level-1].Weight.Int64()
	low := d.reaches(level-1, threshold)
	if low == nil {
		return nil
	}
	high := d.reaches(level-1, threshold-weight)
	if high == nil {
		return nil
	}
	node := &decision{least: max(low.least, high.least+weight), most: min(low.most, high.most+weight), low: low, high: high}
	d.levels[level] = append(d.levels[level], node)
	return node
}

// monotone returns "if condition then high else low", where low implies high. The two forms are
// dual, so that a gate and its negation share their nodes.
func (g *Graph) monotone(condition, low, high Lit) Lit {
	switch {
	case low == high:
		return low
	case condition.Negated():
		return g.And(high, g.Or(condition, low))
	}
	return g.Or(low, g.And(condition, high))
}
