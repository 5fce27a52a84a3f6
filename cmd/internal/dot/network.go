package dot

import (
	"context"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/internal/yamldoc"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
	"github.com/omeganet/omeganet/nets/reals"
)

const (
	coinLook      look = `shape=diamond, fillcolor="#eeeeee", margin=0`
	sigmoidLook   look = `shape=ellipse, width=0.6, height=0.6, margin="0.04,0.03", ` + hiddenFill
	thresholdLook look = `shape=box, width=0.55, height=0.55, ` + hiddenFill
	outputLook    look = `shape=box, width=0.5, height=0.5, peripheries=2, ` + markedFill
	inhibitory    look = `arrowhead=dot, arrowsize=1, color="#b3321e", fontcolor="#b3321e"`
	// namedWeight is the look of an edge whose sign may depend on a real or evolving weight.
	namedWeight look = `arrowhead=empty, style=dashed, arrowsize=1.1`
)

// stochasticGraph reads the sums from the network's file, since a Stochastic keeps them from engines.
func stochasticGraph(ctx context.Context, s *analog.Stochastic) (*graph, error) {
	root, err := yamldoc.Parse("", s.String())
	if err != nil {
		return nil, err
	}
	rational, products, err := nets.DecodeParts(root)
	if err != nil {
		return nil, err
	}
	var chances []string
	for _, coin := range root.Field(nets.CoinsKey).Entries("coins") {
		chances = append(chances, coin.Value.Text("a probability"))
	}
	return networkGraph(ctx, &analog.Network{Rational: rational, Weights: s.Weights(), Products: products}, chances, nil)
}

// networkGraph has a node for each input and then for each cell. The last inputs are coins with these chances.
func networkGraph(ctx context.Context, n *analog.Network, chances []string, origin omeganet.Certificate) (*graph, error) {
	net := n.Rational
	g := &graph{nodeNoun: "cell", edgeNoun: "connection", caption: meaningful(net), unitLabels: []string{"1", "−1"}, key: []meaning{
		{inputLook, "▷ input"}, {coinLook, "◇ coin"}, {sigmoidLook, "○ sigmoid"}, {thresholdLook, "□ threshold"},
		{outputLook, "▣ output"}, {inhibitory, "–● inhibits"}, {namedWeight, "⇢ named weight"}, {unlabelled, "no label: ±1"},
	}}
	g.divide = func() { divideNetwork(g.nodes, net, origin) }
	_, g.compiled = origin.(*omeganet.StackCertificate)
	for i, name := range net.Inputs {
		input := newNode(Input, i, name, inputLook)
		if coin := i - len(net.Inputs) + len(chances); coin >= 0 {
			input = newNode(Coin, coin, name, coinLook)
			input.details = []string{"p = " + abridged(chances[coin], longestName)}
		}
		input.rank = "min"
		g.nodes = append(g.nodes, input)
	}
	products := make([][]nets.Product, len(net.Cells))
	for _, product := range n.Products {
		products[product.Cell] = append(products[product.Cell], product)
	}
	for i, cell := range net.Cells {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		drawn := newNode(Cell, i, cell.Name, []look{sigmoidLook, thresholdLook, outputLook}[cell.Kind])
		if bias := g.connect(n, len(g.nodes), append([]nets.Product{{Sum: cell.Sum}}, products[i]...)); bias != nil {
			drawn.details = append(drawn.details, "bias "+abridged(bias.String(), longestName))
		}
		if start := cell.Start(); start.Sign() != 0 {
			drawn.details = append(drawn.details, "starts at "+number(start))
		}
		g.nodes = append(g.nodes, drawn)
	}
	var definitions []string
	for _, weight := range n.Weights {
		definitions = append(definitions, definition(weight))
	}
	g.notes = fewLines(definitions)
	if net.Rounded {
		g.notes = append(g.notes, "sigmoid cells round to "+display.Count(net.Precision, "bit"))
	}
	return g, nil
}

// connect adds an edge from each node that a cell's sum reads, and returns the bias.
func (g *graph) connect(n *analog.Network, to int, sum []nets.Product) (bias weight) {
	weights := map[int]*weight{}
	for _, product := range sum {
		names := namesOf(n.Weights, product)
		add := func(terms []nets.Term, first int) {
			for _, term := range terms {
				from := first + term.From
				if weights[from] == nil {
					weights[from] = new(weight)
					g.edges = append(g.edges, edge{from, to, 1, weights[from].describe})
				}
				*weights[from] = append(*weights[from], monomial{term.Weight, names})
			}
		}
		add(product.Sum.Inputs, 0)
		add(product.Sum.Cells, len(n.Rational.Inputs))
		if product.Sum.Bias.Sign() != 0 {
			bias = append(bias, monomial{product.Sum.Bias, names})
		}
	}
	return bias
}

// weight is a sum of monomials, of which there is at least one.
type weight []monomial

// monomial is a rational times some named weights, each written with its sign, as in "·r/s".
type monomial struct {
	factor *big.Rat
	names  string
}

func namesOf(weights []analog.Weight, product nets.Product) (names string) {
	for _, i := range product.Times {
		names += "·" + weights[i].Name
		if weights[i].Evolving {
			names += "(t)"
		}
	}
	for _, i := range product.Over {
		names += "/" + weights[i].Name
	}
	return names
}

func (w *weight) describe() ([]string, look) {
	lines := []string{w.String()}
	switch last := (*w)[len(*w)-1]; {
	case last.names != "":
		return lines, namedWeight
	case last.factor.Sign() < 0:
		return lines, inhibitory
	}
	return lines, plainEdge
}

func (w weight) String() string {
	var text strings.Builder
	for i, m := range w {
		size := number(new(big.Rat).Abs(m.factor)) + m.names
		switch negative := m.factor.Sign() < 0; {
		case negative && i == 0:
			text.WriteString("−")
		case negative:
			text.WriteString(" − ")
		case i > 0:
			text.WriteString(" + ")
		}
		text.WriteString(strings.TrimPrefix(size, "1·"))
	}
	return text.String()
}

// number writes a rational that is not negative: exactly if that is short, and otherwise after ≈.
func number(value *big.Rat) string {
	const shortFraction, longest = 6, 14
	if value.Num().BitLen()+value.Denom().BitLen() <= 128 {
		exact := value.RatString()
		if len(exact) <= shortFraction {
			return exact
		}
		nearest, _ := value.Float64()
		decimal := strconv.FormatFloat(nearest, 'g', -1, 64)
		if read, _ := new(big.Rat).SetString(decimal); read.Cmp(value) == 0 && len(decimal) < len(exact) {
			exact = decimal
		}
		if len(exact) <= longest {
			return exact
		}
	}
	return "≈" + new(big.Float).SetPrec(64).SetRat(value).Text('g', 5)
}

func definition(w analog.Weight) string {
	list := func(values []reals.Number) string { return strings.Join(mapped(values, reals.Number.String), ", ") }
	switch {
	case w.Code != nil && w.Evolving:
		return w.Name + "(t) is bit t of the code of a Π₂⁰ set"
	case w.Code != nil:
		return w.Name + " is the real that encodes a Π₂⁰ set"
	case w.Script != nil:
		return w.Name + "(t) is given by a script"
	case len(w.Prefix) > 0:
		return fmt.Sprintf("%s(t) = %s, then %s repeated", w.Name, list(w.Prefix), list(w.Cycle))
	case w.Evolving:
		return fmt.Sprintf("%s(t) = %s repeated", w.Name, list(w.Cycle))
	}
	return w.Name + " = " + w.Value.String()
}

func meaningful(net *nets.Network) []string {
	if net.Meaningful == nil {
		return nil
	}
	outputs := net.OutputNames()
	text := condition(*net.Meaningful, outputs, func(firing automata.Marks) string { return string(automata.MakeBits(len(outputs), firing.Has)) })
	if net.Meaningful.Table != nil {
		text += " over " + strings.Join(outputs, ", ")
	}
	return []string{"meaningful: " + text}
}

// condition writes a formula, or a Muller table as its sets of states.
func condition(c automata.Condition, names []string, state func(automata.Marks) string) string {
	if c.Table == nil {
		return typeset(c.Format(names))
	}
	return tableText(c.TableStates(), func(row []automata.Marks) string { return braced(row, state) })
}
