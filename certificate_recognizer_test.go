package omeganet_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/language"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/modeltest/pairs"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/proofs/theorem2"
)

func recognizerFile(t *testing.T, model omeganet.Model, weights theorem2.Weights) string {
	return modeltest.Must(omeganet.NewRecognizer(t.Context(), model))(t).Network(weights).String()
}

// recognized returns the language of a model's recognizer, read back from its file, having proved it equivalent.
func recognized(t *testing.T, model omeganet.Model, weights theorem2.Weights) checker.Model {
	t.Helper()
	accepted, fault := certified(t, modeltest.Must(omeganet.Parse(t.Context(), "recognizer", recognizerFile(t, model, weights)))(t))
	if fault != nil {
		t.Fatalf("%v\n%s", fault, model)
	}
	result := modeltest.Must(checker.Equivalent(t.Context(), modeltest.Must(model.Language(t.Context()))(t), accepted, checker.Options{Bound: 1}))(t)
	if result.Verdict != checker.Proved || !strings.HasPrefix(result.Method, "certificate") {
		t.Fatalf("got %+v for\n%s", result, model)
	}
	return accepted
}

func TestRecognizersOfRandomModelsAreEquivalentByCertificate(t *testing.T) {
	for seed := range uint64(32) {
		recognized(t, randomModel(seed), theorem2.Weights(seed/2%2))
	}
}

func TestRecognizersJudgeLassos(t *testing.T) {
	ones := func(word automata.Word) int { return strings.Count(word.String(), "1") }
	bits := func(word automata.Word) string { return strings.ReplaceAll(word.String(), " ", "") }
	for source, accepts := range map[string]func(automata.Lasso) bool{
		"ltl:GFu":  func(l automata.Lasso) bool { return ones(l.Cycle) > 0 },
		"ltl:FGu":  func(l automata.Lasso) bool { return ones(l.Cycle) == len(l.Cycle) },
		"ltl:u|!u": func(automata.Lasso) bool { return true },
		modeltest.Path("languages/mixed.yaml"): func(l automata.Lasso) bool {
			return ones(l.Cycle) > 0 && !strings.Contains(bits(l.Cycle)+bits(l.Cycle), "00") || bits(l.Take(3)) == "010"
		},
		modeltest.Path("languages/level.yaml"): func(l automata.Lasso) bool {
			for t := len(l.Prefix); t < l.Size() && 2*ones(l.Cycle) == len(l.Cycle); t++ {
				if 2*ones(l.Take(t)) == t {
					return true
				}
			}
			return false
		},
	} {
		for _, weights := range []theorem2.Weights{theorem2.Real, theorem2.Evolving} {
			accepted := recognized(t, modeltest.Must(omeganet.Open(t.Context(), source))(t), weights)
			for lasso := range pairs.Lassos(1, 5) {
				if got := modeltest.Must(checker.Accepts(t.Context(), accepted, lasso))(t).Verdict; got != membership.VerdictOf(accepts(lasso)) {
					t.Errorf("%s: %v is %v", source, lasso, got)
				}
			}
		}
	}
}

// The checker's own tests mutate weights. Here the mutants are files, changed where they speak of sets.
func TestNoMutatedRecognizerIsCertifiedWithOtherSets(t *testing.T) {
	text := recognizerFile(t, modeltest.Must(omeganet.Open(t.Context(), modeltest.Path("languages/mixed.yaml")))(t), theorem2.Real)
	from, to := strings.Index(text, "\nmeaningful:"), strings.Index(text, "\n    machine:")
	tokens, failed := regexp.MustCompile(`ones|gaps|starts|code\d|Inf|Fin|\b[GFXu]\b|\b[01]+\b|[&|!]`).FindAllStringIndex(text[from:to], -1), 0
	for seed := range uint64(60) {
		changed := text[:from] + mutate(randmodel.Seeded(seed), text[from:to], tokens) + text[to:]
		mutant, err := omeganet.Parse(t.Context(), "mutant", changed)
		if err != nil || changed == text {
			continue
		}
		accepted, fault := certified(t, mutant)
		if fault != nil {
			failed++
			continue
		}
		// The cells are untouched, so the language is `meaningful` over the sets that the weights encode.
		net := mutant.(*omeganet.Analog).Net
		own := &language.Language{Inputs: mutant.Inputs(), Names: net.Rational.OutputNames()}
		for _, weight := range net.Weights {
			own.Sets = append(own.Sets, weight.Code.(*language.Code).Set)
		}
		own.Formula = net.Rational.Meaningful.Formula.Substitute(func(mark int) automata.Formula { return net.Rational.Meaningful.Atoms[mark] })
		if result := modeltest.Must(checker.Equivalent(t.Context(), modeltest.Must(checker.Language(t.Context(), own))(t), accepted, checker.Options{}))(t); result.Verdict != checker.Proved {
			t.Errorf("seed %d passes, and differs on %v", seed, result.Witness)
		}
	}
	if failed < 10 {
		t.Errorf("only %d mutants reached the checker and failed", failed)
	}
}
