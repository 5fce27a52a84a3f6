package omeganet_test

import (
	"strings"
	"testing"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/modeltest"
)

// The files under testdata/format1 never change: every release must open them.
func TestFormat1FilesKeepTheirMeaning(t *testing.T) {
	for name, streams := range map[string]struct{ accepted, rejected string }{
		"automaton.hoa":          {"(0) 11(0)", "(1) 1(10)"},
		"automaton.yaml":         {"(0) 11(0)", "(1) 1(10)"},
		"language.yaml":          {"(1) 1(10) 010(0)", "(0)"},
		"language-script.yaml":   {},
		"machine.yaml":           {"(10)", "(0) (1)"},
		"machine-certified.yaml": {"(1) 1(10)", "(0)"},
		"network.yaml":           {"(1) 1(10)", "(0)"},
		"network-certified.yaml": {"(1) 1(10)", "(0) 11(0)"},
		"network-coins.yaml":     {},
		"network-weights.yaml":   {"(1) (01)", "(0) (10)"},
		"recognizer.yaml":        {"(1) 1(10)", "(0) 11(0)"},
	} {
		model := modeltest.Must(omeganet.Open(t.Context(), modeltest.Path("format1/"+name)))(t)
		if streams.accepted == "" {
			continue
		}
		language, fault, err := omeganet.Certified(t.Context(), model)
		if certified := strings.Contains(name, "certified") || name == "recognizer.yaml"; fault != nil || err != nil || certified != (model.Certificate() != nil) {
			t.Fatalf("%s: certificate %v, %v, %v", name, model.Certificate() != nil, fault, err)
		}
		for accepted, list := range map[bool]string{true: streams.accepted, false: streams.rejected} {
			for _, stream := range strings.Fields(list) {
				got := modeltest.Must(checker.Accepts(t.Context(), language, modeltest.Lasso(t, stream, model.Inputs())))(t)
				if got.Verdict != membership.VerdictOf(accepted) {
					t.Errorf("%s: %s is %v", name, stream, got.Verdict)
				}
			}
		}
	}
}
