package nets

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

// sections holds the key under which a file lists each Kind of cell.
var sections = [...]string{Sigmoid: "sigmoid", Threshold: "threshold", Output: "outputs"}

var one = big.NewRat(1, 1)

// Parse reads a network from the text of its YAML or JSON file. The file name is used in errors.
func Parse(file, text string) (*Network, error) {
	root, err := yamldoc.Parse(file, text)
	if err != nil {
		return nil, err
	}
	return Decode(root)
}

// CoinsKey is the key under which a file declares coins.
const CoinsKey = "coins"

// ErrStochastic refuses a network with coins wherever its run must follow from its stream.
var ErrStochastic = errors.New("the network has coins, so a stream does not fix its run, and it has no language, attractors or translation; `run --runs N` samples it")

// HasCoins reports whether a network's file declares coins.
func HasCoins(root yamldoc.Node) bool { return !root.Field(CoinsKey).IsEmpty() }

// NamingKeys returns the keys under which a file declares named weights, in the order of their numbers.
func NamingKeys() []string { return []string{"reals", "evolving"} }

// NamesWeights reports whether a network's file declares named weights or coins, and so is for package analog.
func NamesWeights(root yamldoc.Node) bool {
	return HasCoins(root) || slices.ContainsFunc(NamingKeys(), func(key string) bool { return !root.Field(key).IsEmpty() })
}

// Decode reads a network from a parsed file. It refuses one that declares named weights or coins.
func Decode(root yamldoc.Node) (*Network, error) {
	if HasCoins(root) {
		root.Fail(ErrStochastic)
	} else if NamesWeights(root) {
		root.Failf("a network with `reals` or `evolving` cannot stand here, only one with static rational weights")
	}
	n, _, err := DecodeParts(root)
	return n, err
}

// DecodeParts reads a network whose sums may use named weights. It declares their names, and leaves
// their values to the caller. The rational part alone is not the network, and its last inputs are
// the coins.
func DecodeParts(root yamldoc.Node) (rational *Network, products []Product, err error) {
	root.Header("network", append([]string{"inputs", "sigmoid", "threshold", "outputs", "meaningful", "initial", "precision", CoinsKey}, NamingKeys()...)...)
	d := decoder{names: yamldoc.Names{Noun: "input or cell"}, outputs: yamldoc.Names{Noun: "output"}}
	d.names.DeclareAll(root.Field("inputs"))
	d.firstCoin = len(d.names.List)
	for _, entry := range root.Field(CoinsKey).Entries("a mapping from coins to their probabilities") {
		d.names.Declare(entry.Key)
	}
	d.Inputs = d.names.List[:len(d.names.List):len(d.names.List)]
	root.Required(sections[Output])
	var sums []yamldoc.Node
	for kind, section := range sections {
		entries := root.Field(section).Entries("a mapping from cells to their sums, such as {x: x/2 + u/2}")
		d.Cells, sums = slices.Grow(d.Cells, len(entries)), slices.Grow(sums, len(entries))
		for _, entry := range entries {
			d.names.Declare(entry.Key)
			if Kind(kind) == Output {
				d.outputs.Intern(entry.Name)
			}
			d.Cells = append(d.Cells, Cell{Name: entry.Name, Kind: Kind(kind)})
			sums = append(sums, entry.Value)
		}
	}
	for _, key := range NamingKeys() {
		for _, entry := range root.Field(key).Entries("a mapping from names to weights") {
			d.names.Noun = "input, cell or weight"
			d.names.Declare(entry.Key)
		}
	}
	parser := newSumParser(&d.budget, d.term)
	for i := 0; i < len(sums) && root.Err() == nil; i++ {
		sum, err := parser.parse(sums[i].Text("a sum, such as x/2 + u/2"))
		sums[i].Fail(err)
		d.Cells[i].Sum = sum.rational
		for _, product := range sum.products {
			product.Cell = i
			products = append(products, product)
		}
	}
	for _, entry := range root.Field("initial").Entries("a mapping from cells to their first values") {
		d.initial(entry)
	}
	if node := root.Field("precision"); node.Present() {
		d.Rounded, d.Precision = true, node.Int("the precision in bits", 0, MaxPrecision)
	}
	if node := root.Field("meaningful"); node.Present() {
		condition := automata.DecodeCondition(node, &d.outputs, d.booleanState, automata.Minterm)
		d.Meaningful = &condition
	}
	if err := root.Err(); err != nil {
		return nil, nil, err
	}
	return &d.Network, products, nil
}

type decoder struct {
	Network
	names   yamldoc.Names // the inputs, then the coins, then the cells, then the named weights
	outputs yamldoc.Names
	// firstCoin is the number of inputs that are not coins.
	firstCoin int
	budget    Budget
}

func (d *decoder) term(name string) (operand, error) {
	index, err := d.names.Resolve(name)
	switch cell := index - len(d.Inputs); {
	case err != nil:
		return operand{}, err
	case cell < 0:
		return operand{numerator: 1, denominator: 1, source: source{isInput: true, index: index}}, nil
	case cell < len(d.Cells):
		return operand{numerator: 1, denominator: 1, source: source{isCell: true, index: cell}}, nil
	default:
		return longOperand(weightedSum{Total(), []Product{{Times: []int{cell - len(d.Cells)}, Sum: Sum{Bias: one}}}}, nil)
	}
}

func (d *decoder) initial(entry yamldoc.Entry) {
	index, known := d.names.Lookup(entry.Key)
	if known && d.firstCoin <= index && index < len(d.Inputs) {
		entry.Key.Failf("%q is a coin, which is tossed at time 0 too, so it has no initial value", entry.Name)
		return
	}
	if !known || entry.Key.Err() != nil {
		return
	}
	if index < len(d.Inputs) {
		entry.Key.Failf("%q is an input, and only a cell has an initial value", entry.Name)
		return
	}
	if index >= len(d.Inputs)+len(d.Cells) {
		entry.Key.Failf("%q is a weight, and only a cell has an initial value", entry.Name)
		return
	}
	cell := &d.Cells[index-len(d.Inputs)]
	value, err := parseNumber(entry.Value.Text("a number"), &d.budget)
	switch {
	case err != nil:
	case value.Sign() < 0 || value.Cmp(one) > 0:
		err = fmt.Errorf("%q starts at %.40s, outside [0, 1]", cell.Name, value.RatString())
	case cell.Kind != Sigmoid && !value.IsInt():
		err = fmt.Errorf("%q is a Boolean cell, so it starts at 0 or 1, not %.40s", cell.Name, value.RatString())
	}
	entry.Value.Fail(err)
	cell.Initial = value
}

func (d *decoder) booleanState(node yamldoc.Node) automata.Bits {
	bits := node.Text(`a Boolean state, such as "01"`)
	if len(bits) != len(d.outputs.List) || strings.Trim(bits, "01") != "" {
		node.Failf("%.40q is not a Boolean state, which has one bit for each of the %d outputs", bits, len(d.outputs.List))
	}
	return automata.Bits(bits)
}
