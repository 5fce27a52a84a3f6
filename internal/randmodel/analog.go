package randmodel

import (
	"math/big"

	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
	"github.com/omeganet/omeganet/nets/reals"
)

// Periodic draws a weight whose values are halves, and that soon repeats.
func Periodic(r Source, name string) analog.Weight {
	values := func(count int) (list []reals.Number) {
		for range count {
			list = append(list, reals.Rational(big.NewRat(int64(Between(r, -1, 2)), 2)))
		}
		return list
	}
	return analog.Weight{Name: name, Evolving: true, Prefix: values(r.IntN(3)), Cycle: values(Between(r, 1, 3))}
}

// Analog adds to a network's sums a few products of the weights, on cells, inputs and biases.
func Analog(r Source, n *nets.Network, weights ...analog.Weight) *analog.Network {
	a := &analog.Network{Rational: n, Weights: weights}
	for range Between(r, 1, 4) {
		product := nets.Product{Cell: r.IntN(len(n.Cells)), Times: []int{r.IntN(len(weights))}}
		if other := r.IntN(len(weights)); OneIn(r, 4) && !weights[other].Evolving {
			product.Over = []int{other}
		} else if OneIn(r, 3) {
			product.Times = append(product.Times, other)
		}
		factor := big.NewRat([]int64{2, -2, 1, 4, -1}[r.IntN(5)], 2)
		switch kind := r.IntN(3); {
		case kind == 0:
			product.Sum = nets.CellSum(r.IntN(len(n.Cells))).Times(factor)
		case kind == 1 && len(n.Inputs) > 0:
			product.Sum = nets.InputSums(len(n.Inputs))[r.IntN(len(n.Inputs))].Times(factor)
		default:
			product.Sum = nets.NewSum(nil, nil, factor)
		}
		a.Products = append(a.Products, product)
	}
	return a
}
