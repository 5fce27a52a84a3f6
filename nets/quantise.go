package nets

import (
	"math/big"
	"slices"
)

// WithPrecision returns a copy whose sigmoid cells round to multiples of 2^−bits after each step,
// in place of any rounding that the network had. Bits is from 0 to MaxPrecision.
func (n *Network) WithPrecision(bits int) *Network {
	rounded := *n
	rounded.Cells = slices.Clone(n.Cells)
	rounded.Rounded, rounded.Precision = true, bits
	return &rounded
}

// WithWeightBits returns a copy whose weights and biases are rounded to multiples of 2^−bits, halves
// upward. Initial values stay as they are. Bits is not negative.
func (n *Network) WithWeightBits(bits int) *Network {
	rounded := *n
	rounded.Cells = slices.Clone(n.Cells)
	for i := range rounded.Cells {
		rounded.Cells[i].Sum = n.Cells[i].Sum.Map(func(weight *big.Rat) *big.Rat { return Round(weight, bits) })
	}
	return &rounded
}
