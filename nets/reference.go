package nets

import (
	"math/big"

	"github.com/omeganet/omeganet/automata"
)

// Values holds the value of every cell at one time. Stepping it is the definition of a run, written
// out with nothing clever: it is slow, and faster engines are tested against it.
type Values []*big.Rat

// Start returns the values at time 0.
func (n *Network) Start() Values {
	values := make(Values, len(n.Cells))
	for i := range values {
		values[i] = n.Cells[i].Start()
	}
	return values
}

// Next returns the values one step later.
func (n *Network) Next(values Values, letter automata.Letter) Values {
	next := make(Values, len(values))
	for i := range next {
		sum := n.Cells[i].Sum.At(values, letter)
		switch {
		case sum.Cmp(one) >= 0:
			next[i] = one
		case sum.Sign() <= 0 || n.Cells[i].Kind != Sigmoid:
			next[i] = new(big.Rat)
		case n.Rounded:
			next[i] = Round(sum, n.Precision)
		default:
			next[i] = sum
		}
	}
	return next
}

// Outputs returns the Boolean state of some values.
func (n *Network) Outputs(values Values) automata.Bits {
	outputs := values[n.Hidden():]
	return automata.MakeBits(len(outputs), func(i int) bool { return outputs[i].Sign() != 0 })
}

// At returns the value of the sum.
func (s Sum) At(values Values, letter automata.Letter) *big.Rat {
	total, product := new(big.Rat).Set(s.Bias), new(big.Rat)
	for _, term := range s.Inputs {
		if letter.Has(term.From) {
			total.Add(total, term.Weight)
		}
	}
	for _, term := range s.Cells {
		if value := values[term.From]; value.Sign() != 0 {
			total.Add(total, product.Mul(term.Weight, value))
		}
	}
	return total
}

// Round returns the multiple of 2^−bits that is nearest to value; a half goes upward.
func Round(value *big.Rat, bits int) *big.Rat {
	doubled := new(big.Int).Lsh(value.Num(), uint(bits)+1)
	doubled.Div(doubled, value.Denom()) // Div rounds down, for negative values too
	nearest := doubled.Rsh(doubled.Add(doubled, big.NewInt(1)), 1)
	return new(big.Rat).SetFrac(nearest, new(big.Int).Lsh(big.NewInt(1), uint(bits)))
}
