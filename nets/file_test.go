package nets_test

import (
	"math/big"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

func TestAWrittenNetworkReadsBackTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		n := randmodel.Network(r, randmodel.AnyNetworkShape(r, r.IntN(3), 5))
		awkward := []string{"no", "a b", `q"\`, "!x", "010", "é", "and", "<b>", "x: y", "#", "1e3", "Inf", "null", "-", "a,b", "z "}
		for i := range n.Cells {
			n.Cells[i].Initial = n.Cells[i].Start()
			if randmodel.OneIn(r, 2) {
				n.Cells[i].Name = awkward[(i+len(n.Cells)*3)%len(awkward)]
			}
		}
		back := modeltest.Network(t, n.String())
		for i := range back.Cells {
			back.Cells[i].Initial = back.Cells[i].Start()
		}
		sameRat := cmp.Comparer(func(a, b *big.Rat) bool { return a.Cmp(b) == 0 })
		if diff := cmp.Diff(n.Cells, back.Cells, sameRat, cmpopts.EquateEmpty()); diff != "" || back.String() != n.String() {
			t.Fatalf("%s\nread back as\n%s\n%s", n, back, diff)
		}
	})
}

func TestNumbersAreExact(t *testing.T) {
	for text, want := range map[string]string{
		"0.1": "1/10", "010": "10", "08.5": "17/2", "1e-3": "1/1000", "1.0E+02": "100", ".5": "1/2", "5.": "5",
		"-3/4": "-3/4", "1/2/2": "1/4", "1 - -2*3": "7", "2*(1 - 1/4)": "3/2", "1-2-3": "-4", "−1": "-1", "010/010": "1",
	} {
		if got, err := nets.ParseNumber(text); err != nil || got.RatString() != want {
			t.Errorf("%s = %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestRoundTakesHalvesUpward(t *testing.T) {
	for _, c := range [][2]string{{"1/8", "1/4"}, {"-1/8", "0"}, {"3/8", "1/2"}, {"-3/8", "-1/4"}, {"1/9", "0"}, {"-1/7", "-1/4"}} {
		if got := nets.Round(modeltest.Must(nets.ParseNumber(c[0]))(t), 2).RatString(); got != c[1] {
			t.Errorf("Round(%s, 2) = %s, want %s", c[0], got, c[1])
		}
	}
}

func TestBadNetworksGetLineAndCause(t *testing.T) {
	const head = "kind: network\ninputs: [u]\noutputs:\n  y: u\n"
	for rest, want := range map[string]string{
		"  z: y*u":                   "f:5: in `y*u`: a sum must be linear",
		"  z: 1/y":                   "divides by a cell",
		"  z: 1/0":                   "division by zero",
		"  z: 2 y":                   "write a product as 2*x",
		"  z: 0,5":                   "decimals with a point",
		"  z: 1e999999999":           "beyond the limit",
		"  z: Y":                     `did you mean "y"`,
		"  z:":                       "f:5: expected a sum",
		"  y: 1":                     `f:5: "y" is repeated`,
		"  u: 1":                     `f:5: the name "u" is declared twice`,
		"meaningfull: Inf(y)":        `f:5: unknown key "meaningfull"; did you mean "meaningful"`,
		"meaningful: !Inf(y)":        "quote the formula",
		"meaningful: ! Inf(y)":       "quote the formula",
		"meaningful: !Inf(y) & true": "quote the formula",
		"meaningful: y":              "expected Inf(...) or Fin(...)",
		"meaningful: Inf(u)":         `unknown output "u"`,
		"meaningful: [[01]]":         "one bit for each of the 1 outputs",
		"meaningful: [0, 1]":         "brackets of its own",
		"initial: {y: 1/2}":          "starts at 0 or 1",
		"initial: {y: 2}":            "outside [0, 1]",
		"initial: {u: 1}":            "is an input",
		"precision: -1":              "from 0 to 4096",
		"\tz: u":                     "f:5: YAML indents with spaces",
		"  z: - u":                   "f:5: YAML reads \"- \" as the start of a list",
		"```":                        "f:5: a Markdown fence",
		"  z:\u00a0u\n  w: u":        "f:5: this line has a no-break space",
		"format: 2":                  "reads only format 1",
		"---\nkind: network":         "a second YAML document",
		"sigmoid: &a {x: *a}":        "f:5:",
		"  z: " + brackets("u", 2e4): "nested deeper",
	} {
		if _, err := nets.Parse("f", head+rest); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", rest, err, want)
		}
	}
}

func brackets(text string, depth int) string {
	return strings.Repeat("(", depth) + text + strings.Repeat(")", depth)
}
