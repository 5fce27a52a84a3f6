package automata_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

func TestStreamsAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct{ inputs, typed, want string }{
		{"u", "01(10)", "01(10)"},
		{"u", " 0, 1 ( 1 0 )^ω ", "01(10)"},
		{"u", "(1)^w", "(1)"},
		{"u", "(1)ω", "(1)"},
		{"a b", "0001(10,11)", "00 01 (10 11)"},
		{"a b", "a&!b; cycle{!a & b; b&a}", "10 (01 11)"},
		{"cycle", "cycle; cycle{!cycle}", "1(0)"},
		{"", "()", "()"},
		{"", "cycle{1}", "()"},
	} {
		if got := modeltest.Lasso(t, c.typed, strings.Fields(c.inputs)).String(); got != c.want {
			t.Errorf("%q reads as %q, want %q", c.typed, got, c.want)
		}
	}
}

func TestBadStreamsNameTheCause(t *testing.T) {
	for _, c := range []struct{ inputs, typed, want string }{
		{"u", "0101", "is finite"},
		{"u", "0(1", "never closed"},
		{"u", "(1)0", "nothing can follow"},
		{"u", "()", "at least one letter"},
		{"u", "(2)", `"2" is not a bit`},
		{"u", "((1))", "nothing can follow"},
		{"a b", "0 1 (10)", "a letter has 2 bits"},
		{"a b", "cycle{a}", `leaves "b" open`},
		{"a b", "cycle{a & !a & b}", "both 0 and 1"},
		{"a b", "cycle{a & c}", `unknown input "c"`},
		{"u", "cycle{1}", "write the stream in bits"},
		{"", "(0)", "no inputs"},
	} {
		if _, err := automata.ParseLasso(c.typed, strings.Fields(c.inputs)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.typed, err, c.want)
		}
	}
}

func TestShortestIsTheSmallestLassoOfItsStream(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lasso := randmodel.Lasso(modeltest.Source(t), 1, 8)
		unrolled := func(l automata.Lasso) (word automata.Word) {
			for time := range 80 {
				word = append(word, l.At(time))
			}
			return word
		}
		word := unrolled(lasso)
		for size := 1; ; size++ {
			for prefix := range size {
				if smallest := (automata.Lasso{Prefix: word[:prefix], Cycle: word[prefix:size]}); slices.Equal(unrolled(smallest), word) {
					if lasso.Shortest().String() != smallest.String() || lasso.IsShortest() != (size == lasso.Size()) {
						t.Fatalf("%v shortens to %v, want %v", lasso, lasso.Shortest(), smallest)
					}
					return
				}
			}
		}
	})
}
