package analog

import (
	"context"
	"errors"

	"github.com/omeganet/omeganet/internal/script"
	"github.com/omeganet/omeganet/internal/yamldoc"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/reals"
)

// SetReader reads the SET of a weight that is written {encodes: SET}, over the network's inputs.
type SetReader func(ctx context.Context, set yamldoc.Node, inputs []string) (Code, error)

// Decode reads a network from a parsed file. Without a SetReader it refuses `encodes`. It always
// refuses coins.
func Decode(ctx context.Context, root yamldoc.Node, readSet SetReader) (*Network, error) {
	if nets.HasCoins(root) {
		root.Fail(nets.ErrStochastic)
	}
	d, err := decodeWeights(ctx, root, readSet, 0)
	if err != nil {
		return nil, err
	}
	return d.Network, nil
}

// decodeWeights reads all but the probabilities of a network with that many coins.
func decodeWeights(ctx context.Context, root yamldoc.Node, readSet SetReader, coins int) (*decoder, error) {
	rational, products, err := nets.DecodeParts(root)
	if err != nil {
		return nil, err
	}
	d := &decoder{&Network{Rational: rational, Products: products}, rational.Inputs[:len(rational.Inputs)-coins], readSet, newScope(), new(nets.Budget)}
	var nodes []yamldoc.Node
	for _, key := range nets.NamingKeys() {
		for _, entry := range root.Field(key).Entries("weights") {
			weight := Weight{Name: entry.Name, Evolving: key == "evolving"}
			if weight.Evolving {
				d.evolving(ctx, &weight, entry.Value)
			} else {
				d.real(ctx, &weight, entry.Value)
			}
			d.Weights, nodes = append(d.Weights, weight), append(nodes, entry.Key)
		}
	}
	tried := make([]bool, len(d.Weights))
	for _, product := range products {
		for _, divisor := range product.Over {
			if tried[divisor] || root.Err() != nil {
				continue
			}
			tried[divisor] = true
			if _, err := d.Weights[divisor].inverse(ctx); err != nil {
				nodes[divisor].Failf("the sum of %q divides by %q: %w", rational.Cells[product.Cell].Name, d.Weights[divisor].Name, err)
			}
		}
	}
	return d, root.Err()
}

func (w *Weight) inverse(ctx context.Context) (reals.Number, error) {
	if w.Evolving {
		return reals.Number{}, errors.New("an evolving weight cannot be a divisor; let its inverse evolve, and multiply")
	}
	return w.real().Inverse(ctx)
}

type decoder struct {
	*Network
	inputs  []string // without the coins
	readSet SetReader
	scope   scope
	budget  *nets.Budget
}

func (d *decoder) real(ctx context.Context, weight *Weight, node yamldoc.Node) {
	if node.IsMapping() {
		node.Only("a real", "encodes")
		weight.Code = d.code(ctx, node.Required("encodes"))
	} else {
		weight.Value = d.number(ctx, node)
	}
	if constant, taken := d.scope[weight.Name]; taken && (weight.Code != nil || !constant.Same(weight.Value)) {
		node.Failf("%q is the name of a constant, and cannot stand for another number", weight.Name)
	}
	d.scope[weight.Name] = weight.real()
}

func (d *decoder) evolving(ctx context.Context, weight *Weight, node yamldoc.Node) {
	node.Only("an evolving weight, such as {prefix: [0], cycle: [0, 1]}", "prefix", "cycle", "script", "encodes")
	listed := node.Field("prefix").Present() || node.Field("cycle").Present()
	switch scripted, encodes := node.Field("script"), node.Field("encodes"); {
	case listed && !scripted.Present() && !encodes.Present():
		numbers := func(list yamldoc.Node) (values []reals.Number) {
			for _, item := range list.Numbers("a list of values, such as [0, 1/2]") {
				values = append(values, d.number(ctx, item))
			}
			return values
		}
		weight.Prefix, weight.Cycle = numbers(node.Field("prefix")), numbers(node.Required("cycle"))
		if len(weight.Cycle) == 0 {
			node.Failf("the cycle needs at least one value")
		}
	case listed || scripted.Present() == encodes.Present():
		node.Failf("an evolving weight has just one of `cycle` (with a `prefix` or without), `script` and `encodes`")
	case scripted.Present():
		weight.Script = script.Decode(ctx, scripted, "weight", "t")
		if weight.Script != nil {
			_, err := d.scope.call(ctx, weight.Script, 0) // since a verdict may never need a value
			node.Adopt(err)
		}
	default:
		weight.Code = d.code(ctx, encodes)
	}
}

func (d *decoder) number(ctx context.Context, node yamldoc.Node) reals.Number {
	if node.Err() != nil {
		return reals.Number{}
	}
	value, err := d.scope.parseWithin(ctx, node.Text("a number, such as sqrt(2)/2"), d.budget)
	node.Fail(err)
	return value
}

func (d *decoder) code(ctx context.Context, node yamldoc.Node) Code {
	if d.readSet == nil {
		node.Failf("a weight that encodes a set cannot be read here")
	}
	if node.Err() != nil {
		return nil
	}
	code, err := d.readSet(ctx, node, d.inputs)
	node.Adopt(err)
	return code
}

// String returns the network's file.
func (n *Network) String() string {
	var w yamldoc.Writer
	n.Encode(&w)
	return string(w.Bytes())
}

// Encode writes the network's file.
func (n *Network) Encode(w *yamldoc.Writer) { n.encode(w, nil) }

// encode lets the products use further names, which are numbered after the weights.
func (n *Network) encode(w *yamldoc.Writer, further []string) {
	names, sections := make([]string, len(n.Weights)), map[string][]Weight{}
	for i, weight := range n.Weights {
		key := "reals"
		if weight.Evolving {
			key = "evolving"
		}
		names[i], sections[key] = weight.Name, append(sections[key], weight)
	}
	n.Rational.EncodeParts(w, append(names, further...), n.Products)
	for _, key := range nets.NamingKeys() {
		if len(sections[key]) > 0 {
			w.Nest(key, func() {
				for _, weight := range sections[key] {
					weight.encode(w)
				}
			})
		}
	}
}

func (w *Weight) encode(file *yamldoc.Writer) {
	list := func(key string, values []reals.Number) yamldoc.Value {
		texts := make([]string, len(values))
		for i, value := range values {
			texts[i] = value.String()
		}
		return yamldoc.Pair(key, yamldoc.Strings(texts))
	}
	switch {
	case w.Code != nil:
		file.Nest(w.Name, func() { file.Nest("encodes", func() { w.Code.Encode(file) }) })
	case !w.Evolving:
		file.Field(w.Name, yamldoc.String(w.Value.String()))
	case w.Script != nil:
		file.Nest(w.Name, func() { file.Text("script", w.Script.Source) })
	case len(w.Prefix) > 0:
		file.Field(w.Name, yamldoc.Map(list("prefix", w.Prefix), list("cycle", w.Cycle)))
	default:
		file.Field(w.Name, yamldoc.Map(list("cycle", w.Cycle)))
	}
}
