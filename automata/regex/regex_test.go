package regex

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/automata"
)

const plenty = 1 << 28

// finiteText draws an expression over bits that Go's regexp reads too.
func finiteText(r *rand.Rand, size int) string {
	if size <= 1 {
		return []string{"0", "1", "0", "1", ".", "()"}[r.IntN(6)]
	}
	switch left := 1 + r.IntN(size-1); r.IntN(4) {
	case 0:
		return "((" + finiteText(r, size-1) + ")" + []string{"*", "*", "+", "?", "{2}", "{0,2}", "{2,}", "{1,3}", "{0}"}[r.IntN(9)] + ")"
	case 1:
		return "(" + finiteText(r, left) + "|" + finiteText(r, size-left) + ")"
	default:
		return finiteText(r, left) + finiteText(r, size-left)
	}
}

// hasLetter reports whether an expression matches a word that is not empty.
func hasLetter(t *testing.T, text string) bool {
	parsed, err := syntax.Parse(text, syntax.Perl)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ContainsAny(parsed.Simplify().String(), "01.")
}

// matches decides stem·round^ω by Go's regexp: it notes between which positions of the lasso some
// word matches, and looks for a cycle of rounds.
func matches(stem, round *regexp.Regexp, lasso automata.Lasso) bool {
	const longest = 40
	ends := func(pattern *regexp.Regexp, position int, empty bool) (set uint) {
		for word := ""; len(word) <= longest; word, position = word+string(lasso.At(position)), lasso.After(position) {
			if (empty || word != "") && set>>position&1 == 0 && pattern.MatchString(word) {
				set |= 1 << position
			}
		}
		return set
	}
	var rounds []uint
	for position := range lasso.Size() {
		rounds = append(rounds, ends(round, position, false))
	}
	reached := ends(stem, 0, true)
	for range lasso.Size() { // a path that long has gone round a cycle
		var next uint
		for position, set := range rounds {
			next |= set * (reached >> position & 1)
		}
		reached = next
	}
	return reached != 0
}

func TestAutomataAgreeWithMatching(t *testing.T) {
	var lassos []automata.Lasso
	for size := 1; size <= 4; size++ {
		for _, bits := range automata.Alphabet(size) {
			var letters automata.Word
			for i := range size {
				letters = append(letters, bits[i:i+1])
			}
			for loop := range size {
				if lasso := (automata.Lasso{Prefix: letters[:loop], Cycle: letters[loop:]}); lasso.IsShortest() {
					lassos = append(lassos, lasso)
				}
			}
		}
	}
	r, accepted := rand.New(rand.NewPCG(1, 1)), 0
	for range 250 {
		var branches []string
		var patterns [][2]*regexp.Regexp
		barren := false
		for range 1 + r.IntN(2) {
			stem, round := finiteText(r, 1+r.IntN(6)), finiteText(r, 1+r.IntN(6))
			branches = append(branches, stem+"("+round+")^w")
			pair := [2]*regexp.Regexp{regexp.MustCompile("^(" + stem + ")$"), regexp.MustCompile("^(" + round + ")$")}
			patterns = append(patterns, pair)
			barren = barren || !hasLetter(t, round)
		}
		text := strings.Join(branches, " | ")
		e, err := Parse(text, nil)
		if (err != nil) != barren {
			t.Fatalf("%s gives %v", text, err)
		} else if barren {
			continue
		}
		a, err := e.Automaton(t.Context(), plenty)
		if err != nil {
			t.Fatal(err)
		}
		for _, lasso := range lassos {
			want := slices.ContainsFunc(patterns, func(p [2]*regexp.Regexp) bool { return matches(p[0], p[1], lasso) })
			if got, _ := a.Accepts(t.Context(), lasso); got != want {
				t.Fatalf("%s on %v should be %v", text, lasso, want)
			} else if got {
				accepted++
			}
		}
	}
	if accepted < 500 {
		t.Errorf("only %d streams were accepted", accepted)
	}
}

func TestLetters(t *testing.T) {
	for _, c := range []struct {
		text, alphabet, inputs, accepted, rejected string
	}{
		{"(0|1)*0^w", "", "u", "11(0)", "(01)"},
		{`0^*·1^{\omega}`, "", "u", "00(1)", "(01)"},
		{"0+1ω", "a b", "u", "00(1)", "(1)"},
		{"(0+ 1)^ω", "", "u", "(001)", "(011)"},
		{"(0+1+)^w", "", "u", "(0011)", "0(1)"},
		{"1(0^w | ε1^w)", "", "u", "(1)", "(0)"},
		{`.* [b & !"x]"] [a]^w`, "", "b x] a", "100 (001)", "110 (001)"},
		{"(a ab|b)^w", "a b ab", "a b ab", "(100 001)", "(100 100 010)"},
		{"w[c]w^w", "v w", "v w c", "010 111 (011)", "110 111 (011)"},
		{`(01"1")^w`, "0 1", "0 1", "(10 01 01)", "(10 01)"},
	} {
		e, err := Parse(c.text, strings.Fields(c.alphabet))
		if err != nil {
			t.Fatal(err)
		}
		if strings.Join(e.Inputs(), " ") != c.inputs || e.Positional() != (c.inputs == "u") {
			t.Fatalf("%s has inputs %v", c.text, e.Inputs())
		}
		a, err := e.Automaton(t.Context(), plenty)
		if err != nil {
			t.Fatal(err)
		}
		for stream, want := range map[string]bool{c.accepted: true, c.rejected: false} {
			lasso, err := automata.ParseLasso(stream, e.Inputs())
			if err != nil {
				t.Fatal(err)
			}
			if got, _ := a.Accepts(t.Context(), lasso); got != want {
				t.Errorf("%s on %s should be %v", c.text, stream, want)
			}
		}
	}
}

func TestErrorsNamePlaceAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                "expected a letter",
		"01*":                             "character 1: this branch can end",
		"0^w | 1":                         "character 7: this branch can end",
		"1(0^w|1)":                        "character 7: this branch can end",
		"0^w1":                            "character 4: nothing can follow",
		"(0|1^w)0^w":                      "nothing can follow",
		"(0^w)*":                          "nothing can follow or repeat",
		"(0{0}|())^w":                     "only the empty word",
		"(0+1)*0^w":                       "character 3: this + looks like a union",
		"0^w+1^w":                         "looks like a union",
		"0 + 1^w":                         "looks like a union",
		"0[a]^w":                          "character 2: bits and names cannot be mixed",
		"[1]^w":                           "square brackets hold a formula",
		"[a&]^w":                          "expected a name",
		"[a^w":                            `expected "]"`,
		"a^w":                             "write [a]",
		"0w":                              "did you mean ^w?",
		"(0∣1)∗0^w":                       "type a plain |",
		"[a → b]^w":                       "!a | b",
		strings.Repeat("0", 1<<20) + "^w": "limit of 1 MiB",
		"((0" + strings.Repeat("?", 6000) + ")" + strings.Repeat("?", 6000) + ")^w": "nested deeper",
		"0^2":                      "expected w after ^",
		"(0|)^w":                   "character 4: expected a letter",
		"0^w)":                     `found ")"`,
		"0{3,2}1^w":                "wrong order",
		"0{9999}{9999}1^w":         "longer than the limit",
		strings.Repeat("(", 20000): "nested deeper",
	} {
		if _, err := Parse(text, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30s gives %v; want %s", text, err, want)
		}
	}
}

func TestMemoryLimitsTheAutomaton(t *testing.T) {
	e, err := Parse("(0?){2000}1^w", nil)
	if err == nil {
		_, err = e.Automaton(t.Context(), 1<<20)
	}
	if !errors.Is(err, automata.ErrTooLarge) {
		t.Error(err)
	}
}
