package nets_test

import (
	"math/big"
	"testing"

	"github.com/omeganet/omeganet/internal/modeltest"
)

const unquantised = `{kind: network, inputs: [u], initial: {x: 1/3}, meaningful: Inf(y),
  sigmoid: {x: 1/3*x + 3/8*u - 3/8}, outputs: {y: 1/9*x - 7/10*u + 5}}`

func TestWithWeightBits(t *testing.T) {
	n := modeltest.Network(t, unquantised)
	want := modeltest.Network(t, `{kind: network, inputs: [u], initial: {x: 1/3}, meaningful: Inf(y),
  sigmoid: {x: 1/4*x + 1/2*u - 1/4}, outputs: {y: -3/4*u + 5}}`)
	if got := n.WithWeightBits(2); got.String() != want.String() {
		t.Errorf("got\n%v\nwant\n%v", got, want)
	}
	if n.String() != modeltest.Network(t, unquantised).String() {
		t.Errorf("the original changed:\n%v", n)
	}
}

func TestWithPrecision(t *testing.T) {
	n := modeltest.Network(t, unquantised)
	for bits, want := range map[int]*big.Rat{0: new(big.Rat), 3: big.NewRat(1, 8), 6: big.NewRat(7, 64)} {
		rounded := n.WithPrecision(1).WithPrecision(bits)
		if got := rounded.Next(rounded.Start(), "1")[0]; got.Cmp(want) != 0 {
			t.Errorf("1/9 to %d bits is %v, want %v", bits, got, want)
		}
	}
	if n.String() != modeltest.Network(t, unquantised).String() {
		t.Errorf("the original changed:\n%v", n)
	}
}
