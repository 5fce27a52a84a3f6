package recognizer_test

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/certificate/recognizer"
	"github.com/omeganet/omeganet/checker/language"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
	"github.com/omeganet/omeganet/proofs/theorem2"
)

const twoSets = `
kind: language
inputs: [u]
sets:
  a: {model: "ltl:G F u"}
  b: {table: [["0", "11"], ["01", "1"]]}
language: a & !b
`

var kinds = map[string]theorem2.Weights{"real": theorem2.Real, "evolving": theorem2.Evolving}

// claim is a recognizer with its certificate. It shares nothing that a test changes.
type claim struct {
	source *language.Language
	*analog.Network
	layout *recognizer.Layout
}

func parse(t testing.TB, text string) *language.Language {
	return modeltest.Must(omeganet.Parse(t.Context(), "language", text))(t).(*omeganet.Language).Sets
}

func build(t testing.TB, l *language.Language, weights theorem2.Weights) *claim {
	n, layout := modeltest.Must(theorem2.New(l))(t).Network(weights)
	source := *l
	source.Sets = slices.Clone(l.Sets)
	return &claim{&source, n, layout}
}

func (c *claim) check(ctx context.Context) error {
	return recognizer.Check(ctx, c.source, c.Network, c.layout)
}

func (c *claim) index(name string) int { return slices.Index(c.Rational.CellNames(), name) }

func (c *claim) cell(name string) *nets.Cell { return &c.Rational.Cells[c.index(name)] }

// add adds to the weight of one cell on another, on an input, or, given "", on nothing.
func (c *claim) add(name string, amount *big.Rat, from string) {
	change := nets.NewSum(nil, nil, amount)
	if input := slices.Index(c.Rational.Inputs, from); input >= 0 {
		change = nets.NewSum([]nets.Term{{From: input, Weight: amount}}, nil, nil)
	} else if from != "" {
		change = nets.CellSum(c.index(from)).Times(amount)
	}
	c.cell(name).Sum = nets.Total(c.cell(name).Sum, change)
}

func (c *claim) mean(shape automata.Formula, atoms ...automata.Formula) {
	c.Rational.Meaningful = new(automata.FormulaCondition(shape, atoms))
}

func TestRecognizersPass(t *testing.T) {
	for seed := range uint64(40) {
		r := randmodel.Seeded(seed)
		sets := int(seed % 4)
		l := &language.Language{Inputs: randmodel.Names("set", r.IntN(4)), Names: randmodel.Names("reader", sets), Formula: automata.True()}
		for range sets {
			l.Sets = append(l.Sets, language.NewTable(l.Inputs, [][]automata.Word{{randmodel.Word(r, len(l.Inputs), r.IntN(3))}}))
			l.Formula = randmodel.Formula(r, sets, 3)
		}
		for kind, weights := range kinds {
			if err := build(t, l, weights).check(t.Context()); err != nil {
				t.Errorf("seed %d, %s: %v", seed, kind, err)
			}
		}
	}
}

func TestConditionsAreComparedByMeaning(t *testing.T) {
	a, b, third := automata.Var(0), automata.Var(1), automata.Var(2)
	c := build(t, parse(t, twoSets), theorem2.Real)
	// Inf(a | b) & Fin(b & (a | b)) & Inf(spent | !spent)
	c.mean(automata.And(a, automata.Not(b), third), automata.Or(a, b), automata.And(b, automata.Or(a, b)), automata.Or(third, automata.Not(third)))
	if err := c.check(t.Context()); err != nil {
		t.Error(err)
	}
}

// foreignCode is a code of which nothing is known.
type foreignCode struct{ analog.Code }

// Each fault is one that only the check with that message is there to find.
func TestEachFaultIsNamed(t *testing.T) {
	one, a, b := big.NewRat(1, 1), automata.Var(0), automata.Var(1)
	aNotB, l := automata.And(a, automata.Not(b)), parse(t, twoSets)
	for _, fault := range []struct {
		only, message string
		make          func(c *claim)
	}{
		{"", "needs a language", func(c *claim) { c.layout = nil }},
		{"", `has the inputs ["v"]`, func(c *claim) { c.Rational.Inputs = []string{"v"} }},
		{"", "has a precision", func(c *claim) { c.Rational.Rounded, c.Rational.Precision = true, 64 }},
		{"", "in order", func(c *claim) {
			c.source.Names, c.source.Sets = []string{"a", "b", "c"}, append(c.source.Sets, l.Sets[0])
		}},
		{"", "output of its name", func(c *claim) { c.layout.Sets[0].Output, c.layout.Spent = "spent", "a" }},

		{"", `no cell "gone"`, func(c *claim) { c.layout.Spent = "gone" }},
		{"", `"a" two roles`, func(c *claim) { c.layout.Spent = "a" }},
		{"", "two roles", func(c *claim) { c.layout.Sets[1].Prefix = "set1_" }},
		{"", `"a" is not an output`, func(c *claim) { c.cell("a").Kind = nets.Threshold }},
		{"", `"reader1_load" is not a sigmoid`, func(c *claim) { c.cell("reader1_load").Kind = nets.Threshold }},
		{"", `"reader2_bit" is not in the reader`, func(c *claim) { c.layout.Sets[0].Bit = "reader2_bit" }},
		{"", `"extra" has no role`, func(c *claim) {
			c.Rational.Cells = append(c.Rational.Cells, nets.Cell{Name: "extra", Kind: nets.Output, Sum: nets.CellSum(0)})
		}},

		{"", `no real or evolving weight "gone"`, func(c *claim) { c.layout.Sets[0].Weight = "gone" }},
		{"", `"code1" does not encode`, func(c *claim) { c.Weights[0].Code = c.Weights[1].Code }},
		{"", `"code1" does not encode`, func(c *claim) { c.Weights[0].Code = foreignCode{c.Weights[0].Code} }},
		{"", `"code1" does not encode`, func(c *claim) { c.Weights[0].Code = nil }},
		{"", `"code2" does not encode`, func(c *claim) { c.source.Sets[1] = l.Sets[0] }},
		{"", `"a" has a weight that is not a rational constant`, func(c *claim) {
			c.Products = append(c.Products, nets.Product{Cell: c.index("a"), Times: []int{0}, Sum: c.Products[0].Sum})
		}},
		{"", `"reader1_load" uses a named weight`, func(c *claim) { c.Products[0].Times = []int{1} }},
		{"", `"reader1_load" uses a named weight`, func(c *claim) { c.Products[0].Times = []int{0, 0} }},
		{"", `"reader1_load" uses a named weight`, func(c *claim) { c.Products[0].Over = []int{0} }},
		{"", `"reader1_load" uses a named weight`, func(c *claim) { c.Products[0].Sum = nets.Total(c.Products[0].Sum, nets.CellSum(0)) }},

		{"", `"reader1_bit" is in a reader, and reads an input`, func(c *claim) { c.add("reader1_bit", one, "u") }},
		{"", `"reader1_bit" reads "reader2_load"`, func(c *claim) { c.add("reader1_bit", one, "reader2_load") }},
		{"", `"reader1_bit" reads "a"`, func(c *claim) { c.add("reader1_bit", one, "a") }},
		{"", `"reader1_bit" is not 0 at tick 0`, func(c *claim) { c.cell("reader1_bit").Initial = one }},
		{"evolving", `"reader1_bit" is not 0 at tick 1`, func(c *claim) { c.cell("reader1_load").Initial = one }},
		{"evolving", `"reader1_bit" is not the code's first bit`, func(c *claim) { c.Products = c.Products[1:] }},
		{"evolving", `"reader1_bit" does not treat`, func(c *claim) { c.add("reader1_bit", one, "reader1_bit") }},
		{"evolving", `"reader1_bit" is not the code's first bit`, func(c *claim) { c.Weights[0].Evolving = false }},
		{"real", `"reader1_low" does not treat`, func(c *claim) { c.add("reader1_low", big.NewRat(-1, 1<<40), "reader1_low") }},
		{"real", `"reader1_load" saturates`, func(c *claim) { c.add("reader1_load", big.NewRat(1, 1<<40), "reader1_on") }},
		{"real", `"reader1_load" saturates`, func(c *claim) { c.add("reader1_load", big.NewRat(-3, 8), "") }},
		{"real", `"reader1_load" saturates`, func(c *claim) { c.add("reader1_load", big.NewRat(1, 64), "") }},
		{"real", `"reader1_on" passes the limit`, func(c *claim) { c.add("reader1_on", new(big.Rat).SetInt(new(big.Int).Lsh(big.NewInt(1), 5000)), "") }},

		{"", `"a" reads "reader1_load"`, func(c *claim) { c.add("a", one, "reader1_load") }},
		{"", `"a" reads "set2_`, func(c *claim) { c.cell("a").Sum = c.cell("b").Sum }},
		{"", `"a" reads "spent"`, func(c *claim) { c.add("a", one, "spent") }},
		{"", `"a" reads an input that`, func(c *claim) { c.cell("a").Sum.Inputs = []nets.Term{{From: 1, Weight: one}} }},
		{"", `"set2_": cell "b" does not start at 0`, func(c *claim) { c.cell("b").Initial = one }},
		{"", `"set1_": the network's ` + "`meaningful` is not", func(c *claim) { c.cell("a").Sum = c.cell("a").Sum.Times(big.NewRat(1, 2)) }},
		{"", `in its copy`, func(c *claim) { c.add("a", one, "u") }},
		{"", `in its copy`, func(c *claim) { c.add("a", one, "reader1_bit") }},
		{"", `set "b": in its copy`, func(c *claim) { c.add("set2_"+c.layout.Machine.Halted, one, "") }},

		{"", "is missing", func(c *claim) { c.Rational.Meaningful = nil }},
		{"", "Muller table", func(c *claim) { c.Rational.Meaningful.Table = automata.NewTable(nil) }},
		{"", "malformed", func(c *claim) { c.mean(aNotB, a) }},
		{"", "malformed", func(c *claim) { c.mean(aNotB, a, automata.Var(3)) }},
		{"", "whether a & !b recurs", func(c *claim) { c.mean(aNotB, aNotB, b) }},
		{"", "whether b | spent recurs", func(c *claim) { c.mean(aNotB, a, automata.Or(b, automata.Var(2))) }},
		{"", "whether !b recurs", func(c *claim) { c.mean(automata.And(a, b), a, automata.Not(b)) }},
		{"", "says b & !a, and the language is a & !b", func(c *claim) { c.mean(aNotB, b, a) }},
		{"", "and the language is a", func(c *claim) { c.source.Formula = a }},
	} {
		for kind, weights := range kinds {
			if fault.only != "" && fault.only != kind {
				continue
			}
			c := build(t, l, weights)
			fault.make(c)
			if err := c.check(t.Context()); err == nil || !strings.Contains(err.Error(), fault.message) {
				t.Errorf("%s: got %v, want %s", kind, err, fault.message)
			}
		}
	}
}

func TestCheckObeysItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := build(t, parse(t, twoSets), theorem2.Real).check(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkCheck(b *testing.B) {
	c := build(b, parse(b, twoSets), theorem2.Real)
	for b.Loop() {
		if err := c.check(b.Context()); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(len(c.Rational.Cells)), "cells")
}
