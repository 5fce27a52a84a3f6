package nets

// A network can contract although the sizes of its weights do not, as a damped rotation does, and boxes then
// grow at every step. If the matrix of weights among the sigmoid cells has a spectral norm below 1, which is
// Jaeger's condition for echo states (2001), a Euclidean ball stays small instead, since clamping brings no two
// states further apart. That doubles the cost of a step.

import (
	"context"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/automata"
)

const (
	// shrinkBits makes 1 − 2^−shrinkBits the greatest norm that is accepted.
	shrinkBits = 16
	// A larger network, or one whose cells times bits of a weight are more, is not tested.
	mostBallCells = 64
	mostBallBits  = 2048
	// wrappedWidth is the width that a box reaches only if its rounding errors are being amplified.
	wrappedWidth = BoxUnit >> 40
)

// ball holds the sigmoid cells of a state within a distance of the lower corner of centre.
type ball struct {
	centre   Box
	radius   int64
	sigmoids int
}

// surround makes the ball hold a box.
func (b *ball) surround(box Box) {
	b.centre, b.radius = append(b.centre[:0], box...), 0
	b.absorbWidths()
}

func (b *ball) absorbWidths() {
	for i, v := range b.centre[:b.sigmoids] {
		b.radius, b.centre[i].High = min(b.radius+v.High-v.Low, BoxUnit), v.Low
	}
}

// step moves the ball and a box that hold one state, and cuts the box down to the ball. It fails, and moves
// only the box, if a Boolean cell is in doubt.
func (b *ball) step(stepper *BoxStepper, box Box, letter automata.Letter) bool {
	copy(b.centre[b.sigmoids:], box[b.sigmoids:])
	stepper.Step(box, letter)
	if !b.centre[b.sigmoids:].IsPoint() || b.radius == BoxUnit {
		return false
	}
	stepper.Step(b.centre, letter)
	b.radius -= b.radius >> shrinkBits
	b.absorbWidths()
	for i, v := range b.centre[:b.sigmoids] {
		v = v.Inflate(b.radius)
		box[i] = Interval{max(box[i].Low, v.Low), min(box[i].High, v.High)}
	}
	return true
}

// shrinksBalls reports whether the network is exact, and the norm of the weights W among its sigmoid cells is
// seen to be below ρ = 1 − 2^−shrinkBits. It is so just if ρ²I − WᵀW is positive definite.
func (n *Network) shrinksBalls(ctx context.Context) bool {
	size := n.Count(Sigmoid)
	if n.Rounded || size == 0 || size > mostBallCells {
		return false
	}
	rows, scale := make([][]Term, size), big.NewInt(1)
	for i := range rows {
		rows[i] = slices.DeleteFunc(slices.Clone(n.Cells[i].Sum.Cells), func(term Term) bool { return term.From >= size })
		for _, term := range rows[i] {
			scale = LCM(scale, term.Weight.Denom())
			if size*scale.BitLen() > mostBallBits || new(big.Rat).Abs(term.Weight).Cmp(one) >= 0 {
				return false
			}
		}
	}
	bound := new(big.Int).Mul(scale, big.NewInt(1<<shrinkBits-1))
	scale.Lsh(scale, shrinkBits)
	matrix := make([][]big.Int, size)
	for i := range matrix {
		matrix[i] = make([]big.Int, size)
		matrix[i][i].Mul(bound, bound)
	}
	var product big.Int
	for _, row := range rows {
		weights := make([]*big.Int, len(row))
		for k, term := range row {
			weights[k] = Scaled(term.Weight, scale)
			for j, earlier := range row[:k+1] {
				entry := &matrix[earlier.From][term.From]
				entry.Sub(entry, product.Mul(weights[j], weights[k]))
			}
		}
	}
	return positiveDefinite(ctx, matrix)
}

// positiveDefinite applies Sylvester's criterion to the upper half of a symmetric matrix, which it consumes. The
// pivots of Bareiss's elimination (1968) are the leading minors. It reports false if ctx ends.
func positiveDefinite(ctx context.Context, matrix [][]big.Int) bool {
	previous := big.NewInt(1)
	var kept, removed big.Int
	for k, top := range matrix {
		if top[k].Sign() <= 0 || ctx.Err() != nil {
			return false
		}
		for i := k + 1; i < len(matrix); i++ {
			for j := i; j < len(matrix); j++ {
				kept.Mul(&matrix[i][j], &top[k])
				matrix[i][j].Quo(kept.Sub(&kept, removed.Mul(&top[i], &top[j])), previous)
			}
		}
		previous = &top[k]
	}
	return true
}
