package omeganet_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/internal/modeltest"
)

func TestNoFilesRefusesAPathAtEveryDepth(t *testing.T) {
	path := modeltest.Path("machines/balance.yaml")
	set := func(model string) string { return "{model: '" + model + "', recurs: level}" }
	language := func(set string) string { return "{kind: language, inputs: [u], sets: {s: " + set + "}, language: s}" }
	weighted := func(set string) string {
		return "{kind: network, inputs: [u], reals: {r: {encodes: " + set + "}}, outputs: {y: r*u}, meaningful: Inf(y)}"
	}
	sealed := omeganet.Opener{NoFiles: true}
	if _, err := sealed.Open(t.Context(), path); err == nil {
		t.Error("a path was opened")
	}
	for name, wrap := range map[string]func(string) string{
		"a set": language, "a weight": weighted,
		"a set within a set": func(set string) string { return language("{model: " + weighted(set) + ", recurs: y}") },
	} {
		if _, err := omeganet.Parse(t.Context(), "page", wrap(set(path))); err != nil {
			t.Errorf("%s, with files: %v", name, err)
		}
		if _, err := sealed.Parse(t.Context(), "page", wrap(set(path))); err == nil || !strings.Contains(err.Error(), "files are not read") {
			t.Errorf("%s: got %v", name, err)
		}
		if _, err := sealed.Parse(t.Context(), "page", wrap(set("example:balance"))); err != nil {
			t.Errorf("%s, with an example: %v", name, err)
		}
	}
}

func TestAFormulasFileIsRefusedByItsLength(t *testing.T) {
	_, err := omeganet.Parse(t.Context(), "long", "ltl:GFa #"+strings.Repeat("x", 1<<20))
	if want := "long:1: ltl: the text is longer than the limit of 1 MiB"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestPreparingALanguageObeysItsContext(t *testing.T) {
	const evolving = `{kind: network, inputs: [u], evolving: {w: {cycle: [0, 1]}}, outputs: {y: w*u}`
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, text := range []string{
		evolving + ", meaningful: Inf(y)}",
		"{kind: language, inputs: [u], sets: {s: {model: " + evolving + "}, recurs: y}}, language: s}",
	} {
		model := modeltest.Must(omeganet.Parse(t.Context(), "model", text))(t)
		if _, err := model.Language(ended); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
