package analog_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/internal/script"
	"github.com/omeganet/omeganet/internal/yamldoc"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
	"github.com/omeganet/omeganet/nets/reals"
)

// thueMorse is a code that never becomes periodic.
type thueMorse struct{}

func (thueMorse) Bits(_ context.Context, n int) ([]bool, error) {
	code := make([]bool, n)
	for i := range code {
		code[i] = bits.OnesCount(uint(i))%2 == 1
	}
	return code, nil
}

func (thueMorse) Encode(w *yamldoc.Writer) { w.Field("table", "[]") }

func parse(text string) (*analog.Network, error) {
	root, err := yamldoc.Parse("net.yaml", text)
	if err != nil {
		return nil, err
	}
	return analog.Decode(context.Background(), root, func(context.Context, yamldoc.Node, []string) (analog.Code, error) { return thueMorse{}, nil })
}

func network(t rapid.TB, keys string) *analog.Network {
	return modeltest.Must(parse("{kind: network, inputs: [u], " + keys + "}"))(t)
}

// referenceBits is how closely the reference knows a real.
const referenceBits = 400

// drawn is a network with the value of each weight, worked out without package reals.
type drawn struct {
	*analog.Network
	values []func(t int) *big.Rat
	real   bool
}

func (d *drawn) drawWeight(t *rapid.T, r randmodel.Source, name string, kind int) analog.Weight {
	weight := analog.Weight{Name: name}
	var value func(int) *big.Rat
	root := func(square int64) (reals.Number, *big.Rat) {
		near, _ := new(big.Float).SetPrec(referenceBits).Sqrt(big.NewFloat(float64(square) / 4)).Rat(nil)
		return modeltest.Must(reals.Rational(big.NewRat(square, 4)).Sqrt(t.Context()))(t), near
	}
	switch kind {
	case 0:
		weight = randmodel.Periodic(r, name)
		value = func(t int) *big.Rat {
			rational, _ := slices.Concat(weight.Prefix, slices.Repeat(weight.Cycle, t+1))[t].Rat()
			return rational
		}
	case 1:
		weight.Evolving, weight.Code = true, thueMorse{}
		value = func(t int) *big.Rat { return big.NewRat(int64(bits.OnesCount(uint(t))%2), 1) }
	case 2:
		root := modeltest.Must(yamldoc.Parse("weight", `script: "def weight(t): return '%d/%d' % (t % 3, t + 1)"`))(t)
		weight.Evolving, weight.Script = true, script.Decode(t.Context(), root.Field("script"), "weight", "t")
		if err := root.Err(); err != nil {
			t.Fatal(err)
		}
		value = func(t int) *big.Rat { return big.NewRat(int64(t%3), int64(t+1)) }
	case 3:
		exact, near := root([]int64{2, 3, 8}[r.IntN(3)])
		weight.Value, d.real, value = exact, true, func(int) *big.Rat { return near }
	case 4:
		near := new(big.Rat)
		for i := referenceBits / 2; i >= 0; i-- {
			near.Quo(near.Add(near, big.NewRat(int64(bits.OnesCount(uint(i))%2*2+1), 1)), big.NewRat(4, 1))
		}
		weight.Code, d.real, value = thueMorse{}, true, func(int) *big.Rat { return near }
	default:
		exact, near := root(2)
		weight.Evolving, weight.Cycle, d.real = true, []reals.Number{exact, {}}, true
		value = func(t int) *big.Rat { return []*big.Rat{near, new(big.Rat)}[t%2] }
	}
	d.values = append(d.values, value)
	return weight
}

// draw takes the weights from among some kinds.
func draw(t *rapid.T, r randmodel.Source, kinds ...int) *drawn {
	d := &drawn{}
	var weights []analog.Weight
	for _, name := range randmodel.Names("w", randmodel.Between(r, 1, 2)) {
		weights = append(weights, d.drawWeight(t, r, name, kinds[r.IntN(len(kinds))]))
	}
	d.Network = randmodel.Analog(r, randmodel.Network(r, randmodel.AnyNetworkShape(r, randmodel.Between(r, 1, 2), 4)), weights...)
	return d
}

func (d *drawn) reread(t *rapid.T) *analog.Network {
	t.Log(d.String())
	return modeltest.Must(parse(d.String()))(t)
}

// at returns the static network of one step.
func (d *drawn) at(t int) *nets.Network {
	n := *d.Rational
	n.Cells = slices.Clone(n.Cells)
	for _, product := range d.Products {
		factor := big.NewRat(1, 1)
		for _, weight := range product.Times {
			factor.Mul(factor, d.values[weight](t))
		}
		for _, weight := range product.Over {
			factor.Quo(factor, d.values[weight](t))
		}
		n.Cells[product.Cell].Sum = nets.Total(n.Cells[product.Cell].Sum, product.Sum.Times(factor))
	}
	return &n
}

func slack() *big.Rat { return nets.Dyadic(big.NewInt(1), referenceBits/2) }

// follow returns the reference's values at each time. With reals it stops short of a step that it is
// too coarse to decide.
func (d *drawn) follow(word automata.Word) []nets.Values {
	run := []nets.Values{d.Rational.Start()}
	for t, letter := range word {
		n := d.at(t)
		next := n.Next(run[t], letter)
		for i := 0; i < len(next) && d.real; i++ {
			nudged := func(sign int64) *big.Rat {
				alone := *n
				sum := n.Cells[i].Sum.At(run[t], letter)
				alone.Cells = []nets.Cell{{Kind: n.Cells[i].Kind, Sum: nets.NewSum(nil, nil, sum.Add(sum, new(big.Rat).Mul(slack(), big.NewRat(sign, 1))))}}
				return alone.Next(nets.Values{nil}, letter)[0]
			}
			if jump := new(big.Rat).Sub(nudged(1), nudged(-1)); jump.Cmp(big.NewRat(1, 1000)) > 0 {
				return run
			}
			next[i] = nets.Round(next[i], referenceBits)
		}
		run = append(run, next)
	}
	return run
}

func TestRunsMatchTheReferenceInEveryModel(t *testing.T) {
	for name, kinds := range map[string][]int{"rational": {0, 1, 2}, "codes": {1, 4}, "static reals": {3, 4}, "all": {0, 1, 2, 3, 4, 5}} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			r := modeltest.Source(t)
			d := draw(t, r, kinds...)
			word := randmodel.Word(r, len(d.Rational.Inputs), 16)
			run := modeltest.Must(d.reread(t).Begin(t.Context()))(t)
			for step, want := range d.follow(word) {
				if step > 0 {
					before := run
					run = run.Clone()
					_ = before.Step(t.Context(), randmodel.Bits(r, len(word[0]))) // must not disturb the clone
					if err := run.Step(t.Context(), word[step-1]); err != nil {
						t.Fatal(err)
					}
				}
				if run.Outputs() != d.Rational.Outputs(want) {
					t.Fatalf("step %d: outputs %s, want %s", step, run.Outputs(), d.Rational.Outputs(want))
				}
				for cell, value := range modeltest.Must(run.Values(t.Context()))(t) {
					if new(big.Rat).Sub(value.Low, want[cell]).Cmp(slack()) > 0 || new(big.Rat).Sub(want[cell], value.High).Cmp(slack()) > 0 ||
						!d.real && (value.Low.Cmp(want[cell]) != 0 || value.High.Cmp(want[cell]) != 0) && !slices.ContainsFunc(d.Weights, func(w analog.Weight) bool { return w.Script != nil }) {
						t.Fatalf("step %d, cell %d: %v, want %s", step, cell, value, want[cell].FloatString(20))
					}
				}
			}
		}))
	}
}

func TestReductionMatchesStepForStep(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		d := draw(t, r, 0)
		reduction := modeltest.Must(d.reread(t).Reduce(t.Context()))(t)
		static := modeltest.Network(t, reduction.Net.String())
		word := randmodel.Word(r, len(static.Inputs), 20)
		run, want := static.Begin(), d.follow(word)
		for step, letter := range word {
			if step >= reduction.Lag && run.Outputs() != d.Rational.Outputs(want[step-reduction.Lag]) {
				t.Fatalf("step %d: outputs %s in\n%s", step, run.Outputs(), static)
			}
			run.Step(letter)
		}
	})
}

func TestEnclosureBoundsTheOutputs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		d := draw(t, r, 0, 1, 2, 3, 4, 5)
		e := modeltest.Must(d.reread(t).Enclose(t.Context(), randmodel.Between(r, 0, 12)))(t)
		word := randmodel.Word(r, len(e.Net.Inputs), 16)
		run, want := e.Net.Begin(), d.follow(word)
		for step, letter := range word[:len(want)-1] {
			for output := 0; output < len(e.Low) && step >= e.Lag; output++ {
				if fires := d.Rational.Outputs(want[step-e.Lag]).Has(output); run.Fires(e.Low[output]) && !fires || fires && !run.Fires(e.High[output]) {
					t.Fatalf("step %d: output %d is outside its bounds", step, output)
				}
			}
			run.Step(letter)
		}
	})
}

func outputs(t *testing.T, n *analog.Network, steps int) (shown string, err error) {
	run := modeltest.Must(n.Begin(t.Context()))(t)
	for range steps {
		if err := run.Step(t.Context(), "1"); err != nil {
			return shown, err
		}
		shown += string(run.Outputs())
	}
	return shown, nil
}

func TestTiesAreSettledOrNamed(t *testing.T) {
	for keys, want := range map[string]string{
		"reals: {r: sqrt(2)/2}, sigmoid: {x: r*u}, outputs: {y: 2*r*x}":                    "011",
		"reals: {r: pi}, sigmoid: {x: u/r}, outputs: {y: r*x}":                             "011",
		"reals: {r: 1 + sqrt(5)}, sigmoid: {x: u/r}, outputs: {y: r*x}":                    "011",
		"reals: {r: sqrt(2)/2}, sigmoid: {x: r*u}, outputs: {y: 2*r*x - 1e-900}":           "000",
		"reals: {r: sqrt(1 + 1e-300)}, outputs: {y: u/r}":                                  "000",
		"evolving: {w: {cycle: [1/3, 3]}}, sigmoid: {x: w*u}, outputs: {y: w*x}":           "010",
		`evolving: {w: {script: "def weight(t): return 'sqrt(%d)' % t"}}, outputs: {y: w}`: "011",
	} {
		if got, err := outputs(t, network(t, keys), 3); got != want || err != nil {
			t.Errorf("%s: got %s, %v; want %s", keys, got, err, want)
		}
	}
	// This is 1, but not by its form.
	got, err := outputs(t, network(t, "reals: {r: sqrt(3 + 2*sqrt(2)) - sqrt(2)}, threshold: {a: u, b: a}, outputs: {y: r*b}"), 5)
	if tie, ok := errors.AsType[*analog.UndeterminedError](err); !ok || tie.Step != 3 || tie.Output != "y" || got != "00" {
		t.Errorf("got %s, %v", got, err)
	}
}

const digitReader = "reals: {r: {encodes: {}}}, sigmoid: {held: r, on: 1, later: on, load: held - later, " +
	"low: 4*(load + low - bit + high) - 1, bit: 4*(load + low - bit + high) - 2, high: 4*(load + low - bit + high) - 3}, outputs: {y: bit}"

func TestARealIsReadDigitByDigit(t *testing.T) {
	const digits = 3000
	want := "000" + automata.MakeBits(digits, func(i int) bool { return bits.OnesCount(uint(i))%2 == 1 })
	n := network(t, digitReader)
	if got, err := outputs(t, n, len(want)); err != nil || got != string(want) {
		t.Errorf("got %.40s, %v", got, err)
	}
	cut := modeltest.Must(modeltest.Must(n.Cut(t.Context(), 201))(t).Reduce(t.Context()))(t)
	if got, _ := outputs(t, analog.Static(cut.Net), 110); got != string(want[:103])+"0000000" {
		t.Errorf("the cut gives %s", got)
	}
}

func BenchmarkDigitReader(b *testing.B) {
	for _, steps := range []int{20_000, 100_000} {
		b.Run(fmt.Sprint(steps), func(b *testing.B) {
			for b.Loop() {
				run := modeltest.Must(network(b, digitReader).Begin(b.Context()))(b)
				for range steps {
					if err := run.Step(b.Context(), "1"); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
