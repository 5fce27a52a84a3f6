package ltl

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

var spellings = []struct {
	text, want string
	spot       bool
}{
	{"GFa", "G F a", true},
	{"GlbPe", "G lbPe", true},
	{"GF1 | aUb | Ua", "G F1 | aUb | Ua", true},
	{"a Ub", "a U b", true},
	{"a U b V c", "a U (b R c)", true},
	{"a <-> b -> c", "a <-> (b -> c)", true},
	{"a | b xor c & !d W e", "a | (b xor (c & (!d W e)))", true},
	{`a /\ b \/ c --> d <=> e`, "((a & b) | c) -> (d <-> e)", true},
	{"[]<>()a=0", "G F X !a", true},
	{"X[]a M X [2] b", "X G a M X[2] b", true},
	{"X[!]F[3:1]G[1 to 2!]F[1:$]a", "X F[1:3] G[1:2] F[1:] a", true},
	{"□◇○¬a̅ ∧ b → c ⊕ d", "(G F X !!a & b) -> (c xor d)", true},
	{`XTRUE & "a1" /* why */ & a.b`, `X true & a1 & "a.b"`, true},
	{`⊤ U été & "a\"b" & "Fa"`, `(true U été) & "a\"b" & "Fa"`, false},
}

func TestSpellings(t *testing.T) {
	for _, c := range spellings {
		f, err := Parse(c.text)
		if err != nil || f.String() != c.want || must(Parse(c.want)).String() != c.want {
			t.Errorf("%s reads as %v, %v; want %s", c.text, f, err, c.want)
		}
	}
}

func TestKnownNames(t *testing.T) {
	names := []string{"GlbPe", "Fire", "X", "R", "Go"}
	for text, want := range map[string]string{
		"G(GlbPe -> F Fire)": `G ("GlbPe" -> F "Fire")`,
		"GFGo & GFa":         `G F "Go" & G F a`,
		"X U X X":            `"X" U X "X"`,
		"R R R":              `"R" R "R"`,
	} {
		if f, err := ParseKnowing(text, names); err != nil || f.String() != want {
			t.Errorf("%s reads as %v, %v; want %s", text, f, err, want)
		}
	}
}

func TestInputsKeepTheirOrder(t *testing.T) {
	f := must(Parse("(c | true) & b U (a & c)"))
	want := []string{"c", "b", "a"}
	if !slices.Equal(f.Not().Inputs(), want) || !slices.Equal(must(f.Automaton(t.Context(), plenty)).Inputs, want) {
		t.Errorf("the inputs are %v", f.Inputs())
	}
}

func TestErrorsNamePlaceAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "character 1: expected a formula, but the text ends",
		"a U":                               "character 4: expected a formula",
		"a & U b":                           `character 5: expected a formula, found "U"`,
		"(a":                                `expected ")"`,
		"a and b":                           `character 3: expected an operator or the end, found "and"`,
		`F "a`:                              "character 3: a double quote is never closed",
		"F[2]a":                             "a range of steps",
		"X[99999999999999999999]a":          "above the limit",
		"X[60000]X[60000]a":                 "add up to more than the limit",
		"G “a”":                             `type a plain "`,
		"a –> b":                            "type a plain -",
		"𝐺𝐹𝑎":                               "special font",
		"G\u200ba":                          "invisible",
		"a &\r\n b c":                       "character 4 of its line 2",
		"g(a)":                              `did you mean "G" for "g"?`,
		"a u b":                             `did you mean "U" for "u"?`,
		"a Until b":                         `did you mean "U" for "Until"?`,
		"a AND b":                           `did you mean "&" for "AND"?`,
		"G(a -> Finally b)":                 `did you mean "F" for "Finally"?`,
		"a /* b":                            "never closed",
		strings.Repeat("a&", 1<<19) + "a":   "limit of 1 MiB",
		family("a#", "&", 10_001):           "limit of 10000 names",
		"{a;b}":                             "PSL",
		strings.Repeat("X", 20000) + "a":    "nested deeper",
		strings.Repeat("a U ", 20000) + "a": "nested deeper",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30s gives %v; want %s", text, err, want)
		}
	}
}

func TestLongRunsOfOperators(t *testing.T) {
	f, err := ParseKnowing(strings.Repeat("X", 9999)+strings.Repeat("a", 1_000_000), []string{"X"})
	if err != nil || len(f.nodes) != 10_000 {
		t.Error(err)
	}
}

// FuzzParse checks that a text gives an error with a place, or a formula that survives writing.
func FuzzParse(f *testing.F) {
	for _, c := range spellings {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if len(text) > 2000 { // written with all its brackets, it might nest too deeply
			return
		}
		formula, err := Parse(text)
		if err != nil {
			if !strings.Contains(err.Error(), "at character ") {
				t.Fatal(err)
			}
			return
		}
		back, err := Parse(formula.String())
		if err != nil || !slices.Equal(back.inputs, formula.inputs) || !reflect.DeepEqual(back.nodes, formula.nodes) {
			t.Fatalf("%q is written %q, and comes back as %v, %v", text, formula, back, err)
		}
	})
}
