package nets

import (
	"fmt"
	"math/big"
	"regexp"
	"testing"

	"pgregory.net/rapid"
)

func randomExpression(t *rapid.T, depth int) string {
	if depth == 0 {
		return rapid.OneOf(
			rapid.SampledFrom([]string{"u", "x", "y", "0", "007", ".5", "2.", "1e2", "999999999999999999"}),
			rapid.StringMatching(`[0-9]{1,2}`), rapid.StringMatching(`[0-9]{1,11}(\.[0-9]{0,10})?`)).Draw(t, "leaf")
	}
	form := rapid.SampledFrom([]string{"%s + %s", "%s - %s", "%s*%s", "%s/%s", "(%s)*-%s", "%s/-(%s)"}).Draw(t, "form")
	return fmt.Sprintf(form, randomExpression(t, depth-1), randomExpression(t, rapid.IntRange(0, depth-1).Draw(t, "depth")))
}

// An exponent makes a number long, and so takes it past the arithmetic in words.
func TestShortWeightsAgreeWithLongOnes(t *testing.T) {
	number := regexp.MustCompile(`[0-9.]+(e2)?`)
	read := func(text string) string {
		n, err := Parse("sum", "kind: network\ninputs: [u]\nsigmoid: {x: u}\noutputs: {y: '"+text+"'}")
		if err != nil {
			return "refused"
		}
		sum := n.Cells[1].Sum
		for _, term := range append(append(sum.Inputs, sum.Cells...), Term{Weight: sum.Bias}) {
			if lowest := new(big.Rat).SetFrac(term.Weight.Num(), term.Weight.Denom()); lowest.String() != term.Weight.String() {
				t.Errorf("%s has the weight %v, which is not in lowest terms", text, term.Weight)
			}
		}
		return sum.Format(n.Inputs, n.CellNames())
	}
	rapid.Check(t, func(t *rapid.T) {
		text := randomExpression(t, rapid.IntRange(0, 3).Draw(t, "depth"))
		long := number.ReplaceAllStringFunc(text, func(digits string) string {
			if digits == "1e2" {
				return digits
			}
			return digits + "e0"
		})
		if got, want := read(text), read(long); got != want {
			t.Errorf("%s is read as %s, not %s", text, got, want)
		}
	})
}
