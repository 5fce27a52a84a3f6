package analog

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/reals"
)

const (
	// MaxPhases is the longest prefix plus common period through which weights are followed.
	MaxPhases = 1 << 12
	// maxChoices bounds the combinations of values that are listed for one connection.
	maxChoices = 1 << 12
	// anyPhase asks for the values that a connection may have at any time.
	anyPhase = -1
)

// source is what a connection reads.
type source struct {
	kind  sourceKind
	index int
}

type sourceKind uint8

const (
	fromCell sourceKind = iota
	fromInput
	fromBias
)

// connection is the whole weight with which a cell reads one source: fixed, plus the evolving parts.
type connection struct {
	source
	fixed reals.Number
	parts []part
}

// part is a factor times some weights that do change.
type part struct {
	factor  reals.Number
	weights []int
}

// wiring is a network with its like terms collected. It is shared and never changed.
type wiring struct {
	*Network
	rows        [][]connection
	firstOutput int
	// evolving lists the weights that change and are used.
	evolving []int
	// The listed weights go through phases 0 to phases−1, and then back to prefix. If that would be more
	// than MaxPhases, phases is 0.
	prefix, phases int
}

func (n *Network) wire(ctx context.Context) (*wiring, error) {
	w := &wiring{Network: n, rows: make([][]connection, len(n.Rational.Cells)), firstOutput: n.Rational.Hidden()}
	constants := make([]*reals.Number, len(n.Weights))
	for i := range n.Weights {
		if weight := &n.Weights[i]; !weight.Evolving {
			constants[i] = new(weight.real())
		} else if values := distinct(slices.Concat(weight.Prefix, weight.Cycle)); len(values) == 1 {
			constants[i] = &values[0]
		}
	}
	products := make([][]nets.Product, len(w.rows))
	for _, product := range n.Products {
		products[product.Cell] = append(products[product.Cell], product)
	}
	for cell := range w.rows {
		places := map[source]int{}
		for _, product := range append(products[cell], nets.Product{Sum: n.Rational.Cells[cell].Sum}) {
			common, err := n.partOf(ctx, product, constants)
			if err != nil {
				return nil, err
			}
			for kind, terms := range [][]nets.Term{fromCell: product.Sum.Cells, fromInput: product.Sum.Inputs, fromBias: {{Weight: product.Sum.Bias}}} {
				for _, term := range terms {
					from := source{sourceKind(kind), term.From}
					if _, placed := places[from]; !placed {
						places[from], w.rows[cell] = len(w.rows[cell]), append(w.rows[cell], connection{source: from})
					}
					factor := reals.Rational(term.Weight)
					if len(product.Times)+len(product.Over) > 0 {
						factor = factor.Times(common.factor)
					}
					w.rows[cell][places[from]].add(part{factor, common.weights})
				}
			}
		}
		w.rows[cell] = slices.DeleteFunc(w.rows[cell], func(c connection) bool { return c.fixed.IsZero() && len(c.parts) == 0 })
		for _, c := range w.rows[cell] {
			w.evolving = append(w.evolving, c.weights()...)
		}
	}
	slices.Sort(w.evolving)
	w.evolving = slices.Compact(w.evolving)
	w.countPhases()
	return w, nil
}

// partOf multiplies out the constants among a product's weights.
func (n *Network) partOf(ctx context.Context, product nets.Product, constants []*reals.Number) (p part, err error) {
	p.factor = reals.Whole(1)
	for _, weight := range product.Times {
		if constants[weight] == nil {
			p.weights = append(p.weights, weight)
		} else if p.factor, err = multiply(p.factor, *constants[weight]); err != nil {
			return p, err
		}
	}
	for _, weight := range product.Over {
		inverse, err := n.Weights[weight].inverse(ctx)
		if err == nil {
			p.factor, err = multiply(p.factor, inverse)
		}
		if err != nil {
			return p, err
		}
	}
	slices.Sort(p.weights)
	return p, ctx.Err()
}

func (c *connection) add(p part) {
	if len(p.weights) == 0 {
		c.fixed = reals.Sum(c.fixed, p.factor)
		return
	}
	if like := slices.IndexFunc(c.parts, func(other part) bool { return slices.Equal(other.weights, p.weights) }); like >= 0 {
		p.factor = reals.Sum(p.factor, c.parts[like].factor)
		c.parts = slices.Delete(c.parts, like, like+1)
	}
	if !p.factor.IsZero() {
		c.parts = append(c.parts, p)
	}
}

// weights lists the evolving weights that the connection uses.
func (c *connection) weights() (weights []int) {
	for _, p := range c.parts {
		weights = append(weights, p.weights...)
	}
	slices.Sort(weights)
	return slices.Compact(weights)
}

// at returns the connection's weight, given the value of each evolving weight.
func (c *connection) at(values []reals.Number) reals.Number {
	terms := []reals.Number{c.fixed}
	for _, p := range c.parts {
		for _, weight := range p.weights {
			p.factor = p.factor.Times(values[weight])
		}
		terms = append(terms, p.factor)
	}
	return reals.Sum(terms...)
}

func (w *wiring) countPhases() {
	period := 1
	for _, index := range w.evolving {
		weight := &w.Weights[index]
		w.prefix = max(w.prefix, len(weight.Prefix))
		for step := period; len(weight.Cycle) > 0 && period%len(weight.Cycle) != 0 && period <= MaxPhases; {
			period += step
		}
	}
	if w.prefix+period <= MaxPhases {
		w.phases = w.prefix + period
	}
}

// listed returns the value at time t of a weight that has a Cycle.
func (w *Weight) listed(t int) reals.Number {
	if t < len(w.Prefix) {
		return w.Prefix[t]
	}
	return w.Cycle[(t-len(w.Prefix))%len(w.Cycle)]
}

// possible lists weights among which the connection's is, whenever the network is in that phase. It
// returns nil if there is no such list: a script is involved, or there are too many.
func (w *wiring) possible(c *connection, phase int) (found []reals.Number) {
	if len(c.parts) == 0 {
		return []reals.Number{c.fixed}
	}
	weights, combinations := c.weights(), 1
	choices := make([][]reals.Number, len(weights))
	for i, index := range weights {
		switch weight := &w.Weights[index]; {
		case weight.Script != nil:
			return nil
		case weight.Code != nil:
			choices[i] = []reals.Number{{}, reals.Whole(1)}
		case phase == anyPhase:
			choices[i] = slices.Concat(weight.Prefix, weight.Cycle)
		default:
			choices[i] = []reals.Number{weight.listed(phase)}
		}
		combinations *= len(choices[i])
		if combinations > maxChoices {
			return nil
		}
	}
	values := make([]reals.Number, len(w.Weights))
	for combination := range combinations {
		for i, index := range weights {
			values[index], combination = choices[i][combination%len(choices[i])], combination/len(choices[i])
		}
		found = append(found, c.at(values))
	}
	return found
}

// eachPhase returns the phases that the network is followed through.
func (w *wiring) eachPhase() []int {
	if w.phases == 0 {
		return []int{anyPhase}
	}
	phases := make([]int, w.phases)
	for phase := range phases {
		phases[phase] = phase
	}
	return phases
}

// distinct returns the first three different values, which tells one, two and more apart.
func distinct(values []reals.Number) (different []reals.Number) {
	for _, value := range values {
		if len(different) < 3 && !slices.ContainsFunc(different, value.Same) {
			different = append(different, value)
		}
	}
	return different
}
