package omeganet_test

import (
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
