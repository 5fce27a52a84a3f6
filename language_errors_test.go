package omeganet_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/omeganet/omeganet"
)

// withSet returns a language whose one set stands on line 4.
func withSet(set string) string {
	return "kind: language\ninputs: [u, v]\nsets:\n  " + set + "\nlanguage: \"true\"\n"
}

func TestFaultsInALanguageHaveFileLineAndCause(t *testing.T) {
	const script = "s:\n    %s: |\n      # a comment\n      %s"
	for set, want := range map[string]string{
		fmt.Sprintf(script, "family", "def p(i, j): return [0 for a in range(9999) for b in range(9999) if False]"): `:7: .*p\(0, 0\).*(steps|limit)`,
		fmt.Sprintf(script, "family", "def p(i, j): return '101'"):                                                  `:7: .*"101" has the wrong width`,
		fmt.Sprintf(script, "family", "def p(i, j): return '1 '"):                                                   `:7: .*character other than 0 and 1`,
		fmt.Sprintf(script, "family", "def p(i, j): return 10"):                                                     `:7: .*expected a string of bits, or None.*type int`,
		fmt.Sprintf(script, "often", "def holds(prefix): return prefix"):                                            `:7: .*type string`,
		fmt.Sprintf(script, "often", "def p(i, j): return None"):                                                    `:[56]: .*holds\(prefix\)`,

		`s: {table: [["0"]]}`:                             `:4: .*"0" has the wrong width`,
		`s: {table: [["0x"]]}`:                            `:4: .*character other than 0 and 1`,
		`s: {table: ["00"]}`:                              `:4: expected a row`,
		`s: {table: []}`:                                  `:4: a table needs a row`,
		`u: {table: [[]]}`:                                `:4: .*name of an input`,
		`spent: {table: [[]]}`:                            `:4: .*cannot be called "spent"`,
		`s: {}`:                                           `:4: .*exactly one of`,
		`s: {table: [[]], model: "ltl:u"}`:                `:4: .*exactly one of`,
		`s: {table: [[]], recurs: y}`:                     ":4: `recurs` goes with `model`",
		`s: {model: "ltl:F G u"}`:                         `:4: .*not Π₂⁰: its class is sigma2`,
		`s: {model: "ltl:G F u -> G F v"}`:                `:4: .*not Π₂⁰: its class is bc-pi2`,
		`s: {model: "ltl:G F w"}`:                         `:4: the model reads "w"`,
		`s: {model: "ltl:G F u", recurs: u}`:              `:4: .*this model is neither`,
		`s: {model: "example:leaky", recurs: x}`:          `:4: .*"x"`,
		`s: {model: "example:climbs"}`:                    `:4: .*given by a script`,
		`s: {model: absent.yaml}`:                         `:4: absent.yaml: `,
		`s: {model: "-"}`:                                 `:4: \..-: `,
		"s:\n    model:\n      kind: machine\n      x: 1": `:7: .*"x"`,
	} {
		_, err := omeganet.Parse(t.Context(), "test.yaml", withSet(set))
		if err == nil || !regexp.MustCompile(`^test.yaml`+want).MatchString(err.Error()) {
			t.Errorf("%s\ngives %v\nwant  %s", set, err, want)
		}
	}
}

func TestIncludesAreBounded(t *testing.T) {
	including := func(next string, times int) string {
		sets := make([]string, times)
		for i := range sets {
			sets[i] = fmt.Sprintf("s%d: {model: ./%s}", i, next)
		}
		return withSet(strings.Join(sets, "\n  "))
	}
	chain := func(length, times int) (files []string) {
		for i := range length {
			files = append(files, including(fmt.Sprint(i+1), times))
		}
		return append(files, "ltl:G F u")
	}
	for want, files := range map[string][]string{
		"<nil>":               chain(8, 1),
		"limit of 8":          chain(9, 1),
		"limit of 1000 files": chain(7, 20),
		"includes itself":     {including("1", 1), including("0", 1)},
	} {
		folder := t.TempDir()
		for i, text := range files {
			if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(i)), []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if _, err := omeganet.Open(t.Context(), filepath.Join(folder, "0")); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
