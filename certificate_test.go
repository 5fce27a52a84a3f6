package omeganet_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/modeltest/pairs"
	"github.com/omeganet/omeganet/internal/randmodel"
)

func randomModel(seed uint64) omeganet.Model {
	r := randmodel.Seeded(seed)
	if seed%2 == 0 {
		return &omeganet.Machine{Table: randmodel.Machine(r, randmodel.AnyMachineShape(r, 1+r.IntN(2)))}
	}
	return &omeganet.Network{Net: randmodel.Network(r, randmodel.AnyNetworkShape(r, 1+r.IntN(2), 3))}
}

// translated returns the model as the other kind.
func translated(t *testing.T, model omeganet.Model) omeganet.Model {
	if _, isNetwork := model.(*omeganet.Network); isNetwork {
		return modeltest.Must(model.ToMachine(t.Context()))(t)
	}
	return modeltest.Must(model.ToNetwork(t.Context()))(t)
}

func certified(t *testing.T, model omeganet.Model) (language checker.Model, fault error) {
	language, fault, err := omeganet.Certified(t.Context(), model)
	return modeltest.Must(language, err)(t), fault
}

func TestTranslationsAndRoundTripsAreEquivalentByCertificate(t *testing.T) {
	for seed := range uint64(200) {
		source := randomModel(seed)
		target := translated(t, source)
		for _, model := range []omeganet.Model{target, translated(t, target)} {
			left := source
			if seed%20 < 2 { // files are slower than memory
				left, model = modeltest.Must(omeganet.Parse(t.Context(), "source", source.String()))(t), modeltest.Must(omeganet.Parse(t.Context(), "target", model.String()))(t)
			}
			language, fault := certified(t, model)
			result := modeltest.Must(checker.Equivalent(t.Context(), modeltest.Must(left.Language(t.Context()))(t), language, checker.Options{Bound: 1}))(t)
			if fault != nil || result.Verdict != checker.Proved || result.Method != "certificate" {
				t.Fatalf("seed %d: got %+v, with the fault %v", seed, result, fault)
			}
		}
	}
}

// mutate replaces one word, number or sign in a file by another from the same file.
func mutate(r randmodel.Source, text string, tokens [][]int) string {
	at, from := tokens[r.IntN(len(tokens))], r.IntN(len(tokens))
	class := func(token []int) int { return strings.IndexAny("0123456789+-&|!", text[token[0]:token[0]+1]) / 10 }
	for tries := 0; tries < 20 && (class(tokens[from]) != class(at) || text[at[0]] > '9' != (text[tokens[from][0]] > '9')); tries++ {
		from = r.IntN(len(tokens))
	}
	return text[:at[0]] + text[tokens[from][0]:tokens[from][1]] + text[at[1]:]
}

// Whatever is changed in a compiled file, a certificate that passes must tell the truth about the
// source that the file now holds. The oracle decides lassos on the target itself.
func TestNoMutatedFileIsCertifiedWithAnotherLanguage(t *testing.T) {
	token := regexp.MustCompile(`[A-Za-z_][\w.]*|\d+|[-+&|!]`)
	passed, failed := 0, 0
	for seed := uint64(0); passed+failed < 1000; seed++ {
		source := randomModel(seed)
		if network, ok := source.(*omeganet.Network); ok { // its machine's runs then repeat, so they can be decided
			source = &omeganet.Network{Net: network.Net.WithPrecision(1)}
		}
		text, r := translated(t, source).String(), randmodel.Seeded(seed)
		tokens := token.FindAllStringIndex(text, -1)
		for range 60 {
			changed := mutate(r, text, tokens)
			mutant, err := omeganet.Parse(t.Context(), "mutant", changed)
			if err != nil || changed == text || mutant.Certificate() == nil {
				continue
			}
			language, fault, err := omeganet.Certified(t.Context(), mutant)
			if err != nil || fault != nil {
				failed++
				continue
			}
			passed++
			own := modeltest.Must(mutant.Language(t.Context()))(t).NewDecider()
			for lasso := range pairs.Lassos(len(mutant.Inputs()), 2) {
				want := membership.Escalate(t.Context(), own, lasso, 0, 2).Verdict
				if got := modeltest.Must(checker.Accepts(t.Context(), language, lasso))(t).Verdict; want != membership.Unknown && got != want {
					t.Fatalf("%v is %v, but the certificate has it %v:\n%s", lasso, want, got, changed)
				}
			}
		}
	}
	if t.Logf("%d mutants failed, and %d passed with their language", failed, passed); failed < 5*passed {
		t.Error("too many mutants pass for all of them to be harmless")
	}
}
