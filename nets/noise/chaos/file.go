package chaos

import (
	"math"
	"slices"
	"strconv"

	"github.com/omeganet/omeganet/internal/suggest"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

// Kind is the kind that a saved network's file declares.
const Kind = "predictor"

// String returns the network's file, which Parse reads back bit for bit.
func (n *Network) String() string {
	var w yamldoc.Writer
	w.Header(Kind)
	if n.Map != "" {
		w.Field("map", yamldoc.String(n.Map))
	}
	w.Field("inputs", yamldoc.Int(n.Inputs))
	w.Field("activation", yamldoc.String(n.Activation.String()))
	w.Field("precision", yamldoc.Int(n.Precision))
	w.Field("clamp", yamldoc.Value(strconv.FormatBool(n.Clamp)))
	w.Field("range", writeNumbers(n.Low, n.High))
	last := len(n.Weights) - 1
	w.Nest("hidden", func() {
		for cell := range slices.Chunk(n.Weights[:last], n.cellSize()) {
			w.Item(writeNumbers(cell...))
		}
	})
	w.Field("bias", writeNumber(n.Weights[last]))
	w.Field("starts", writeNumbers(n.Starts...))
	return string(w.Bytes())
}

func writeNumber(x float64) yamldoc.Value { return yamldoc.Value(strconv.FormatFloat(x, 'g', -1, 64)) }

func writeNumbers(numbers ...float64) yamldoc.Value {
	items := make([]yamldoc.Value, len(numbers))
	for i, x := range numbers {
		items[i] = writeNumber(x)
	}
	return yamldoc.List(items...)
}

// Parse reads a saved network. The file's name is used in errors.
func Parse(file, text string) (*Network, error) {
	root, err := yamldoc.Parse(file, text)
	if err != nil {
		return nil, err
	}
	if !root.IsMapping() || root.Field("kind").IsEmpty() || !suggest.IsNear(root.Field("kind").Text("a kind"), Kind) {
		root.Failf("this is no trained network (kind: %s); `omeganet noise train SERIES -o FILE` writes one", Kind)
		return nil, root.Err()
	}
	root.Header(Kind, "map", "inputs", "activation", "precision", "clamp", "range", "hidden", "bias", "starts")
	n := &Network{Design: Design{
		Inputs:     root.Required("inputs").Int("the number of inputs", 1, MaxInputs),
		Activation: Activation(root.Required("activation").Choice("activation", ActivationNames()...)),
		Precision:  root.Required("precision").Int("the precision", -MaxPrecision, MaxPrecision),
		Clamp:      root.Field("clamp").Bool(),
	}}
	if name := root.Field("map"); name.Present() {
		n.Map = name.Text("a map")
	}
	if ends := readNumbers(root.Required("range")); len(ends) == 2 {
		n.Low, n.High = ends[0], ends[1]
	}
	if !n.hasUsableRange() {
		root.Required("range").Failf("the range is a low value and a higher one")
	}
	cells := root.Required("hidden").List("hidden cells")
	n.Hidden = len(cells)
	if n.Hidden < 1 || n.Hidden > MaxHidden {
		root.Required("hidden").Failf("a network has 1 to %d hidden cells", MaxHidden)
	}
	for _, cell := range cells {
		weights := readNumbers(cell)
		if len(weights) != n.cellSize() {
			cell.Failf("a hidden cell is %d numbers: a weight for each input, a bias and an output weight", n.cellSize())
		}
		n.Weights = append(n.Weights, weights...)
	}
	n.Weights = append(n.Weights, readNumber(root.Required("bias")))
	n.Starts = readNumbers(root.Required("starts"))
	if len(n.Starts) < n.Inputs {
		root.Required("starts").Failf("starts needs a value for each input")
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	return n, nil
}

func readNumber(node yamldoc.Node) float64 {
	text := node.Numeral("a number")
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		node.Failf("expected a finite number such as 0.5, not %.40q", text)
	}
	return x
}

func readNumbers(node yamldoc.Node) (numbers []float64) {
	for _, item := range node.Numbers("numbers") {
		numbers = append(numbers, readNumber(item))
	}
	return numbers
}
