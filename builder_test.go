package omeganet_test

import (
	"math"
	"math/big"
	"os"
	"strings"
	"testing"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/internal/modeltest"
)

func TestBuilderMakesTheNetworkOfAFile(t *testing.T) {
	b := omeganet.Builder{Inputs: []string{"v", "u"}, Meaningful: "Inf(z) & Fin(y)", Initial: omeganet.Weights{"x": 0.3}}
	b.Output("z", omeganet.Weights{"t": 1, "u": 0})
	b.Threshold("t", omeganet.Fractions{"x": big.NewRat(1, 3), omeganet.Bias: big.NewRat(2, 3)})
	weights := omeganet.Weights{"x": 0.1, "v": -1e-7, "u": 2, "y": 1}
	b.Sigmoid("x", weights)
	weights["x"] = 5
	b.Output("y", nil)
	extended := b
	extended.Output("w", nil)
	want := modeltest.Must(omeganet.Parse(t.Context(), "", `
kind: network
inputs: [v, u]
sigmoid: {x: x/10 - v/10000000 + 2*u + y}
threshold: {t: x/3 + 2/3}
outputs: {z: t, y: 0}
initial: {x: 3/10}
meaningful: Inf(z) & Fin(y)
precision: 0`))(t)
	if got := modeltest.Must(b.Rounded(0).Network())(t); got.String() != want.String() {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestBuilderRefusesFaults(t *testing.T) {
	for want, spoil := range map[string]func(*omeganet.Builder){
		`did you mean "spike"`: func(b *omeganet.Builder) { b.Sigmoid("x", omeganet.Weights{"spiek": 1}) },
		`"spike + y"`:          func(b *omeganet.Builder) { b.Sigmoid("x", omeganet.Weights{"spike + y": 1}) },
		`"x" has a weight`:     func(b *omeganet.Builder) { b.Sigmoid("x", omeganet.Weights{"y": math.NaN()}) },
		`"t" has a weight`:     func(b *omeganet.Builder) { b.Threshold("t", omeganet.Fractions{omeganet.Bias: nil}) },
		`"spike"`:              func(b *omeganet.Builder) { b.Sigmoid("spike", nil) },
		`"y"`:                  func(b *omeganet.Builder) { b.Output("y", nil) },
		`name`:                 func(b *omeganet.Builder) { b.Sigmoid(omeganet.Bias, nil) },
		`"z"`:                  func(b *omeganet.Builder) { b.Meaningful = "Inf(z)" },
		`no language`:          func(b *omeganet.Builder) { b.Meaningful = "" },
		`outside [0, 1]`:       func(b *omeganet.Builder) { b.Initial = omeganet.Weights{"y": 2} },
		`number`:               func(b *omeganet.Builder) { b.Initial = omeganet.Weights{"y": math.Inf(1)} },
		`precision`:            func(b *omeganet.Builder) { *b = b.Rounded(-1) },
	} {
		b := omeganet.Builder{Inputs: []string{"spike"}, Meaningful: "Inf(y)"}
		b.Output("y", omeganet.Weights{"spike": 1})
		spoil(&b)
		if _, err := omeganet.Equivalent(t.Context(), b, b, omeganet.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %s", err, want)
		}
	}
}

func TestTheManualShowsTheExampleInTwentyLines(t *testing.T) {
	read := func(path string) string {
		return strings.ReplaceAll(string(modeltest.Must(os.ReadFile(path))(t)), "\r", "")
	}
	_, program, _ := strings.Cut(read("docs/go-api.md"), "```go\n")
	program, _, _ = strings.Cut(program, "```")
	_, body, found := strings.Cut(strings.TrimSuffix(program, "}\n"), "func main() {\n")
	if !found || !strings.Contains(read("example_test.go"), "func Example() {\n"+body+"\t// Output:") {
		t.Error("the program in docs/go-api.md is not Example")
	}
	if lines := strings.Count(program, "\n"); lines > 20 {
		t.Errorf("the program has %d lines", lines)
	}
}
