package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/internal/crosscheck"
)

func TestFlagsChooseTheCases(t *testing.T) {
	for line, cases := range map[string]int64{"--cases 5": 5, "--case 9": 1, "--case 9 --cases 2": 2} {
		var text strings.Builder
		var got summary
		exit := execute(strings.Fields("--json --seed 3 "+line), display.NewPrinter(&text))
		if err := json.Unmarshal([]byte(text.String()), &got); err != nil || exit != exitAgreed || got.Cases != cases || got.Seed != 3 {
			t.Errorf("%s: exit %d, %v:\n%s", line, exit, err, &text)
		}
	}
}

func TestAShortRunSaysWhatItMissed(t *testing.T) {
	var text strings.Builder
	if execute([]string{"--cases", "1"}, display.NewPrinter(&text)); !strings.Contains(text.String(), "This run is no evidence about: ") {
		t.Error(&text)
	}
}

func TestADisagreementIsAScript(t *testing.T) {
	var text strings.Builder
	r := &run{out: display.NewPrinter(&text)}
	r.printDisagreement(&crosscheck.Disagreement{
		Seed: 2, Case: 7, Files: []crosscheck.File{{Name: "left", Text: "ltl:GFu0\n"}},
		Answers: []crosscheck.Answer{{Source: "ic3", Said: "two\nlines", Command: "omeganet info left"}},
	})
	_ = r.out.Flush() // a Builder does not fail
	for _, want := range []string{"--seed 2 --case 7", "cat > left <<'EOF'\nltl:GFu0\nEOF\n", "# ic3: two\n# lines\nomeganet info left\n"} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("%q is missing from\n%s", want, &text)
		}
	}
}
