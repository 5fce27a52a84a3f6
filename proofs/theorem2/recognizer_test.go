package theorem2_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/language"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/pi2test"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets/analog"
	"github.com/omeganet/omeganet/proofs/theorem2"
)

var bothKinds = []theorem2.Weights{theorem2.Real, theorem2.Evolving}

func check(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, source string) *theorem2.Recognizer {
	model, err := omeganet.Open(t.Context(), source)
	check(t, err)
	l, err := model.ToLanguage(t.Context())
	check(t, err)
	r, err := theorem2.New(l.Sets)
	check(t, err)
	return r
}

func ofTables(t rapid.TB, inputs []string, tables ...pi2test.Table) *theorem2.Recognizer {
	l := &language.Language{Inputs: inputs, Names: randmodel.Names("t", len(tables))}
	for _, table := range tables {
		l.Sets = append(l.Sets, language.NewTable(inputs, table.Rows))
	}
	r, err := theorem2.New(l)
	check(t, err)
	return r
}

func lasso(t rapid.TB, r *theorem2.Recognizer, text string) automata.Lasso {
	stream, err := automata.ParseLasso(text, r.Language.Inputs)
	check(t, err)
	return stream
}

// simulate returns a network's outputs at ticks 0 to ticks.
func simulate(t rapid.TB, n *analog.Network, stream automata.Lasso, ticks int) []automata.Bits {
	outputs, err := theorem2.Outputs(context.Background(), n, stream, ticks)
	check(t, err)
	return outputs
}

func outputsOf(t rapid.TB, r *theorem2.Recognizer, weights theorem2.Weights, stream automata.Lasso, ticks int) []automata.Bits {
	n, _ := r.Network(weights)
	return simulate(t, n, stream, ticks)
}

func cutOutputs(t rapid.TB, r *theorem2.Recognizer, bits int, stream automata.Lasso, ticks int) []automata.Bits {
	cut, err := r.Cut(context.Background(), bits)
	check(t, err)
	return simulate(t, analog.Static(cut), stream, ticks)
}

func TestPulsesAreTheOnesOfAlgorithm1(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.IntRange(0, 2).Draw(t, "width")
		stream := pi2test.Stream(t, width)
		tables := []pi2test.Table{pi2test.RandomTable(t, stream, width)}
		if rapid.IntRange(0, 3).Draw(t, "second set") == 0 {
			tables = append(tables, pi2test.RandomTable(t, stream, width))
		}
		r, weights := ofTables(t, randmodel.Names("u", width), tables...), rapid.SampledFrom(bothKinds).Draw(t, "weights")
		// Run until every listed row has been tested, and the pulses for it are out.
		ticks := 0
		for set, table := range tables {
			tests, err := r.Tests(context.Background(), set, stream, 20_000)
			check(t, err)
			for _, test := range tests {
				if test.Row < len(table.Rows) {
					ticks = max(ticks, test.Tick)
				}
			}
		}
		outputs := outputsOf(t, r, weights, stream, ticks+100)
		for set, table := range tables {
			got, want := len(theorem2.Pulses(outputs, set)), table.Passes(stream, len(table.Rows))
			if min(got, len(table.Rows)) != want {
				t.Fatalf("set %d gives %d pulses, and Algorithm 1 returns %d ones", set, got, want)
			}
		}
		if spent := theorem2.Pulses(outputs, len(tables)); spent != nil {
			t.Fatalf("spent fires at %v", spent)
		}
	})
}

func TestKnownCases(t *testing.T) {
	for _, c := range []struct {
		name, stream string
		r            *theorem2.Recognizer
		ticks, rows  int
		exactly      bool
	}{
		{"climbs", "111(0)", open(t, modeltest.Path("languages/climbs.yaml")), 5000, 3, true},
		{"four rows", "1011(0)", open(t, "example:four-rows"), 800, 4, false},
		{"GFu", "(1)", open(t, "ltl:GFu"), 2500, 6, false},
		{"GFu", "(01)", open(t, "ltl:GFu"), 7000, 6, false},
		{"GFu", "01(0)", open(t, "ltl:GFu"), 2500, 3, true},
	} {
		stream := lasso(t, c.r, c.stream)
		outputs := outputsOf(t, c.r, theorem2.Real, stream, c.ticks)
		if !slices.Equal(outputs, outputsOf(t, c.r, theorem2.Evolving, stream, c.ticks)) {
			t.Errorf("%s on %s: the two kinds of weight differ", c.name, c.stream)
		}
		pulses := theorem2.Pulses(outputs, 0)
		if t.Logf("%s on %s: pulses at ticks %v", c.name, c.stream, pulses); len(pulses) < c.rows || c.exactly && len(pulses) > c.rows {
			t.Errorf("%s on %s: %d pulses, want %d", c.name, c.stream, len(pulses), c.rows)
		}
	}
}

func TestCutIsExactThroughItsHorizon(t *testing.T) {
	for source, text := range map[string]string{"ltl:GFu": "1(01)", "ltl:GF(a & b)": "11 (01 11)", modeltest.Path("languages/mixed.yaml"): "010(1)"} {
		r := open(t, source)
		stream := lasso(t, r, text)
		const mostBits = 300
		want := outputsOf(t, r, theorem2.Real, stream, 3*r.Horizon(mostBits))
		for bits := 0; bits <= mostBits; bits += 1 + bits/24 {
			horizon := r.Horizon(bits)
			spent, err := r.SpentAt(t.Context(), bits, stream)
			check(t, err)
			got := cutOutputs(t, r, bits, stream, spent)
			if horizon < 2*bits || spent <= horizon || !slices.Equal(got[:horizon+1], want[:horizon+1]) {
				t.Fatalf("%s, %d bits: not exact through %d, or that is too early", source, bits, horizon)
			}
			if fired := theorem2.Pulses(got, len(r.Codes)); !slices.Equal(fired, []int{spent}) {
				t.Fatalf("%s, %d bits: spent fires at %v and not %d", source, bits, fired, spent)
			}
			if least, err := r.WeightBits(horizon); err != nil || least != bits&^1 {
				t.Fatalf("horizon %d takes %d bits, want %d: %v", horizon, least, bits&^1, err)
			}
		}
	}
}

// With the empty prefix in row 0 the code begins 00001, and so the cut to four digits misses a pulse at once.
func TestHorizonIsNearlyTight(t *testing.T) {
	r := ofTables(t, []string{"u"}, pi2test.Table{Rows: [][]automata.Word{{{}}}})
	stream := lasso(t, r, "(0)")
	want, got := outputsOf(t, r, theorem2.Real, stream, 100), cutOutputs(t, r, 8, stream, 100)
	parting := 0
	for got[parting] == want[parting] {
		parting++
	}
	// Fetching the stream's first bit takes six steps that the horizon does not count on.
	if parting != r.Horizon(8)+1+6*4 {
		t.Errorf("the networks part at tick %d, and the horizon is %d", parting, r.Horizon(8))
	}
}

func TestTestsKeepTimeWithTheNetwork(t *testing.T) {
	r := open(t, modeltest.Path("languages/climbs.yaml"))
	stream := lasso(t, r, "1111(0)")
	tests, err := r.Tests(t.Context(), 0, stream, 1000)
	check(t, err)
	var want []int
	for _, test := range tests {
		if test.Matches {
			want = append(want, test.Tick+1)
		}
	}
	if got := theorem2.Pulses(outputsOf(t, r, theorem2.Evolving, stream, 1000), 0); len(got) != 4 || !slices.Equal(got, want) {
		t.Errorf("pulses at %v, want %v", got, want)
	}
}

func TestRationalPartIsStrictAndTheSameForEverySet(t *testing.T) {
	one, other := ofTables(t, []string{"u"}, pi2test.Table{Rows: [][]automata.Word{{{"1"}}}}), open(t, "ltl:GFu")
	other.Language.Names = one.Language.Names
	other.Language.Formula = one.Language.Formula
	for _, weights := range bothKinds {
		a, _ := one.Network(weights)
		b, _ := other.Network(weights)
		if a.Rational.String() != b.Rational.String() || !a.Rational.Strict() || len(a.Weights) != 1 {
			t.Errorf("weights %d: the rational parts differ, or are not strict", weights)
		}
	}
}

func TestAwkwardNamesAndALongWeightSurviveAFile(t *testing.T) {
	r := ofTables(t, []string{"spent", "code1", "_set1_clock_on", "reader1_bit"}, pi2test.Table{Rows: [][]automata.Word{{{"1010"}}}})
	n, _ := r.Network(theorem2.Real)
	cut, err := r.Cut(t.Context(), theorem2.MaxWeightBits/30)
	check(t, err)
	for _, file := range []string{n.String(), cut.String()} {
		model, err := omeganet.Parse(t.Context(), "file", file)
		if check(t, err); model.String() != file {
			t.Error("the file changes when it is read back")
		}
	}
	if _, err := r.Cut(t.Context(), theorem2.MaxWeightBits+1); err == nil || !strings.Contains(err.Error(), "bits") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkRun(b *testing.B) {
	r := open(b, "ltl:GFu")
	stream := lasso(b, r, "(01)")
	for _, ticks := range []int{2000, 20_000} {
		for _, weights := range bothKinds {
			b.Run(fmt.Sprintf("%s/%d", []string{"real", "evolving"}[weights], ticks), func(b *testing.B) {
				n, _ := r.Network(weights)
				for b.Loop() {
					simulate(b, n, stream, ticks)
				}
				b.ReportMetric(float64(len(n.Rational.Cells)), "cells")
			})
		}
		b.Run(fmt.Sprintf("cut/%d", ticks), func(b *testing.B) {
			for b.Loop() {
				cutOutputs(b, r, ticks/2, stream, ticks)
			}
		})
	}
}
