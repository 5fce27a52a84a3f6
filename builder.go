package omeganet

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/internal/suggest"
	"github.com/omeganet/omeganet/internal/yamldoc"
	"github.com/omeganet/omeganet/nets"
)

// Builder makes a network with rational weights from Go values. A sum may name a cell that is added
// later; Network reports any fault. A copy of a Builder can be extended without changing the original.
type Builder struct {
	Inputs []string
	// Meaningful is a condition on the outputs, such as "Inf(y) & Fin(z)". Without one the network has no language.
	Meaningful string
	// Initial gives the cells that do not start at 0.
	Initial Numbers

	cells     [nets.Output + 1][]builtCell // by kind
	precision *int
}

type builtCell struct {
	name    string
	weights map[string]*big.Rat
}

// Bias is the key of a sum's constant term.
const Bias = ""

// Numbers gives a number to each of some inputs and cells. It is Weights or Fractions.
type Numbers interface {
	// exact returns a copy, with nil for whatever is not a number.
	exact() map[string]*big.Rat
}

// Weights are read as the decimals that Go prints for them, so 0.1 is exactly 1/10. For 1/3 use Fractions.
type Weights map[string]float64

// Fractions are any rational numbers.
type Fractions map[string]*big.Rat

func (w Weights) exact() map[string]*big.Rat {
	numbers := make(map[string]*big.Rat, len(w))
	for name, value := range w {
		numbers[name], _ = new(big.Rat).SetString(strconv.FormatFloat(value, 'g', -1, 64))
	}
	return numbers
}

func (f Fractions) exact() map[string]*big.Rat {
	numbers := maps.Clone(f)
	for name, value := range f {
		if value != nil {
			numbers[name] = new(big.Rat).Set(value)
		}
	}
	return numbers
}

// Sigmoid adds a cell whose next value is its sum, clamped to [0, 1].
func (b *Builder) Sigmoid(name string, sum Numbers) { b.add(nets.Sigmoid, name, sum) }

// Threshold adds a hidden cell whose next value is 1 if its sum is at least 1, or else 0.
func (b *Builder) Threshold(name string, sum Numbers) { b.add(nets.Threshold, name, sum) }

// Output adds a threshold cell that is part of the Boolean state.
func (b *Builder) Output(name string, sum Numbers) { b.add(nets.Output, name, sum) }

func (b *Builder) add(kind nets.Kind, name string, sum Numbers) {
	cell := builtCell{name: name}
	if sum != nil {
		cell.weights = sum.exact()
	}
	b.cells[kind] = append(slices.Clip(b.cells[kind]), cell) // a copy may share the array
}

// Rounded returns a copy whose sigmoid cells are rounded to so many bits after each step.
func (b Builder) Rounded(bits int) Builder {
	b.precision = &bits
	return b
}

// Language returns the language of Network.
func (b Builder) Language(ctx context.Context) (checker.Model, error) {
	network, err := b.Network()
	if err != nil {
		return nil, err
	}
	return network.Language(ctx)
}

// Network returns the network, or the first fault that its file would have.
func (b Builder) Network() (*Network, error) {
	outline, err := b.outline()
	if err != nil {
		return nil, err
	}
	n, err := nets.Parse("", outline)
	if placed, is := errors.AsType[*yamldoc.Error](err); is {
		return nil, placed.Cause
	} else if err != nil {
		return nil, err
	}
	names := slices.Concat(n.Inputs, n.CellNames())
	positions := make(map[string]int, len(names))
	for i, name := range names {
		positions[name] = i
	}
	for i, cell := range slices.Concat(b.cells[:]...) {
		var inputs, cells []nets.Term
		for _, name := range slices.Sorted(maps.Keys(cell.weights)) {
			weight := cell.weights[name]
			switch position, known := positions[name]; {
			case weight == nil:
				return nil, fmt.Errorf("the sum of %q has a weight that is not a number", cell.name)
			case name == Bias:
			case !known:
				return nil, fmt.Errorf("the sum of %q: %w", cell.name, suggest.Unknown("input or cell", name, names))
			case position < len(n.Inputs):
				inputs = append(inputs, nets.Term{From: position, Weight: weight})
			default:
				cells = append(cells, nets.Term{From: position - len(n.Inputs), Weight: weight})
			}
		}
		n.Cells[i].Sum = nets.NewSum(inputs, cells, cell.weights[Bias])
	}
	return &Network{Net: n}, nil
}

// outline returns the network's file with every sum 0, so that the rules for names, conditions and
// starts are those of files.
func (b Builder) outline() (string, error) {
	file := struct {
		Kind       string              `json:"kind"`
		Inputs     []string            `json:"inputs,omitempty"`
		Sigmoid    section             `json:"sigmoid"`
		Threshold  section             `json:"threshold"`
		Outputs    section             `json:"outputs"`
		Meaningful string              `json:"meaningful,omitempty"`
		Initial    map[string]*big.Rat `json:"initial,omitempty"`
		Precision  *int                `json:"precision,omitempty"`
	}{"network", b.Inputs, b.cells[nets.Sigmoid], b.cells[nets.Threshold], b.cells[nets.Output], b.Meaningful, nil, b.precision}
	if b.Initial != nil {
		file.Initial = b.Initial.exact()
	}
	text, err := json.Marshal(file)
	return string(text), err
}

// section keeps its cells in order, as a map would not.
type section []builtCell

func (s section) MarshalJSON() ([]byte, error) {
	entries := make([]string, len(s))
	for i, cell := range s {
		name, err := json.Marshal(cell.name)
		if err != nil {
			return nil, err
		}
		entries[i] = string(name) + ":0"
	}
	return []byte("{" + strings.Join(entries, ",") + "}"), nil
}
