package tomachine_test

import (
	"errors"
	"fmt"
	"math/big"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/proofs/theorem1/tomachine"
)

func anyNetwork(r randmodel.Source) *nets.Network {
	shape := randmodel.AnyNetworkShape(r, r.IntN(4), 5)
	if randmodel.OneIn(r, 3) { // long weights, and primes too large for one sweep to divide by
		shape.Denominator = []int{17, 97, 256, 1000, 1001, 6 * 19}[r.IntN(6)]
		shape.Spread = shape.Denominator
	}
	n := randmodel.Network(r, shape)
	if randmodel.OneIn(r, 4) {
		n.Rounded, n.Precision = true, r.IntN(12)
	}
	return n
}

func TestRandomNetworks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		c := compile(t, anyNetwork(r))
		word := randmodel.Word(r, len(c.source.Inputs), 8)
		c.mustFollow(t, word)
		c.readBack(t).mustFollow(t, word)
	})
}

func TestKnownNetworks(t *testing.T) {
	for _, path := range modeltest.Must(filepath.Glob(modeltest.Path("nets/*.yaml")))(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			n := modeltest.Network(t, "nets/"+filepath.Base(path))
			if n.Meaningful == nil {
				if _, _, err := tomachine.Compile(n); !errors.Is(err, nets.ErrNoLanguage) {
					t.Fatalf("got %v for a network with no language", err)
				}
				return
			}
			c := compile(t, n)
			t.Log(size(c.machine), len(c.layout.Step), "sweeps a step")
			c.readBack(t).mustFollow(t, randmodel.Word(randmodel.Seeded(1), len(n.Inputs), 12))
		})
	}
}

func size(m *turing.Machine) string {
	return fmt.Sprintf("%d tapes, %d states, %d rules;", len(m.Tapes), len(m.States), m.RuleCount())
}

func TestCornerCases(t *testing.T) {
	const leaky = "inputs: [u], sigmoid: {x: x/2 + u/2}, outputs: {y: 3/2*x}, "
	for name, body := range map[string]string{
		"Fin of a negation":    leaky + `meaningful: "Fin(!y)"`,
		"constant atoms":       leaky + `meaningful: "Inf(true) & Fin(false) & Inf(y & !y | y)"`,
		"no atoms":             leaky + `meaningful: "true"`,
		"table":                leaky + `meaningful: [["0"], ["0", "1"]]`,
		"empty table":          leaky + `meaningful: []`,
		"no bits":              leaky + `meaningful: Inf(y), precision: 0`,
		"many bits":            leaky + `meaningful: Inf(y), precision: 200`,
		"start off the grid":   leaky + `meaningful: Inf(y), precision: 2, initial: {x: 13/19, y: 1}`,
		"start on a fine grid": leaky + `meaningful: Inf(y), precision: 1, initial: {x: 31/64}`,
		"constant sums":        `sigmoid: {a: 0, b: -1, c: 1, d: 7/3}, outputs: {y: 1, z: 0, w: 5}, meaningful: Inf(y)`,
		"extreme weights":      `inputs: [u], sigmoid: {x: x + 1e-12*u, z: 1e12*x - 2 - 1e-30}, outputs: {y: 1e30*z - 1e30 + 2}, meaningful: Inf(y)`,
		"a swap":               `sigmoid: {a: b, b: a}, outputs: {y: z, z: y}, initial: {a: 1/3, y: 1}, meaningful: Fin(y & z)`,
		"awkward names": `inputs: ["a b", "true"], sigmoid: {scale: '"a b"/2', plus: scale - minus/3, minus: '"true"', spare1: plus, "_": spare1,
			"é": _, "è": '"é"', "7": '"è"', start: '"7"', start_0: start, next_scale: start_0}, outputs: {step: next_scale, atom0: step, "null": atom0},
			meaningful: Inf(atom0)`,
	} {
		t.Run(name, func(t *testing.T) {
			n := modeltest.Network(t, "{kind: network, "+body+"}")
			compile(t, n).readBack(t).mustFollow(t, randmodel.Word(randmodel.Seeded(2), len(n.Inputs), 16))
		})
	}
}

// Every value of a sum is rounded once, halves and the reciprocal's worst cases among them.
func TestRoundsEverySum(t *testing.T) {
	for _, denominator := range []int{1, 2, 3, 12, 17, 19, 34, 63} {
		for precision := range 4 {
			n := modeltest.Network(t, fmt.Sprintf(`{kind: network, inputs: [a, b, c, d, e, f], precision: %d, outputs: {y: x},
				sigmoid: {x: (a + 2*b + 4*c + 8*d + 16*e + 32*f)/%d}, meaningful: Inf(y)}`, precision, denominator))
			compile(t, n).mustFollow(t, append(automata.Alphabet(6), "000000"))
		}
	}
}

func TestLockstepNoticesMutants(t *testing.T) {
	word := modeltest.Lasso(t, "0110111001011101(0)", []string{"u"}).Prefix
	for name, mutate := range map[string]func(compiled){
		"digit":     func(c compiled) { c.machine.States[0].Rules[0].Actions[0].Write-- },
		"reading":   func(c compiled) { c.machine.States[len(c.machine.States)-1].Rules[0].Stay = true },
		"condition": func(c compiled) { c.machine.Accept.Formula = automata.Not(c.machine.Accept.Formula) },
		"mark":      func(c compiled) { c.layout.Marks[0] = c.layout.Read },
		"contract":  func(c compiled) { c.layout.Step[0].Terms[0].Weight++ },
		"source":    func(c compiled) { c.source.Cells[0].Sum.Bias = big.NewRat(1, 1024) },
	} {
		c := compile(t, modeltest.Network(t, "nets/leaky.yaml"))
		c.mustFollow(t, word)
		if mutate(c); c.lockstep(word) == nil {
			t.Errorf("a changed %s goes unnoticed", name)
		}
	}
}

// The whole configuration must repeat, scratch tapes and leading zeros included.
func TestFiniteNetworksGiveRunsThatRepeat(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		n := anyNetwork(r)
		n.Rounded, n.Precision = n.Count(nets.Sigmoid) > 0, r.IntN(3)
		c, letter := compile(t, n), randmodel.Bits(r, len(n.Inputs))
		decoder := modeltest.Must(c.layout.Decoder(c.machine))(t)
		seen := map[string]bool{}
		for run := c.machine.Begin(); run.Read < 20_000; run.Step(letter) { // more than the network has states
			if !decoder.AtBoundary(run) {
				continue
			}
			tapes := fmt.Sprint(run.Tapes)
			if seen[tapes] {
				return
			}
			seen[tapes] = true
		}
		t.Fatalf("no repeat for\n%v", n)
	})
}

func joined(count int, separator, format string) string {
	parts := make([]string, count)
	for i := range parts {
		parts[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(parts, separator)
}

// Each family's file, or its precision, grows linearly with k.
var families = map[string]func(k int) string{
	"inputs": func(k int) string {
		return "inputs: [" + joined(k, ", ", "u%d") + "], outputs: {y: " + joined(k, " + ", "u%d/7") + "}, meaningful: Inf(y)"
	},
	"outputs": func(k int) string {
		return "inputs: [u], outputs: {" + joined(k, ", ", "y%[1]d: u + y%[1]d/2") + "}, meaningful: Inf(" + joined(k, " & ", "y%d") + ")"
	},
	"table width": func(k int) string {
		return "inputs: [u], outputs: {" + joined(k, ", ", "y%d: u") + `}, meaningful: [["` + strings.Repeat("1", k) + `", "` + strings.Repeat("0", k) + `"]]`
	},
	"digits": func(k int) string {
		return "inputs: [u], sigmoid: {x: 0." + strings.Repeat("7", k) + "*x + u/3}, outputs: {y: 2*x}, initial: {x: 0." + strings.Repeat("3", k) + "}, meaningful: Inf(y)"
	},
	"precision": func(k int) string {
		return fmt.Sprint("inputs: [u], sigmoid: {x: x/17 + u/2}, outputs: {y: 2*x}, meaningful: Inf(y), precision: ", k)
	},
}

func TestSizeGrowsLinearly(t *testing.T) {
	for name, family := range families {
		t.Run(name, func(t *testing.T) {
			member := func(k int) compiled { return compile(t, modeltest.Network(t, "{kind: network, "+family(k)+"}")) }
			small, large := member(40), member(320)
			small.readBack(t).mustFollow(t, randmodel.Word(randmodel.Seeded(3), len(small.source.Inputs), 4))
			if few, many := small.machine.RuleCount(), large.machine.RuleCount(); many > 9*few || few > 40*500 {
				t.Errorf("%d rules at 40 and %d at 320", few, many)
			}
		})
	}
}

func TestRefusesPastTheLimit(t *testing.T) {
	huge := new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Lsh(big.NewInt(1), tomachine.MaxSize/2))
	for name, enlarge := range map[string]func(*nets.Network){
		"scale":   func(n *nets.Network) { n.Cells[0].Sum.Bias = huge },
		"weights": func(n *nets.Network) { n.Cells[1].Sum.Bias = huge },
		"table": func(n *nets.Network) {
			var rows [][]int
			for state := range 1500 {
				rows = append(rows, []int{state})
			}
			*n.Meaningful = automata.TableCondition(rows, func(state int) automata.Formula { return automata.Minterm(automata.NthLetter(11, uint64(state))) })
			n.Cells = append(n.Cells, slices.Repeat(n.Cells[1:], 10)...)
		},
	} {
		n := modeltest.Network(t, "nets/leaky.yaml")
		enlarge(n)
		if _, _, err := tomachine.Compile(n); !errors.Is(err, tomachine.ErrTooLarge) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func BenchmarkCompile(b *testing.B) {
	for _, name := range []string{"leaky", "sigmoid-12", "boolean-60"} {
		n := modeltest.Network(b, "nets/"+name+".yaml")
		b.Run(name, func(b *testing.B) {
			var c compiled
			for b.Loop() {
				c = compile(b, n)
			}
			b.ReportMetric(float64(c.machine.RuleCount()), "rules")
		})
	}
}
