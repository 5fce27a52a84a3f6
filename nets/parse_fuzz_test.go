package nets_test

import (
	"math/big"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/omeganet/omeganet/nets"
)

func FuzzSum(f *testing.F) {
	for _, sum := range []string{"x/2 + u/2", "−0.5·x + 1e-05", `(1 - "u")*(3/4 + .25)/-7`, "1e999*1e-998", "4611686018427387904*x*2", "1/0", "0,5", "x*u"} {
		f.Add(sum)
	}
	read := func(sum string) (*nets.Network, error) {
		return nets.Parse("f", "kind: network\ninputs: [u]\noutputs: {}\nsigmoid:\n  x: "+strconv.Quote(sum))
	}
	f.Fuzz(func(t *testing.T, sum string) {
		if len(sum) > 400 || !utf8.ValidString(sum) {
			return
		}
		n, err := read(sum)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "f:5: ") {
				t.Fatalf("no line in %v", err)
			}
			return
		}
		if again, err := nets.Parse("f", n.String()); err != nil || again.String() != n.String() {
			t.Fatalf("%.300s does not read back: %v", n, err)
		}
		if strings.ContainsAny(sum, `"`) {
			return
		}
		// With numbers in place of the names, the text has the value that the weights give.
		got := n.Cells[0].Sum
		want := new(big.Rat).Set(got.Bias)
		for _, term := range got.Cells {
			want.Add(want, new(big.Rat).Mul(term.Weight, big.NewRat(3, 7)))
		}
		for _, term := range got.Inputs {
			want.Add(want, term.Weight)
		}
		value, err := nets.ParseNumber(strings.NewReplacer("x", "(3/7)", "u", "(1)").Replace(sum))
		if err != nil && !strings.Contains(err.Error(), "limit") || err == nil && value.Cmp(want) != 0 {
			t.Fatalf("got %v, %v; want %v", value, err, want)
		}
	})
}
