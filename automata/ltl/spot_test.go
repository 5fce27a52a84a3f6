package ltl

import (
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"
)

// spot runs one of Spot's programs on lines of text.
func spot(t testing.TB, lines []string, program string, arguments ...string) []string {
	if _, err := exec.LookPath(program); err != nil {
		t.Skip(err)
	}
	command := exec.CommandContext(t.Context(), program, arguments...)
	command.Stdin = strings.NewReader(strings.Join(lines, "\n") + "\n")
	output, err := command.Output()
	if err != nil {
		t.Fatal(program, ": ", err)
	}
	return strings.Split(strings.TrimSpace(string(output)), "\n")
}

func TestSpotReadsAsWeDo(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	var texts []string
	for range 1000 {
		texts = append(texts, randomText(r, 1+r.IntN(16), "abc"))
	}
	for _, c := range spellings {
		if c.spot {
			texts = append(texts, c.text)
		}
	}
	bracketed := make([]string, len(texts))
	for i, text := range texts {
		bracketed[i] = must(Parse(text)).String()
	}
	theirs, ours := spot(t, texts, "ltlfilt"), spot(t, bracketed, "ltlfilt")
	for _, style := range [][]string{theirs, spot(t, texts, "ltlfilt", "--utf8"), spot(t, texts, "ltlfilt", "--spin")} {
		for i, text := range texts {
			if !equivalent(t, must(Parse(text)), must(Parse(style[i]))) || !equivalent(t, must(Parse(theirs[i])), must(Parse(ours[i]))) {
				t.Errorf("Spot reads %s as %s, and we as %s", text, style[i], bracketed[i])
			}
		}
	}
}

func equivalent(t testing.TB, f, g *Formula) bool {
	return must(Counterexample(t.Context(), f, g, plenty)) == nil && must(Counterexample(t.Context(), g, f, plenty)) == nil
}

func BenchmarkPatterns(b *testing.B) {
	for _, pattern := range []string{
		"dac-patterns", "eh-patterns", "hkrss-patterns", "p-patterns", "sb-patterns", "and-f=10", "and-gf=12", "ccj-alpha=8",
		"gh-q=8", "gh-r=6", "go-theta=8", "kr-n=2", "ms-phi-h=5", "rv-counter=8", "u-left=9", "u-right=12",
	} {
		var formulas []*Formula
		for _, text := range spot(b, nil, "genltl", "--"+pattern) {
			formulas = append(formulas, must(Parse(text)))
		}
		b.Run(pattern+"/automaton", func(b *testing.B) {
			states := 0
			for b.Loop() {
				states = 0
				for _, f := range formulas {
					states += must(f.Automaton(b.Context(), 4*plenty)).Nodes()
				}
			}
			b.ReportMetric(float64(states), "states")
		})
		b.Run(pattern+"/counterexample", func(b *testing.B) {
			for b.Loop() {
				for _, f := range formulas {
					must(Counterexample(b.Context(), f, formulas[0].Not(), 4*plenty))
				}
			}
		})
	}
}
