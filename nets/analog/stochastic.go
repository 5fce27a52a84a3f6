package analog

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/internal/yamldoc"
	"github.com/omeganet/omeganet/nets"
)

// Stochastic is a network with coins. It is not changed once built.
//
// It is neither a Network nor a nets.Network, and gives out none that has its sums, so no engine can take
// one and overlook a coin. It can be described, written and sampled.
type Stochastic struct {
	// driven reads the coins as further inputs, after the real ones.
	driven *Network
	coins  []coin
}

// Coinless returns a network as a Stochastic, whose runs are all the same.
func Coinless(n *Network) *Stochastic { return &Stochastic{driven: n} }

// DecodeStochastic is Decode for a file that may have coins.
func DecodeStochastic(ctx context.Context, root yamldoc.Node, readSet SetReader) (*Stochastic, error) {
	entries := root.Field(nets.CoinsKey).Entries("a mapping from coins to their probabilities, such as {c: 1/3}")
	d, err := decodeWeights(ctx, root, readSet, len(entries))
	if err != nil {
		return nil, err
	}
	s := &Stochastic{driven: d.Network}
	for _, entry := range entries {
		probability := d.number(ctx, entry.Value)
		if root.Err() != nil {
			break
		}
		c, err := newCoin(ctx, probability)
		if err != nil {
			entry.Value.Failf("the probability of %q %w", entry.Name, err)
		}
		s.coins = append(s.coins, c)
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	return s, nil
}

// Inputs names the bits of a letter.
func (s *Stochastic) Inputs() []string {
	all := s.driven.Rational.Inputs
	return slices.Clip(all[:len(all)-len(s.coins)])
}

// Coins names the coins.
func (s *Stochastic) Coins() []string { return s.driven.Rational.Inputs[len(s.Inputs()):] }

// Weights returns the named weights.
func (s *Stochastic) Weights() []Weight { return s.driven.Weights }

// Model is Network.Model: it speaks of the weights alone.
func (s *Stochastic) Model(ctx context.Context) (Model, error) { return s.driven.Model(ctx) }

// Outline has the names and kinds of the cells, for showing them, and no sums. The coins are its last
// threshold cells.
func (s *Stochastic) Outline() *nets.Network {
	outline := *s.driven.Rational
	coins := make([]nets.Cell, len(s.coins))
	for i, name := range s.Coins() {
		coins[i] = nets.Cell{Name: name, Kind: nets.Threshold}
	}
	hidden := outline.Hidden()
	outline.Inputs, outline.Cells = s.Inputs(), slices.Concat(outline.Cells[:hidden], coins, outline.Cells[hidden:])
	for i := range outline.Cells {
		outline.Cells[i].Sum = nets.Sum{}
	}
	return &outline
}

// String returns the network's file.
func (s *Stochastic) String() string {
	var w yamldoc.Writer
	s.Encode(&w)
	return string(w.Bytes())
}

// Encode writes the network's file. In the text of a sum, a coin looks like a named weight on the bias.
func (s *Stochastic) Encode(w *yamldoc.Writer) {
	width, rational := len(s.Inputs()), *s.driven.Rational
	rational.Inputs, rational.Cells = s.Inputs(), slices.Clone(rational.Cells)
	written := Network{Rational: &rational, Weights: s.driven.Weights}
	withoutCoins := func(product nets.Product) nets.Sum {
		var inputs []nets.Term
		for _, term := range product.Sum.Inputs {
			if term.From < width {
				inputs = append(inputs, term)
				continue
			}
			written.Products = append(written.Products, nets.Product{
				Cell: product.Cell, Times: append(slices.Clip(product.Times), len(written.Weights)+term.From-width),
				Over: product.Over, Sum: nets.Sum{Bias: term.Weight},
			})
		}
		return nets.NewSum(inputs, product.Sum.Cells, product.Sum.Bias)
	}
	for i, cell := range rational.Cells {
		rational.Cells[i].Sum = withoutCoins(nets.Product{Cell: i, Sum: cell.Sum})
	}
	for _, product := range s.driven.Products {
		product.Sum = withoutCoins(product)
		if !product.Sum.IsConstant() || product.Sum.Bias.Sign() != 0 {
			written.Products = append(written.Products, product)
		}
	}
	written.encode(w, s.Coins())
	if len(s.coins) > 0 {
		w.Nest(nets.CoinsKey, func() {
			for i, name := range s.Coins() {
				w.Field(name, yamldoc.String(s.coins[i].probability.String()))
			}
		})
	}
}
